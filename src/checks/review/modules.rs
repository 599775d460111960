//! Notices when a wasm module that the author built is stale. Takes the modules that calculators name and the
//! lock's record of them. Reports the stale ones, and returns the record for the next lock.
//!
//! We cannot build such a module, but we can see that one of its sources has changed while it has not.

use std::collections::BTreeMap;

use super::acceptance::Acceptance;
use super::lock::ModulePin;
use super::problems::Rules;
use crate::base::diagnostic::{Diagnostic, Report, Severity, for_shell, list_some};
use crate::base::site_path;
use crate::base::text::{Place, Written};
use crate::figures::runners::content_hash;
use crate::figures::runners::wasm::Wanted;
use crate::sources::files::Sources;

/// A module as it is now, with all the sources that any calculator lists for it.
pub struct Module {
    now: ModulePin,
    place: Place,
}

pub fn read<'a>(wanted: impl Iterator<Item = &'a Wanted>, sources: &Sources, report: &Report) -> Vec<Module> {
    let hashed = |path: &Written<String>, at: Option<&Written<String>>| {
        let bytes = report.keep(sources.at(at).and_then(|view| view.bytes(&path.value, &path.place)))?;
        Some((site_path::join("", &path.value), content_hash(&bytes)))
    };
    let mut modules = BTreeMap::new();
    for wanted in wanted.filter(|wanted| !wanted.sources.is_empty()) {
        let Some((wasm, hash)) = hashed(&wanted.path, wanted.at.as_ref()) else { continue };
        let wasm = wanted.at.as_ref().map_or(wasm.clone(), |at| format!("{wasm} at={}", at.value));
        let new = Module {
            now: ModulePin { wasm: wasm.clone(), hash, sources: Vec::new() },
            place: wanted.path.place.clone(),
        };
        let listed = &mut modules.entry(wasm).or_insert(new).now.sources;
        listed.extend(wanted.sources.iter().filter_map(|path| hashed(path, wanted.at.as_ref())));
        listed.sort();
        listed.dedup();
    }
    modules.into_values().collect()
}

/// Reports stale and unrecorded modules during a build. An unrecorded one is an error only with `--locked`.
pub fn check(modules: &[Module], pins: &[ModulePin], rules: Rules, report: &Report) {
    for module in modules.iter().filter(|module| !module.is_in(pins)) {
        let unpinned = || {
            let severity = if rules.is_locked { Severity::Error } else { Severity::Notice };
            let message = format!("`{}` is not recorded with its sources yet", module.now.wasm);
            Diagnostic::new(severity, "code-unpinned", message)
                .at(&module.place)
                .hint("run `kaisetsu pin`, and builds will notice when a source changes without it")
        };
        let problem = module.staleness(pins).or_else(|| (!rules.pins_new).then(unpinned));
        problem.into_iter().for_each(|problem| report.add(problem));
    }
}

/// The records that `pin` writes. A stale module keeps its old record, unless the author accepts it.
/// `keeps_unused` also keeps the records of modules that no calculator names.
pub fn plan(
    modules: &[Module],
    pins: &[ModulePin],
    acceptance: &Acceptance,
    keeps_unused: bool,
    report: &Report,
) -> Vec<ModulePin> {
    let next = |module: &Module| match module.staleness(pins).filter(|_| !acceptance.covers(&module.names()))
    {
        Some(problem) => {
            report.add(problem);
            module.recorded(pins).cloned().collect()
        }
        None => vec![module.now.clone()],
    };
    let unused =
        pins.iter().filter(|pin| keeps_unused && modules.iter().all(|module| module.now.wasm != pin.wasm));
    modules.iter().flat_map(next).chain(unused.cloned()).collect()
}

impl Module {
    pub fn is_in(&self, pins: &[ModulePin]) -> bool {
        pins.contains(&self.now)
    }

    /// The names by which `--accept` knows the module.
    pub fn names(&self) -> Vec<String> {
        [&self.now.wasm].into_iter().chain(self.now.sources.iter().map(|(path, _)| path)).cloned().collect()
    }

    /// The lock's records with this module's path and hash. After a merge there may be several.
    fn recorded<'a>(&self, pins: &'a [ModulePin]) -> impl Iterator<Item = &'a ModulePin> {
        pins.iter().filter(|pin| pin.wasm == self.now.wasm && pin.hash == self.now.hash)
    }

    fn staleness(&self, pins: &[ModulePin]) -> Option<Diagnostic> {
        let has_changed = |(path, hash): &&(String, String)| {
            self.now.sources.iter().any(|now| now.0 == *path && now.1 != *hash)
        };
        let changed = |pin: &ModulePin| {
            pin.sources.iter().filter(has_changed).map(|(path, _)| format!("`{path}`")).collect()
        };
        let changed: Vec<String> =
            self.recorded(pins).map(changed).min_by_key(Vec::len).filter(|it| !it.is_empty())?;
        let accept = for_shell(&format!("--accept={}", self.now.wasm));
        Some(
            Diagnostic::error("code-stale", format!("`{}` was built before {} changed", self.now.wasm, list_some(changed)))
                .at(&self.place)
                .hint(format!("build it again, then run `kaisetsu pin`; if it comes out the same, run `kaisetsu pin {accept}`")),
        )
    }
}
