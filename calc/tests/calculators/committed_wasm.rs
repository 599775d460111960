use std::fs;
use std::path::Path;

#[path = "../../wasm/tools/sources.rs"]
mod sources;

#[test]
fn the_committed_wasm_was_built_from_these_sources() {
    let calc = Path::new(env!("CARGO_MANIFEST_DIR"));
    assert_eq!(
        fs::read_to_string(calc.join(sources::RECORD)).unwrap(),
        sources::hash(calc).unwrap(),
        "calc/ has changed since static/wasm/ was built; run `cargo run -p kaisetsu-wasm --example regenerate`"
    );
}
