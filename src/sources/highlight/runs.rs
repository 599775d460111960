//! Stores a text's colours. Takes each line's runs (stretches with one CSS class), and packs them so that
//! they are small to hold and to cache.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::class::{CLASS_NAMES, Class};
use crate::base::limits;

/// A run is 16 bits: the high 12 say where it ends in its line, and the low 4 are its class.
const CLASS_BITS: u32 = 4;
const PLAIN: u16 = (1 << CLASS_BITS) - 1;
const _: () = assert!(limits::HIGHLIGHTED_LINE_BYTES < 1 << (u16::BITS - CLASS_BITS));

/// The default value colours nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Highlights {
    /// The index of each line's first run.
    line_starts: Vec<u32>,
    /// Each run starts where the one before it ends.
    runs: Vec<u16>,
}

impl Highlights {
    /// The coloured runs of a line counted from 1: byte ranges within the line, in order, with their CSS class.
    /// What no run covers is plain. The classes are `k` keyword, `s` string, `c` comment, `n` number or other
    /// literal, `f` function, `t` type, `g` tag, `a` attribute or property, `e` escape or regular expression,
    /// `i` inserted, `d` deleted, `h` heading; and in a terminal's output `v` cyan, `b` bold and `HIDDEN`.
    #[inline]
    pub fn line(&self, number: usize) -> impl Iterator<Item = (Range<usize>, &'static str)> + '_ {
        let first_run =
            |index: usize| self.line_starts.get(index).map_or(self.runs.len(), |&run| run as usize);
        let runs = self.runs.get(first_run(number.wrapping_sub(1))..first_run(number)).unwrap_or_default();
        let mut end = 0;
        runs.iter().filter_map(move |&run| {
            let start = std::mem::replace(&mut end, usize::from(run >> CLASS_BITS));
            Some((start..end, *CLASS_NAMES.get(usize::from(run & PLAIN))?))
        })
    }
}

/// Collects runs from left to right, and joins neighbours of one class.
#[derive(Default)]
pub struct Writer<'a> {
    highlights: Highlights,
    line: &'a [u8],
    written: usize,
}

impl<'a> Writer<'a> {
    /// An over-long line takes no runs.
    pub fn start_line(&mut self, line: &'a str) {
        self.highlights.line_starts.push(self.highlights.runs.len() as u32);
        self.line = if line.len() > limits::HIGHLIGHTED_LINE_BYTES { &[] } else { line.as_bytes() };
        self.written = 0;
    }

    pub fn clear_line(&mut self) {
        let first_run = self.highlights.line_starts.last().map_or(0, |&run| run as usize);
        self.highlights.runs.truncate(first_run);
        self.written = 0;
    }

    /// Gives a class to the line's bytes before `end` that have none yet.
    #[inline]
    pub fn extend_to(&mut self, end: usize, class: Option<Class>) {
        let end = end.min(self.line.len());
        if end <= self.written {
            return;
        }
        let class = match class {
            Some(Class::Operator) if self.line[self.written].is_ascii_alphabetic() => Class::Keyword as u16,
            Some(Class::Operator) | None => PLAIN,
            Some(class) => class as u16,
        };
        let runs = &mut self.highlights.runs;
        runs.pop_if(|last| self.written > 0 && *last & PLAIN == class);
        runs.push((end as u16) << CLASS_BITS | class);
        self.written = end;
    }

    pub fn finish(mut self) -> Highlights {
        self.highlights.line_starts.shrink_to_fit();
        self.highlights.runs.shrink_to_fit();
        self.highlights
    }
}
