//! Compares texts. Takes two versions, and returns the lines and words in which they differ.

use std::collections::HashMap;
use std::hash::Hash;
use std::ops::Range;

use rustc_hash::FxHashMap;
use similar::{Algorithm, DiffOp, DiffTag};

/// A diff can take quadratic time. Past this many items, all between the first and the last difference counts
/// as replaced. The limit is a count and not a time, so every machine agrees.
const MOST_COMPARED: usize = 2 * crate::base::limits::DIFF_LINES;
/// Changed words are looked for in a block of replaced lines up to this many bytes.
const MOST_BYTES_FOR_WORDS: usize = 8 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Added,
    Removed,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DiffLine {
    /// Unchanged lines that were left out.
    Gap,
    Line {
        change: Option<Change>,
        text: String,
        /// The bytes of `text` that differ, when the rest of the line stayed.
        words: Vec<Range<usize>>,
    },
}

pub fn diff<T: Eq + Hash>(old: &[T], new: &[T]) -> Vec<DiffOp> {
    let start = old.iter().zip(new).take_while(|(a, b)| a == b).count();
    let end = old[start..].iter().rev().zip(new[start..].iter().rev()).take_while(|(a, b)| a == b).count();
    let (old_len, new_len) = (old.len() - start - end, new.len() - start - end);
    if old_len + new_len <= MOST_COMPARED || old_len == 0 || new_len == 0 {
        return diff_of_any_size(old, new);
    }
    let operations = [
        DiffOp::Equal { old_index: 0, new_index: 0, len: start },
        DiffOp::Replace { old_index: start, old_len, new_index: start, new_len },
        DiffOp::Equal { old_index: start + old_len, new_index: start + new_len, len: end },
    ];
    operations.into_iter().filter(|operation| !operation.old_range().is_empty()).collect()
}

pub fn diff_of_any_size<T: Eq + Hash>(old: &[T], new: &[T]) -> Vec<DiffOp> {
    // Equal items get one number, so that the algorithm is compiled once, and not for each type of item.
    let mut numbers = FxHashMap::default();
    let mut number_of = |item| {
        let next = numbers.len();
        *numbers.entry(item).or_insert(next)
    };
    let [old, new] = [old, new].map(|items| items.iter().map(&mut number_of).collect::<Vec<_>>());
    similar::capture_diff_slices(Algorithm::Patience, &old, &new)
}

/// The changed lines, each with up to `context` unchanged ones around it.
pub fn compare(old: &[&str], new: &[&str], context: usize) -> Vec<DiffLine> {
    let mut lines = Vec::new();
    for (index, hunk) in similar::group_diff_ops(diff(old, new), context).iter().enumerate() {
        lines.extend((index > 0).then_some(DiffLine::Gap));
        for (tag, removed, added) in hunk.iter().map(DiffOp::as_tag_tuple) {
            let (removed, added) = (&old[removed], &new[added]);
            let line = |change, text: &&str, words| DiffLine::Line { change, text: (*text).into(), words };
            if tag == DiffTag::Equal {
                lines.extend(added.iter().map(|text| line(None, text, Vec::new())));
                continue;
            }
            let [gone, came] = changed_words(removed, added);
            lines.extend(removed.iter().zip(gone).map(|(text, it)| line(Some(Change::Removed), text, it)));
            lines.extend(added.iter().zip(came).map(|(text, it)| line(Some(Change::Added), text, it)));
        }
    }
    lines
}

/// For lines that were replaced by others: the bytes that differ in each old line, and in each new one.
/// A line that has little in common with the other side gets none, since it is new as a whole.
pub fn changed_words(old: &[&str], new: &[&str]) -> [Vec<Vec<Range<usize>>>; 2] {
    let mut changed = [old, new].map(|lines| vec![Vec::<Range<usize>>::new(); lines.len()]);
    let bytes: usize = old.iter().chain(new).map(|line| line.len()).sum();
    if old.is_empty() || new.is_empty() || bytes > MOST_BYTES_FOR_WORDS {
        return changed;
    }
    let sides = [old, new].map(placed_words);
    let texts = sides.each_ref().map(|words| words.iter().map(|word| word.text).collect::<Vec<_>>());
    for (tag, gone, came) in diff(&texts[0], &texts[1]).iter().map(DiffOp::as_tag_tuple) {
        for (side, span) in [gone, came].into_iter().enumerate().filter(|_| tag != DiffTag::Equal) {
            for &Word { line, start, text } in &sides[side][span] {
                let ranges = &mut changed[side][line];
                let joined = ranges.pop_if(|last| [old, new][side][line][last.end..start].trim().is_empty());
                ranges.push(joined.map_or(start, |last| last.start)..start + text.len());
            }
        }
    }
    for (ranges, line) in changed.iter_mut().flatten().zip(old.iter().chain(new)) {
        if ranges.iter().map(Range::len).sum::<usize>() * 3 > line.trim().len() * 2 {
            ranges.clear();
        }
    }
    changed
}

/// A name, a number or a single sign, and where it stands among some lines.
pub struct Word<'a> {
    pub line: usize,
    pub start: usize,
    pub text: &'a str,
}

pub fn placed_words<'a>(lines: &[&'a str]) -> Vec<Word<'a>> {
    let of_line =
        |(line, text): (usize, &&'a str)| words(text).map(move |(start, text)| Word { line, start, text });
    lines.iter().enumerate().flat_map(of_line).collect()
}

/// The names, numbers and single signs of a text, each with its offset. `a+=1` has four.
pub fn words(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let rest = text[at..].trim_start();
        let (start, first) = (text.len() - rest.len(), rest.chars().next()?);
        let length = rest.find(|letter| !is_in_word(letter)).unwrap_or(rest.len()).max(first.len_utf8());
        at = start + length;
        Some((start, &rest[..length]))
    })
}

/// From 0 to 1: the share of their items that both lists have, in any order.
pub fn share<T: Hash + Eq>(old: impl Iterator<Item = T>, new: impl Iterator<Item = T>) -> f64 {
    let (mut unmatched, mut total, mut shared) = (HashMap::<T, usize>::new(), 0, 0);
    for item in old {
        *unmatched.entry(item).or_default() += 1;
        total += 1;
    }
    for item in new {
        total += 1;
        if let Some(count) = unmatched.get_mut(&item).filter(|count| **count > 0) {
            *count -= 1;
            shared += 2;
        }
    }
    f64::from(shared) / f64::from(total.max(1))
}

#[inline]
pub fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

#[cfg(test)]
mod tests {
    use super::*;

    fn marked(old: &str, new: &str) -> [Vec<String>; 2] {
        let [gone, came] = changed_words(&[old], &[new]);
        [(old, gone), (new, came)].map(|(line, it)| it[0].iter().map(|at| line[at.clone()].into()).collect())
    }

    #[test]
    fn only_the_words_that_differ_are_marked_and_neighbours_are_joined() {
        assert_eq!(marked("x += 速度;", "x += 速度 * dt;"), [vec![], vec!["* dt"]]);
        assert_eq!(marked("hit(a, 1)", "harm(a, 1)"), [vec!["hit"], vec!["harm"]]);
        assert_eq!(marked("draw(ball);", "let score = 0;"), [Vec::<String>::new(), Vec::new()]);
    }

    #[test]
    fn texts_past_the_limit_keep_their_common_ends() {
        let old: Vec<_> = (0..30_000).collect();
        let new: Vec<_> = old.iter().map(|&it| if it == 5 || it == 29_990 { -1 } else { it }).collect();
        let ranges: Vec<_> = diff(&old, &new).iter().map(DiffOp::old_range).collect();
        assert_eq!(ranges, [0..5, 5..29_991, 29_991..30_000]);
    }
}
