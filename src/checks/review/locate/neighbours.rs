//! A piece of code's neighbours: the lines above and below it, which help to tell it from its copies. Takes
//! the neighbours that a pin recorded and a place in a source, and returns how well they agree.

use super::spot::Spot;
use crate::base::text::LineRange;
use crate::checks::review::lock::{Hashes, Surroundings};
use crate::sources::files::{Fingerprint, Source};

/// How many lines are recorded on each side.
const REACH: usize = 8;
/// How many lines away we look for neighbours. Blank lines count, so that the search is always short.
const FURTHEST: usize = 200;
/// Ends a list of neighbours that reached the edge of its symbol or file.
const EDGE: Fingerprint = Fingerprint(0);
/// If the neighbours occur in more places than this, they are too common to help, and are ignored.
const MOST_PLACES: usize = 20_000;

/// The neighbours above the spot and those below it, each nearest first.
pub fn record(spot: &Spot) -> [Hashes; 2] {
    sides(spot, spot.container).map(|lines| {
        let lines = lines.filter(|(number, _)| spot.counts_as_neighbour(*number)).map(|(_, hash)| hash);
        Hashes(lines.chain([EDGE]).take(REACH).collect())
    })
}

/// Whether all the recorded neighbours still stand right beside the spot.
pub fn are_undisturbed(pinned: &Surroundings, spot: &Spot) -> bool {
    [&pinned.above, &pinned.below]
        .into_iter()
        .zip(sides(spot, bounds(pinned, spot)))
        .all(|(Hashes(hashes), mut lines)| hashes.iter().all(|&hash| next_is(hash, &mut lines, spot)))
}

/// Whether the nearest neighbour is still there, above and below. `None` for a side on which none was
/// recorded.
pub fn nearest_agree(pinned: &Surroundings, spot: &Spot) -> [Option<bool>; 2] {
    let [above, below] = sides(spot, bounds(pinned, spot));
    let check = |hashes: &[Fingerprint], lines: &mut dyn Iterator<Item = (usize, Fingerprint)>| {
        hashes.first().map(|&hash| next_is(hash, lines, spot))
    };
    // If the line above opens the code's block, it may have been edited, so try the next neighbour too.
    let opens_block = above
        .clone()
        .find(|(number, _)| spot.counts_as_neighbour(*number))
        .is_some_and(|(it, _)| spot.blocks.contains(&it));
    let is_above_same = check(&pinned.above.0, &mut above.clone()).map(|is_same| {
        is_same || opens_block && check(&pinned.above.0[1..], &mut above.skip(1)) != Some(false)
    });
    [is_above_same, check(&pinned.below.0, &mut { below })]
}

/// The lines in which to look for neighbours. A pin without a symbol took them from the whole file.
fn bounds(pinned: &Surroundings, spot: &Spot) -> LineRange {
    if pinned.symbol.is_some() { spot.container } else { LineRange::new(1, spot.source.text.line_count()) }
}

fn next_is(hash: Fingerprint, mut lines: impl Iterator<Item = (usize, Fingerprint)>, spot: &Spot) -> bool {
    lines.find(|(number, line)| *line == hash || spot.counts_as_neighbour(*number)).map_or(EDGE, |(_, it)| it)
        == hash
}

/// The lines that have a word in them, going up and going down.
fn sides<'a>(
    spot: &Spot<'a>,
    within: LineRange,
) -> [impl Iterator<Item = (usize, Fingerprint)> + Clone + use<'a>; 2] {
    let (text, range) = (&*spot.source.text, spot.range);
    let counts = [range.first.saturating_sub(within.first), within.last.saturating_sub(range.last)];
    [0, 1].map(|side| {
        let numbers = (1..=counts[side].min(FURTHEST))
            .map(move |by| if side == 0 { range.first - by } else { range.last + by });
        numbers
            .map(move |number| (number, Fingerprint::of(text.line(number))))
            .filter(|(_, hash)| hash.has_word())
    })
}

/// Scores a place by how many recorded neighbours are still on the correct side of it, in their old order.
/// Lines that were inserted between them make no difference.
pub struct Order {
    /// The numbers of the lines that equal one of the neighbours, ascending.
    lines: Vec<usize>,
    /// `above[n]` is how many of the neighbours above the code appear, in order, in `lines[..n]`.
    above: Vec<usize>,
    /// `below[n]` is how many of the neighbours below the code appear, in order, in `lines[n..]`.
    below: Vec<usize>,
}

impl Order {
    pub fn new(pinned: &Surroundings, source: &Source, within: LineRange) -> Self {
        let far_to_near =
            |Hashes(side): &Hashes| side.iter().rev().copied().filter(|it| *it != EDGE).collect::<Vec<_>>();
        let (upper, lower) = (far_to_near(&pinned.above), far_to_near(&pinned.below));
        let places_of = |&hash: &Fingerprint| {
            let all = source.line_index().places_of(hash);
            let inside =
                all.partition_point(|it| *it < within.first)..all.partition_point(|it| *it <= within.last);
            all[inside].iter().map(move |&number| (number, hash))
        };
        let mut places: Vec<_> =
            upper.iter().chain(&lower).flat_map(places_of).take(MOST_PLACES + 1).collect();
        places.truncate(if places.len() > MOST_PLACES { 0 } else { MOST_PLACES });
        places.sort_unstable();
        places.dedup();
        let above = longest_in_order(&upper, places.iter().map(|(_, hash)| *hash));
        let mut below = longest_in_order(&lower, places.iter().rev().map(|(_, hash)| *hash));
        below.reverse();
        Self { lines: places.into_iter().map(|(number, _)| number).collect(), above, below }
    }

    pub fn score(&self, range: LineRange) -> usize {
        self.above[self.lines.partition_point(|it| *it < range.first)]
            + self.below[self.lines.partition_point(|it| *it <= range.last)]
    }

    /// The highest score that any place could get: that of the place where the neighbours say the code
    /// belongs.
    pub fn best_score(&self) -> usize {
        self.above.iter().zip(&self.below).map(|(above, below)| above + below).max().unwrap_or(0)
    }

    pub fn full_score(pinned: &Surroundings) -> usize {
        pinned.above.0.iter().chain(&pinned.below.0).filter(|it| **it != EDGE).count()
    }
}

/// Item `n` of the result is the length of the longest common subsequence of `wanted` and the first `n`
/// lines.
fn longest_in_order(wanted: &[Fingerprint], lines: impl Iterator<Item = Fingerprint>) -> Vec<usize> {
    let mut row = vec![0; wanted.len() + 1];
    let step = |line| {
        let mut diagonal = 0;
        for (index, &hash) in wanted.iter().enumerate() {
            let longest = if hash == line { diagonal + 1 } else { row[index].max(row[index + 1]) };
            diagonal = std::mem::replace(&mut row[index + 1], longest);
        }
        row[wanted.len()]
    };
    std::iter::once(0).chain(lines.map(step)).collect()
}
