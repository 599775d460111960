//! Embeds the JavaScript in `runtime/`. Takes the name of one of its files, and returns a plain script of
//! that file and all that it imports.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use serde_json::json;

use super::javascript::bundle::bundle;
use super::limits;

const FILES: [(&str, &str); 15] = [
    ("main.js", include_str!("runtime/main.js")),
    ("packed.js", include_str!("runtime/packed.js")),
    ("wire.js", include_str!("runtime/wire.js")),
    ("javascript.js", include_str!("runtime/javascript.js")),
    ("loader.js", include_str!("runtime/loader.js")),
    ("recorded.js", include_str!("runtime/recorded.js")),
    ("script.js", include_str!("runtime/script.js")),
    ("snapshot.js", include_str!("runtime/snapshot.js")),
    ("trace.js", include_str!("runtime/trace.js")),
    ("values.js", include_str!("runtime/values.js")),
    ("wasm.js", include_str!("runtime/wasm.js")),
    ("rehearsal/main.js", include_str!("runtime/rehearsal/main.js")),
    ("rehearsal/stand-ins.js", include_str!("runtime/rehearsal/stand-ins.js")),
    ("rehearsal/state.js", include_str!("runtime/rehearsal/state.js")),
    ("rehearsal/watched.js", include_str!("runtime/rehearsal/watched.js")),
];

pub fn script(first: &str) -> String {
    bundled(&[first], &[])
}

/// The script of a module that is given as text.
pub fn with_entry(text: &str) -> String {
    bundled(&["entry.js"], &[("entry.js".into(), text.into())])
}

/// The script of `main.js` with these runners and no others. Each is a file's name, and whether it has a `trace`.
pub fn for_page(runners: &BTreeMap<&str, bool>) -> String {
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
    let mut scripts = SCRIPTS.lock().unwrap_or_else(PoisonError::into_inner);
    let script = scripts.entry(runners.iter().map(entry).collect()).or_insert_with_key(|entries| {
        let names: Vec<_> = ["main.js"].into_iter().chain(entries.iter().map(|(name, _)| &**name)).collect();
        let idle = ("trace.js".into(), "export let IDLE, Recording;".into());
        let left_out = runners.values().all(|has_trace| !has_trace).then_some(idle);
        bundled(&names, &entries.iter().cloned().chain(left_out).collect::<Vec<_>>())
    });
    script.clone()
}

fn bundled(entries: &[&str], added: &[(String, String)]) -> String {
    let limits = json!({
        "steps": limits::MOST_STEPS,
        "wasmSteps": limits::MOST_WASM_STEPS,
        "tracedWasmSteps": limits::MOST_TRACED_WASM_STEPS,
        "items": limits::MOST_ITEMS,
        "traceSteps": kaisetsu_calc::trace::MOST_STEPS,
        "inResult": limits::MOST_IN_RESULT,
    });
    let limits = format!("export const LIMITS = {limits};");
    let added = added.iter().map(|(name, text)| (&**name, &**text));
    let files = FILES.into_iter().chain([("limits.js", limits.as_str())]).chain(added).collect();
    bundle(entries, &files).expect("the runtime is valid JavaScript") + "\n"
}
