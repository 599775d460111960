//! Where changed code most likely is. Its old text and surroundings in; a range to show the author out.
//!
//! This is only ever a proposal: the author sees it in a diff before it is pinned.

use std::ops::Range;
use std::time::{Duration, Instant};

use similar::{Algorithm, DiffOp, DiffTag};

use super::surroundings::Surroundings;
use crate::diagnostic::shorten;
use crate::source::{Fingerprint, LineIndex, Source};
use crate::text::{LineRange, Lines};

/// A line that stands in more places than this gets no vote.
const MOST_VOTES: usize = 50;

/// `taken` are places known to be other code.
pub fn likely_place(
    quoted: &str,
    around: &Surroundings,
    written: LineRange,
    taken: &[LineRange],
    source: &Source,
) -> Option<LineRange> {
    let (text, index) = (&source.text, source.line_index());
    let taken: Lines = taken.iter().copied().collect();
    let body: Vec<_> = quoted.lines().filter(|line| !line.trim().is_empty()).collect();
    let above = around.above.iter().rev().copied();
    let old: Vec<_> = above
        .chain(body.iter().map(|line| Fingerprint::of(line)))
        .chain(around.below.iter().copied())
        .collect();
    let quoted_span = around.above.len()..around.above.len() + body.len();

    let Some(window) = best_window(&old, index, &taken).filter(|_| !body.is_empty()) else {
        return (written.last <= text.line_count() && taken.count() == 0).then_some(written);
    };
    let (numbers, new): (Vec<_>, Vec<_>) =
        index.filled[window].iter().filter(|(number, _)| !taken.contains(*number)).copied().unzip();
    let alignment = Alignment {
        operations: diff(&old, &new),
        lines: numbers.iter().map(|&number| text.line(number)).collect(),
    };
    let (first_line, last_line) = (body[0], body[body.len() - 1]);
    let start = alignment.start(quoted_span.start, first_line)?;
    let end = alignment.end(quoted_span.end - 1, last_line)?;
    let found = alignment.lines.get(start..end).filter(|found| !found.is_empty())?;
    if !found.iter().any(|line| line.contains(char::is_alphanumeric))
        && quoted.contains(char::is_alphanumeric)
    {
        return None;
    }
    // A closing brace matches any other, so take the one that is indented as it used to be.
    let depth = |line: &str| (line.len() - line.trim_start().len()) as isize;
    let is_closer = |line: &&str| {
        line.trim() == last_line.trim()
            && depth(line) - depth(found[0]) == depth(last_line) - depth(first_line)
    };
    let is_brace =
        !Fingerprint::of(last_line).is_telling() && found[found.len() - 1].trim() == last_line.trim();
    let further =
        if is_brace { alignment.lines[end - 1..].iter().position(is_closer).unwrap_or(0) } else { 0 };
    Some(LineRange::new(numbers[start], numbers[end - 1 + further]))
}

/// Gives up on exactness after a moment, since its result is only shown.
pub fn diff<T: Ord + std::hash::Hash>(old: &[T], new: &[T]) -> Vec<DiffOp> {
    similar::capture_diff_slices_deadline(
        Algorithm::Patience,
        old,
        new,
        Some(Instant::now() + Duration::from_secs(1)),
    )
}

/// The stretch of filled lines in which most of the rare lines of `old` stand near each other.
fn best_window(old: &[Fingerprint], index: &LineIndex, taken: &Lines) -> Option<Range<usize>> {
    // Each vote is for where `old` would end, which is never negative.
    let mut votes = Vec::new();
    for (position, line) in old.iter().enumerate().filter(|(_, line)| line.is_telling()) {
        let places =
            Some(index.places_of(*line)).filter(|places| places.len() <= MOST_VOTES).unwrap_or_default();
        let free = places.iter().filter(|place| !taken.contains(**place));
        votes.extend(free.map(|place| (index.rank(*place) + old.len() - position, 1000 / places.len())));
    }
    votes.sort_unstable();
    let slack = old.len() / 4 + 4;
    let (mut best, mut from, mut sum) = (None, 0, 0);
    for &(end, weight) in &votes {
        sum += weight;
        while votes[from].0 + slack < end {
            sum -= votes[from].1;
            from += 1;
        }
        best = best.max(Some((sum, votes[from].0, end)));
    }
    let (_, earliest, latest) = best?;
    Some(earliest.saturating_sub(old.len() + slack)..(latest + slack + old.len()).min(index.filled.len()))
}

struct Alignment<'a> {
    operations: Vec<DiffOp>,
    lines: Vec<&'a str>,
}

impl Alignment<'_> {
    /// Where the old line at `index`, the first of the part, leads.
    fn start(&self, index: usize, line: &str) -> Option<usize> {
        let (tag, old, new) = self.operation_at(index)?;
        let by_position = new.end.saturating_sub(old.end - index).max(new.start);
        Some(if tag == DiffTag::Replace {
            self.most_like(line, new).unwrap_or(by_position)
        } else {
            by_position
        })
    }

    /// Just past where the old line at `index`, the last of the part, leads.
    fn end(&self, index: usize, line: &str) -> Option<usize> {
        let (tag, old, new) = self.operation_at(index)?;
        let by_position = (new.start + index + 1 - old.start).min(new.end);
        Some(if tag == DiffTag::Replace {
            self.most_like(line, new).map_or(by_position, |at| at + 1)
        } else {
            by_position
        })
    }

    fn operation_at(&self, index: usize) -> Option<(DiffTag, Range<usize>, Range<usize>)> {
        self.operations.iter().map(DiffOp::as_tag_tuple).find(|(_, old, _)| old.contains(&index))
    }

    fn most_like(&self, line: &str, among: Range<usize>) -> Option<usize> {
        let line = shorten(line.trim());
        let likeness = among
            .map(|index| (strsim::normalized_levenshtein(&line, &shorten(self.lines[index].trim())), index));
        likeness
            .filter(|(likeness, _)| *likeness >= 0.6)
            .min_by(|a, b| b.0.total_cmp(&a.0))
            .map(|(_, index)| index)
    }
}
