//! Following a line range by its text. A pinned part and the file as it is now in; where the part went out.

use super::file::PinnedPart;
use super::likely::likely_place;
use super::surroundings::Surroundings;
use crate::excerpt::dedented;
use crate::source::Source;
use crate::text::{LineRange, Text};

/// Telling lines recorded on each side: the first of these that sets the part apart from its copies.
const REACHES: [usize; 4] = [3, 6, 12, 24];
const MOST_COPIES: usize = 2_000;
const MOST_COMPARED_BYTES: usize = 4 << 20;

#[derive(Debug, PartialEq)]
pub enum Followed {
    /// The same text.
    At(LineRange),
    /// Other text, at the most likely place.
    Changed(LineRange),
    /// The same text in these places, and nothing says which one is meant.
    Unsure(Vec<LineRange>),
    Gone,
}

/// `first` is the line at which the chapter says that the part starts.
pub fn follow(part: &PinnedPart, first: usize, source: &Source) -> Followed {
    let text = &source.text;
    let around = part.around.clone().unwrap_or_default();
    let written = LineRange::new(first, first + part.text.lines().count().max(1) - 1);
    let is_in_place = holds(text, written, &part.text);
    if is_in_place && around.score(text, written) == around.full_score() {
        return Followed::At(written);
    }
    let copies = copies(&part.text, source);
    let scores: Vec<_> = copies.iter().map(|&copy| around.score(text, copy)).collect();
    let best = scores.iter().copied().max();
    if is_in_place && Some(around.score(text, written)) >= best {
        return Followed::At(written);
    }
    // A copy that was already there when the part was pinned must not be taken for the part.
    if best > part.twin {
        let winners: Vec<_> = copies
            .iter()
            .zip(&scores)
            .filter(|(_, score)| Some(**score) == best)
            .map(|(copy, _)| *copy)
            .collect();
        return match winners[..] {
            [only] if source.line_index().ranges_like(&part.text).nth(most_copies(&part.text)).is_none() => {
                Followed::At(only)
            }
            _ => Followed::Unsure(winners),
        };
    }
    match likely_place(&part.text, &around, written, &copies, source) {
        Some(place) if !copies.contains(&place) => Followed::Changed(place),
        _ if copies.is_empty() => Followed::Gone,
        _ => Followed::Unsure(copies),
    }
}

/// Keeps the surroundings of `old` while they still serve, so that moved code leaves the lock alone.
pub fn pin_range(range: LineRange, source: &Source, old: Option<&PinnedPart>) -> PinnedPart {
    let text = &source.text;
    let quoted = dedented(text, &[range].into_iter().collect());
    let mut twins = copies(&quoted, source);
    twins.retain(|copy| *copy != range);
    let best_twin = |around: &Surroundings| twins.iter().map(|&twin| around.score(text, twin)).max();
    let still_serves = |old: &&PinnedPart| {
        let is_clear = |around| {
            best_twin(around) <= old.twin && Some(Surroundings::score(around, text, range)) > old.twin
        };
        old.text == quoted && old.around.as_ref().is_some_and(is_clear)
    };
    if let Some(old) = old.filter(still_serves) {
        return old.clone();
    }
    let mut choices = REACHES.iter().map(|&reach| Surroundings::of(text, range, reach));
    let around = choices.find(|around| best_twin(around) < Some(around.full_score()));
    let around = around.unwrap_or_else(|| Surroundings::of(text, range, REACHES[0]));
    PinnedPart { lines: Vec::new(), twin: best_twin(&around), around: Some(around), text: quoted }
}

fn holds(text: &Text, range: LineRange, quoted: &str) -> bool {
    range.last <= text.line_count() && dedented(text, &[range].into_iter().collect()) == quoted
}

/// Every place that holds `quoted` at some indentation, or one more than `most_copies` of them.
fn copies(quoted: &str, source: &Source) -> Vec<LineRange> {
    let alike = source.line_index().ranges_like(quoted).take(most_copies(quoted) + 1);
    alike.filter(|&range| holds(&source.text, range, quoted)).collect()
}

/// Text that stands in more places than this is never followed.
fn most_copies(quoted: &str) -> usize {
    (MOST_COMPARED_BYTES / quoted.len().max(1)).clamp(2, MOST_COPIES)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each word is a line.
    fn after_edit(old: &str, first: usize, last: usize, new: &str) -> Followed {
        let file =
            |words: &str| Source::new("g", Text::new("g", &words.replace(' ', "\n").replace('_', " ")));
        follow(&pin_range(LineRange::new(first, last), &file(old), None), first, &file(new))
    }

    fn lines(first: usize, last: usize) -> LineRange {
        LineRange::new(first, last)
    }

    #[test]
    fn moved_and_indented_text_is_followed() {
        assert_eq!(after_edit("a b _c d", 2, 3, "x y z __b ___c"), Followed::At(lines(4, 5)));
    }

    #[test]
    fn surroundings_choose_between_copies_even_when_one_took_the_old_lines() {
        assert_eq!(after_edit("a X b", 2, 2, "p X q a X b"), Followed::At(lines(5, 5)));
        assert_eq!(after_edit("a X b c X d", 5, 5, "n a X b c X d"), Followed::At(lines(6, 6)));
    }

    #[test]
    fn copies_that_nothing_tells_apart_are_a_question() {
        assert_eq!(
            after_edit("a X b", 2, 2, "p q X r X s"),
            Followed::Unsure(vec![lines(3, 3), lines(5, 5)])
        );
        assert_eq!(
            after_edit("} X }", 2, 2, "p } X } X s"),
            Followed::Unsure(vec![lines(3, 3), lines(5, 5)])
        );
    }

    #[test]
    fn an_old_copy_does_not_hide_a_change() {
        assert_eq!(after_edit("a X Y b c X Y d", 2, 3, "a X Z b c X Y d"), Followed::Changed(lines(2, 3)));
        assert_eq!(after_edit("a X b c X d", 2, 2, "a b c X d"), Followed::Unsure(vec![lines(4, 4)]));
    }

    #[test]
    fn changed_code_is_found_where_it_went_and_deleted_code_is_gone() {
        assert_eq!(
            after_edit("a f{ _x } g{ _y }", 2, 4, "n m a f{ _x _if{ __z _} } g{ _y }"),
            Followed::Changed(lines(4, 9))
        );
        assert_eq!(
            after_edit("a hit(){ _x } b", 2, 4, "a other{ } hit(n){ _x } b"),
            Followed::Changed(lines(4, 6))
        );
        assert_eq!(after_edit("a f{ _x } g{ _y }", 2, 4, "a g{ _y }"), Followed::Gone);
        assert_eq!(after_edit("a b", 1, 2, "c d"), Followed::Changed(lines(1, 2)));
        assert_eq!(after_edit("a b c", 2, 3, "x"), Followed::Gone);
    }
}
