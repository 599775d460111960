//! What `pin --accept` names. The author's words in; whether they cover an excerpt out.

use std::collections::BTreeSet;

use super::usage::Use;
use crate::diagnostic::{Diagnostic, Report, did_you_mean};
use crate::source::Source;

pub enum Acceptance {
    All,
    /// Each is a chapter's name with or without `:LINE`, or a source's path, in two spellings.
    Only(Vec<[String; 2]>),
}

impl Acceptance {
    pub const NONE: Self = Self::Only(Vec::new());

    /// `names` are all that the changed thing goes by.
    pub(super) fn covers(&self, names: &[String]) -> bool {
        matches!(self, Self::All) || names.iter().any(|name| self.has(name))
    }

    /// Only an excerpt's own line answers the question of which code it means.
    pub(super) fn answers(&self, usage: &Use) -> bool {
        self.has(&usage.line())
    }

    /// `known` are the names of all that there is to accept.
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
