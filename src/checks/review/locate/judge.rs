//! Tells pinned code from other code with the same text, such as `hp -= 1;` in two functions. Takes a pinned
//! part and the copies of its text in a source. Returns the copy that is the pinned code, or why we cannot
//! name one.

use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};

use super::circumstances;
use super::copies::exact_copies;
use super::likeness::resembles;
use super::neighbours::{self, Order, are_undisturbed, nearest_agree};
use super::spot::{Spot, block_hashes, is_definition};
use super::verdict::Cause;
use crate::base::cache::Cache;
use crate::base::text::LineRange;
use crate::checks::review::lock::{Hashes, Repeated, Surroundings};
use crate::sources::excerpt::dedented;
use crate::sources::files::{Fingerprint, Source};

/// The most symbols of one name, or copies of one neighbouring line, that we look at.
const MOST_LOOKED_AT: usize = 8;

#[derive(Debug, PartialEq)]
pub enum Choice {
    At(LineRange),
    /// The text is here, but for this reason it may not be the same code.
    Displaced(LineRange, Cause),
    /// Any of these could be it.
    Tie(Vec<LineRange>),
    /// The code is probably gone. These copies of its text, if any, seem to be other code.
    Lost(Vec<LineRange>),
}

/// Judges the copies of one pinned part in one source.
pub struct Judge<'a> {
    pinned: &'a Surroundings,
    source: &'a Source,
    cache: &'a Cache,
    /// Those of the pin's blocks that still exist somewhere in the code's symbol, or else in the file.
    remaining_blocks: OnceCell<HashSet<Fingerprint>>,
}

impl<'a> Judge<'a> {
    pub fn new(pinned: &'a Surroundings, source: &'a Source, cache: &'a Cache) -> Self {
        Self { pinned, source, cache, remaining_blocks: OnceCell::new() }
    }

    /// Whether nothing near the code has changed. That is the usual case, and saves a search for copies.
    pub fn is_untouched(&self, range: LineRange) -> bool {
        let spot = Spot::new(self.source, range, self.cache);
        let needs_counting =
            self.pinned.repeated == Some(Repeated::WithNeighbours) && self.pinned.copy.is_some();
        !needs_counting && are_undisturbed(self.pinned, &spot) && self.objection(&spot).is_none()
    }

    pub fn choose(&self, copies: &[LineRange]) -> Choice {
        let pinned = self.pinned;
        let spots = copies.iter().map(|&range| Spot::new(self.source, range, self.cache));
        let (mut fitting, mut others) = (Vec::new(), Vec::new());
        for spot in spots {
            match self.objection(&spot) {
                None => fitting.push(spot),
                Some(cause) => others.push((spot, cause)),
            }
        }
        if fitting.is_empty() {
            // Leave out copies that may have been there already when the code was pinned.
            let is_beside_neighbours = |spot: &Spot| !nearest_agree(pinned, spot).contains(&Some(false));
            others.retain(|(spot, _)| {
                pinned.repeated.is_none() && copies.len() == 1 || is_beside_neighbours(spot)
            });
            return match others.pop() {
                Some((spot, cause)) if others.is_empty() => Choice::Displaced(spot.range, cause),
                _ => Choice::Lost(Vec::new()),
            };
        }
        let undisturbed: Vec<_> = fitting.iter().filter(|spot| are_undisturbed(pinned, spot)).collect();
        match undisturbed[..] {
            [only] if pinned.repeated < Some(Repeated::WithNeighbours) => Choice::At(only.range),
            _ => self.choose_by_order(&fitting),
        }
    }

    fn choose_by_order(&self, fitting: &[Spot]) -> Choice {
        let (pinned, all) = (self.pinned, || fitting.iter().map(|spot| spot.range).collect());
        let containers: HashSet<_> =
            fitting.iter().map(|spot| self.container(spot)).chain(self.namesakes()).collect();
        let orders: HashMap<_, _> =
            containers.into_iter().map(|it| (it, Order::new(pinned, self.source, it))).collect();
        let score = |spot: &Spot| orders[&self.container(spot)].score(spot.range);
        let best = fitting.iter().map(score).max().unwrap_or(0);
        let belongs_elsewhere = orders.values().any(|order| order.best_score() > best);
        let had_copies = pinned.repeated >= Some(Repeated::InBlock);
        if let ([only], false) = (fitting, had_copies) {
            // The old neighbours say that the code belongs elsewhere. That matters for a statement, but
            // definitions may change places freely.
            return match belongs_elsewhere {
                true if only.is_statement => Choice::Displaced(only.range, Cause::Order),
                true if self.is_replaced(only.range) => Choice::Lost(all()),
                _ => Choice::At(only.range),
            };
        }
        if belongs_elsewhere {
            return Choice::Lost(all());
        }
        let winners: Vec<_> = fitting.iter().filter(|spot| score(spot) == best).collect();
        let same_rank = pinned
            .copy
            .filter(|[_, count]| *count == fitting.len())
            .and_then(|[rank, _]| fitting.get(rank.wrapping_sub(1)));
        let is_convincing = |spot: &Spot| {
            pinned.repeated < Some(Repeated::WithNeighbours)
                && best * 2 > Order::full_score(pinned)
                && nearest_agree(pinned, spot).contains(&Some(true))
        };
        match (same_rank, &winners[..]) {
            (Some(spot), _) if score(spot) == best => Choice::At(spot.range),
            (_, [only]) if !had_copies || is_convincing(only) => Choice::At(only.range),
            (_, [_]) => Choice::Tie(all()),
            _ => Choice::Tie(winners.iter().map(|spot| spot.range).collect()),
        }
    }

    /// Why the text at `spot` cannot be the pinned code: it is in another symbol, or it can no longer run.
    pub fn objection_by_name(&self, spot: &Spot) -> Option<Cause> {
        match (&self.pinned.symbol, spot.symbol) {
            _ if !self.pinned.inert && !spot.is_live => Some(Cause::Inert),
            (Some(was), Some(now)) if was != now => Some(Cause::Symbol { was: was.clone(), now: now.into() }),
            _ => None,
        }
    }

    /// Like `objection_by_name`, but checks the blocks around the code too. It may still be the code if it is
    /// wrapped in a new `if`, or if its block's first line was edited. Not so if it left a block, or entered one that
    /// stood beside the code.
    fn objection(&self, spot: &Spot) -> Option<Cause> {
        let (pinned, text) = (self.pinned, &self.source.text);
        let own: Vec<_> = spot.blocks.iter().filter_map(|&number| self.pinned_block(number)).collect();
        let missing: Vec<_> = pinned.blocks.0.iter().filter(|block| !own.contains(block)).collect();
        let may_be_edited = || {
            let has_symbols = pinned.symbol.is_some();
            let is_risky =
                pinned.repeated >= Some(if has_symbols { Repeated::InSymbol } else { Repeated::InFile });
            let is_gone = |block: &&Fingerprint| {
                !self.remaining_blocks(spot).contains(block) && (has_symbols || !is_definition(**block))
            };
            !is_risky && missing.iter().all(is_gone) && !nearest_agree(pinned, spot).contains(&Some(false))
        };
        let was_neighbour = |&number: &usize| {
            self.pinned_block(number).is_none()
                && pinned.above.0.contains(&Fingerprint::of(text.line(number)))
        };
        let is_in_other_block = || {
            !missing.is_empty() && !may_be_edited()
                || spot.blocks[..spot.inner_blocks].iter().any(was_neighbour)
        };
        self.objection_by_name(spot).or_else(|| is_in_other_block().then_some(Cause::Block))
    }

    fn remaining_blocks(&self, spot: &Spot) -> &HashSet<Fingerprint> {
        let find = || self.container(spot).numbers().filter_map(|number| self.pinned_block(number)).collect();
        self.remaining_blocks.get_or_init(find)
    }

    /// Which of the pin's blocks opens on a line, if any does.
    fn pinned_block(&self, number: usize) -> Option<Fingerprint> {
        block_hashes(self.source, number, self.cache).into_iter().find(|it| self.pinned.blocks.0.contains(it))
    }

    fn container(&self, spot: &Spot) -> LineRange {
        if self.pinned.symbol.is_some() {
            spot.container
        } else {
            LineRange::new(1, self.source.text.line_count())
        }
    }

    /// The lines of each symbol that is named like the one around the pinned code. Overloads make that
    /// several.
    pub fn namesakes(&self) -> impl Iterator<Item = LineRange> {
        let name = self.pinned.symbol.as_ref().filter(|_| !self.pinned.whole);
        let symbols = self.source.symbols(self.cache).unwrap_or_default().iter();
        symbols.filter(move |it| Some(&it.name) == name).take(MOST_LOOKED_AT).map(|it| it.lines)
    }

    /// Whether the pinned code seems to have been edited in its old place, so that `copy` is other code. The
    /// sign is new lines that resemble it, right beside one of its old neighbours.
    fn is_replaced(&self, copy: LineRange) -> bool {
        let (pinned, text) = (self.pinned, &self.source.text);
        let quoted = |range: LineRange| dedented(text, &range.into());
        let beside = |Hashes(side): &'a Hashes| {
            let places = side.first().map_or(&[][..], |&nearest| self.source.line_index().places_of(nearest));
            places.iter().take(MOST_LOOKED_AT)
        };
        let is_filled = |number: &usize| Fingerprint::of(text.line(*number)).has_word();
        let after = beside(&pinned.above).filter_map(|&it| (it + 1..=text.line_count()).find(is_filled));
        let before = beside(&pinned.below).filter_map(|&it| (1..it).rfind(is_filled));
        let after = after
            .map(|first| (first, LineRange::new(first, (first + copy.count() - 1).min(text.line_count()))));
        let before =
            before.map(|last| (last, LineRange::new((last + 1).saturating_sub(copy.count()).max(1), last)));
        after.chain(before).any(|(nearest, range)| {
            let is_old = pinned
                .above
                .0
                .iter()
                .chain(&pinned.below.0)
                .any(|it| *it == Fingerprint::of(text.line(nearest)));
            !is_old && !copy.contains(nearest) && resembles(&quoted(copy), &quoted(range))
        })
    }
}

/// Records what `Judge` needs to find these lines again. `is_found_by_text` is false if a name or a region
/// marker leads to them; then copies need not be told apart, and less is recorded.
pub fn record_surroundings(
    source: &Source,
    range: LineRange,
    is_found_by_text: bool,
    cache: &Cache,
) -> Surroundings {
    let spot = Spot::new(source, range, cache);
    let symbol = spot.symbol.map(str::to_owned);
    let mut around =
        Surroundings { symbol, whole: spot.is_whole, inert: !spot.is_live, ..Surroundings::default() };
    circumstances::record(&spot, cache, &mut around);
    if !is_found_by_text {
        return around;
    }
    let block = |&number: &usize| block_hashes(source, number, cache)[0];
    around.blocks = Hashes(spot.blocks[..spot.inner_blocks].iter().map(block).collect());
    let copies = exact_copies(&dedented(&source.text, &range.into()), source);
    // A whole definition without a copy is known by its name. Recording its neighbours would only change the
    // lock whenever someone edits them.
    if !spot.is_whole || spot.is_statement || copies.as_ref().is_none_or(|it| it.len() > 1) {
        [around.above, around.below] = neighbours::record(&spot);
    }
    let Some(copies) = copies else {
        return Surroundings { repeated: Some(Repeated::WithNeighbours), ..around };
    };
    around.repeated = (copies.len() > 1).then_some(Repeated::InSymbol);
    let judge = Judge::new(&around, source, cache);
    let likeness = |&copy: &LineRange| match Spot::new(source, copy, cache) {
        _ if copy == range => Repeated::InBlock,
        other if other.symbol != spot.symbol => Repeated::InFile,
        other if judge.objection(&other).is_some() => Repeated::InSymbol,
        other if are_undisturbed(&around, &other) => Repeated::WithNeighbours,
        _ => Repeated::InBlock,
    };
    let copies: Vec<_> = copies.iter().map(|copy| (*copy, likeness(copy))).collect();
    let in_block: Vec<_> =
        copies.iter().filter(|(_, it)| *it >= Repeated::InBlock).map(|(copy, _)| *copy).collect();
    let rank = in_block.iter().position(|copy| *copy == range).filter(|_| in_block.len() > 1);
    let repeated = copies.iter().filter(|(copy, _)| *copy != range).map(|(_, it)| *it).max();
    Surroundings { repeated, copy: rank.map(|index| [index + 1, in_block.len()]), ..around }
}
