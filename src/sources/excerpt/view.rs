//! An excerpt as a page shows it.

use std::ops::Range;
use std::sync::Arc;

use kaisetsu_calc::trace::Watch;

use crate::base::text::diff::{Change, DiffLine};
use crate::base::text::{LineRange, Lines, Written};
use crate::sources::files::{Source, Unshown};
use crate::sources::highlight::Language;

#[derive(Clone, Debug)]
pub struct Excerpt {
    pub quote: Quote,
    /// In a diff, what `quote` is compared with.
    pub before: Option<Quote>,
    pub title: Option<String>,
    pub trace: Option<Written<String>>,
    pub watches: Vec<Written<Watch>>,
    pub rows: Vec<Row>,
    /// In the author's order.
    pub notes: Vec<Note>,
    /// The code is not what was pinned, and `--allow-stale` let it through.
    pub is_stale: bool,
    /// Only in the preview: the changes that the author has yet to accept, one for each side that has any.
    pub unread: Vec<Unread>,
    /// For a file of a diff of several.
    pub status: Option<FileStatus>,
    pub unshown: Option<Unshown>,
    /// It is the second or a later file of a diff of several.
    pub continues: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileStatus {
    Added,
    Deleted,
    Renamed,
    Edited,
}

impl Excerpt {
    /// An excerpt with no rows yet.
    pub fn of(quote: Quote) -> Self {
        let (before, title, trace, watches, rows, notes) = Default::default();
        let (is_stale, unread, status, unshown, continues) = Default::default();
        Self {
            quote,
            before,
            title,
            trace,
            watches,
            rows,
            notes,
            is_stale,
            unread,
            status,
            unshown,
            continues,
        }
    }

    /// The side that a line comes from.
    pub fn side(&self, is_removed: bool) -> &Quote {
        self.before.as_ref().filter(|_| is_removed).unwrap_or(&self.quote)
    }

    /// The lines that are not folded.
    pub fn lines(&self) -> impl Iterator<Item = &Line> {
        self.rows.iter().filter_map(|row| if let Row::Line(line) = row { Some(line) } else { None })
    }

    /// Both sides of a diff, the earlier first.
    pub fn quotes(&self) -> impl Iterator<Item = &Quote> {
        self.before.iter().chain([&self.quote])
    }
}

#[derive(Clone, Debug)]
pub struct Quote {
    pub source: Arc<Source>,
    /// The revision, as the author wrote it.
    pub at: Option<String>,
    pub language: Language,
    /// Empty only for an empty file or region.
    pub lines: Lines,
    /// The code was followed to this file, which the chapter does not name yet. So it gets no source page.
    pub is_followed_here: bool,
}

impl Quote {
    /// A quote with no lines yet.
    pub fn of(source: &Arc<Source>, at: Option<String>) -> Self {
        let (language, lines) = Default::default();
        Self { source: Arc::clone(source), at, language, lines, is_followed_here: false }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Row {
    Line(Line),
    /// Lines that were left out.
    Gap,
    Fold(Fold),
}

/// Unchanged lines of a diff.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fold {
    pub lines: Vec<Line>,
    /// The function that the change below the fold is in.
    pub next_symbol: Option<String>,
    /// The lines are in the page, for the reader to open. Only `resolve::publishing` sets this.
    pub opens: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// Its number in `quote`, or in `before` for a removed line.
    pub number: usize,
    /// How many bytes of common indentation to leave off. Never more than the line has.
    pub indent: usize,
    pub is_marked: bool,
    pub change: Option<Change>,
    /// In a line that was edited, the bytes that differ.
    pub words: Vec<Range<usize>>,
}

impl Line {
    pub fn new(number: usize, indent: usize) -> Self {
        Self { number, indent, is_marked: false, change: None, words: Vec::new() }
    }

    pub fn is_removed(&self) -> bool {
        self.change == Some(Change::Removed)
    }
}

/// A change that the author has not accepted yet: how an excerpt differs from its pin. Readers never see it.
#[derive(Clone, Debug, PartialEq)]
pub struct Unread {
    pub headline: String,
    pub diff: Vec<DiffLine>,
    pub remarks: Vec<String>,
    pub hint: String,
}

#[derive(Clone, Debug)]
pub struct Note {
    /// Notes may overlap.
    pub lines: LineRange,
    /// The lines are those of `before`, and not of `quote`.
    pub is_on_removed: bool,
    /// An index into the chapter's `notes`.
    pub content: usize,
}
