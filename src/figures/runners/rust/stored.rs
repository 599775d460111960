//! A Rust function that a calculator names. Takes it, and returns the wasm that `compile` stored for it.

use std::sync::Arc;

use super::entry::{self, EXPORT};
use super::probes;
use super::record::{self, Files, Record};
use super::wanted::{FOLDER, Wanted};
use crate::base::diagnostic::{Diagnostic, list_some};
use crate::base::limits;
use crate::base::text::{Lines, Written};
use crate::figures::runners::Function;
use crate::figures::runners::function::UsedFile;
use crate::figures::runners::wasm::{Module, Passing};
use crate::sources::files::{Source, Sources};

/// Whether `compile` wrote these bytes.
pub fn is_compiled(bytes: &[u8]) -> bool {
    Record::of_module(bytes).is_some()
}

/// Whether `compile` may leave a function as it is. A record of version 1 may be wrong about what was compiled.
pub fn is_fresh(wanted: &Wanted, sources: &Sources) -> bool {
    stored(wanted, sources).is_ok_and(|(_, record)| record.version == record::VERSION)
        && prepare(wanted, sources).is_ok()
}

pub fn prepare(wanted: &Wanted, sources: &Sources) -> Result<Function, Diagnostic> {
    let (sources, written) = (&sources.beside(&wanted.source), wanted.written());
    let entry = entry::read(wanted, sources)?;
    let (bytes, record) = stored(wanted, sources)?;
    let export = Written { value: EXPORT.into(), place: written.place.clone() };
    let passing = if record.version == 1 { Passing::NumbersToJson } else { Passing::Values(entry.arity) };
    let module = Module::new(&bytes, written, &export, passing)?;

    // The files after the traced ones are there so that a panic in one can be shown in its place.
    let is_other = |path: &&String| path.ends_with(".rs") && wanted.files().all(|it| it.path != **path);
    let others = record.sources.keys().filter(is_other).filter_map(|it| sources.get(it, &written.place).ok());
    let part = |(index, source): (usize, Arc<Source>)| {
        let outline = record.traces.get(&source.path).cloned().unwrap_or_default();
        let traced = wanted.traced.iter().find(|it| it.source.path == source.path);
        let lines = traced.map(|it| probes::reached(it, index, &bytes)).unwrap_or_default();
        UsedFile { source, definitions: Vec::new(), lines, outline }
    };
    let mut parts: Vec<_> = wanted.files().cloned().chain(others).enumerate().map(part).collect();
    parts[0].definitions = match entry.definition {
        Some((name, lines)) => {
            parts[0].lines = Lines::union([&parts[0].lines, &[lines].into_iter().collect()]);
            vec![name, "all that it calls (as wasm)".into()]
        }
        None => vec!["all that `run` calls (as wasm)".into()],
    };
    Ok(Function::new(written.place.clone(), parts, module))
}

fn stored(wanted: &Wanted, sources: &Sources) -> Result<(Vec<u8>, Record), Diagnostic> {
    let (written, name) = (wanted.written(), wanted.stored_name());
    let stale = |what: &str| {
        Diagnostic::error("code-stale", format!("`{}` {what}", wanted.title()))
            .at(&written.place)
            .hint(format!("run `kaisetsu compile`, and commit `{FOLDER}/`"))
    };
    if !sources.disk.is_file(&name) {
        let with = if wanted.traced.is_empty() { "" } else { " with this chapter's traces" };
        return Err(stale(&format!("has not been compiled{with} yet")));
    }
    let bytes = sources.disk.bytes(&name, limits::TEXT_BYTES)?;
    let record = Record::of_module(&bytes).filter(|record| (1..=record::VERSION).contains(&record.version));
    let record = record
        .ok_or_else(|| stale(&format!("is kept in `{name}`, which is damaged or from a later kaisetsu")))?;
    let changed = record.changed(&Files::of(wanted, sources));
    if !changed.is_empty() {
        let names = list_some(changed.iter().map(|path| format!("`{path}`")));
        return Err(stale(&format!("was compiled before {names} changed")));
    }
    Ok((bytes, record))
}
