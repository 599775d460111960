//! Ranges and sets of line numbers, written as `10-24,30`.

use std::fmt;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

/// Lines counted from 1, both ends included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct LineRange {
    pub first: usize,
    pub last: usize,
}

impl LineRange {
    pub fn new(first: usize, last: usize) -> Self {
        Self { first, last }
    }

    pub fn numbers(self) -> RangeInclusive<usize> {
        self.first..=self.last
    }

    pub fn count(self) -> usize {
        self.last + 1 - self.first
    }

    pub fn contains(self, number: usize) -> bool {
        self.numbers().contains(&number)
    }
}

impl fmt::Display for LineRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { first, last } = self;
        if first == last { write!(f, "{first}") } else { write!(f, "{first}-{last}") }
    }
}

/// A set of lines, as sorted ranges that do not touch.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Lines(Vec<LineRange>);

impl Lines {
    pub fn ranges(&self) -> &[LineRange] {
        &self.0
    }

    pub fn numbers(&self) -> impl Iterator<Item = usize> + '_ {
        self.0.iter().flat_map(|range| range.numbers())
    }

    pub fn count(&self) -> usize {
        self.0.iter().map(|range| range.count()).sum()
    }

    pub fn contains(&self, number: usize) -> bool {
        let index = self.0.partition_point(|range| range.last < number);
        self.0.get(index).is_some_and(|range| range.contains(number))
    }

    pub fn union<'a>(sets: impl IntoIterator<Item = &'a Self>) -> Self {
        sets.into_iter().flat_map(|set| set.0.iter().copied()).collect()
    }

    /// Only the lines inside `bounds`.
    pub fn clipped(&self, bounds: LineRange) -> Self {
        let clip =
            |range: &LineRange| LineRange::new(range.first.max(bounds.first), range.last.min(bounds.last));
        self.0.iter().map(clip).filter(|range| range.first <= range.last).collect()
    }

    /// From the first line to the last.
    pub fn extent(&self) -> Option<LineRange> {
        Some(LineRange::new(self.0.first()?.first, self.0.last()?.last))
    }
}

impl FromIterator<LineRange> for Lines {
    fn from_iter<I: IntoIterator<Item = LineRange>>(ranges: I) -> Self {
        let mut ranges: Vec<_> = ranges.into_iter().collect();
        ranges.sort_unstable();
        ranges.dedup_by(|next, kept| {
            let touches = next.first <= kept.last.saturating_add(1);
            if touches {
                kept.last = kept.last.max(next.last);
            }
            touches
        });
        Self(ranges)
    }
}

impl From<LineRange> for Lines {
    fn from(range: LineRange) -> Self {
        Self::from_iter([range])
    }
}

impl FromIterator<usize> for Lines {
    fn from_iter<I: IntoIterator<Item = usize>>(numbers: I) -> Self {
        numbers.into_iter().map(|number| LineRange::new(number, number)).collect()
    }
}

impl fmt::Display for Lines {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ranges: Vec<_> = self.0.iter().map(LineRange::to_string).collect();
        f.write_str(&ranges.join(","))
    }
}
