//! An excerpt as its author wrote it.

use std::fmt;
use std::sync::Arc;

use kaisetsu_calc::trace::Watch;

use super::{Excerpt, Guest, Include, Needle, WrittenRange};
use crate::base::text::{Place, Written};
use crate::sources::files::Source;
use crate::sources::highlight::Language;

#[derive(Debug)]
pub struct ExcerptBlock {
    pub quote: Request,
    /// In a diff, what `quote` is compared with.
    pub before: Option<Request>,
    pub title: Option<String>,
    /// Overrides the language that the file's name gives.
    pub language: Option<Language>,
    /// `ID.NAME`: the value of a calculator whose call is shown beside the lines.
    pub trace: Option<Written<String>>,
    /// The variables to draw at each step of that call.
    pub watches: Vec<Written<Watch>>,
    pub marks: Vec<Mark>,
    pub notes: Vec<NoteRequest>,
    /// In a diff, how many unchanged lines around each change are not folded.
    pub context: Option<usize>,
    /// For `commit=`: the files and folders to show, where an empty list means all. `quote` then only names
    /// the commit.
    pub commit_paths: Option<Vec<Written<String>>>,
    /// Set by `changes` for one file of a diff of several, whose rows are already made.
    pub finished: Option<Finished>,
    /// Set if it stands in a guarded document, and not in a chapter.
    pub guest: Option<Guest>,
}

#[derive(Debug, Default)]
pub struct Finished {
    /// `None` after an error.
    pub excerpt: Option<Excerpt>,
    /// Only the diff's first file has it.
    pub patch: Option<Patch>,
}

/// What is pinned in place of the files of a diff: a text that says how they changed.
#[derive(Debug)]
pub struct Patch {
    pub request: Request,
    pub source: Arc<Source>,
    /// The paths of the files, by which `--accept` can name the diff.
    pub paths: Vec<String>,
}

impl ExcerptBlock {
    pub fn new(quote: Request) -> Self {
        Self {
            quote,
            before: None,
            title: None,
            language: None,
            trace: None,
            watches: Vec::new(),
            marks: Vec::new(),
            notes: Vec::new(),
            context: None,
            commit_paths: None,
            finished: None,
            guest: None,
        }
    }

    /// What gets a pin: the excerpt, or both sides of a diff with the earlier first, or the patch of a diff
    /// of several files.
    pub fn requests(&self) -> impl Iterator<Item = &Request> {
        let sides = self.before.iter().chain([&self.quote]).filter(|_| self.finished.is_none());
        sides.chain(self.patch().map(|patch| &patch.request))
    }

    pub fn patch(&self) -> Option<&Patch> {
        self.finished.as_ref()?.patch.as_ref()
    }

    pub fn numbered_marks(&self) -> impl Iterator<Item = &WrittenRange> {
        self.marks.iter().filter_map(|mark| match mark {
            Mark::Numbers(range) => Some(range),
            Mark::Text(_) => None,
        })
    }
}

#[derive(Clone, Debug)]
pub struct Request {
    pub place: Place,
    /// Relative to `source_root`.
    pub path: Written<String>,
    pub selector: Selector,
    /// The revision, from the excerpt or from its chapter's front matter.
    pub at: Option<Written<String>>,
}

impl Request {
    /// The revision as it was written, or `None` for the disk.
    pub fn revision(&self) -> Option<String> {
        self.at.as_ref().map(|at| at.value.clone()).filter(|at| at != ".")
    }
}

/// Its `Display` is the one spelling by which the lock knows it.
#[derive(Clone, Debug, Default)]
pub struct Selector {
    pub scope: Scope,
    pub from: Option<Needle>,
    pub to: Option<Needle>,
    /// `from` was written as `block`, so the excerpt ends where the block of that line does.
    pub is_block: bool,
}

#[derive(Clone, Debug, Default)]
pub enum Scope {
    #[default]
    File,
    Lines(Vec<WrittenRange>),
    Region(Region),
    Symbols(Vec<Written<String>>),
    Include(Include),
}

#[derive(Clone, Debug)]
pub struct Region {
    pub name: Written<String>,
    pub is_first_only: bool,
    /// Read markers as mdBook does: only `ANCHOR` is one, it need not be in a comment, and it need not be
    /// closed.
    pub is_lenient: bool,
}

#[derive(Debug)]
pub enum Mark {
    Text(Needle),
    Numbers(WrittenRange),
}

#[derive(Debug)]
pub struct NoteRequest {
    pub from: Needle,
    pub to: Option<Needle>,
    /// An index into the chapter's `notes`.
    pub content: usize,
}

impl fmt::Display for Scope {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File => Ok(()),
            Self::Include(include) => include.fmt(f),
            Self::Lines(ranges) => {
                write!(f, "lines={}", ranges.iter().map(ToString::to_string).collect::<Vec<_>>().join(","))
            }
            Self::Region(region) if region.is_first_only => write!(f, "first-region={}", region.name.value),
            Self::Region(region) => write!(f, "region={}", region.name.value),
            Self::Symbols(names) => {
                write!(f, "symbol={}", names.iter().map(|name| &*name.value).collect::<Vec<_>>().join(","))
            }
        }
    }
}

impl fmt::Display for Selector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let end = |key: &str, needle: &Option<Needle>| {
            needle.as_ref().map(|needle| format!(" {key}={needle}")).unwrap_or_default()
        };
        let from = if self.is_block { "block" } else { "from" };
        f.write_str(format!("{}{}{}", self.scope, end(from, &self.from), end("to", &self.to)).trim_start())
    }
}
