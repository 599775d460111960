//! Runs cargo for `compile`. Takes a file of the author's, and describes its crate, or builds our wasm
//! against it.

use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use cargo_metadata::camino::Utf8Path;
use cargo_metadata::diagnostic::DiagnosticLevel;
use cargo_metadata::{CompilerMessage, Message as Event, MetadataCommand};

use crate::base::diagnostic::Diagnostic;

/// The crate that we write, which exports one function of the author's.
pub const CRATE: &str = "kaisetsu_export";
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
pub struct Message {
    pub message: String,
    pub rendered: String,
    /// Such as `E0603`, or empty.
    pub code: String,
    /// The error is in the export that we wrote, and not in the author's code.
    pub is_in_export: bool,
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
    let metadata =
        MetadataCommand::parse(String::from_utf8_lossy(&output.stdout)).map_err(|_| failed(&output))?;
    let real = |path: &Utf8Path| dunce::canonicalize(path).ok();
    let describe = || {
        let package =
            metadata.packages.iter().find(|it| real(&it.manifest_path) == Some(folder.join("Cargo.toml")))?;
        let library = package.targets.iter().find(|it| it.is_lib() || it.is_rlib())?;
        Some(Crate {
            package: package.name.to_string(),
            name: library.name.replace('-', "_"),
            folder: folder.into(),
            root_file: real(&library.src_path)?,
            workspace: real(&metadata.workspace_root)?,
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
    let error = |event| match event {
        Event::CompilerMessage(CompilerMessage { message, target, .. })
            if message.level == DiagnosticLevel::Error =>
        {
            Some(Message {
                message: message.message,
                rendered: message.rendered.unwrap_or_default(),
                code: message.code.map(|it| it.code).unwrap_or_default(),
                is_in_export: target.name == CRATE,
            })
        }
        _ => None,
    };
    let errors: Vec<_> = Event::parse_stream(&output.stdout[..]).flatten().filter_map(error).collect();
    if errors.iter().any(|error| error.code == "E0463" && error.rendered.contains(TARGET)) {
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
