//! What stands above and below a piece of code, in a form short enough for the lock.

use std::fmt;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::text::{LineRange, Text};

/// A 24-bit hash of a line without its indentation. The lowest bit says whether the line has a letter or digit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fingerprint(pub u32);

impl Fingerprint {
    pub fn of(line: &str) -> Self {
        let hash = xxh3_64(line.trim().as_bytes()) as u32;
        Self(hash & 0x00ff_fffe | u32::from(line.contains(char::is_alphanumeric)))
    }

    /// A lone `}` says little about where it stands.
    pub fn is_telling(self) -> bool {
        self.0 & 1 == 1
    }
}

/// The filled lines on each side, nearest first.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Surroundings {
    pub above: Vec<Fingerprint>,
    pub below: Vec<Fingerprint>,
}

impl Surroundings {
    /// Far enough to each side to hold `reach` telling lines.
    pub fn of(text: &Text, range: LineRange, reach: usize) -> Self {
        let side = |lines: &mut dyn Iterator<Item = Fingerprint>| {
            let mut telling = 0;
            let is_wanted = |line: &Fingerprint| {
                let is_wanted = telling < reach;
                telling += usize::from(line.is_telling());
                is_wanted
            };
            lines.take(reach * 4).take_while(is_wanted).collect()
        };
        Self { above: side(&mut above(text, range)), below: side(&mut below(text, range)) }
    }

    /// How many telling lines agree with those around `range`, going outwards until one differs.
    pub fn score(&self, text: &Text, range: LineRange) -> usize {
        let side = |pinned: &[Fingerprint], now: &mut dyn Iterator<Item = Fingerprint>| {
            pinned.iter().zip(now).take_while(|(a, b)| *a == b).filter(|(line, _)| line.is_telling()).count()
        };
        side(&self.above, &mut above(text, range)) + side(&self.below, &mut below(text, range))
    }

    pub fn full_score(&self) -> usize {
        self.above.iter().chain(&self.below).filter(|line| line.is_telling()).count()
    }
}

fn above(text: &Text, range: LineRange) -> impl Iterator<Item = Fingerprint> {
    filled(text, (1..range.first).rev())
}

fn below(text: &Text, range: LineRange) -> impl Iterator<Item = Fingerprint> {
    filled(text, range.last + 1..=text.line_count())
}

fn filled(text: &Text, numbers: impl Iterator<Item = usize>) -> impl Iterator<Item = Fingerprint> {
    numbers.map(|number| text.line(number)).filter(|line| !line.trim().is_empty()).map(Fingerprint::of)
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:06x}", self.0)
    }
}

impl From<Surroundings> for String {
    fn from(surroundings: Surroundings) -> Self {
        let side =
            |lines: &[Fingerprint]| lines.iter().map(Fingerprint::to_string).collect::<Vec<_>>().join(" ");
        format!("{} | {}", side(&surroundings.above), side(&surroundings.below)).trim().into()
    }
}

impl TryFrom<String> for Surroundings {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let side = |side: &str| -> Option<_> {
            side.split_whitespace().map(|hash| u32::from_str_radix(hash, 16).ok().map(Fingerprint)).collect()
        };
        let read = text
            .split_once('|')
            .and_then(|(above, below)| Some(Self { above: side(above)?, below: side(below)? }));
        read.ok_or("these are not the hashes of surrounding lines")
    }
}
