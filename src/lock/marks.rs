//! Numbered marks. An excerpt's marks and where it was pinned in; the lines that each means now out.

use std::collections::HashMap;

use super::file::Pin;
use super::likely::diff;
use crate::excerpt::{Request, Scope, WrittenRange, dedented};
use crate::text::{LineRange, Lines, Text};

/// A mark that the pin does not know was written for the file as it is, and stays.
pub fn carry_marks(
    marks: &[&WrittenRange],
    request: &Request,
    pin: Option<&Pin>,
    parts: &[Lines],
    text: &Text,
) -> Vec<LineRange> {
    let pin = pin.filter(|_| !marks.is_empty());
    let moves = pin.map(|pin| moves(request, pin, parts, text)).unwrap_or_default();
    let extent = Lines::union(parts).extent().unwrap_or(LineRange::new(1, 1));
    let carry_mark = |mark: &&WrittenRange| {
        let is_known = pin.is_some_and(|pin| knows_mark(pin, request, mark));
        let carry = |number| moves.get(&number).copied().filter(|_| is_known).unwrap_or(number);
        let (first, last) = (mark.first.map_or(extent.first, carry), mark.last.map_or(extent.last, carry));
        LineRange::new(first.min(last), first.max(last))
    };
    marks.iter().map(carry_mark).collect()
}

pub fn knows_mark(pin: &Pin, request: &Request, mark: &WrittenRange) -> bool {
    matches!(request.selector.scope, Scope::Lines(_)) || pin.marks.contains(&mark.to_string())
}

/// For each pinned line, the line that is now in its place.
fn moves(request: &Request, pin: &Pin, parts: &[Lines], text: &Text) -> HashMap<usize, usize> {
    let mut moves = HashMap::new();
    for (index, (pinned, part)) in pin.parts.iter().zip(parts).enumerate() {
        let old: Vec<_> = pinned.text.lines().collect();
        let was: Vec<_> = match &request.selector.scope {
            Scope::Lines(ranges) => (ranges[index].first.unwrap_or(1)..).take(old.len()).collect(),
            _ => pinned.lines.iter().flat_map(|range| range.numbers()).take(old.len()).collect(),
        };
        let (new, now): (_, Vec<_>) = (dedented(text, part), part.numbers().collect());
        for operation in diff(&old, &new.lines().collect::<Vec<_>>()) {
            let (_, from, to) = operation.as_tag_tuple();
            let last = to.end.saturating_sub(1).max(to.start);
            let pair =
                |(old, new): (usize, usize)| Some((*was.get(old)?, *now.get(new.min(last)).or(now.last())?));
            moves.extend(from.zip(to.start..).filter_map(pair));
        }
    }
    moves
}
