//! Rust functions. The tests that compile need the wasm target, so `.ci/wasm` runs them.

use super::site;
use crate::driver::Site;

const STEP: &str = "pub fn stride(speed: f64, fps: u32) -> f64 {\n    speed / f64::from(fps)\n}\n";

fn with_crate(symbol: &str, formula: &str, step: &str) -> Site {
    let site = site(&format!("{{ file = 'core/src/step.rs', symbol = '{symbol}' }}"), formula);
    site.write("core/Cargo.toml", "[package]\nname = \"pace\"\nversion = \"0.1.0\"\nedition = \"2021\"\n");
    site.write("core/src/lib.rs", "pub mod step;\n").write("core/src/step.rs", step);
    site
}

#[test]
fn a_stored_function_builds_anywhere_without_a_toolchain_until_a_source_changes() {
    let site = with_crate("stride", "f(120, 40)", STEP);
    site.fails("check").says(&["code-stale", "kaisetsu compile"]);
    site.write("kaisetsu-wasm/stride-79423295.wasm", include_bytes!("../stored/compiled-1.wasm"));
    site.write("core/src/step.rs", STEP.replace('\n', "\r\n"));
    assert!(site.command("build").env("PATH", "").output().unwrap().status.success());
    assert_eq!(site.output(), "3");
    for file in ["core/src/lib.rs", "core/Cargo.toml"] {
        let before = site.read(file);
        site.write(file, before.clone() + "\n").fails("check").says(&["code-stale", file]);
        site.write(file, before);
    }
    site.write("core/build.rs", "fn main() {}").fails("check").says(&["code-stale", "core/build.rs"]);
}

#[test]
fn a_function_that_cannot_be_called_says_why() {
    for (step, part) in [
        ("fn f(n: f64) -> f64 { n }", "is private"),
        ("pub(crate) fn f(n: f64) -> f64 { n }", "is private"),
        ("pub struct S;\nimpl S { pub fn f(&self) -> f64 { 1.0 } }", "takes `self`"),
        ("pub fn f<T>(n: T) -> T { n }", "is generic"),
        ("pub const f: f64 = 1.0;", "is not a function"),
    ] {
        with_crate("f", "f(x)", step).fails("compile").says(&[part]);
    }
    let output = with_crate("stride", "f(1, 2)", STEP).command("compile").env("PATH", "").output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("cannot start `cargo`"));
}

#[test]
#[ignore = "needs the wasm target; `.ci/wasm` runs it"]
fn a_function_is_compiled_with_its_dependencies_and_panics_in_its_place() {
    let step = "pub struct Out { pub list: Vec<u8>, pub pair: (f32, bool) }\n\
                pub fn go(n: u8) -> Out {\n    Out { list: vec![n * units::FACTOR], pair: (0.5, true) }\n}\n";
    let site = with_crate("go", "f(x).list[0] + 2 * f(x).pair[0] * f(x).pair[1]", step);
    site.write("core/src/lib.rs", "mod step;\npub use step::{go, Out};\n");
    site.write(
        "core/Cargo.toml",
        site.read("core/Cargo.toml") + "[dependencies]\nunits = { path = '../the units' }\n",
    );
    site.write("the units/Cargo.toml", "[package]\nname = 'units'\nversion = '0.1.0'\nedition = '2021'\n");
    site.write("the units/src/lib.rs", "pub const FACTOR: u8 = 2;\n");
    site.passes("compile").says(&["1 function"]);
    assert_eq!(site.output(), "7");
    assert!(!site.has("core/target") && !site.has("core/Cargo.lock"));

    site.replace("content/a.md", "x = 3", "x = 200").fails("check").says(&[
        "code-failed",
        "overflow",
        "core/src/step.rs:3:",
    ]);
    site.replace("content/a.md", "x = 200", "x = 2.5")
        .fails("check")
        .says(&["`n` is u8, so it cannot be 2.5"]);
    site.replace("content/a.md", "x = 2.5", "x = 3").replace("the units/src/lib.rs", "2", "3");
    site.fails("check").says(&["code-stale", "the units/src/lib.rs"]);
    site.passes("compile");
    assert_eq!(site.output(), "10");
    site.write("content/a.md", "# A\n").passes("compile");
    assert!(site.files("kaisetsu-wasm").is_empty());
}

#[test]
#[ignore = "needs the wasm target; `.ci/wasm` runs it"]
fn the_compiler_s_refusals_are_explained() {
    let site = with_crate("f", "f(x)", "pub fn f(name: &str) -> f64 { name.len() as f64 }");
    site.fails("compile").says(&["unsupported type", "`&str`", "core/src/step.rs:1:"]);
    site.write("core/src/step.rs", "pub fn f(n: f64) -> String { n.to_string() }")
        .fails("compile")
        .says(&["`String`"]);
    site.write("core/src/step.rs", "pub fn f(n: f64) -> f64 { m }")
        .fails("compile")
        .says(&["does not compile", "`m`"]);
    // A public `f` at the crate's root is a different function, and must not be taken for the private one.
    site.write("core/src/step.rs", "pub fn f(n: f64) -> f64 { n }");
    site.write("core/src/lib.rs", "mod step;\npub fn f(n: f64) -> f64 { step::f(n) + 1.0 }")
        .fails("compile")
        .says(&["private to its crate"]);
}

#[test]
#[ignore = "needs the wasm target; `.ci/wasm` runs it"]
fn a_chapter_at_a_revision_runs_the_function_of_that_revision() {
    let site = with_crate("stride", "f(120, 40)", STEP);
    site.commit("Add the stride").git("tag first");
    site.replace("core/src/step.rs", "speed /", "2.0 * speed /").commit("Double it");
    site.replace("content/a.md", "# A", "---\nat: first\n---\n# A").passes("compile");
    assert_eq!(site.output(), "3");
    site.git("tag -f first").fails("check").says(&["code-stale", "core/src/step.rs"]);
}
