//! An excerpt as a page shows it.

use std::sync::Arc;

use crate::highlight::Language;
use crate::source::Source;
use crate::text::diff::{Change, DiffLine};
use crate::text::{LineRange, Lines, Written};

#[derive(Debug)]
pub struct Excerpt {
    pub quote: Quote,
    /// In a diff, what `quote` is compared with.
    pub before: Option<Quote>,
    pub title: Option<String>,
    pub trace: Option<Written<String>>,
    pub rows: Vec<Row>,
    /// In the author's order.
    pub notes: Vec<Note>,
    /// The code is not what was pinned, and `--allow-stale` let it through.
    pub is_stale: bool,
    /// Only in the preview: one for each side that is not what was pinned.
    pub unread: Vec<Unread>,
}

impl Excerpt {
    /// Both sides of a diff, the earlier first.
    pub fn quotes(&self) -> impl Iterator<Item = &Quote> {
        self.before.iter().chain([&self.quote])
    }
}

#[derive(Debug)]
pub struct Quote {
    pub source: Arc<Source>,
    pub language: Language,
    /// Empty only for an empty file or region.
    pub lines: Lines,
    /// The code was followed to this file, which the chapter does not name yet. So it gets no source page.
    pub is_followed_here: bool,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Row {
    Line(Line),
    /// Lines that were left out.
    Gap,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Line {
    /// In the `before` source for a removed line.
    pub number: usize,
    /// How many bytes of common indentation to leave off. Never more than the line has.
    pub indent: usize,
    pub is_marked: bool,
    pub change: Option<Change>,
}

/// How an excerpt differs from its pin, for the author's eyes.
#[derive(Clone, Debug, PartialEq)]
pub struct Unread {
    pub headline: String,
    pub diff: Vec<DiffLine>,
    pub remarks: Vec<String>,
    pub hint: String,
}

#[derive(Debug)]
pub struct Note {
    /// In `quote`. Notes may overlap.
    pub lines: LineRange,
    /// An index into the chapter's `notes`.
    pub content: usize,
}
