//! Compiles a Rust function. Takes one that a calculator names, and returns its wasm, with a record of its
//! sources. Nothing else needs cargo.

use std::path::{Path, PathBuf};

use wasmparser::{Parser, Payload};

use super::cargo::{self, Build, Error, Job, TARGET};
use super::crates::{self, Crates};
use super::edited::Edited;
use super::entry::{self, EXPORT, Entry};
use super::inputs::{Inputs, name_from};
use super::mirror::{self, Ignored, Mirror, tidy};
use super::record::{Files, Record};
use super::shim;
use super::wanted::Wanted;
use crate::base::diagnostic::Diagnostic;
use crate::base::disk::stored_path;
use crate::sources::files::{Source, Sources};

/// Cargo's target folder, below the site's.
const SCRATCH: &str = ".kaisetsu/compile/target";
/// After this many builds, all that the compiler may still object to is taken out at once.
const MOST_REFUSALS: usize = 12;
const MOST_BUILDS: usize = MOST_REFUSALS + 4;
const MOST_LINES_SHOWN: usize = 30;

pub fn compile(wanted: &Wanted, sources: &Sources) -> Result<Vec<u8>, Diagnostic> {
    let (sources, files) = (&sources.beside(&wanted.source), &Files::of(wanted, sources));
    let entry = entry::read(wanted, sources)?;
    let here = |problem: Diagnostic| problem.at(&wanted.written().place);
    let revision = sources.commit.as_ref().map(|_| checked_out(wanted, sources)).transpose().map_err(here)?;
    let root = revision
        .as_ref()
        .map_or_else(|| sources.disk.root().join(sources.name_of("")), |it| it.path().into());
    let root = &dunce::canonicalize(&root).unwrap_or(root);

    let (mut wasm, mut record) = built(wanted, &entry, root, &sources.disk.root().join(SCRATCH), files)?;
    if revision.is_some() {
        // Git lists a revision's files even if it would ignore them.
        let listed = record.folders.iter().flat_map(|folder| files.below(folder));
        record.sources.extend(listed.map(|path| (path.clone(), files.hash(&path))));
    }
    record.append_to(&mut wasm);
    Ok(wasm)
}

/// Cargo needs a revision's files on the disk. They go outside the repository, or it would take them for
/// members of today's workspace.
fn checked_out(wanted: &Wanted, sources: &Sources) -> Result<tempfile::TempDir, Diagnostic> {
    let folder = tempfile::tempdir().map_err(|error| {
        Diagnostic::error("compile-failed", format!("cannot make a temporary folder: {error}"))
    })?;
    for path in sources.all_paths() {
        // A file that is too large to read is seldom needed, and cargo will name it if it is.
        if let Ok(bytes) = sources.bytes(&path, &wanted.written().place) {
            mirror::write(&folder.path().join(path), &bytes)?;
        }
    }
    Ok(folder)
}

fn built(
    wanted: &Wanted,
    entry: &Entry,
    root: &Path,
    target_folder: &Path,
    files: &Files,
) -> Result<(Vec<u8>, Record), Diagnostic> {
    let here = |problem: Diagnostic| problem.at(&wanted.written().place);
    let path_of = |source: &Source| tidy(&stored_path(root, &source.path));
    let crates = &crates::find(&path_of(&wanted.source)).map_err(here)?;
    let mirror = &mut copied(crates, root, target_folder).map_err(here)?;
    let mut inputs = Inputs::new(crates, root, target_folder, mirror);
    let mut edited = Edited::new(wanted, entry, crates, root, &path_of, mirror).map_err(here)?;
    let job = Job {
        folder: &crates.folder,
        manifest: mirror.copy_of(&crates.folder.join("Cargo.toml")),
        target_folder,
        features: &wanted.features,
        names: names_in_messages(crates, root, target_folder, mirror),
    };
    let mut targets = crates.targets.iter().peekable();
    for round in 0..MOST_BUILDS + crates.targets.len() {
        let Some(target) = targets.peek() else { break };
        edited.write(mirror).map_err(here)?;
        let mut build = job.build(target).map_err(here)?;
        let Some(wasm) = build.wasm.take() else {
            if may_lack_files(&build) && add_ignored(crates, root, mirror).map_err(here)? {
                continue;
            }
            let Some(first) = build.errors.first() else { return Err(here(cargo::failed(&build.said))) };
            if let Some(error) = build.errors.iter().find(|error| edited.is_in_export(error)) {
                return Err(misfit(error, wanted, entry));
            }
            let has_given_way =
                if round < MOST_REFUSALS { edited.give_way(&build.errors) } else { edited.take_out_all() };
            if has_given_way && !first.spans.is_empty() {
                continue;
            }
            return Err(here(rendered("this function's crate does not compile for wasm", first))
                .hint(format!("it must build with `cargo build --target {TARGET}`")));
        };
        let exports = exports(&wasm);
        if !exports.iter().any(|name| name == EXPORT) {
            targets.next();
        } else if let Some(other) = exports.iter().find(|name| !shim::is_ours(name) && *name != "memory") {
            let message =
                format!("the linker kept `{other}`, which the figure does not need and would publish");
            return Err(here(Diagnostic::error("compile-failed", message)));
        } else if inputs.are_known(&build, mirror).map_err(here)? {
            let mut record = inputs.record(&build, mirror, files);
            record.traces = edited.traces;
            return Ok((wasm, record));
        }
    }
    Err(here(if targets.peek().is_some() {
        Diagnostic::error("compile-failed", "the crate's files keep changing while it is built")
    } else {
        Diagnostic::error("code-invalid", "this code is left out when its crate is built for wasm")
            .hint("a `mod` must lead to its file; if a `#[cfg(feature = \"x\")]` guards it, add `features = [\"x\"]`")
    }))
}

fn copied(crates: &Crates, root: &Path, target_folder: &Path) -> Result<Mirror, Diagnostic> {
    let mut mirror = Mirror::new(target_folder);
    for folder in crates.needed.iter().map(PathBuf::as_path).chain([root]) {
        mirror.add(folder, Ignored::Skipped)?;
    }
    for path in crates.scripted.iter().chain([&crates.workspace.join("Cargo.lock")]) {
        mirror.add(path, Ignored::Taken)?;
    }
    Ok(mirror)
}

/// True if a build script or a macro failed, or a file was not found.
fn may_lack_files(build: &Build) -> bool {
    let is_vague = |error: &Error| error.code == "E0583" || error.code.is_empty() && !error.spans.is_empty();
    build.errors.is_empty() || build.errors.iter().any(is_vague)
}

/// What git ignores may be large, and the rest of the repository too, so they are copied only when a build has failed.
fn add_ignored(crates: &Crates, root: &Path, mirror: &mut Mirror) -> Result<bool, Diagnostic> {
    let repository = root.ancestors().find(|folder| folder.join(".git").exists());
    let mut is_new = repository.map_or(Ok(false), |folder| mirror.add(folder, Ignored::Skipped))?;
    for folder in &crates.needed {
        is_new |= mirror.add(folder, Ignored::Taken)?;
    }
    Ok(is_new)
}

/// A panic names its file from `source_root`, and nothing in the wasm tells where the checkout is.
fn names_in_messages(
    crates: &Crates,
    root: &Path,
    target_folder: &Path,
    mirror: &Mirror,
) -> Vec<(PathBuf, String)> {
    // Cargo names the workspace's own files from its folder.
    let mut names = vec![(PathBuf::new(), name_from(root, &crates.workspace))];
    names.extend(std::env::home_dir().map(|home| (home, "~".into())));
    names.extend(std::env::var_os("CARGO_HOME").map(|home| (home.into(), "~/.cargo".into())));
    names.push((target_folder.into(), "target".into()));
    let above: Vec<_> =
        root.ancestors().map(|folder| (mirror.copy_of(folder), name_from(root, folder))).collect();
    names.extend(above.into_iter().rev());
    names
}

fn exports(wasm: &[u8]) -> Vec<String> {
    let sections = Parser::new(0).parse_all(wasm).flatten();
    let lists =
        sections.filter_map(|it| if let Payload::ExportSection(list) = it { Some(list) } else { None });
    lists.flatten().flatten().map(|export| export.name.into()).collect()
}

/// An error in the call that we wrote, which holds the chapter's closure if it has one.
fn misfit(error: &Error, wanted: &Wanted, entry: &Entry) -> Diagnostic {
    let written = wanted.written();
    if error.message.starts_with("a figure cannot") {
        let message = format!("`{}` has an unsupported type: {}", wanted.title(), error.message);
        return Diagnostic::error("code-invalid", message)
            .at(&entry.place)
            .detail(entry.definition.iter().map(|_| format!("named at {}", written.place)))
            .hint("make that value in a closure, from numbers, texts and lists: `run = \"|s: u64| wait(Duration::from_secs(s))\"`");
    }
    let (message, hint) = match (&entry.definition, &*error.code) {
        (Some(_), _) => ("this function cannot be called by its name", "call it from a closure, with `run`"),
        (None, "E0282" | "E0283") => {
            ("this closure does not compile", "give each parameter its type: `|n: u32| …`")
        }
        (None, _) => {
            ("this closure does not compile", "it stands at the end of its file, and sees the names there")
        }
    };
    rendered(message, error).at(&written.place).hint(hint)
}

fn rendered(message: &str, error: &Error) -> Diagnostic {
    let lines = error.rendered.trim_end().lines().take(MOST_LINES_SHOWN);
    Diagnostic::error("compile-failed", message).detail(lines.map(|line| format!(" {line}")))
}
