//! The argument of `pin --accept`. Takes the names that the author typed, and says which changes they accept.

use std::collections::BTreeSet;

use super::usage::Use;
use crate::base::diagnostic::{Diagnostic, Report, did_you_mean};
use crate::sources::files::Source;

type Fence<'a> = (String, Option<&'a str>);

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

    /// The same names with today's lines, since we ask the author to edit the prose before they accept. `fences` has
    /// the `CHAPTER:LINE` of each excerpt and figure, and the id of its pin. `open` has every name that could be
    /// accepted, and any other is reported.
    pub fn for_today(&self, fences: &[Fence], open: &BTreeSet<String>, report: &Report) -> Self {
        let Self::Only(wanted) = self else { return Self::All };
        let today = |name: &String| {
            let found =
                open.get(name).or_else(|| by_pin(name, fences)).or_else(|| by_line(name, fences, open));
            found.unwrap_or(name).clone()
        };
        let wanted: Vec<_> = wanted.iter().map(|spellings| spellings.each_ref().map(today)).collect();
        for [name, _] in wanted.iter().filter(|spellings| !spellings.iter().any(|it| open.contains(it))) {
            let problem =
                Diagnostic::error("accept-unmatched", format!("no changed excerpt goes by `{name}`"));
            report.add(problem.hint(did_you_mean(name, open.iter().map(String::as_str))));
        }
        Self::Only(wanted)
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

/// `a.md:7@d73c9da7` is the fence with that pin, wherever in the chapter it stands.
fn by_pin<'f>(name: &str, fences: &'f [Fence]) -> Option<&'f String> {
    let (line, id) = name.rsplit_once('@')?;
    let owners = fences.iter().filter(|(at, pin)| *pin == Some(id) && distance(at, line).is_some());
    // An excerpt and a copy of it share a pin, until `pin` has given the copy its own.
    match owners.map(|(at, _)| at).collect::<Vec<_>>()[..] {
        [only] => Some(only),
        ref several => several.iter().copied().find(|it| *it == line),
    }
}

/// A line that names nothing means the nearest fence, if that is the only change in its chapter.
fn by_line<'o>(name: &str, fences: &[Fence], open: &'o BTreeSet<String>) -> Option<&'o String> {
    let changes: Vec<_> = open.iter().filter(|it| distance(it, name).is_some()).collect();
    let [only] = changes[..] else { return None };
    let mut others = fences.iter().filter(|(at, _)| at != only).filter_map(|(at, _)| distance(at, name));
    others.all(|other| Some(other) > distance(only, name)).then_some(only)
}

/// How many lines lie between two names of the form `CHAPTER:LINE`. `None` unless they are in one chapter.
fn distance(a: &str, b: &str) -> Option<f64> {
    let ((chapter, a), (other, b)) = (a.rsplit_once(':')?, b.rsplit_once(':')?);
    (chapter == other).then_some((a.parse::<f64>().ok()? - b.parse::<f64>().ok()?).abs())
}
