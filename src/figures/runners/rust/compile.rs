//! Compiles a Rust function. Takes one that a calculator names, and returns its wasm, with a record of its
//! sources. Nothing else needs cargo.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::cargo::{self, Crate, Message, TARGET};
use super::record::{self, Record};
use super::signature::{self, Signature};
use super::{Wanted, export};
use crate::base::diagnostic::Diagnostic;
use crate::base::disk::Disk;
use crate::base::text::Written;
use crate::sources::files::Sources;

/// Where the exporting crate is written and built, below the site's folder.
const SCRATCH: &str = ".kaisetsu/compile";
const MOST_LINES_SHOWN: usize = 30;

/// Writes a file, named from the site's folder.
pub type Save<'a> = &'a dyn Fn(&str, &[u8]) -> Result<(), Diagnostic>;

/// `root` is `source_root`.
pub fn compile(wanted: &Wanted, root: &str, sources: &Sources, save: Save) -> Result<Vec<u8>, Diagnostic> {
    if wanted.source.commit.is_some() {
        return compile_revision(wanted, &sources.beside(&wanted.source), save);
    }
    let (disk, signature) = (sources.disk, signature::read(&wanted.source, &wanted.symbol, sources)?);
    let here = |problem: Diagnostic| problem.at(&wanted.symbol.place);
    let real = |name: &str| disk.real_path(name).unwrap_or_else(|_| disk.root().join(name));
    let (file, source_root) = (real(&wanted.source.text.name), real(root));
    let library = cargo::find_crate(&file).map_err(here)?;
    let modules = modules(&library, &file).map_err(here)?;

    let of_workspace = |name| std::fs::read_to_string(library.workspace.join(name)).unwrap_or_default();
    let patches = of_workspace("Cargo.toml")
        .parse::<toml::Table>()
        .ok()
        .and_then(|mut it| it.remove("patch")?.try_into().ok());
    save(&format!("{SCRATCH}/Cargo.toml"), export::manifest(&library, patches).as_bytes())?;
    // The same versions as the author's own builds.
    let lock = of_workspace("Cargo.lock");
    save(&format!("{SCRATCH}/Cargo.lock"), if lock.is_empty() { b"version = 3\n" } else { lock.as_bytes() })?;

    let scratch = disk.root().join(SCRATCH);
    let product = format!("{SCRATCH}/target/{TARGET}/release/{}", cargo::CRATE);
    // If the function's module is private, a `pub use` may export it further out. Try each module from the
    // inside out.
    for depth in (0..=modules.len()).rev() {
        save(&format!("{SCRATCH}/lib.rs"), export::source(&signature, &modules[..depth]).as_bytes())?;
        let errors = cargo::build(&library, &scratch, &source_root).map_err(here)?;
        let is_out_of_reach = |error: &Message| {
            error.is_in_export && matches!(&*error.code, "E0603" | "E0425" | "E0433" | "E0412")
        };
        match errors.first() {
            Some(_) if errors.iter().any(is_out_of_reach) => continue,
            // This path may have reached another function of the same name.
            Some(error) if error.is_in_export && depth < modules.len() && error.code != "E0277" => continue,
            Some(error) => return Err(refusal(error, &signature, wanted)),
            None => {}
        }
        let mut module = disk.bytes(&format!("{product}.wasm"), crate::base::limits::LOCK_BYTES)?;
        let home = [std::slice::from_ref(&library.name), &modules].concat().join("::") + "::";
        let name = Written { value: export::NAME.into(), place: wanted.symbol.place.clone() };
        let full_name = super::stored::module(&module, &wanted.symbol, &name)?.run(&[]).text;
        if depth == modules.len()
            || full_name.starts_with(&home)
                && full_name.ends_with(&format!("::{}", signature.path[signature.path.len() - 1]))
        {
            let inputs = cargo::inputs(&disk.text(&format!("{product}.d"))?.body);
            record(&library, inputs, &scratch, &source_root, root, disk).append_to(&mut module);
            return Ok(module);
        }
    }
    Err(Diagnostic::error("code-invalid", format!("`{}` is private to its crate: no public path leads to it", wanted.symbol.value))
        .at(&signature.place)
        .detail([format!("named at {}", wanted.symbol.place)])
        .hint("make each module around it `pub`, or pass it on with `pub use`; a struct that it returns must be reachable too"))
}

/// Cargo needs a revision's files on the disk. They go outside the repository, or it would take them for
/// members of today's workspace.
fn compile_revision(wanted: &Wanted, sources: &Sources, save: Save) -> Result<Vec<u8>, Diagnostic> {
    let place = &wanted.symbol.place;
    let failed = |error| {
        Diagnostic::error("compile-failed", format!("cannot make a temporary folder: {error}")).at(place)
    };
    let folder = tempfile::tempdir().map_err(failed)?;
    let root = sources.disk.name_of(&dunce::canonicalize(folder.path()).map_err(failed)?.to_string_lossy());
    for path in sources.all_paths() {
        // Skip a file that is too large to read. The crate seldom needs one, and if it does, cargo will name
        // it.
        sources.bytes(&path, place).map_or(Ok(()), |bytes| save(&format!("{root}/{path}"), &bytes))?;
    }
    let copy = Sources::below(sources.disk, sources.cache, &root, "");
    let wanted =
        Wanted { source: copy.get(&wanted.source.path, place)?, symbol: wanted.symbol.clone(), at: None };
    compile(&wanted, &root, &copy, save)
}

/// `["a", "b"]` for `src/a/b.rs` and for `src/a/b/mod.rs`.
fn modules(library: &Crate, file: &Path) -> Result<Vec<String>, Diagnostic> {
    let below = library
        .root_file
        .parent()
        .and_then(|top| file.strip_prefix(top).ok())
        .filter(|it| !it.starts_with("bin") && *it != "main.rs");
    let below = below.ok_or_else(|| {
        Diagnostic::error("code-invalid", "this file is not part of its crate's library")
            .hint("move the function below the crate's src/lib.rs")
    })?;
    let names =
        below.with_extension("").iter().map(|name| name.to_string_lossy().into_owned()).collect::<Vec<_>>();
    Ok(if file == library.root_file {
        Vec::new()
    } else {
        names.into_iter().filter(|name| name != "mod").collect()
    })
}

fn refusal(error: &Message, signature: &Signature, wanted: &Wanted) -> Diagnostic {
    let name = &wanted.symbol.value;
    if error.is_in_export && error.message.starts_with("a figure cannot") {
        return Diagnostic::error("code-invalid", format!("`{name}` has an unsupported type: {}", error.message.replace("author::", "")))
            .at(&signature.place)
            .detail([format!("named at {}", wanted.symbol.place)])
            .hint("arguments are numbers or `bool`; a result may also be a tuple, array, `Vec`, `Option` or `Result` of those, or a struct of them from the same file");
    }
    Diagnostic::error("compile-failed", format!("the crate of `{name}` does not compile for wasm"))
        .at(&wanted.symbol.place)
        .detail(error.rendered.trim_end().lines().take(MOST_LINES_SHOWN).map(|line| format!(" {line}")))
        .hint(format!("it must build with `cargo build --target {TARGET}`"))
}

fn record(
    library: &Crate,
    inputs: Vec<PathBuf>,
    scratch: &Path,
    source_root: &Path,
    root: &str,
    disk: &Disk,
) -> Record {
    let real = inputs.iter().filter_map(|path| dunce::canonicalize(path).ok());
    let mut files: BTreeSet<_> = real.filter(|path| path.is_file() && !path.starts_with(scratch)).collect();
    let crates =
        files.iter().filter_map(|file| file.ancestors().find(|folder| folder.join("Cargo.toml").is_file()));
    let manifests: Vec<_> =
        crates.flat_map(|folder| ["Cargo.toml", "build.rs"].map(|name| folder.join(name))).collect();
    files.extend(manifests.into_iter().chain([library.workspace.join("Cargo.toml")]));

    let name = |file: &Path| disk.path_between(&source_root.to_string_lossy(), &file.to_string_lossy());
    let lock = name(&library.workspace.join("Cargo.lock"));
    let (mut packages, locked) = (
        record::locked_packages(&record::on_disk(disk, SCRATCH), "Cargo.lock").unwrap_or_default(),
        record::locked_packages(&record::on_disk(disk, root), &lock),
    );
    packages.retain(|package| locked.as_ref().is_some_and(|locked| locked.contains(package)));
    let sources = files
        .iter()
        .map(|file| (name(file), record::hash_of(&record::on_disk(disk, root), &name(file))))
        .collect();
    Record { version: record::VERSION, sources, lock, packages }
}
