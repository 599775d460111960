//! The argument of `pin --accept`. Takes the names that the author typed, and says which changes they accept.

use std::collections::BTreeSet;

use super::usage::Use;
use crate::base::diagnostic::{Diagnostic, Report, did_you_mean};
use crate::sources::files::Source;

pub enum Acceptance {
    All,
    /// Each entry is a chapter, a `CHAPTER:LINE` or a source's path. It comes in two spellings, and either
    /// may match.
    Only(Vec<[String; 2]>),
}

impl Acceptance {
    pub const NONE: Self = Self::Only(Vec::new());

    /// Whether a change is accepted. `names` are all the names that `--accept` could use for it.
    pub(super) fn covers(&self, names: &[String]) -> bool {
        matches!(self, Self::All) || names.iter().any(|name| self.has(name))
    }

    /// Whether the author has settled an ambiguous excerpt. That takes its own `CHAPTER:LINE`, so that a
    /// plain `--accept` cannot settle one by accident.
    pub(super) fn answers(&self, usage: &Use) -> bool {
        self.has(&usage.line())
    }

    /// Reports each name given to `--accept` that is not in `known`, the names of all that could be accepted.
    pub fn check_all_used(&self, known: &BTreeSet<String>, report: &Report) {
        let Self::Only(wanted) = self else { return };
        for [wanted, _] in wanted.iter().filter(|spellings| !spellings.iter().any(|it| known.contains(it))) {
            let problem =
                Diagnostic::error("accept-unmatched", format!("no changed excerpt goes by `{wanted}`"));
            report.add(problem.hint(did_you_mean(wanted, known.iter().map(String::as_str))));
        }
    }

    fn has(&self, name: &String) -> bool {
        matches!(self, Self::Only(wanted) if wanted.iter().any(|spellings| spellings.contains(name)))
    }
}

/// The names by which `--accept` knows an excerpt whose code is now in `source`.
pub fn names(usage: &Use, source: &Source) -> Vec<String> {
    let (line, chapters) = (usage.line(), [&usage.request.place.text.name, &usage.chapter.name]);
    let files = [&usage.file, &source.path, &source.text.name]
        .into_iter()
        .chain(usage.block.patch().into_iter().flat_map(|it| &it.paths));
    [&line].into_iter().chain(chapters).chain(files).cloned().collect()
}
