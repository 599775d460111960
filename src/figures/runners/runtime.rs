//! Embeds the JavaScript in `runtime/`. Takes the name of one of its files, and returns a plain script of
//! that file and all that it imports.

use std::sync::OnceLock;

use serde_json::json;

use super::javascript::bundle::bundle;
use super::limits;

const FILES: [(&str, &str); 11] = [
    ("main.js", include_str!("runtime/main.js")),
    ("loader.js", include_str!("runtime/loader.js")),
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
    bundled(first, &[])
}

/// The script of `main.js`, without what the page never reaches.
pub fn for_page(has_wasm: bool, has_trace: bool) -> String {
    static SCRIPTS: [OnceLock<String>; 4] = [const { OnceLock::new() }; 4];
    let mut replaced = Vec::new();
    replaced.extend((!has_wasm).then_some(("wasm.js", "export let callWasm;")));
    replaced.extend((!has_trace).then_some(("trace.js", "export let IDLE, Recording;")));
    SCRIPTS[usize::from(has_wasm) * 2 + usize::from(has_trace)]
        .get_or_init(|| bundled("main.js", &replaced))
        .clone()
}

fn bundled(first: &str, replaced: &[(&str, &str)]) -> String {
    let limits = json!({
        "steps": limits::MOST_STEPS,
        "wasmSteps": limits::MOST_WASM_STEPS,
        "items": limits::MOST_ITEMS,
        "traceSteps": kaisetsu_calc::trace::MOST_STEPS,
        "rows": limits::MOST_ROWS,
    });
    let limits = format!("export const LIMITS = {limits};");
    let files =
        FILES.into_iter().chain([("limits.js", limits.as_str())]).chain(replaced.iter().copied()).collect();
    bundle(&[first], &files).expect("the runtime is valid JavaScript") + "\n"
}
