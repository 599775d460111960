//! Guesses what changed code became. Takes a pinned part and today's file, and returns the lines to show.
//!
//! The author sees the guess in a diff, and has to accept it. It never counts as the pinned code.

use std::ops::Range;

use similar::{DiffOp, DiffTag};

use super::copies::exact_copies;
use super::judge::Judge;
use super::likeness::likeness;
use super::selectors::by_body;
use super::spot::{block_hash, is_code};
use crate::base::cache::Cache;
use crate::base::diagnostic::shorten;
use crate::base::text::diff::diff;
use crate::base::text::{LineRange, Lines, Text};
use crate::checks::review::lock::PinnedPart;
use crate::sources::excerpt::dedented;
use crate::sources::files::{Fingerprint, Source};

/// A line that stands in more places than this says nothing about where the code is.
const MOST_PLACES: usize = 50;

/// The guess is never an exact copy of the pinned text, since those were ruled out before. `written` is where
/// the chapter says that the part is.
pub fn propose(part: &PinnedPart, written: LineRange, source: &Source, cache: &Cache) -> Option<LineRange> {
    let copies: Lines = exact_copies(&part.text, source).unwrap_or_default().into_iter().collect();
    if let Some(name) = part.around.symbol.as_ref().filter(|_| part.around.whole) {
        return as_symbol(part, name, source, cache).filter(|range| !copies.ranges().contains(range));
    }
    let mut bounds: Lines = Judge::new(&part.around, source, cache).namesakes().collect();
    // Without symbols, the outermost block stands in for the function.
    if let Some(&outermost) = part.around.blocks.0.last().filter(|_| part.around.symbol.is_none()) {
        let firsts =
            (1..=source.text.line_count()).filter(|&it| block_hash(source.text.line(it)) == outermost);
        bounds = firsts
            .take(MOST_PLACES)
            .map(|first| LineRange::new(first, block_end(&source.text, first)))
            .collect();
    }
    if bounds.count() == 0 {
        bounds = [LineRange::new(1, source.text.line_count())].into_iter().filter(|it| it.last > 0).collect();
    }
    let is_open = |number: usize| bounds.contains(number) && !copies.contains(number);
    let range = match by_alignment(part, source, &is_open) {
        Aligned::At(range) => range,
        Aligned::Deleted => return None,
        Aligned::Unknown => {
            Some(written).filter(|it| copies.count() == 0 && is_open(it.first) && is_open(it.last))?
        }
    };
    Some(as_one_block(&part.text, range, &source.text))
}

/// The guess for a definition that was quoted whole: the most similar symbol of that name or, if it was
/// renamed, the symbol with its body.
fn as_symbol(part: &PinnedPart, name: &str, source: &Source, cache: &Cache) -> Option<LineRange> {
    let symbols = source.symbols(cache)?;
    let similarity = |lines: &LineRange| likeness(&part.text, &dedented(&source.text, &Lines::from(*lines)));
    let namesakes = symbols.iter().filter(|it| it.name == name).take(MOST_PLACES).map(|it| it.lines);
    let lines = namesakes.max_by(|a, b| similarity(a).total_cmp(&similarity(b)));
    let lines = lines.or_else(|| Some(by_body(part, name, source, symbols)?.lines))?;
    // The comments above it belong to the excerpt only if they did before.
    let pinned = Source::new(&*source.path, Text::new("", &part.text));
    let had_comments = !pinned.liveness(cache).first().copied().is_some_and(is_code);
    let first = lines.numbers().find(|number| had_comments || is_code(source.liveness(cache)[number - 1]))?;
    Some(LineRange::new(first, lines.last))
}

enum Aligned {
    At(LineRange),
    Deleted,
    /// Neither the text nor its neighbours were found.
    Unknown,
}

/// Finds the stretch of the file that has most of the pinned lines and their neighbours, and diffs them
/// against it. `is_open` says which lines may be part of the guess.
fn by_alignment(part: &PinnedPart, source: &Source, is_open: &dyn Fn(usize) -> bool) -> Aligned {
    let has_word = |line: &&str| Fingerprint::of(line).has_word();
    let body: Vec<_> = part.text.lines().filter(has_word).collect();
    let side = |hashes: &[Fingerprint]| hashes.iter().copied().filter(|it| it.has_word()).collect::<Vec<_>>();
    let (above, below) = (side(&part.around.above.0), side(&part.around.below.0));
    let own = body.iter().map(|line| Fingerprint::of(line));
    let old: Vec<_> = above.iter().rev().copied().chain(own).chain(below).collect();
    let index = source.line_index();
    let Some(window) = best_window(&old, source, is_open).filter(|_| !body.is_empty()) else {
        return Aligned::Unknown;
    };
    let (numbers, new): (Vec<_>, Vec<_>) =
        index.worded[window].iter().filter(|(it, _)| is_open(*it)).copied().unzip();
    let operations = diff(&old, &new);
    let successor = |position: usize, is_last: bool| {
        let (tag, was, now) =
            operations.iter().map(DiffOp::as_tag_tuple).find(|(_, was, _)| was.contains(&position))?;
        let line = shorten(body[position - above.len()].trim());
        let similarity = |at: &usize| {
            strsim::normalized_levenshtein(&line, &shorten(source.text.line(numbers[*at]).trim()))
        };
        let similar =
            now.clone().take(MOST_PLACES).filter(|at| tag == DiffTag::Replace && similarity(at) >= 0.6);
        // Take the most similar line. Without one, keep the old distance from the nearest unchanged lines.
        Some(match similar.min_by(|a, b| similarity(b).total_cmp(&similarity(a))) {
            Some(at) => at + usize::from(is_last),
            None if is_last => (now.start + position + 1 - was.start).min(now.end),
            None if was.end > above.len() + body.len() => (now.start + position - was.start).min(now.end),
            None => now.end.saturating_sub(was.end - position).max(now.start),
        })
    };
    // If the same neighbours still enclose the same number of lines, those were edited in place. The diff
    // alone can get this wrong, when an edited line has become equal to the next.
    let own = above.len()..above.len() + body.len();
    let fits = |(_, it): &(usize, &[Fingerprint])| {
        it[..own.start] == old[..own.start] && it[own.end..] == old[own.end..]
    };
    let in_place: Vec<_> = new.windows(old.len()).enumerate().filter(fits).map(|(at, _)| at).collect();
    let span = match in_place[..] {
        [at] if own.start > 0 && own.end < old.len() => Some((at + own.start, at + own.end)),
        _ => successor(own.start, false).zip(successor(own.end - 1, true)),
    };
    let Some((start, end)) = span.filter(|(start, end)| start < end) else { return Aligned::Deleted };
    // The diff skipped lines without a word, such as a closing brace. Add those back at both ends.
    let signs = |lines: &mut dyn Iterator<Item = &str>| lines.take_while(|it| !has_word(it)).count();
    let (text, first, last) = (&source.text, numbers[start], numbers[end - 1]);
    let before = signs(&mut part.text.lines()).min(signs(&mut (1..first).rev().map(|it| text.line(it))));
    let after = signs(&mut part.text.lines().rev())
        .min(signs(&mut (last + 1..=text.line_count()).map(|it| text.line(it))));
    Aligned::At(LineRange::new(first - before, last + after))
}

/// The stretch of the file in which the most rare lines of `old` stand close together, as a range of
/// `LineIndex::worded`.
fn best_window(
    old: &[Fingerprint],
    source: &Source,
    is_open: &dyn Fn(usize) -> bool,
) -> Option<Range<usize>> {
    let index = source.line_index();
    // Each match votes for where `old` would end, and a rarer line has more weight. We vote on the end
    // because the start could be negative.
    let mut votes = Vec::new();
    for (position, line) in old.iter().enumerate() {
        let places = Some(index.places_of(*line)).filter(|it| it.len() <= MOST_PLACES).unwrap_or_default();
        let open = places.iter().filter(|place| is_open(**place));
        votes.extend(open.map(|place| (index.rank(*place) + old.len() - position, 1000 / places.len())));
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
    Some(earliest.saturating_sub(old.len() + slack)..(latest + slack + old.len()).min(index.worded.len()))
}

/// If the pinned text was one indented block, makes the guess one whole block too, so that it neither stops
/// halfway nor runs into the next.
fn as_one_block(pinned: &str, range: LineRange, text: &Text) -> LineRange {
    let pinned = Text::new("", pinned);
    let is_one_block = pinned.line_count() > 1 && block_end(&pinned, 1) == pinned.line_count();
    let last = block_end(text, range.first);
    let is_closed = !Fingerprint::of(pinned.line(pinned.line_count().max(1))).has_word() || last < range.last;
    if is_one_block && is_closed && last > range.first { LineRange::new(range.first, last) } else { range }
}

/// The last of the lines that are indented deeper than `first`, or the line after them that closes the block.
fn block_end(text: &Text, first: usize) -> usize {
    let depth = |line: &str| line.len() - line.trim_start().len();
    let (own, mut last) = (depth(text.line(first)), first);
    for number in (first + 1..=text.line_count()).filter(|it| !text.line(*it).trim().is_empty()) {
        let (line, content) = (text.line(number), text.line(number).trim());
        let is_bracket =
            content.starts_with(['{', '}', ')', ']']) || ["end", "fi", "done"].contains(&content);
        if depth(line) < own || depth(line) == own && !is_bracket {
            break;
        }
        last = number;
    }
    last
}
