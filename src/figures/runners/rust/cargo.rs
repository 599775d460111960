//! Runs cargo for `compile`. Takes a file of the author's, and describes its crate, or builds our wasm
//! against it.

use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde::Deserialize;
use serde_json::Value;

use crate::base::diagnostic::Diagnostic;

pub const TARGET: &str = "wasm32-unknown-unknown";

/// The author's library.
pub struct Crate {
    pub package: String,
    /// The name as Rust code spells it, with `_` for `-`.
    pub name: String,
    pub folder: PathBuf,
    pub root_file: PathBuf,
    pub workspace: PathBuf,
}

/// An error of the compiler.
#[derive(Deserialize)]
pub struct Message {
    pub message: String,
    pub rendered: String,
    code: Option<Value>,
    /// The error is in the export that we wrote, and not in the author's code.
    #[serde(skip)]
    pub is_in_export: bool,
}

impl Message {
    pub fn code(&self) -> &str {
        self.code.as_ref().and_then(|code| code["code"].as_str()).unwrap_or_default()
    }
}

/// The library crate that holds a file.
pub fn find_crate(file: &Path) -> Result<Crate, Diagnostic> {
    let no_library = |message: &str| {
        Diagnostic::error("code-invalid", message).hint(
            "a figure calls a public function of a library crate: one with a Cargo.toml and a src/lib.rs",
        )
    };
    let folder = file.ancestors().find(|folder| folder.join("Cargo.toml").is_file());
    let folder = folder.ok_or_else(|| no_library("this file belongs to no crate"))?;
    let output = run(cargo(folder).args(["metadata", "--no-deps", "--format-version=1"]))?;
    let metadata: Value = serde_json::from_slice(&output.stdout).map_err(|_| failed(&output))?;
    let path = |value: &Value| dunce::canonicalize(value.as_str()?).ok();
    let describe = || {
        let packages = metadata["packages"].as_array()?;
        let package =
            packages.iter().find(|it| path(&it["manifest_path"]) == Some(folder.join("Cargo.toml")))?;
        let is_library = |target: &&Value| {
            target["crate_types"]
                .as_array()
                .is_some_and(|all| all.iter().any(|it| it == "lib" || it == "rlib"))
        };
        let library = package["targets"].as_array()?.iter().find(is_library)?;
        Some(Crate {
            package: package["name"].as_str()?.into(),
            name: library["name"].as_str()?.replace('-', "_"),
            folder: folder.into(),
            root_file: path(&library["src_path"])?,
            workspace: path(&metadata["workspace_root"])?,
        })
    };
    describe().ok_or_else(|| no_library("this file's crate has no library that another crate can use"))
}

/// Builds the crate in `scratch`, and returns the compiler's errors. Paths in panics lose their
/// `source_root`.
pub fn build(library: &Crate, scratch: &Path, source_root: &Path) -> Result<Vec<Message>, Diagnostic> {
    let home = std::env::home_dir().unwrap_or_default();
    let remaps = [(&*home, "~"), (source_root, "")]
        .map(|(from, to)| format!("--remap-path-prefix={}={to}", from.display()));
    // From the author's folder, so that its choice of toolchain and registries holds.
    let mut command = cargo(&library.folder);
    command.args(["build", "--release", "--message-format=json", "--target", TARGET]);
    command
        .arg("--manifest-path")
        .arg(scratch.join("Cargo.toml"))
        .arg("--target-dir")
        .arg(scratch.join("target"));
    let output = run(command.env("CARGO_ENCODED_RUSTFLAGS", remaps.join("\x1f")))?;
    let error = |line: &str| {
        let mut event: Value = serde_json::from_str(line).ok()?;
        let is_in_export = event["target"]["name"] == super::export::CRATE;
        let message = Some(event["message"].take()).filter(|message| message["level"] == "error")?;
        Some(Message { is_in_export, ..serde_json::from_value(message).ok()? })
    };
    let errors: Vec<_> = String::from_utf8_lossy(&output.stdout).lines().filter_map(error).collect();
    if errors.iter().any(|error| error.code() == "E0463" && error.rendered.contains(TARGET)) {
        return Err(Diagnostic::error(
            "compile-failed",
            format!("Rust's target `{TARGET}` is not installed"),
        )
        .hint(format!("run `rustup target add {TARGET}`")));
    }
    if errors.is_empty() && !output.status.success() { Err(failed(&output)) } else { Ok(errors) }
}

/// The files that went into the module, from the list that cargo writes beside it for `make`.
pub fn inputs(listing: &str) -> Vec<PathBuf> {
    let paths =
        listing.lines().filter_map(|line| line.split_once(": ")).map(|(_, paths)| paths.replace("\\ ", "\0"));
    paths
        .flat_map(|paths| {
            paths.split_whitespace().map(|path| path.replace('\0', " ").into()).collect::<Vec<_>>()
        })
        .collect()
}

fn cargo(folder: &Path) -> Command {
    let mut command = Command::new("cargo");
    command.current_dir(folder);
    command
}

fn run(command: &mut Command) -> Result<Output, Diagnostic> {
    command.output().map_err(|error| {
        Diagnostic::error("compile-failed", format!("cannot start `cargo`: {error}"))
            .hint("install Rust from https://rustup.rs; only `compile` needs it")
    })
}

fn failed(output: &Output) -> Diagnostic {
    let said = String::from_utf8_lossy(&output.stderr);
    let lines = said.lines().skip_while(|line| !line.starts_with("error")).take(20).map(String::from);
    Diagnostic::error("compile-failed", "cargo could not build this function's crate")
        .detail(lines)
        .hint(format!("it must build with `cargo build --target {TARGET}`"))
}
