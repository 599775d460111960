//! The sources in `calc/` in; each build of the wasm and their glue, `calc.js` and `trace.js`, out.

use std::env;
use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use kaisetsu_calc::builds::BUILDS;
use wasm_bindgen_cli_support::Bindgen;

const TARGET: &str = "wasm32-unknown-unknown";

/// Turns off optimisations that copy code even at `opt-level = "z"`.
const SMALLER: [&str; 6] = [
    "jump-threading-threshold=0",
    "enable-pre=false",
    "enable-load-pre=false",
    "disable-machine-licm",
    "disable-machine-cse",
    "disable-lsr",
];

/// Copies even a small value with one instruction. That is smaller too, but makes a simulation a third slower.
const SMALLER_COPIES: [&str; 3] = ["max-store-memcpy=1", "max-store-memmove=1", "max-store-memset=1"];

/// Takes the place of wasm-bindgen's loader, most of which is for fetching. A page always has the bytes.
const LOADER: &str = "return Object.assign(async ({ module_or_path: bytes }) => {
  const { instance, module } = await WebAssembly.instantiate(bytes, __wbg_get_imports());
  __wbg_finalize_init(instance, module);
}, exports);
})({ __proto__: null });
";

pub type Outcome<T = ()> = Result<T, Box<dyn Error>>;

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("this crate is calc/wasm")
}

/// The Cargo that started this tool, at the repository's root.
pub fn cargo() -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    command.current_dir(repository());
    command
}

pub fn run(command: &mut Command, advice: &str) -> Outcome {
    if command.status()?.success() { Ok(()) } else { Err(advice.into()) }
}

pub fn compile(folder: &Path) -> Outcome {
    fs::create_dir_all(folder)?;
    compile_all("kaisetsu-wasm", "calc", &BUILDS.map(|build| (build.name, build.feature)), folder)?;
    compile_all("kaisetsu-trace-wasm", "trace", &kaisetsu_calc::trace::BUILDS, folder)
}

/// Each build is a name and a feature.
fn compile_all(package: &str, glue: &str, builds: &[(&str, &str)], folder: &Path) -> Outcome {
    let glues =
        builds.iter().map(|build| compile_one(package, *build, folder)).collect::<Outcome<Vec<_>>>()?;
    if glues.iter().any(|glue| *glue != glues[0]) {
        return Err("the builds of the wasm need different glue, but a site has only one script".into());
    }
    Ok(fs::write(folder.join(format!("{glue}.js")), &glues[0])?)
}

/// Gives the glue. One compiler gives the same bytes on any machine: no path of this one gets in.
fn compile_one(package: &str, (name, feature): (&str, &str), folder: &Path) -> Outcome<String> {
    let default_home = || env::home_dir().unwrap_or_default().join(".cargo");
    let cargo_home = env::var_os("CARGO_HOME").map_or_else(default_home, PathBuf::from);
    let mut flags = vec![format!("--remap-path-prefix={}=.", repository().display())];
    // The folder of each registry is named after its host.
    for registry in fs::read_dir(cargo_home.join("registry/src"))? {
        flags.push(format!("--remap-path-prefix={}=crates", registry?.path().display()));
    }
    let target_dir = repository().join("target");
    let mut build = cargo();
    build.args([
        "rustc",
        "--lib",
        "--package",
        package,
        "--profile=wasm",
        "--target",
        TARGET,
        "--target-dir",
    ]);
    build.arg(&target_dir).args(["--features", feature]).env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"));
    build.arg("--").args(SMALLER.map(|option| format!("-Cllvm-args=-{option}")));
    if !BUILDS.iter().any(|build| build.name == name && build.has_full_formulas) {
        build.args(SMALLER_COPIES.map(|option| format!("-Cllvm-args=-{option}")));
    }
    run(
        &mut build,
        "the wasm did not compile; if its target is missing: rustup target add wasm32-unknown-unknown",
    )?;

    let mut bindgen = Bindgen::new();
    bindgen
        .input_path(target_dir.join(TARGET).join(format!("wasm/{}.wasm", package.replace('-', "_"))))
        .out_name("calc");
    bindgen.no_modules(true)?.typescript(false).omit_default_module_path(true);
    let mut output = bindgen.remove_name_section(true).remove_producers_section(true).generate_output()?;
    fs::write(folder.join(format!("{name}.wasm")), output.wasm_mut().emit_wasm())?;
    Ok(with_short_loader(output.js()).ok_or("the glue has no loader to replace")?)
}

fn with_short_loader(glue: &str) -> Option<String> {
    let (start, rest) = glue.split_once("let script_src;")?;
    let classes = &rest[rest.find("class ")?..rest.find("async function __wbg_load(")?];
    Some(format!("{start}{classes}{LOADER}"))
}
