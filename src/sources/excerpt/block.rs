//! An excerpt as its author wrote it.

use std::fmt;
use std::sync::Arc;

use kaisetsu_calc::trace::Watch;

use super::{Excerpt, Needle};
use crate::base::diagnostic::Diagnostic;
use crate::base::text::{LineRange, Place, Written};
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

/// Line numbers in a chapter, with all that `pin` needs to write others in their place.
#[derive(Clone, Debug)]
pub struct WrittenRange {
    /// `None` for an open end, as in `10-`, which means the file's first or last line.
    pub first: Option<usize>,
    pub last: Option<usize>,
    pub separator: char,
    /// Written as one number.
    pub is_single: bool,
    /// A last line past the end of the file is no error, as in an mdBook include.
    pub may_overrun: bool,
    pub place: Place,
}

impl WrittenRange {
    /// The lines that this names in a text of `line_count` lines. `whole` is what an error calls that text.
    pub fn within(&self, line_count: usize, whole: &str) -> Result<LineRange, Diagnostic> {
        let last =
            self.last.map_or(line_count, |last| if self.may_overrun { last.min(line_count) } else { last });
        let range = LineRange::new(self.first.unwrap_or(1), last);
        if range.first <= range.last && range.last <= line_count {
            return Ok(range);
        }
        let problem =
            Diagnostic::error("lines-out-of-range", format!("{whole} has no line {}", range.first.max(last)));
        Err(problem.at(&self.place).hint(format!("its last line is {line_count}")))
    }

    /// Whether the range must have run past the end of the file, given that it held only `count` lines.
    pub fn overran(&self, count: usize) -> bool {
        self.may_overrun && self.last.is_some_and(|last| last >= self.first.unwrap_or(1) + count)
    }

    /// The same form with other numbers.
    pub fn moved_to(&self, range: LineRange) -> Self {
        Self {
            first: self.first.map(|_| range.first),
            last: self.last.map(|_| range.last),
            is_single: self.is_single && range.count() == 1,
            ..self.clone()
        }
    }

    /// As the chapter would spell it.
    pub fn spelling(&self) -> String {
        let end = |number: Option<usize>| number.map(|number| number.to_string()).unwrap_or_default();
        if self.is_single {
            end(self.first)
        } else {
            format!("{}{}{}", end(self.first), self.separator, end(self.last))
        }
    }
}

impl fmt::Display for WrittenRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Self { separator: '-', is_single: self.first == self.last, ..self.clone() }.spelling())
    }
}

impl fmt::Display for Scope {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File => Ok(()),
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
