//! A function that is ready to run, and where its code came from.

use std::fmt;
use std::sync::Arc;

use kaisetsu_calc::trace::Outline;

use super::runner::Runner;
use crate::base::text::{Lines, Place};
use crate::sources::files::Source;

pub struct Function {
    /// Where the chapter names it.
    pub place: Place,
    /// The files that it is made from, in the order that a [`Position`] counts them.
    pub parts: Vec<UsedFile>,
    pub runner: Box<dyn Runner>,
}

/// The code that a function takes from one file.
pub struct UsedFile {
    pub source: Arc<Source>,
    /// The names of the definitions that run, and `line 7` for any other statement.
    pub definitions: Vec<String>,
    pub lines: Lines,
    /// The shape of the traced code among those lines.
    pub outline: Outline,
}

/// A part's index and a line number, packed into one number for running code to report. Line 7 of the third
/// part is 2,000,007.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, serde::Deserialize)]
pub struct Position(usize);

impl Position {
    /// More than any source has lines.
    pub const PER_FILE: usize = 1_000_000;

    pub fn new(file: usize, line: usize) -> Self {
        Self(file * Self::PER_FILE + line)
    }

    pub fn file(self) -> usize {
        self.0 / Self::PER_FILE
    }

    pub fn line(self) -> usize {
        self.0 % Self::PER_FILE
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Function {
    pub fn new(place: Place, parts: Vec<UsedFile>, runner: impl Runner + 'static) -> Self {
        Self { place, parts, runner: Box::new(runner) }
    }

    pub(super) fn is_same(&self, other: &Self) -> bool {
        let has_same_file =
            self.parts.first().zip(other.parts.first()).is_some_and(|(a, b)| a.source.is_same(&b.source));
        has_same_file && self.runner.is_published() && self.runner.page() == other.runner.page()
    }

    /// The index of the part that runs some of these `lines` of `source`, if the function can be traced.
    pub fn traceable_part(&self, source: &Source, lines: &Lines) -> Option<usize> {
        let runs_them = |part: &UsedFile| {
            part.source.is_same(source) && lines.numbers().any(|it| part.lines.contains(it))
        };
        self.parts.iter().position(runs_them).filter(|_| self.runner.can_trace())
    }
}

/// The place of the code on a line. `None` for a line past the end of its file, which is where the chapter's own
/// `run` is appended.
pub(super) fn line_of(source: &Source, line: usize) -> Option<Place> {
    let text = &source.text;
    let span = (1..=text.line_count()).contains(&line).then(|| text.line_span(line))?;
    Some(text.place(span.end - text.line(line).trim_start().len()..span.end))
}
