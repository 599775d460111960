//! Runs cargo for `compile`. Takes one target of the copied crate, and returns its wasm and the files that went into
//! it, or the compiler's errors.

use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use cargo_metadata::diagnostic::{DiagnosticLevel, DiagnosticSpan};
use cargo_metadata::{Message, Target};

use super::shim;
use crate::base::diagnostic::Diagnostic;
use crate::base::site_path;

pub const TARGET: &str = "wasm32-unknown-unknown";
/// Arithmetic that overflows should stop the figure, as it stops a debug build.
const PROFILE: [&str; 8] = [
    "inherits='release'",
    "opt-level='s'",
    "lto=true",
    "codegen-units=1",
    "panic='abort'",
    "strip=true",
    "debug=false",
    "overflow-checks=true",
];

pub struct Job<'a> {
    /// The author's own folder of the package, so that its toolchain, registries and `rustflags` hold.
    pub folder: &'a Path,
    pub manifest: PathBuf,
    pub target_folder: &'a Path,
    pub features: &'a [String],
    /// What to call each folder in panics and errors. The last that fits a path counts.
    pub names: Vec<(PathBuf, String)>,
}

#[derive(Default)]
pub struct Build {
    pub wasm: Option<Vec<u8>>,
    pub errors: Vec<Error>,
    /// What cargo itself said.
    pub said: Vec<u8>,
    /// The files and folders that the compiler read, or that a build script named.
    pub inputs: Vec<PathBuf>,
    /// The folders of the packages whose build script names none, and so may have read any of its package's.
    pub unnamed_inputs: Vec<PathBuf>,
    /// Cargo's id of each package that was built.
    pub packages: Vec<String>,
}

/// An error of the compiler.
pub struct Error {
    pub message: String,
    pub rendered: String,
    /// Such as `E0382`, or empty.
    pub code: String,
    /// Where it is, and then the other code that it points at. A file is named from `source_root`.
    pub spans: Vec<(String, Range<usize>)>,
}

impl Job<'_> {
    pub fn build(&self, target: &Target) -> Result<Build, Diagnostic> {
        let kaisetsu = std::env::current_exe().map_err(|error| cannot_start("kaisetsu", &error))?;
        let mut cargo = command(self.folder);
        cargo.args([
            "rustc",
            "--profile=kaisetsu",
            "--message-format=json",
            "--color=never",
            "--target",
            TARGET,
        ]);
        cargo.args(PROFILE.map(|setting| format!("--config=profile.kaisetsu.{setting}")));
        cargo.arg("--manifest-path").arg(&self.manifest).arg("--target-dir").arg(self.target_folder);
        cargo.env("CARGO_BUILD_BUILD_DIR", self.target_folder);
        cargo
            .args(self.features.iter().chain(&target.required_features).map(|it| format!("--features={it}")));
        match () {
            () if target.is_bin() => cargo.args(["--bin", &target.name]),
            () if target.is_example() => cargo.args(["--example", &target.name]),
            () => cargo.args(["--lib", "--crate-type=cdylib"]),
        };
        cargo.args(["--", "-Clinker-flavor=wasm-ld"]).arg(format!("-Clinker={}", kaisetsu.display()));
        let names =
            self.names.iter().map(|(from, to)| format!("--remap-path-prefix={}={to}", from.display()));
        shim::install(&mut cargo, &kaisetsu, &names.collect::<Vec<_>>());

        let Output { status, stdout, stderr } = run(&mut cargo)?;
        let mut build = Build { said: stderr, ..Build::default() };
        let messages: Vec<_> = Message::parse_stream(&stdout[..]).flatten().collect();
        messages.iter().for_each(|message| build.note(message, &messages));
        if build.errors.iter().any(|error| error.code == "E0463" && error.rendered.contains(TARGET)) {
            return Err(Diagnostic::error(
                "compile-failed",
                format!("Rust's target `{TARGET}` is not installed"),
            )
            .hint(format!("run `rustup target add {TARGET}`")));
        }
        build.wasm.take_if(|_| !status.success());
        Ok(build)
    }
}

impl Build {
    fn note(&mut self, message: &Message, all: &[Message]) {
        match message {
            Message::CompilerMessage(it) if it.message.level == DiagnosticLevel::Error => {
                let mut spans: Vec<_> = it.message.spans.iter().collect();
                spans.sort_by_key(|span| !span.is_primary);
                self.errors.push(Error {
                    message: it.message.message.clone(),
                    rendered: it.message.rendered.clone().unwrap_or_default(),
                    code: it.message.code.as_ref().map(|it| it.code.clone()).unwrap_or_default(),
                    spans: spans.into_iter().map(place_of).collect(),
                });
            }
            Message::CompilerArtifact(artifact) => {
                self.packages.push(artifact.package_id.repr.clone());
                // What is asked for comes last. A dependency may be built as wasm too.
                if let Some(file) = artifact.filenames.iter().find(|it| it.extension() == Some("wasm")) {
                    self.wasm = fs::read(file).ok();
                    self.inputs = listed(&fs::read_to_string(file.with_extension("d")).unwrap_or_default());
                }
            }
            Message::BuildScriptExecuted(script) if script.package_id.repr.starts_with("path+") => {
                let printed = fs::read_to_string(script.out_dir.with_file_name("output")).unwrap_or_default();
                let folder = all.iter().find_map(|message| match message {
                    Message::CompilerArtifact(it) if it.package_id == script.package_id => {
                        it.manifest_path.parent()
                    }
                    _ => None,
                });
                self.unnamed_inputs
                    .extend(folder.filter(|_| !printed.contains(":rerun-if-changed=")).map(Into::into));
            }
            _ => {}
        }
    }
}

/// For code that a macro made, the place where the macro was called.
fn place_of(span: &DiagnosticSpan) -> (String, Range<usize>) {
    match &span.expansion {
        Some(expansion) => place_of(&expansion.span),
        None => (site_path::join("", &span.file_name), span.byte_start as usize..span.byte_end as usize),
    }
}

/// The paths in the list that cargo writes for `make`.
fn listed(listing: &str) -> Vec<PathBuf> {
    let paths =
        listing.lines().filter_map(|line| line.split_once(": ")).map(|(_, paths)| paths.replace("\\ ", "\0"));
    paths
        .flat_map(|paths| paths.split(' ').map(|path| path.replace('\0', " ").into()).collect::<Vec<_>>())
        .collect()
}

pub fn command(folder: &Path) -> Command {
    let mut command = Command::new("cargo");
    command.current_dir(folder);
    command
}

pub fn run(command: &mut Command) -> Result<Output, Diagnostic> {
    command.output().map_err(|error| {
        cannot_start("cargo", &error).hint("install Rust from https://rustup.rs; only `compile` needs it")
    })
}

fn cannot_start(program: &str, error: &std::io::Error) -> Diagnostic {
    Diagnostic::error("compile-failed", format!("cannot start `{program}`: {error}"))
}

/// For a failure that is cargo's own, or a build script's.
pub fn failed(said: &[u8]) -> Diagnostic {
    let said = String::from_utf8_lossy(said);
    let lines = said.lines().skip_while(|line| !line.starts_with("error")).take(20).map(String::from);
    Diagnostic::error("compile-failed", "cargo could not build this function's crate")
        .detail(lines)
        .hint(format!("it must build with `cargo build --target {TARGET}`"))
}
