//! Pairs the excerpts of one chapter with its pins. Takes both lists, lines them up as a diff would, and
//! returns the pins that each excerpt may own.

use super::align::align;
use super::pairing::Evidence;
use super::{MOST_CANDIDATES, Pairing, is_similar_prose, text_as_written};
use crate::base::site_path;
use crate::checks::review::groups::Groups;
use crate::checks::review::lock::Pin;
use crate::checks::review::usage::Use;
use crate::sources::files::Sources;

// Points for each piece of evidence that a pin belongs to an excerpt. Prose alone and a selector alone weigh
// the same, so that if they disagree there is a tie, and the author is asked.
const SAME_SELECTOR_OR_TEXT: u32 = 40;
const SAME_PROSE_ALONE: u32 = 40;
const SAME_PROSE_TOO: u32 = 60;
const SIMILAR_PROSE_TOO: u32 = 20;
const SAME_GAP_TOO: u32 = 10;
const SELECTOR_AND_TEXT: u32 = 1;

/// These keep a huge chapter fast. With more possible pairs than the first, prose is only compared exactly.
/// With more than the second, the lists are not aligned at all.
const MOST_PROSE_COMPARISONS: usize = 10_000;
const MOST_ALIGNED_PAIRS: usize = 5_000_000;

pub struct ChapterMatch<'u, 'a> {
    pub uses: &'u [Use<'u>],
    pub pairings: Vec<Pairing<'a>>,
    /// Each pin of the chapter with all its versions. There are two after a merge in which both branches changed it.
    pins: Vec<Vec<&'a Pin>>,
    /// For each excerpt that is surely paired, the index of its pin.
    partners: Vec<Option<usize>>,
    /// For each pin, whether some excerpt may own it.
    is_taken: Vec<bool>,
}

/// Where an unpaired excerpt or pin stands, given as the pins of the nearest pairs before and after it. An
/// excerpt and a pin that share either are in the same gap, like an added and a removed line in a diff.
#[derive(Clone, Copy)]
struct Gap([Option<usize>; 2]);

impl Gap {
    fn is(self, other: Self) -> bool {
        self.0[0] == other.0[0] || self.0[1] == other.0[1]
    }

    fn around_each(paired: &[Option<usize>]) -> Vec<Self> {
        let mut gaps = vec![Self([None; 2]); paired.len()];
        for index in 1..paired.len() {
            gaps[index].0[0] = paired[index - 1].or(gaps[index - 1].0[0]);
            let index = paired.len() - 1 - index;
            gaps[index].0[1] = paired[index + 1].or(gaps[index + 1].0[1]);
        }
        gaps
    }
}

impl<'u, 'a> ChapterMatch<'u, 'a> {
    /// Pairs the excerpts that share a selector, prose or quoted text with a pin.
    pub fn new(uses: &'u [Use<'u>], stored: &[&'a Pin], sources: &Sources) -> Self {
        let pins = Groups::in_order(stored.iter().map(|&pin| (&pin.id, pin)));
        let (pairings, partners) = (vec![Pairing::default(); uses.len()], vec![None; uses.len()]);
        let mut chapter = Self { uses, pairings, partners, is_taken: vec![false; pins.len()], pins };
        let is_same = |(usage, pin): (&Use, &&Pin)| usage.is_spelled_like(pin) && usage.prose == pin.prose;
        if uses.len() == chapter.pins.len()
            && uses.len() == stored.len()
            && uses.iter().zip(stored).all(is_same)
        {
            (0..uses.len()).for_each(|index| chapter.pair(index, index));
        } else {
            chapter.pair_untouched();
            chapter.pair_in_order(sources);
        }
        chapter
    }

    /// The pins that no excerpt of the chapter has taken.
    pub fn free_pins(&self) -> impl Iterator<Item = &'a Pin> {
        self.free().into_iter().flat_map(|index| &self.pins[index]).copied()
    }

    fn pair(&mut self, usage: usize, pin: usize) {
        self.pairings[usage] = Pairing::sure(self.pins[pin].clone());
        (self.partners[usage], self.is_taken[pin]) = (Some(pin), true);
    }

    /// Pairs each excerpt that has a pin's selector and prose, if no other pin has that prose. The evidence
    /// is strong enough that its place in the chapter does not matter.
    fn pair_untouched(&mut self) {
        let versions = self
            .pins
            .iter()
            .enumerate()
            .flat_map(|(index, all)| all.iter().map(move |&pin| (&pin.prose, index)));
        let by_prose = Groups::of(versions);
        let uses = Groups::of(
            self.uses.iter().zip(0..).map(|(it, index)| ((&it.prose, &it.file, &it.selector), index)),
        );
        for ((prose, ..), users) in uses.0 {
            if let (&[usage], &[pin, ref rest @ ..]) = (&users[..], by_prose.get(&prose))
                && !prose.is_empty()
                && rest.iter().all(|other| *other == pin)
                && self.pins[pin].iter().any(|pin| self.uses[usage].is_spelled_like(pin))
            {
                self.pair(usage, pin);
            }
        }
    }

    fn pair_in_order(&mut self, sources: &Sources) {
        let (rows, columns, [use_gaps, pin_gaps]) = (self.unpaired(), self.free(), self.gaps());
        let pair_count = rows.len() * columns.len();
        if pair_count == 0 || pair_count > MOST_ALIGNED_PAIRS {
            return;
        }
        let use_evidence: Vec<_> =
            rows.iter().map(|&row| Evidence::of_use(&self.uses[row], sources)).collect();
        let of_versions =
            |&column: &usize| self.pins[column].iter().map(|pin| Evidence::of_pin(pin)).collect();
        let pin_evidence: Vec<Vec<_>> = columns.iter().map(of_versions).collect();
        let has_similar_prose = |row: usize, column: usize| {
            let prose = &self.uses[rows[row]].prose;
            pair_count <= MOST_PROSE_COMPARISONS
                && self.pins[columns[column]].iter().any(|pin| is_similar_prose(prose, &pin.prose))
        };
        let is_same_gap = |row: usize, column: usize| use_gaps[rows[row]].is(pin_gaps[columns[column]]);
        let shares = |row: usize, column: usize, kind: fn(&Evidence) -> Option<u64>| {
            kind(&use_evidence[row])
                .is_some_and(|own| pin_evidence[column].iter().any(|it| kind(it) == Some(own)))
        };
        let score = |row: usize, column: usize| {
            let selector = shares(row, column, |it| it.spelling);
            let (text, prose) = (shares(row, column, |it| it.text), shares(row, column, |it| it.prose));
            // The selector differs, but the author renumbered it, or an editor saved the numbers from before
            // the last `pin`.
            let is_respelled = (text || shares(row, column, |it| it.earlier_spelling))
                && (prose || is_same_gap(row, column));
            let evidence = match (selector || is_respelled, prose) {
                (false, false) => return 0,
                (false, true) => SAME_PROSE_ALONE,
                (true, true) => SAME_SELECTOR_OR_TEXT + SAME_PROSE_TOO,
                (true, false) => {
                    SAME_SELECTOR_OR_TEXT + SIMILAR_PROSE_TOO * u32::from(has_similar_prose(row, column))
                }
            };
            evidence
                + SAME_GAP_TOO * u32::from(is_same_gap(row, column))
                + SELECTOR_AND_TEXT * u32::from(selector && text)
        };
        let aligned = align(rows.len(), columns.len(), score);
        let suitors =
            Groups::of(aligned.iter().flat_map(|partners| &partners.indexes).map(|&column| (column, ())));
        let sure: Vec<_> = (0..rows.len())
            .map(|row| {
                let [column] = aligned[row].indexes[..] else { return false };
                // Two excerpts that swapped places tie with each other, but each has only one pin to take.
                let is_uncontested = !aligned[row].may_be_alone
                    || suitors.get(&column).len() == 1 && shares(row, column, |it| it.spelling);
                is_uncontested && (is_same_gap(row, column) || has_similar_prose(row, column))
            })
            .collect();
        for ((usage, partners), is_sure) in rows.into_iter().zip(aligned).zip(sure) {
            let pins: Vec<_> = partners.indexes.iter().take(MOST_CANDIDATES).map(|&it| columns[it]).collect();
            if is_sure {
                self.pair(usage, pins[0]);
            } else if !pins.is_empty() {
                pins.iter().for_each(|&pin| self.is_taken[pin] = true);
                let may_be_new = partners.may_be_alone || pins.len() == 1;
                let pins = pins.iter().flat_map(|&pin| &self.pins[pin]).copied().collect();
                self.pairings[usage] = Pairing { pins, may_be_new, is_copy: false };
            }
        }
    }

    /// Pairs an excerpt with the pin whose place it took, though both its selector and its prose were edited.
    pub fn pair_edited(&mut self, sources: &Sources) {
        let [use_gaps, pin_gaps] = self.gaps();
        let mut free = self.free();
        // Similar prose is the better evidence, so it has the first choice.
        for by_prose in [true, false] {
            for index in self.unpaired() {
                let usage = &self.uses[index];
                let is_edit_of = |pin: &Pin| match by_prose {
                    true => is_similar_prose(&usage.prose, &pin.prose),
                    false => may_mend(usage, pin, sources),
                };
                let in_gap = free.iter().enumerate().filter(|(_, pin)| use_gaps[index].is(pin_gaps[**pin]));
                if let Some((at, _)) =
                    in_gap.take(MOST_CANDIDATES).find(|(_, pin)| is_edit_of(self.pins[**pin][0]))
                {
                    self.pair(index, free.remove(at));
                }
            }
        }
    }

    /// Marks as taken the pins that went to an excerpt of another chapter.
    pub fn give_away(&mut self, is_given: impl Fn(&Pin) -> bool) {
        for (versions, is_taken) in self.pins.iter().zip(&mut self.is_taken) {
            *is_taken |= versions.iter().any(|pin| is_given(pin));
        }
    }

    pub fn unpaired(&self) -> Vec<usize> {
        (0..self.uses.len()).filter(|&index| self.pairings[index].pins.is_empty()).collect()
    }

    /// The excerpts that have no pin with their own selector.
    pub fn not_as_pinned(&self) -> Vec<usize> {
        let is_as_pinned =
            |index: usize| self.pairings[index].pins.iter().any(|pin| self.uses[index].is_spelled_like(pin));
        (0..self.uses.len()).filter(|&index| !is_as_pinned(index)).collect()
    }

    fn free(&self) -> Vec<usize> {
        (0..self.pins.len()).filter(|&index| !self.is_taken[index]).collect()
    }

    /// The gap of each excerpt, and the gap of each pin.
    fn gaps(&self) -> [Vec<Gap>; 2] {
        let mut paired = vec![None; self.pins.len()];
        self.partners.iter().flatten().for_each(|&pin| paired[pin] = Some(pin));
        [Gap::around_each(&self.partners), Gap::around_each(&paired)]
    }
}

/// Whether the excerpt looks like the author's repair of the pinned one. The signs are that the pin's file is
/// gone, that the pinned text is gone and the file name or selector is the same, or that `lines=` names as
/// many lines of the same file.
pub fn may_mend(usage: &Use, pin: &Pin, sources: &Sources) -> bool {
    let source =
        sources.at(usage.request.at.as_ref()).and_then(|view| view.get(&pin.file, &usage.request.place));
    let Ok(source) = source else { return true };
    let is_there = pin.parts.iter().all(|part| source.line_index().ranges_like(&part.text).next().is_some());
    let is_numbered = |selector: &str| selector.starts_with("lines=");
    let is_related = site_path::file_name(&usage.file) == site_path::file_name(&pin.file)
        || usage.selector == pin.selector;
    let is_renumbered = usage.file == pin.file && is_numbered(&usage.selector) && is_numbered(&pin.selector);
    is_related && !is_there
        || is_renumbered
            && text_as_written(usage, sources)
                .is_some_and(|it| it.lines().count() == pin.text().lines().count())
}
