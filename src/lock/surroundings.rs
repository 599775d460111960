//! What stands above and below a piece of code, in a form short enough for the lock.

use serde::{Deserialize, Serialize};

use crate::source::{Fingerprint, Source};
use crate::text::{LineRange, Text};

/// Lines further away say nothing, even if all between are blank.
const FURTHEST: usize = 200;
const MOST_ENCLOSING: usize = 6;
/// Neighbours come and go, so the function that code stands in says more than they do.
const ENCLOSING_WEIGHT: usize = 10;

/// The filled lines on each side, and those that enclose it, nearest first.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Surroundings {
    pub above: Vec<Fingerprint>,
    pub below: Vec<Fingerprint>,
    enclosing: Vec<Fingerprint>,
}

impl Surroundings {
    /// Far enough to each side to hold `reach` telling lines.
    pub fn of(source: &Source, range: LineRange, reach: usize) -> Self {
        let text = &source.text;
        let side = |lines: &mut dyn Iterator<Item = Fingerprint>| {
            let mut telling = 0;
            let is_wanted = |line: &Fingerprint| {
                let is_wanted = telling < reach;
                telling += usize::from(line.is_telling());
                is_wanted
            };
            lines.take(reach * 4).take_while(is_wanted).collect()
        };
        Self {
            above: side(&mut above(text, range)),
            below: side(&mut below(text, range)),
            enclosing: enclosing(source, range),
        }
    }

    /// How many telling lines agree with those around `range`, going outwards until one differs, and
    /// the score of those that enclose it.
    pub fn score(&self, source: &Source, range: LineRange) -> usize {
        let text = &source.text;
        let side = |pinned: &[Fingerprint], now: &mut dyn Iterator<Item = Fingerprint>| {
            pinned.iter().zip(now).take_while(|(a, b)| *a == b).filter(|(line, _)| line.is_telling()).count()
        };
        side(&self.above, &mut above(text, range))
            + side(&self.below, &mut below(text, range))
            + self.enclosing_score(source, range)
    }

    /// Highest inside the function or block in which the code was pinned.
    pub fn enclosing_score(&self, source: &Source, range: LineRange) -> usize {
        if self.enclosing.is_empty() {
            return 0;
        }
        let now = enclosing(source, range);
        self.enclosing.iter().filter(|line| now.contains(line)).count() * ENCLOSING_WEIGHT
    }

    /// The function or block around `range` that is none of those in which the code was pinned.
    pub fn foreign_block(&self, source: &Source, range: LineRange) -> Option<LineRange> {
        let (text, nesting) = (&source.text, source.nesting());
        let is_foreign = |number: &usize| !self.enclosing.contains(&Fingerprint::of(text.line(*number)));
        let first = nesting.enclosing(range.first).take(MOST_ENCLOSING).take_while(is_foreign).last()?;
        let is_inside = |number: &usize| {
            !Fingerprint::of(text.line(*number)).is_telling()
                || nesting.enclosing(*number).any(|it| it == first)
        };
        let last = (range.last + 1..=text.line_count()).take(FURTHEST).take_while(is_inside).last();
        Some(LineRange::new(first, last.unwrap_or(range.last)))
    }

    pub fn full_enclosing_score(&self) -> usize {
        self.enclosing.len() * ENCLOSING_WEIGHT
    }

    pub fn full_score(&self) -> usize {
        self.above.iter().chain(&self.below).filter(|line| line.is_telling()).count()
            + self.full_enclosing_score()
    }
}

fn above(text: &Text, range: LineRange) -> impl Iterator<Item = Fingerprint> {
    filled(text, (1..range.first).rev())
}

fn below(text: &Text, range: LineRange) -> impl Iterator<Item = Fingerprint> {
    filled(text, range.last + 1..=text.line_count())
}

fn enclosing(source: &Source, range: LineRange) -> Vec<Fingerprint> {
    let (text, nesting) = (&source.text, source.nesting());
    let first = range.numbers().find(|&number| !text.line(number).trim().is_empty()).unwrap_or(range.first);
    nesting.enclosing(first).take(MOST_ENCLOSING).map(|number| Fingerprint::of(text.line(number))).collect()
}

fn filled(text: &Text, numbers: impl Iterator<Item = usize>) -> impl Iterator<Item = Fingerprint> {
    let lines = numbers.take(FURTHEST).map(|number| text.line(number));
    lines.filter(|line| !line.trim().is_empty()).map(Fingerprint::of)
}

impl From<Surroundings> for String {
    fn from(surroundings: Surroundings) -> Self {
        let side =
            |lines: &[Fingerprint]| lines.iter().map(Fingerprint::to_string).collect::<Vec<_>>().join(" ");
        let Surroundings { above, below, enclosing } = surroundings;
        let inside = if enclosing.is_empty() { String::new() } else { format!(" in {}", side(&enclosing)) };
        format!("{} | {}{inside}", side(&above), side(&below)).trim().into()
    }
}

impl TryFrom<String> for Surroundings {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let side = |side: &str| -> Option<_> {
            side.split_whitespace().map(|hash| u32::from_str_radix(hash, 16).ok().map(Fingerprint)).collect()
        };
        let (sides, enclosing) = text.split_once("in").unwrap_or((&text, ""));
        let read = sides.split_once('|').and_then(|(above, below)| {
            Some(Self { above: side(above)?, below: side(below)?, enclosing: side(enclosing)? })
        });
        read.ok_or("these are not the hashes of surrounding lines")
    }
}
