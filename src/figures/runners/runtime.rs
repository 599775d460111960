//! Embeds the JavaScript in `runtime/`. Takes the name of one of its files, and returns a plain script of
//! that file and all that it imports.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use include_dir::{Dir, include_dir};
use serde_json::json;

use super::javascript::bundle::bundle;
use super::javascript::globals;
use super::limits;

static FOLDER: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/figures/runners/runtime");
/// Starts the calculators' wasm.
const GLUE: &str = concat!("export ", include_str!("../../../static/wasm/calc.js"));

pub fn script(first: &str) -> String {
    bundled(&[first], &[])
}

/// The script of `main.js` with these runners and no others. Each is a file's name, and whether it has a `trace`.
/// Only if the page `may_simulate` does its worker get the calculators' wasm.
pub fn for_page(runners: &BTreeMap<&str, bool>, may_simulate: bool) -> String {
    static SCRIPTS: Mutex<BTreeMap<Vec<(String, String)>, String>> = Mutex::new(BTreeMap::new());
    let entry = |(file, has_trace): (&&str, &bool)| {
        let names = match (*file, has_trace) {
            ("recorded.js", _) => "{ call, trace, lacks }",
            (_, true) => "{ call, trace }",
            (_, false) => "{ call }",
        };
        (
            format!("use-{file}"),
            format!("import {names} from './{file}'; kaisetsuCode.runners['{file}'] = {names};"),
        )
    };
    let mut added: Vec<_> = runners.iter().map(entry).collect();
    if runners.values().all(|has_trace| !has_trace) {
        added.push(("trace.js".into(), "export let IDLE, Recording;".into()));
    }
    if !may_simulate {
        added.push(("calc.js".into(), "export let wasm_bindgen;".into()));
    }
    let mut scripts = SCRIPTS.lock().unwrap_or_else(PoisonError::into_inner);
    let script = scripts.entry(added).or_insert_with_key(|added| {
        let entries = added[..runners.len()].iter().map(|(name, _)| &**name);
        bundled(&["main.js"].into_iter().chain(entries).collect::<Vec<_>>(), added)
    });
    script.clone()
}

fn bundled(entries: &[&str], added: &[(String, String)]) -> String {
    let limits = json!({
        "steps": limits::MOST_STEPS,
        "wasmSteps": limits::MOST_WASM_STEPS,
        "tracedWasmSteps": limits::MOST_TRACED_WASM_STEPS,
        "pageSeconds": limits::MOST_PAGE_SECONDS,
        "items": limits::MOST_ITEMS,
        "traceSteps": kaisetsu_calc::trace::MOST_STEPS,
        "inResult": limits::MOST_IN_RESULT,
    });
    let built_ins = globals::built_in().collect::<Vec<_>>().join(" ");
    let limits = format!("export const LIMITS = {{ ...{limits}, builtIns: '{built_ins}'.split(' ') }};");
    let added = added.iter().map(|(name, text)| (&**name, &**text));
    let own = FOLDER.files().chain(FOLDER.dirs().flat_map(Dir::files));
    let own = own.filter_map(|file| file.path().to_str().zip(file.contents_utf8()));
    let files = own.chain([("limits.js", limits.as_str()), ("calc.js", GLUE)]).chain(added).collect();
    bundle(entries, &files).expect("the runtime is valid JavaScript") + "\n"
}
