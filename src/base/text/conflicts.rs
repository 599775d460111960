//! Finds git's conflict markers. Takes a text, and returns the lines of each conflict and of its two sides.

use std::ops::Range;

use super::Text;

/// Git writes at least this many signs, and more where conflicts nest.
const SHORTEST_MARKER: &str = "<<<<<<<";

#[derive(Debug, PartialEq)]
pub struct Conflict {
    /// The lines of `<<<<<<<` and `>>>>>>>`.
    pub start: usize,
    pub end: usize,
    /// Our lines and theirs, without those of the common ancestor.
    pub sides: [Range<usize>; 2],
}

impl Text {
    /// Only a complete set of markers counts, since a line of `=` alone may underline a heading.
    pub fn conflicts(&self) -> Vec<Conflict> {
        let mut conflicts: Vec<Conflict> = Vec::new();
        for at in memchr::memmem::find_iter(self.body.as_bytes(), SHORTEST_MARKER) {
            let start = self.line_at(at);
            if at == self.line_span(start).start && conflicts.last().is_none_or(|last| last.end < start) {
                conflicts.extend(self.conflict_from(start));
            }
        }
        conflicts
    }

    fn conflict_from(&self, start: usize) -> Option<Conflict> {
        let marker = |number| {
            let signs = self.line(number).split(' ').next()?;
            let first = signs.chars().next()?;
            signs.chars().all(|sign| sign == first).then_some((first, signs.len()))
        };
        let (_, length) = marker(start)?;
        let (mut base, mut middle) = (None, None);
        for number in start + 1..=self.line_count() {
            match marker(number).filter(|(_, it)| *it == length) {
                Some(('|', _)) if middle.is_none() => base = base.or(Some(number)),
                Some(('=', _)) => middle = middle.or(Some(number)),
                Some(('>', _)) => {
                    let sides = [start + 1..base.or(middle)?, middle? + 1..number];
                    return Some(Conflict { start, end: number, sides });
                }
                Some(('<', _)) => return None,
                _ => {}
            }
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_conflict_needs_all_its_markers_and_leaves_out_the_ancestor() {
        let text =
            "Title\n=======\n<<<<<<< HEAD\na\n||||||| base\nb\n=======\nc\n>>>>>>> side\n<<<<<<< HEAD\n";
        assert_eq!(Text::new("a", text).conflicts(), [Conflict { start: 3, end: 9, sides: [4..5, 8..9] }]);
    }
}
