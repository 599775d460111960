//! Embeds the JavaScript in `runtime/`. Takes the name of one of its files, and returns a plain script of
//! that file and all that it imports.

use serde_json::json;

use super::javascript::bundle::bundle;
use super::limits;

const FILES: [(&str, &str); 10] = [
    ("main.js", include_str!("runtime/main.js")),
    ("loader.js", include_str!("runtime/loader.js")),
    ("script.js", include_str!("runtime/script.js")),
    ("trace.js", include_str!("runtime/trace.js")),
    ("values.js", include_str!("runtime/values.js")),
    ("wasm.js", include_str!("runtime/wasm.js")),
    ("rehearsal/main.js", include_str!("runtime/rehearsal/main.js")),
    ("rehearsal/stand-ins.js", include_str!("runtime/rehearsal/stand-ins.js")),
    ("rehearsal/state.js", include_str!("runtime/rehearsal/state.js")),
    ("rehearsal/watched.js", include_str!("runtime/rehearsal/watched.js")),
];

pub fn script(first: &str) -> String {
    bundled(first, None)
}

/// The script of `main.js` for a page whose functions are all JavaScript, which never reaches `wasm.js`.
pub fn script_without_wasm() -> String {
    bundled("main.js", Some(("wasm.js", "export let callWasm;")))
}

fn bundled(first: &str, replaced: Option<(&str, &str)>) -> String {
    let limits = json!({
        "steps": limits::MOST_STEPS,
        "wasmSteps": limits::MOST_WASM_STEPS,
        "items": limits::MOST_ITEMS,
        "rows": limits::MOST_ROWS,
    });
    let limits = format!("export const LIMITS = {limits};");
    let files = FILES.into_iter().chain([("limits.js", limits.as_str())]).chain(replaced).collect();
    bundle(&[first], &files).expect("the runtime is valid JavaScript") + "\n"
}
