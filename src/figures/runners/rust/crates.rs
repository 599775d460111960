//! Asks cargo about the author's crates. Takes a Rust file, and returns the package that holds it, with the folders
//! that its build needs.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use cargo_metadata::{DependencyKind, Metadata, MetadataCommand, Package, Target};

use super::cargo;
use crate::base::diagnostic::Diagnostic;

pub struct Crates {
    /// The folder of the package that holds the file.
    pub folder: PathBuf,
    pub workspace: PathBuf,
    /// The library, programs and examples that may hold the file, the likeliest first.
    pub targets: Vec<Target>,
    /// The package, and those on the disk whose code goes into the wasm with it.
    pub linked: Vec<Package>,
    /// Those on the disk that have a build script.
    pub scripted: Vec<PathBuf>,
    /// Every workspace and package on the disk that cargo will read.
    pub needed: BTreeSet<PathBuf>,
}

pub fn find(file: &Path) -> Result<Crates, Diagnostic> {
    let no_crate = || {
        Diagnostic::error("code-invalid", "this file belongs to no crate")
            .hint("cargo builds it, so it needs a Cargo.toml with a [package], in its folder or one above")
    };
    let folder = file.ancestors().find(|folder| folder.join("Cargo.toml").is_file()).ok_or_else(no_crate)?;
    let own = metadata(folder)?;
    let workspace: PathBuf = own.workspace_root.into();
    let mut needed = BTreeSet::from([workspace.clone()]);
    let mut waiting: Vec<_> = own.packages.iter().flat_map(paths_of).chain(patches(&workspace)).collect();
    let mut packages = own.packages;
    while let Some(path) = waiting.pop() {
        let is_known = packages.iter().any(|it| folder_of(it) == path);
        // Cargo may refuse to describe a folder that it accepts as a dependency. The build will tell.
        if needed.insert(path.clone())
            && !is_known
            && let Ok(other) = metadata(&path)
        {
            needed.insert(other.workspace_root.into());
            waiting.extend(other.packages.iter().flat_map(paths_of));
            packages.extend(other.packages);
        }
    }
    let package = packages.iter().find(|it| folder_of(it) == folder).ok_or_else(no_crate)?;
    let has_script = |it: &&Package| it.targets.iter().any(Target::is_custom_build);
    let is_linked =
        |kind, it: &Package| kind == DependencyKind::Normal && !it.targets.iter().any(Target::is_proc_macro);
    let built = reached(package, &packages, |kind, _| kind != DependencyKind::Development);
    Ok(Crates {
        folder: folder.into(),
        targets: targets(package, file),
        linked: reached(package, &packages, is_linked).into_iter().cloned().collect(),
        scripted: built.into_iter().filter(has_script).map(|it| folder_of(it).into()).collect(),
        workspace,
        needed,
    })
}

pub fn folder_of(package: &Package) -> &Path {
    package.manifest_path.as_std_path().parent().unwrap_or(Path::new(""))
}

fn metadata(folder: &Path) -> Result<Metadata, Diagnostic> {
    let output = cargo::run(cargo::command(folder).args(["metadata", "--no-deps", "--format-version=1"]))?;
    MetadataCommand::parse(String::from_utf8_lossy(&output.stdout)).map_err(|_| cargo::failed(&output.stderr))
}

fn paths_of(package: &Package) -> Vec<PathBuf> {
    let dependencies = package.dependencies.iter().filter_map(|it| it.path.clone());
    dependencies.map(PathBuf::from).chain([folder_of(package).into()]).collect()
}

/// The folders that the workspace's `[patch]` names.
fn patches(workspace: &Path) -> Vec<PathBuf> {
    let manifest = std::fs::read_to_string(workspace.join("Cargo.toml")).unwrap_or_default();
    let manifest: toml::Table = manifest.parse().unwrap_or_default();
    let entries = |value: &toml::Value| value.as_table().map(|it| it.values().cloned().collect::<Vec<_>>());
    let patches = manifest.get("patch").and_then(entries).into_iter().flatten().filter_map(|it| entries(&it));
    patches
        .flatten()
        .filter_map(|it| Some(super::mirror::tidy(&workspace.join(it.get("path")?.as_str()?))))
        .collect()
}

fn reached<'p>(
    first: &'p Package,
    all: &'p [Package],
    follows: impl Fn(DependencyKind, &Package) -> bool,
) -> Vec<&'p Package> {
    let (mut found, mut next) = (vec![first], 0);
    while let Some(package) = found.get(next).copied() {
        for dependency in &package.dependencies {
            let is_it = |it: &&Package| dependency.path.as_ref().is_some_and(|path| path == folder_of(it));
            let used = all.iter().find(is_it).filter(|it| follows(dependency.kind, it));
            found.extend(used.filter(|it| found.iter().all(|known| known.id != it.id)));
        }
        next += 1;
    }
    found
}

fn targets(package: &Package, file: &Path) -> Vec<Target> {
    let is_program = |it: &Target| it.is_bin() || it.is_example();
    let can_run =
        |it: &&Target| !(it.is_proc_macro() || it.is_custom_build() || it.is_test() || it.is_bench());
    // How much of the file's path is the folder of the target's first file.
    let nearness = |it: &Target| {
        let folder = it.src_path.parent().filter(|folder| file.starts_with(folder));
        folder.map_or(0, |folder| folder.components().count())
    };
    let mut targets: Vec<_> = package.targets.iter().filter(can_run).cloned().collect();
    targets.retain(|it| !is_program(it) || nearness(it) > 0);
    targets.sort_by_key(|it| std::cmp::Reverse((it.src_path == file, nearness(it), !is_program(it))));
    targets
}
