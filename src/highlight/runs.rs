//! Classed stretches of each line in; a form that is small to hold and to cache out.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::class::{CLASS_NAMES, Class};
use crate::limits;

/// A run is 16 bits: where it ends in its line, above four bits for its class.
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
    /// `i` inserted, `d` deleted, `h` heading.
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
pub struct Writer {
    highlights: Highlights,
    line_length: usize,
    written: usize,
}

impl Writer {
    pub fn start_line(&mut self, length: usize) {
        self.highlights.line_starts.push(self.highlights.runs.len() as u32);
        (self.line_length, self.written) = (length, 0);
    }

    /// Gives a class to the line's bytes before `end` that have none yet.
    pub fn extend_to(&mut self, end: usize, class: Option<Class>) {
        let end = end.min(self.line_length);
        if end <= self.written {
            return;
        }
        let class = class.map_or(PLAIN, |class| class as u16);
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
