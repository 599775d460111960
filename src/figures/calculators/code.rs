//! Reads a calculator's `[code]` table. Takes its entries, and adds their functions to the page's library,
//! where formulas can call them.

use std::sync::Arc;

use super::entry::{Entry, Value};
use super::reader::Reader;
use super::{constant, recorded, rust_entry};
use crate::base::diagnostic::shorten;
use crate::base::text::Written;
use crate::figures::runners::javascript::{self, Wanted};
use crate::figures::runners::recorded::{Wanted as Recorded, is_python};
use crate::figures::runners::{rust, wasm};
use crate::sources::files::Source;

const MOST_FUNCTIONS: usize = 20;
/// What preparing a function costs of the page's budget, in operations.
const FUNCTION_WORK: usize = 200_000;

/// A function's name in formulas, and its index in the page's library. The index is `None` if it has a
/// problem.
pub type Named = (String, Option<usize>);

/// An entry of `[code]`, as it is written.
pub enum Request<'a> {
    /// With the variables under `initial`.
    Script(Arc<Source>, Wanted<'a>, Vec<Written<String>>),
    Rust(rust::Wanted),
    Wasm(wasm::Wanted),
    Recorded(Recorded),
}

pub fn functions(reader: &Reader, bodies: &[Entry]) -> Vec<Named> {
    let prepare = |entry: &Entry| {
        reader.check_name(&entry.key, &entry.key_place);
        let request = request(reader, entry)?;
        reader.spend(FUNCTION_WORK, &entry.place)?;
        reader.keep(add(reader, &request))
    };
    entries(reader, bodies).map(|entry| (entry.key.clone(), prepare(entry))).collect()
}

pub fn entries<'e>(reader: &Reader, bodies: &'e [Entry]) -> impl Iterator<Item = &'e Entry> {
    bodies
        .iter()
        .flat_map(|body| reader.at_most(reader.entries(body.get("code")), MOST_FUNCTIONS, "functions"))
}

pub fn request<'e>(reader: &Reader, entry: &'e Entry) -> Option<Request<'e>> {
    if !entry.is_table() {
        return reader.keep(Err(entry.should_be("a table", "{ file = \"retry.js\", symbol = \"delay\" }")));
    }
    let written =
        |entry: &Entry| Some(Written { value: reader.text(entry)?.to_owned(), place: entry.place.clone() });
    if let Some(module) = entry.get("wasm") {
        reader.allow(entry, &["wasm", "export", "sources", "unsigned", "at"]);
        let export = written(reader.need(entry, "export", "\"fnv\"")?)?;
        let sources = entry.list("sources").iter().map(written).collect::<Option<_>>()?;
        let (is_unsigned, at) = (reader.switch(entry, "unsigned"), constant::revision(reader, entry)?);
        return Some(Request::Wasm(wasm::Wanted {
            path: written(module)?,
            export,
            sources,
            is_unsigned,
            at,
        }));
    }
    if entry.get("command").is_some() {
        return recorded::entry::command(reader, entry).map(Request::Recorded);
    }
    let source = constant::source(reader, entry);
    let is_python = source.as_ref().is_some_and(|source| is_python(&source.path));
    let keys = ["file", "at", "symbol", "run", "wasm", "command"];
    let is_rust = source.as_ref().is_some_and(|source| rust_entry::is_rust(&source.path));
    let own: &[_] = if is_python {
        &["sources", "timeout"]
    } else if is_rust {
        &["features"]
    } else {
        &["initial"]
    };
    reader.allow(entry, &[&keys, own].concat());
    let source = source?;
    let is_script = javascript::is_script(&source.path);
    let initial = entry.list("initial").iter().map(written).collect::<Option<Vec<_>>>()?;
    let refuse = |message: String, hint| reader.keep(Err(entry.problem(message).hint(hint)));
    match (entry.get("symbol"), entry.get("run")) {
        _ if !is_script && !is_rust && !is_python => refuse(
            format!("a figure cannot run `{}` from its source", shorten(&source.path)),
            "that takes JavaScript, TypeScript, Python or Rust; for another language, name a program that answers, \
             as in `{ command = \"go run ./figure\", sources = [\"*.go\"] }`, or your own wasm",
        ),

        (Some(_), Some(_)) => {
            refuse(format!("`{}` has both `symbol` and `run`", shorten(&entry.key)), "keep one")
        }
        _ if is_python => recorded::entry::python(reader, entry, source).map(Request::Recorded),
        _ if is_rust => rust_entry::read(reader, entry, source).map(Request::Rust),
        (_, Some(run)) => match &run.value {
            Value::Text(text) => Some(Request::Script(source, Wanted::Run(text), initial)),
            _ => reader.keep(Err(run.should_be("a function in quotes", "run = \"(n) => delay(n, 500)\""))),
        },
        _ => {
            let symbol =
                written(reader.need(entry, "symbol", "\"delay\"` or `run = \"(n) => delay(n, 500)\"")?)?;
            Some(Request::Script(source, Wanted::Symbol(symbol), initial))
        }
    }
}

/// Returns the index of the function in the page's library.
fn add(reader: &Reader, request: &Request) -> Result<usize, crate::base::diagnostic::Diagnostic> {
    let sources = reader.context.sources;
    let function = match request {
        Request::Recorded(wanted) => return recorded::entry::add(reader, wanted),
        Request::Script(source, wanted, initial) => javascript::prepare(&javascript::Request {
            source,
            wanted,
            initial,
            traced: &|source, kept| reader.traced_lines_beside(source, kept),
            sources: &sources.beside(source),
            machine: &reader.library.machine,
        }),
        Request::Rust(wanted) => rust::prepare(wanted, sources),
        Request::Wasm(wanted) => wasm::prepare(wanted, &sources.at(wanted.at.as_ref())?)
            .inspect(|_| reader.modules.borrow_mut().push(wanted.clone())),
    };
    Ok(reader.library.add_function(function?))
}
