//! What stands above and below a piece of code, in a form short enough for the lock.

use serde::{Deserialize, Serialize};

use crate::source::Fingerprint;
use crate::text::{LineRange, Text};

/// Lines further away say nothing, even if all between are blank.
const FURTHEST: usize = 200;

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
    let lines = numbers.take(FURTHEST).map(|number| text.line(number));
    lines.filter(|line| !line.trim().is_empty()).map(Fingerprint::of)
}

impl From<Surroundings> for String {
    fn from(surroundings: Surroundings) -> Self {
        let side = |lines: &[Fingerprint]| {
            lines.iter().map(|line| format!("{:06x}", line.0)).collect::<Vec<_>>().join(" ")
        };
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
