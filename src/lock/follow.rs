//! Following a line range by its text. A pinned part and the file as it is now in; where the part went out.

use super::file::PinnedPart;
use super::likely::likely_place;
use super::surroundings::Surroundings;
use crate::excerpt::{dedented, reads_as};
use crate::source::Source;
use crate::text::{LineRange, Text};

/// Telling lines recorded on each side: the first of these that sets the part apart from its copies.
const REACHES: [usize; 4] = [3, 6, 12, 24];
const FEWEST_COPIES: usize = 8;
const MOST_COPIES: usize = 2_000;
const MOST_COMPARED_BYTES: usize = 256 << 10;
/// Longer text is its own proof of identity.
const MOST_RIVALLED_LINES: usize = 200;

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
    let around = part.around.clone().unwrap_or_default();
    let score = |range: LineRange| around.score(source, range);
    let written = LineRange::new(first, first + part.text.lines().count().max(1) - 1);
    let score_in_place = holds(&source.text, written, &part.text).then(|| score(written));
    if score_in_place == Some(around.full_score()) {
        return Followed::At(written);
    }
    let alike = || source.line_index().ranges_like(&part.text);
    if alike().nth(most_copies(&part.text, &source.text)).is_some() {
        return if score_in_place.is_some() {
            Followed::At(written)
        } else {
            Followed::Unsure(alike().take(10).collect())
        };
    }
    let copies: Vec<_> = copies(&part.text, source).collect();
    let scores: Vec<_> = copies.iter().map(|&copy| score(copy)).collect();
    let best = scores.iter().copied().max();
    if score_in_place.is_some() && score_in_place >= best {
        return unless_rivalled(written, part, &around, &copies, source);
    }
    // A copy that was already there when the part was pinned must not be taken for the part.
    if best > part.twin {
        let winners: Vec<_> = copies
            .iter()
            .zip(scores)
            .filter_map(|(&copy, score)| (Some(score) == best).then_some(copy))
            .collect();
        return match winners[..] {
            [only] => unless_rivalled(only, part, &around, &copies, source),
            _ => Followed::Unsure(winners),
        };
    }
    match likely_place(&part.text, &around, written, &copies, source) {
        Some(place) if !copies.contains(&place) => Followed::Changed(place),
        _ if copies.is_empty() => Followed::Gone,
        _ => Followed::Unsure(copies),
    }
}

/// Text that has left its function is a new copy, if that function still has it or something like it.
fn unless_rivalled(
    winner: LineRange,
    part: &PinnedPart,
    around: &Surroundings,
    copies: &[LineRange],
    source: &Source,
) -> Followed {
    let inside = around.enclosing_score(source, winner);
    if inside == around.full_enclosing_score() || winner.count() > MOST_RIVALLED_LINES {
        return Followed::At(winner);
    }
    let is_further_inside = |range: &LineRange| around.enclosing_score(source, *range) > inside;
    if let Some(&copy) = copies.iter().find(|copy| is_further_inside(copy)) {
        return Followed::Unsure(vec![copy, winner]);
    }
    let resembles = |range: &LineRange| {
        let now = dedented(&source.text, &[*range].into_iter().collect());
        winner.count() == 1 || strsim::sorensen_dice(&part.text, &now) >= 0.5
    };
    let taken: Vec<_> = copies.iter().copied().chain(around.foreign_block(source, winner)).collect();
    let rival = likely_place(&part.text, around, winner, &taken, source);
    rival.filter(is_further_inside).filter(resembles).map_or(Followed::At(winner), Followed::Changed)
}

/// Keeps the surroundings of `old` while they still serve, so that moved code leaves the lock alone.
pub fn pin_range(range: LineRange, source: &Source, old: Option<&PinnedPart>) -> PinnedPart {
    let quoted = dedented(&source.text, &[range].into_iter().collect());
    let best_twin = |around: &Surroundings| {
        let mut best = None;
        for twin in copies(&quoted, source).filter(|copy| *copy != range) {
            best = best.max(Some(around.score(source, twin)));
            if best == Some(around.full_score()) {
                break;
            }
        }
        best
    };
    let still_serves = |old: &&PinnedPart| {
        let is_clear = |around: &Surroundings| {
            best_twin(around) <= old.twin
                && Some(around.score(source, range)) > old.twin
                && around.enclosing_score(source, range) == around.full_enclosing_score()
        };
        old.text == quoted && old.around.as_ref().is_some_and(is_clear)
    };
    if let Some(old) = old.filter(still_serves) {
        return old.clone();
    }
    let mut choices = REACHES.iter().map(|&reach| Surroundings::of(source, range, reach));
    let around = choices.find(|around| best_twin(around) < Some(around.full_score()));
    let around = around.unwrap_or_else(|| Surroundings::of(source, range, REACHES[0]));
    PinnedPart { twin: best_twin(&around), around: Some(around), text: quoted, ..PinnedPart::default() }
}

fn holds(text: &Text, range: LineRange, quoted: &str) -> bool {
    range.last <= text.line_count() && reads_as(text, &[range].into_iter().collect(), quoted)
}

/// Every place that holds `quoted` at some indentation, or one more than `most_copies` of them.
pub fn copies(quoted: &str, source: &Source) -> impl Iterator<Item = LineRange> {
    let alike = source.line_index().ranges_like(quoted).take(most_copies(quoted, &source.text) + 1);
    alike.filter(move |&range| holds(&source.text, range, quoted))
}

/// Text that stands in more places than this is never followed.
fn most_copies(quoted: &str, text: &Text) -> usize {
    let line_bytes = text.body.len() / text.line_count().max(1) + 1;
    // Comparing a copy reads its indentation and the lines around it too.
    let bytes = quoted.len() + line_bytes * (quoted.lines().count() + 4 * REACHES[0]);
    (MOST_COMPARED_BYTES / bytes).clamp(FEWEST_COPIES, MOST_COPIES)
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
    fn a_new_copy_in_another_function_does_not_hide_a_change() {
        assert_eq!(after_edit("f{ _X }", 2, 2, "f{ _Y } g{ _X }"), Followed::Changed(lines(2, 2)));
        assert_eq!(after_edit("f{ _X }", 2, 2, "g{ _X } f{ _Y }"), Followed::Changed(lines(5, 5)));
        assert_eq!(
            after_edit("f{ _a _X _b }", 3, 3, "f{ _c _X _d } g{ _a _X _b }"),
            Followed::At(lines(3, 3))
        );
    }

    #[test]
    fn code_that_left_its_function_or_whose_function_was_renamed_is_followed() {
        assert_eq!(after_edit("f{ _a _X _b }", 3, 3, "f{ _a _b } g{ _X }"), Followed::At(lines(6, 6)));
        assert_eq!(after_edit("f{ _a _X }", 3, 3, "n g{ _a _X }"), Followed::At(lines(4, 4)));
        assert_eq!(after_edit("f{ _one _two }", 2, 3, "f{ _g() } g{ _one _two }"), Followed::At(lines(5, 6)));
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
