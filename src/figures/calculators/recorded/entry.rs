//! Reads an entry of `[code]` that names Python or a command. Takes the entry, and returns a function that looks
//! its answers up.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::sync::Arc;

use crate::base::diagnostic::Diagnostic;
use crate::base::text::Written;
use crate::figures::calculators::entry::Entry;
use crate::figures::calculators::reader::Reader;
use crate::figures::calculators::{constant, path};
use crate::figures::runners::recorded::{Code, Recorded, Tape, View, Wanted, is_python};
use crate::sources::files::Source;
use crate::sources::symbols;

const MOST_SECONDS: f64 = 3600.0;

pub fn command(reader: &Reader, entry: &Entry) -> Option<Wanted> {
    reader.allow(entry, &["command", "sources", "at", "timeout"]);
    let line = reader.text(entry.get("command")?)?;
    if entry.list("sources").is_empty() {
        let problem = entry.problem("a `command` needs `sources`, the files that its answers depend on");
        return reader.keep(Err(problem.hint("for example, `sources = [\"hash/*.go\"]`")));
    }
    wanted(reader, entry, Code::Command(line.into()))
}

pub fn python(reader: &Reader, entry: &Entry, source: Arc<Source>) -> Option<Wanted> {
    let code = match entry.get("run") {
        Some(run) => Code::Run(source, reader.text(run)?.trim().into()),
        None => {
            let symbol = reader.need(entry, "symbol", "\"delay\"` or `run = \"lambda n: delay(n, 500)\"")?;
            let found = symbols::find(
                &source.path,
                source.symbols(reader.context.sources.cache),
                reader.text(symbol)?,
            );
            let name = reader.keep(found.map_err(|problem| problem.at(&symbol.place)))?.name.clone();
            Code::Symbol(source, name)
        }
    };
    wanted(reader, entry, code)
}

fn wanted(reader: &Reader, entry: &Entry, code: Code) -> Option<Wanted> {
    let written = |it: &Entry| Some(Written { value: reader.text(it)?.to_owned(), place: it.place.clone() });
    let seconds = |timeout: &Entry| {
        let seconds = Some(reader.number(timeout)?).filter(|it| (1.0..=MOST_SECONDS).contains(it));
        let problem = || timeout.should_be(&format!("from 1 to {MOST_SECONDS} seconds"), "timeout = 60");
        reader.keep(seconds.ok_or_else(problem)).map(|seconds| seconds.ceil() as u64)
    };
    Some(Wanted {
        name: entry.key.clone(),
        place: entry.place.clone(),
        code,
        sources: entry.list("sources").iter().map(written).collect::<Option<_>>()?,
        at: constant::revision(reader, entry)?,
        seconds: entry.get("timeout").and_then(seconds),
    })
}

/// Adds the function to the page's library, and returns its index there.
pub fn add(reader: &Reader, wanted: &Wanted) -> Result<usize, Diagnostic> {
    let (sources, views) = (reader.context.sources.at(wanted.at.as_ref())?, views(reader, wanted));
    let tape = match reader.recorder {
        Some(recorder) => recorder.tape(wanted, &views, &sources)?,
        None => Rc::new(RefCell::new(Tape::open(wanted, &sources)?)),
    };
    let recorded = Rc::new(Recorded::new(wanted.clone(), views, tape));
    let index = reader.library.add_function(recorded.function());
    reader.recorded.borrow_mut().insert(index, recorded);
    Ok(index)
}

/// The scripts with the answers for these call sites. They hold only the parts of a result that formulas read.
pub fn publish(reader: &Reader, sites: &BTreeSet<u32>) -> Vec<(String, String)> {
    let (recorded, site_paths) = (reader.recorded.borrow(), reader.site_paths.borrow());
    let publish = |(index, function): (&usize, &Rc<Recorded>)| {
        let own = sites.iter().filter(|site| reader.library.function_at(**site) == *index);
        let paths: Vec<_> =
            own.filter_map(|site| site_paths.get(site)).flatten().map(Vec::as_slice).collect();
        function.publish(&|answer| path::pruned(answer, &paths))
    };
    recorded.iter().filter(|_| reader.recorder.is_none()).flat_map(publish).collect()
}

/// Which of these files the function runs is known only once it has run, so it gets them all.
fn views(reader: &Reader, wanted: &Wanted) -> Vec<View> {
    let Some(own) = wanted.source() else { return Vec::new() };
    let mut watched: BTreeMap<&str, (&Arc<Source>, BTreeSet<&String>)> = BTreeMap::new();
    for excerpt in reader.excerpts.iter().filter(|excerpt| excerpt.trace.is_some()) {
        let source = &excerpt.quote.source;
        if is_python(&source.path) && !source.is_stand_in && source.id().commit == own.id().commit {
            let names =
                excerpt.watches.iter().flat_map(|it| it.value.pointers.iter().chain([&it.value.name]));
            watched.entry(&source.path).or_insert((source, BTreeSet::new())).1.extend(names);
        }
    }
    let view = |(source, names): (&Arc<Source>, BTreeSet<&String>)| {
        View::new(Arc::clone(source), reader.traced_lines(source), names.into_iter().cloned().collect())
    };
    watched.into_values().map(view).collect()
}
