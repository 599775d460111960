//! Rust functions. The tests that compile need the wasm target, so `.ci/wasm` runs them.

use super::site;
use super::traces::values;
use crate::driver::Site;

const STEP: &str = "pub fn stride(speed: f64, fps: u32) -> f64 {\n    speed / f64::from(fps)\n}\n";

const DIGITS: &str = "fn digits<T: Into<u64>>(value: T) -> Vec<u8> {
    let mut rest = value.into();
    let mut out = Vec::new();
    while rest > 0 {
        out.push((rest % 10) as u8);
        rest /= 10;
    }
    out
}
";

fn with_crate(symbol: &str, formula: &str, step: &str) -> Site {
    with_entry(&format!("symbol = '{symbol}'"), formula, step)
}

fn with_closure(closure: &str, formula: &str, step: &str) -> Site {
    with_entry(&format!("run = '''{closure}'''"), formula, step)
}

fn traced(closure: &str, formula: &str, step: &str, selector: &str) -> Site {
    let site = with_closure(closure, formula, step);
    let excerpt = format!("\n```excerpt core/src/step.rs {selector} trace=c.y\n```\n");
    site.write("content/a.md", site.read("content/a.md") + &excerpt);
    site
}

fn with_entry(entry: &str, formula: &str, step: &str) -> Site {
    let site = site(&format!("{{ file = 'core/src/step.rs', {entry} }}"), formula);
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
fn a_stored_closure_runs_and_is_traced_without_a_toolchain() {
    let site = traced("|n: u32| digits(n * 271)", "f(x)", DIGITS, "symbol=digits");
    site.write("kaisetsu-wasm/step-4387982b.wasm", include_bytes!("../stored/compiled-2.wasm"));
    assert!(site.command("build").env("PATH", "").output().unwrap().status.success());
    assert_eq!(site.output(), "[3, 1, 8]");
    assert_eq!(values(&site)[1], "2: rest = 813");
    site.replace("content/a.md", "x = 3", "x = 2.5")
        .fails("check")
        .says(&["`n` is u32, so it cannot be 2.5"]);
}

#[test]
fn a_function_that_cannot_be_called_by_its_name_says_how_to_call_it() {
    for (step, parts) in [
        ("pub struct S;\nimpl Pace for S { fn f(&self) -> f64 { 1.0 } }", ["takes `self`", "S::new(n).f()"]),
        ("pub fn f<T>(n: T) -> T { n }", ["is generic", "|n: u32| f(n)"]),
        ("pub const f: f64 = 1.0;", ["is not a function", "[let]"]),
    ] {
        with_crate("f", "f(x)", step).fails("compile").says(&parts);
    }
    with_closure("(n) => n", "f(x)", STEP).fails("compile").says(&["code-syntax", "|n: u64|"]);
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
    let site = with_crate("f", "f(x)", "fn f(wait: std::time::Duration) -> f64 { wait.as_secs_f64() }");
    site.fails("compile").says(&["unsupported type", "`Duration`", "core/src/step.rs:1:"]);
    site.write("core/src/step.rs", "struct S;\nfn f(n: f64) -> f64 { m }");
    site.fails("compile").says(&["crate does not compile", "`m`", "core/src/step.rs:2:"]);
    with_closure("|n: f64| strid(n, 1)", "f(x)", STEP)
        .fails("compile")
        .says(&["closure does not compile", "strid"]);
}

#[test]
#[ignore = "needs the wasm target; `.ci/wasm` runs it"]
fn a_program_s_private_trait_function_is_reached_behind_its_feature() {
    let step = "struct Twice;\nimpl super::Pace for Twice {\n    fn of(n: u8) -> u8 { 2 * n }\n}\n";
    let site = with_crate("Twice::of", "f(x)", step);
    site.write("core/Cargo.toml", site.read("core/Cargo.toml") + "[features]\nfast = []\n")
        .remove("core/src/lib.rs");
    site.write(
        "core/src/main.rs",
        "#[cfg(feature = \"fast\")]\nmod step;\ntrait Pace { fn of(n: u8) -> u8; }\nfn main() {}\n",
    );
    site.fails("compile").says(&["left out", "features = "]);
    site.replace("content/a.md", "symbol =", "features = ['fast'], symbol =").passes("compile");
    assert_eq!(site.output(), "6");
}

#[test]
#[ignore = "needs the wasm target; `.ci/wasm` runs it"]
fn every_kind_of_value_passes_both_ways() {
    let step = "struct Point<T> { x: T, label: Option<String>, hook: Option<fn()> }\n\
                enum Mode { Off, Every { n: u8 } }\n\
                fn depth(n: u32) -> u32 { if n == 0 { 0 } else { 1 + std::hint::black_box(depth(n - 1)) } }\n";
    let closure = "|big: u64, word: &str, bytes: &[u8], mut list: Vec<(i8, f32)>, mode: Mode, p: Point<f64>| { \
                   list.reverse(); let x = p.x + 0.2; \
                   (big - 1, word.trim(), bytes.len(), list, [mode, Mode::Every { n: 2 }], \
                   (Point { x, label: None, hook: None }, depth(9000))) }";
    let call = "f(18446744073709551615, ' 解\\\"説 ', 'é', [[1, 0.5], [-2, 4]], 'Off', points[0])";
    let site = with_closure(closure, call, step);
    site.write("points.json", r#"[{"x": 0.1}]"#).replace(
        "content/a.md",
        "[inputs]",
        "[data]\npoints = 'points.json'\n[inputs]",
    );
    site.passes("compile");
    assert_eq!(
        site.output(),
        r#"[18446744073709551614, "解\"説", 2, [[-2, 4], [1, 0.5]], ["Off", {Every: {n: 2}}], [{x: 0.3, label: –, hook: –}, 9000]]"#
    );
}

#[test]
#[ignore = "needs the wasm target; `.ci/wasm` runs it"]
fn what_a_probe_cannot_read_is_left_out_and_the_result_is_the_same() {
    let closure = "|text: &str| (awkward(text.into(), vec![2, 5]), HALF, halve(5))";
    let (step, call) = (include_str!("awkward.rs.txt"), "f('12')");
    let (plain, site) = (with_closure(closure, call, step), traced(closure, call, step, ""));
    for site in [&plain, &site] {
        site.passes("compile");
        assert_eq!(site.output(), "[[16, [3, 6, 4], 4], 5, 2]");
        assert_eq!(site.read("core/src/step.rs"), step);
    }
    let values = values(&site);
    for expected in [
        "2: n = 5, 3, 1",
        "14: moved = \"121\"",
        "17: item = 3, 6",
        "20: borrowed = [3, 6, 4] · list = [3, 6, 4]",
        "24: k = 4 · some = Some(4)",
        "26: not run",
        "28: k = 4 · late = 4",
        "40: 12 > 1 → true",
    ] {
        assert!(values.iter().any(|it| it == expected), "{expected} is not in {values:#?}");
    }
    assert!(!values.iter().any(|it| it.contains("next =")));
}

#[test]
#[ignore = "needs the wasm target; `.ci/wasm` runs it"]
fn a_trace_shows_the_call_that_can_reach_its_lines() {
    let site = traced("|n: u32| digits(n)", "len(f(12)) + g(x)", DIGITS, "symbol=digits");
    site.replace(
        "content/a.md",
        "[inputs]",
        "g = { file = 'core/src/step.rs', run = '|n: u8| n' }\n[inputs]",
    );
    site.passes("compile");
    assert_eq!(values(&site)[1], "2: rest = 12");
    site.replace("content/a.md", "len(f(12)) + ", "").fails("check").says(&["trace-invalid"]);
}

#[test]
#[ignore = "needs the wasm target; `.ci/wasm` runs it"]
fn the_wasm_is_fresh_only_for_what_was_compiled() {
    let site = with_crate("f", "f(x)", "pub fn f(n: f64) -> f64 { n * 2.0 }");
    site.passes("compile");
    site.write("core/src/step.rs", "pub fn f(n: f64) -> f64 { n * 100.0 }");
    let file = std::fs::File::options().write(true).open(site.path("core/src/step.rs")).unwrap();
    file.set_modified(std::time::UNIX_EPOCH).unwrap();
    site.passes("compile");
    assert_eq!(site.output(), "300");

    // The build script stands for an editor that saves while cargo runs.
    let saving = format!(
        "fn main() {{ std::fs::write({:?}, \"pub fn f(n: f64) -> f64 {{ n }}\").unwrap() }}",
        site.path("core/src/step.rs")
    );
    site.write("core/build.rs", saving).passes("compile");
    site.fails("check").says(&["code-stale", "core/src/step.rs"]);
}

#[test]
#[ignore = "needs the wasm target; `.ci/wasm` runs it"]
fn rustflags_hold_and_what_a_build_script_reads_is_a_source() {
    let step = "pub fn f(n: usize) -> usize { n * env!(\"FILES\").len() + usize::from(cfg!(fast)) }";
    let script = "fn main() {\n    let files = std::fs::read_dir(\"../data\").unwrap().count();\n    \
                  println!(\"cargo:rustc-env=FILES={}\", \"x\".repeat(files));\n    \
                  println!(\"cargo:rerun-if-changed=../data\");\n}\n";
    let site = with_crate("f", "f(10)", step);
    site.write("core/build.rs", script)
        .write("data/a", "")
        .write("data/b.ignored", "")
        .write(".gitignore", "*.ignored");
    site.write(".cargo/config.toml", "[build]\nrustflags = '--cfg fast'\n").passes("compile");
    assert_eq!(site.output(), "21");
    site.write("core/notes.txt", "").passes("check");
    site.write("data/c", "").fails("check").says(&["code-stale", "data/c"]);
    site.remove("data/c")
        .remove(".cargo/config.toml")
        .fails("check")
        .says(&["code-stale", ".cargo/config.toml"]);

    // A script that names nothing may read any file of its package.
    site.write("core/build.rs", "fn main() { println!(\"cargo:rustc-env=FILES=x\") }").passes("compile");
    site.write("core/notes.txt", "new").fails("check").says(&["code-stale", "core/notes.txt"]);
}

#[test]
#[ignore = "needs the wasm target; `.ci/wasm` runs it"]
fn the_released_wasm_is_built_again() {
    let site = with_crate("stride", "f(120, 40)", STEP);
    site.write("kaisetsu-wasm/stride-79423295.wasm", include_bytes!("../stored/compiled-1.wasm"));
    site.passes("compile").says(&["1 function into"]);
    site.passes("compile").says(&["up to date"]);
    assert_eq!(site.output(), "3");
}

#[test]
#[ignore = "needs the wasm target; `.ci/wasm` runs it"]
fn the_wasm_holds_nothing_that_the_function_does_not_reach() {
    let others = "#[no_mangle]\npub extern \"C\" fn secret_door() -> *const u8 { \"secret one\".as_ptr() }\n\
                  #[export_name = \"secret_key\"]\npub static KEY: [u8; 10] = *b\"secret two\";\n\
                  #[used]\nstatic KEPT: &str = \"secret three\";\n";
    let site = with_crate("stride", "f(120, 40)", &format!("{STEP}{others}"));
    site.passes("compile");
    let wasm = site.files("kaisetsu-wasm").into_values().next().unwrap();
    let wasm = String::from_utf8_lossy(&wasm);
    assert!(wasm.contains("kaisetsu_call") && !wasm.contains("secret"));
    assert!(!wasm.contains(site.path("core").parent().unwrap().to_str().unwrap()));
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
