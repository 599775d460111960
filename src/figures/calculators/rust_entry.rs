//! Reads an entry of `[code]` that names a Rust file. Takes the entry, and returns what `compile` is to build.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::constant;
use super::entry::Entry;
use super::reader::Reader;
use crate::base::text::Written;
use crate::figures::runners::rust::{Callee, Traced, Wanted};
use crate::sources::files::Source;

pub fn is_rust(path: &str) -> bool {
    path.to_ascii_lowercase().ends_with(".rs")
}

pub fn read(reader: &Reader, entry: &Entry, source: Arc<Source>) -> Option<Wanted> {
    let written =
        |it: &Entry| Some(Written { value: reader.text(it)?.trim().to_owned(), place: it.place.clone() });
    let callee = match entry.get("run") {
        Some(run) => Callee::Closure(written(run)?),
        None => {
            let example = "\"stride\"` or `run = \"|n: u64| encode(n)\"";
            Callee::Symbol(written(reader.need(entry, "symbol", example)?)?)
        }
    };
    let features = entry.list("features").iter().map(|it| Some(written(it)?.value)).collect::<Option<_>>()?;
    let quoted = reader.excerpts.iter().filter(|it| it.trace.is_some()).map(|it| &it.quote.source);
    let beside =
        quoted.filter(|it| is_rust(&it.path) && !it.is_stand_in && it.id().commit == source.id().commit);
    let traced: BTreeMap<_, _> = beside
        .map(|it| (&it.path, Traced { source: Arc::clone(it), lines: reader.traced_lines(it) }))
        .collect();
    Some(Wanted {
        traced: traced.into_values().collect(),
        source,
        callee,
        at: constant::revision(reader, entry)?.map(|it| it.value),
        features,
        chapters: reader.context.settings.content.clone(),
    })
}
