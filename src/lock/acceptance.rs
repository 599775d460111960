//! What `pin --accept` names. The author's words in; whether they cover an excerpt out.

use std::collections::BTreeSet;

use super::problems::line_of;
use super::review::Finding;
use crate::diagnostic::{Diagnostic, Report, did_you_mean};
use crate::excerpt::Request;

pub enum Acceptance {
    All,
    /// Each is a chapter's name with or without `:LINE`, or a source's path, in two spellings.
    Only(Vec<[String; 2]>),
}

impl Acceptance {
    pub const NONE: Self = Self::Only(Vec::new());

    pub(super) fn covers(&self, group: &[&Finding]) -> bool {
        match self {
            Self::All => true,
            Self::Only(_) => group.iter().copied().flat_map(names).any(|name| self.has(&name)),
        }
    }

    /// Only an excerpt's own line answers the question of which code it means.
    pub(super) fn answers(&self, request: &Request) -> bool {
        self.has(&line_of(&request.place))
    }

    pub(super) fn check_all_used<'a>(
        &self,
        findings: impl Iterator<Item = &'a Finding<'a>>,
        report: &Report,
    ) {
        let Self::Only(wanted) = self else { return };
        let known: BTreeSet<_> =
            findings.filter(|it| it.found.is_stale || it.is_answer).flat_map(names).collect();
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

fn names(finding: &Finding) -> [String; 4] {
    let place = &finding.request.place;
    [line_of(place), place.text.name.clone(), finding.key.0.clone(), finding.found.source.text.name.clone()]
}
