//! Keeps numbered marks such as `mark=12` on their code when it moves. Takes an excerpt's marks, its pin and
//! where its code is today. Returns the lines that each mark means.

use std::collections::BTreeMap;

use similar::DiffTag;

use super::locate::{Cause, Located, State};
use super::lock::Pin;
use super::usage::Use;
use crate::base::diagnostic::Diagnostic;
use crate::base::text::diff::{diff, is_in_word, placed_words};
use crate::base::text::{LineRange, Lines};
use crate::sources::excerpt::{Scope, WrittenRange};

#[derive(Default)]
pub struct Marks<'a> {
    /// The lines of each mark, in today's numbers.
    pub ranges: Vec<LineRange>,
    /// The first mark that the pin does not know.
    pub unpinned: Option<&'a WrittenRange>,
    /// The first mark whose lines were deleted. It keeps the numbers that the chapter has.
    pub lost: Option<&'a WrittenRange>,
}

/// A mark that the pin knows moves with its code. Any other means the file as it is now.
pub fn carry<'a>(usage: &Use<'a>, pin: Option<&Pin>, located: &Located) -> Result<Marks<'a>, Diagnostic> {
    let lines = Lines::union(&located.parts);
    let extent = lines.extent().unwrap_or(LineRange::new(1, 1));
    let closed = |(first, last): (Option<usize>, Option<usize>)| {
        let (first, last) = (first.unwrap_or(extent.first), last.unwrap_or(extent.last));
        LineRange::new(first.min(last), first.max(last))
    };
    let mut marks = Marks {
        ranges: usage.marks.iter().map(|it| closed((it.first, it.last))).collect(),
        ..Marks::default()
    };
    let is_other_code = matches!(located.state, State::Changed(Cause::Edited(_)));
    let Some(pin) = pin.filter(|_| !usage.marks.is_empty() && !is_other_code) else { return Ok(marks) };

    let moves = moves(pin, located);
    let carried = |(first, last): (Option<usize>, Option<usize>)| {
        let mut now = moves
            .range(first.unwrap_or(0)..=last.unwrap_or(usize::MAX).max(first.unwrap_or(0)))
            .map(|(_, it)| *it);
        let range = now
            .next()
            .map(|one| now.fold(one, |a, b| LineRange::new(a.first.min(b.first), a.last.max(b.last))))?;
        Some(closed((first.map(|_| range.first), last.map(|_| range.last))))
    };
    let spelled: Vec<_> = usage.spelled_marks();
    if spelled != pin.marks && pin.was.as_ref().is_some_and(|was| was.marks == spelled) {
        let detail = format!(
            "`kaisetsu pin` had changed this to `{}`; an editor may have saved the old text back",
            pin.marks.join(",")
        );
        return Err(ambiguous(usage.marks[0]).detail([detail]));
    }
    // The author has renumbered them already.
    if pin.marks.iter().map(|it| carried(ends(it))).eq(marks.ranges.iter().copied().map(Some)) {
        return Ok(marks);
    }
    let is_numbered = matches!(usage.request.selector.scope, Scope::Lines(_));
    for ((&written, spelling), range) in usage.marks.iter().zip(&spelled).zip(&mut marks.ranges) {
        let moved = carried((written.first, written.last));
        if pin.marks.contains(spelling) {
            marks.lost = marks.lost.or(moved.is_none().then_some(written));
            *range = moved.unwrap_or(*range);
            continue;
        }
        marks.unpinned = marks.unpinned.or(Some(written));
        // The excerpt's own numbers may be out of date. A new mark could then use the old numbering or
        // today's, and is ambiguous if both fall inside the excerpt.
        match moved.filter(|moved| moved != range && is_numbered && usage.is_spelled_like(pin)) {
            Some(moved) if lines.contains(range.first) && lines.contains(range.last) => {
                let detail =
                    format!("the excerpt's code has moved, and what stood at {written} is now at {moved}");
                return Err(ambiguous(written).detail([detail]));
            }
            moved => *range = moved.unwrap_or(*range),
        }
    }
    Ok(marks)
}

/// Whether two versions of a pin have their marks on the same lines of today's code. They may not, where one
/// branch deleted a marked line, or put an equal one beside it.
pub fn agree(versions: [&Pin; 2], located: &Located) -> bool {
    let [ours, theirs] = versions.map(|pin| {
        let moves = moves(pin, located);
        let now = |number: Option<usize>| moves.get(&number?).copied();
        pin.marks.iter().map(|it| ends(it)).map(|(first, last)| [now(first), now(last)]).collect::<Vec<_>>()
    });
    ours == theirs
}

/// Whether each line of an excerpt still has its number, counted from the excerpt's top.
pub fn keeps_its_lines(pin: &Pin, located: &Located) -> bool {
    let (old, new) = (pin.text(), located.text());
    let [old, new] = [&old, &new].map(|text| text.lines().collect::<Vec<_>>());
    old.len() == new.len() && successors(&old, &new).into_iter().all(|(was, now)| now == (was, was))
}

fn ambiguous(mark: &WrittenRange) -> Diagnostic {
    Diagnostic::error("excerpt-ambiguous", format!("cannot tell which lines the mark `{mark}` means"))
        .at(&mark.place)
}

fn ends(spelling: &str) -> (Option<usize>, Option<usize>) {
    let (first, last) = spelling.split_once('-').unwrap_or((spelling, spelling));
    (first.parse().ok(), last.parse().ok())
}

/// The indexes of the pinned lines that a numbered mark was on.
pub fn marked_indexes(pin: &Pin) -> impl Iterator<Item = usize> {
    let is_marked = |number: usize| {
        let mut marks = pin.marks.iter().map(|it| ends(it));
        marks.any(|(first, last)| (first.unwrap_or(0)..=last.unwrap_or(usize::MAX)).contains(&number))
    };
    numbered_lines(pin).enumerate().filter(move |(_, (number, _))| is_marked(*number)).map(|(index, _)| index)
}

/// The pinned lines, each with the number that it had.
fn numbered_lines(pin: &Pin) -> impl Iterator<Item = (usize, &str)> {
    // A pin for `lines=` has its lines only in its selector.
    let mut starts = pin.ranges().map(|it| ends(it).0.unwrap_or(1).min(crate::base::limits::SOURCE_LINES));
    pin.parts.iter().flat_map(move |part| {
        part.lines.numbers().chain(starts.next().into_iter().flat_map(|first| first..)).zip(part.text.lines())
    })
}

/// Maps the old number of each pinned line that survives to the lines that hold it today.
fn moves(pin: &Pin, located: &Located) -> BTreeMap<usize, LineRange> {
    let (was, old): (Vec<_>, Vec<_>) = numbered_lines(pin).unzip();
    let now: Vec<_> = located.parts.iter().flat_map(Lines::numbers).collect();
    let new: Vec<_> = now.iter().map(|&number| located.source.text.line(number)).collect();
    let successors = successors(&old, &new).into_iter();
    successors
        .map(|(line, (first, last))| {
            (was[line], LineRange::new(now[first].min(now[last]), now[last].max(now[first])))
        })
        .collect()
}

/// Maps the index of each `old` line to those of the first and the last `new` line that it became.
fn successors(old: &[&str], new: &[&str]) -> BTreeMap<usize, (usize, usize)> {
    let squeezed =
        |lines: &[&str]| lines.iter().map(|it| it.split_whitespace().collect()).collect::<Vec<String>>();
    let (old_tight, new_tight) = (squeezed(old), squeezed(new));
    let mut found = BTreeMap::new();
    for (tag, was, now) in diff(&old_tight, &new_tight).iter().map(similar::DiffOp::as_tag_tuple) {
        if tag == DiffTag::Equal || was.len() == 1 && now.len() == 1 {
            found.extend(was.zip(now).map(|(was, now)| (was, (now, now))));
            continue;
        }
        // Lines were joined, split or edited, so each goes where its words went.
        let words = [&old[was.clone()], &new[now.clone()]].map(placed_words);
        let texts = words.each_ref().map(|side| side.iter().map(|word| word.text).collect::<Vec<_>>());
        let kept = diff(&texts[0], &texts[1]).into_iter().filter(|it| it.tag() == DiffTag::Equal);
        for (from, to) in
            kept.flat_map(|it| it.old_range().zip(it.new_range())).map(|(a, b)| (&words[0][a], &words[1][b]))
        {
            let (line, successor) = (was.start + from.line, now.start + to.line);
            if from.text.starts_with(is_in_word) || found.contains_key(&line) {
                found.entry(line).or_insert((successor, successor)).1 = successor;
            }
        }
        // If just one new line starts with the whole old line, it probably gained a comment. Trust that over
        // the words, which another comment may share.
        for line in was.filter(|&line| !old_tight[line].is_empty()).take(100) {
            let mut whole = now.clone().take(100).filter(|&it| new_tight[it].starts_with(&old_tight[line]));
            if let (Some(only), None) = (whole.next(), whole.next()) {
                found.insert(line, (only, only));
            }
        }
    }
    found
}
