//! Numbered marks. A mark and where its excerpt was pinned in; the lines that it means now out.

use super::file::Pin;
use super::likely::diff;
use crate::excerpt::{Request, Scope, WrittenRange, dedented};
use crate::text::{LineRange, Lines, Text};

/// A mark that the pin does not know was written for the file as it is, and stays.
pub fn carry_mark(
    mark: &WrittenRange,
    request: &Request,
    pin: Option<&Pin>,
    parts: &[Lines],
    text: &Text,
) -> LineRange {
    let extent = Lines::union(parts).extent().unwrap_or(LineRange::new(1, 1));
    let pin = pin.filter(|pin| knows_mark(pin, request, mark));
    let carry =
        |number: usize| pin.and_then(|pin| carry_line(number, request, pin, parts, text)).unwrap_or(number);
    let (first, last) = (mark.first.map_or(extent.first, carry), mark.last.map_or(extent.last, carry));
    LineRange::new(first.min(last), first.max(last))
}

pub fn knows_mark(pin: &Pin, request: &Request, mark: &WrittenRange) -> bool {
    matches!(request.selector.scope, Scope::Lines(_)) || pin.marks.contains(&mark.to_string())
}

fn carry_line(number: usize, request: &Request, pin: &Pin, parts: &[Lines], text: &Text) -> Option<usize> {
    pin.parts.iter().zip(parts).enumerate().find_map(|(index, (pinned, now))| {
        let old: Vec<_> = pinned.text.lines().collect();
        let position = match &request.selector.scope {
            Scope::Lines(ranges) => {
                number.checked_sub(ranges[index].first.unwrap_or(1)).filter(|at| *at < old.len())
            }
            _ => pinned.lines.iter().flat_map(|range| range.numbers()).position(|line| line == number),
        }?;
        let new = dedented(text, now);
        let operations = diff(&old, &new.lines().collect::<Vec<_>>());
        let (_, from, to) = operations
            .iter()
            .map(|operation| operation.as_tag_tuple())
            .find(|(_, from, _)| from.contains(&position))?;
        let position = (to.start + position - from.start).min(to.end.saturating_sub(1).max(to.start));
        now.numbers().nth(position).or(now.extent().map(|extent| extent.last))
    })
}
