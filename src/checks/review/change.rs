//! Describes a change to quoted code. Takes its diff, and returns lines that are short enough for a message.

use crate::base::diagnostic::shorten;
use crate::base::text::diff::{Change, DiffLine, is_in_word, words};

const MOST_DIFF_LINES: usize = 60;

pub fn for_message(diff: &[DiffLine]) -> Vec<String> {
    let line = |line: &DiffLine| {
        let DiffLine::Line { change, text, words } = line else { return "  …".into() };
        let sign = match change {
            None => ' ',
            Some(Change::Removed) => '-',
            Some(Change::Added) => '+',
        };
        // In a long line, the first difference must not be cut away.
        let first = words.first().map(|first| first.start).or_else(|| shared_start(text, (*change)?, diff));
        match first.filter(|first| *first >= 90) {
            Some(first) => format!("{sign} …{}", shorten(&text[text.floor_char_boundary(first - 40)..])),
            None => format!("{sign} {}", shorten(text)),
        }
    };
    cut(diff.iter().map(line))
}

/// Where to look in a line that was too long to compare word by word: the length of the longest start that it
/// shares with a line on the other side of the diff.
fn shared_start(text: &str, change: Change, diff: &[DiffLine]) -> Option<usize> {
    let shared = |line: &DiffLine| match line {
        DiffLine::Line { change: Some(side), text: other, .. } if *side != change => {
            Some(text.bytes().zip(other.bytes()).take_while(|(a, b)| a == b).count())
        }
        _ => None,
    };
    diff.iter().take(MOST_DIFF_LINES).filter_map(shared).max()
}

pub fn removed_lines(pinned: &str) -> Vec<String> {
    cut(pinned.lines().map(|line| format!("- {}", shorten(line))))
}

fn cut(mut lines: impl Iterator<Item = String>) -> Vec<String> {
    let mut shown: Vec<_> = lines.by_ref().take(MOST_DIFF_LINES).collect();
    shown.extend(
        Some(lines.count()).filter(|more| *more > 0).map(|more| format!("  … and {more} more lines")),
    );
    shown
}

/// The old and the new name, if the texts differ only in that one name became another throughout.
pub fn renaming<'a>(old: &'a str, new: &'a str) -> Option<(&'a str, &'a str)> {
    let [old, new] = [old, new].map(|text| words(text).map(|(_, word)| word).collect::<Vec<_>>());
    let pairs = || old.iter().copied().zip(new.iter().copied());
    let (was, now) = pairs().find(|(was, now)| was != now).filter(|_| old.len() == new.len())?;
    let is_name = |word: &str| word.starts_with(|first: char| is_in_word(first) && !first.is_numeric());
    // If the new name was in use already, two things have become one.
    let is_consistent = |(a, b): (&str, &str)| if a == was { b == now } else { a == b && a != now };
    (is_name(was) && is_name(now) && pairs().all(is_consistent)).then_some((was, now))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_renaming_changes_one_name_everywhere_and_nothing_else() {
        assert_eq!(renaming("hp = hp - 1", "life = life - 1"), Some(("hp", "life")));
        for new in ["life = hp - 1", "life = life - 2", "hp = hp - 2", "hp = hp - 1;"] {
            assert_eq!(renaming("hp = hp - 1", new), None, "{new}");
        }
        assert_eq!(renaming("a - b", "b - b"), None);
    }
}
