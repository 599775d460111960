//! An index of a source's lines by their content, so that finding a text again takes no pass over the file.

use std::collections::HashMap;
use std::fmt;

use xxhash_rust::xxh3::xxh3_64;

use crate::base::text::{LineRange, Text};

/// The multiplier of the rolling hash. It is odd, so that multiplying loses no bits.
pub const BASE: u64 = 0x9e37_79b9_7f4a_7c15;

/// A 24-bit hash of a line without its indentation. The lowest bit says whether the line has a letter or digit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fingerprint(pub u32);

impl Fingerprint {
    pub fn of(line: &str) -> Self {
        let hash = xxh3_64(line.trim().as_bytes()) as u32;
        Self(hash & 0x00ff_fffe | u32::from(line.contains(char::is_alphanumeric)))
    }

    /// Whether the line has a letter or digit. One without, such as a lone `}`, says little about where it
    /// stands.
    pub fn has_word(self) -> bool {
        self.0 & 1 == 1
    }
}

/// As the lock stores it.
impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:06x}", self.0)
    }
}

#[derive(Debug)]
pub struct LineIndex {
    /// The lines that have a word, with their numbers.
    pub worded: Vec<(usize, Fingerprint)>,
    places: HashMap<Fingerprint, Vec<usize>>,
    /// `prefixes[n]` is the rolling hash of the first `n` lines.
    prefixes: Vec<u64>,
}

impl LineIndex {
    pub fn of(text: &Text) -> Self {
        let mut index = Self { worded: Vec::new(), places: HashMap::new(), prefixes: vec![0] };
        for number in 1..=text.line_count() {
            let line = Fingerprint::of(text.line(number));
            index.worded.extend(line.has_word().then_some((number, line)));
            index.places.entry(line).or_default().push(number);
            index.prefixes.push(roll(index.prefixes[number - 1], line.0.into()));
        }
        index
    }

    pub fn places_of(&self, line: Fingerprint) -> &[usize] {
        self.places.get(&line).map_or(&[], Vec::as_slice)
    }

    /// How many lines with a word come before a line.
    pub fn rank(&self, number: usize) -> usize {
        self.worded.partition_point(|(worded, _)| *worded < number)
    }

    /// The ranges whose lines have the same fingerprints as those of `quoted`. The caller still compares the
    /// text.
    pub fn ranges_like(&self, quoted: &str) -> impl Iterator<Item = LineRange> + '_ {
        let lines: Vec<_> = quoted.split_terminator('\n').map(Fingerprint::of).collect();
        let (length, wanted) = (lines.len(), lines.iter().map(|line| line.0.into()).fold(0, roll));
        let shift = BASE.wrapping_pow(length as u32);
        let rarest =
            lines.iter().map(|line| self.places_of(*line)).enumerate().min_by_key(|(_, places)| places.len());
        let (offset, places) = rarest.unwrap_or_default();
        places.iter().filter_map(move |place| {
            let before = place.checked_sub(offset + 1)?;
            let hash =
                self.prefixes.get(before + length)?.wrapping_sub(self.prefixes[before].wrapping_mul(shift));
            (hash == wanted).then(|| LineRange::new(before + 1, before + length))
        })
    }
}

pub fn roll(hash: u64, next: u64) -> u64 {
    hash.wrapping_mul(BASE).wrapping_add(next)
}
