//! Problems as data. Every stage adds to one `Report`; `print` alone turns them into text.

mod fold;
mod limits;
mod lookalike;
pub mod print;
mod suggest;

pub use fold::folded;
pub use limits::{line_too_long, nested_too_deep};
pub use lookalike::{odd_space, toml_lookalike};
pub use suggest::{did_you_mean, for_shell, list_some, nearest, shorten, suggest};

use crate::base::sync::Mutex;
use crate::base::text::{LineRange, Place};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// Stops the build.
    Error,
    /// Stops it under `--strict`.
    Warning,
    /// Never stops it.
    Notice,
}

#[derive(Clone, Debug)]
pub struct Diagnostic(Box<Facts>);

#[derive(Clone, Debug)]
pub struct Facts {
    pub severity: Severity,
    /// Stable, for scripts: `excerpt-changed`.
    pub code: &'static str,
    pub message: String,
    pub location: Location,
    /// Lines shown under the place, such as candidates. Those that start with `+` or `-` are a diff.
    pub detail: Vec<String>,
    pub hint: Option<String>,
    /// A summary shared by problems whose messages differ. The terminal folds those into one.
    pub cause: Option<&'static str>,
    pub quoted: Option<Quoted>,
}

/// The code that a problem with an excerpt is about.
#[derive(Clone, Debug)]
pub struct Quoted {
    /// Relative to the site's folder.
    pub source: String,
    /// Where the excerpt's code is today, as in `2-4,9`, if it was found.
    pub lines: Option<String>,
    /// The lines of the source to mark in a pull request, if it differs from the pin.
    pub marked: Option<LineRange>,
    pub pinned: Option<String>,
    pub current: Option<String>,
}

#[derive(Clone, Debug)]
pub enum Location {
    Nowhere,
    /// A whole file or folder, relative to the site's folder.
    File(String),
    Place(Place),
}

impl Diagnostic {
    pub fn new(severity: Severity, code: &'static str, message: impl Into<String>) -> Self {
        Self(Box::new(Facts {
            severity,
            code,
            message: message.into(),
            location: Location::Nowhere,
            detail: Vec::new(),
            hint: None,
            cause: None,
            quoted: None,
        }))
    }

    pub fn error(code: &'static str, message: impl Into<String>) -> Self {
        Self::new(Severity::Error, code, message)
    }

    pub fn warning(code: &'static str, message: impl Into<String>) -> Self {
        Self::new(Severity::Warning, code, message)
    }

    pub fn notice(code: &'static str, message: impl Into<String>) -> Self {
        Self::new(Severity::Notice, code, message)
    }

    pub fn into_error(mut self) -> Self {
        self.0.severity = Severity::Error;
        self
    }

    pub fn into_warning(mut self) -> Self {
        self.0.severity = Severity::Warning;
        self
    }

    pub fn into_notice(mut self) -> Self {
        self.0.severity = Severity::Notice;
        self
    }

    pub fn at(mut self, place: &Place) -> Self {
        self.0.location = Location::Place(place.clone());
        self
    }

    pub fn in_file(mut self, name: impl Into<String>) -> Self {
        self.0.location = Location::File(name.into());
        self
    }

    pub fn detail(mut self, lines: impl IntoIterator<Item = String>) -> Self {
        self.0.detail.extend(lines);
        self
    }

    pub fn hint(mut self, hint: impl Into<String>) -> Self {
        self.0.hint = Some(hint.into());
        self
    }

    pub fn cause(mut self, cause: &'static str) -> Self {
        self.0.cause = Some(cause);
        self
    }

    pub fn quoting(mut self, quoted: Quoted) -> Self {
        self.0.quoted = Some(quoted);
        self
    }

    pub fn file(&self) -> Option<&str> {
        match &self.location {
            Location::Nowhere => None,
            Location::File(name) => Some(name),
            Location::Place(place) => Some(&place.text.name),
        }
    }

    pub fn place(&self) -> Option<&Place> {
        match &self.location {
            Location::Place(place) => Some(place),
            _ => None,
        }
    }

    fn order(&self) -> impl Ord + '_ {
        let offset = self.place().map(|place| place.span.start);
        (self.file().is_none(), self.file(), offset, self.severity, &self.message)
    }
}

impl std::ops::Deref for Diagnostic {
    type Target = Facts;

    fn deref(&self) -> &Facts {
        &self.0
    }
}

/// The errors which say that something is missing. With `--allow-stale`, a mark on the page can say so
/// instead.
const MARKABLE: [&str; 12] = [
    "chapter-missing",
    "excerpt-gone",
    "file-unreadable",
    "include-cycle",
    "line-endings",
    "lines-out-of-range",
    "not-utf8",
    "region-missing",
    "source-missing",
    "source-outside-root",
    "summary-invalid",
    "summary-repeated",
];

/// The problems of one run, from any thread.
#[derive(Debug, Default)]
pub struct Report {
    problems: Mutex<Vec<Diagnostic>>,
    /// Places where a page can show a mark instead of what is wrong.
    markable: Mutex<Vec<Place>>,
}

impl Report {
    pub fn add(&self, diagnostic: Diagnostic) {
        self.problems.lock().push(diagnostic);
    }

    /// Unwraps a result. An error is added to the report, and gives `None`.
    pub fn keep<T>(&self, result: Result<T, Diagnostic>) -> Option<T> {
        result.map_err(|diagnostic| self.add(diagnostic)).ok()
    }

    /// Replaces each problem so far.
    pub fn amend(&self, amend: impl FnMut(Diagnostic) -> Diagnostic) {
        let mut problems = self.problems.lock();
        *problems = std::mem::take(&mut *problems).into_iter().map(amend).collect();
    }

    /// Promises that if there is an error inside this place, the page can be published with a mark there.
    pub fn allow_stale_at(&self, place: &Place) {
        self.markable.lock().push(place.clone());
    }

    pub fn allows_stale_at(&self, place: &Place) -> bool {
        let holds = |it: &Place| it.span.contains(&place.span.start) && it.text.name == place.text.name;
        self.markable.lock().iter().any(holds)
    }

    /// With `--allow-stale`, turns the errors at markable places into warnings. Without it, adds a line about
    /// that flag.
    pub fn settle_marked(&self, allows_stale: bool) {
        for Diagnostic(problem) in self.problems.lock().iter_mut() {
            let is_marked = problem.severity == Severity::Error
                && MARKABLE.contains(&problem.code)
                && matches!(&problem.location, Location::Place(place) if self.allows_stale_at(place));
            if is_marked && allows_stale {
                problem.severity = Severity::Warning;
            } else if is_marked {
                let offer = "`kaisetsu build --allow-stale` publishes the page with a mark here";
                problem.detail.push(offer.into());
            }
        }
    }

    /// Drops the problems of a file that turned out to be no part of the site.
    pub fn forget(&self, name: &str) {
        self.problems.lock().retain(|it| it.file() != Some(name));
    }

    /// Whether any problem is at least this grave.
    pub fn has(&self, severity: Severity) -> bool {
        self.problems.lock().iter().any(|diagnostic| diagnostic.severity <= severity)
    }

    /// The problems in file order, without duplicates. Those arise when a chapter is resolved for several
    /// languages.
    pub fn into_sorted(self) -> Vec<Diagnostic> {
        let mut all = self.problems.into_inner();
        all.sort_by(|a, b| a.order().cmp(&b.order()));
        all.dedup_by(|a, b| a.order() == b.order());
        all
    }
}
