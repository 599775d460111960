//! Says what a build was made from. Takes what cargo read, and returns the record of it, with each file's hash as it
//! was copied.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use super::cargo::Build;
use super::crates::Crates;
use super::mirror::{Ignored, Mirror, tidy};
use super::record::{self, Files, Record};
use crate::base::diagnostic::Diagnostic;
use crate::base::site_path;
use crate::figures::runners::content_hash;

pub struct Inputs<'a> {
    crates: &'a Crates,
    /// `source_root`.
    root: &'a Path,
    target_folder: &'a Path,
    /// What the author's own `Cargo.lock` chose.
    locked: Vec<(String, String)>,
    /// The hashes of the files that are named by an absolute path, and so are read where they are.
    uncopied: BTreeMap<PathBuf, Option<String>>,
}

impl<'a> Inputs<'a> {
    /// Before cargo has touched the copy.
    pub fn new(crates: &'a Crates, root: &'a Path, target_folder: &'a Path, mirror: &Mirror) -> Self {
        let lock = mirror.text(&crates.workspace.join("Cargo.lock"));
        let locked = lock.and_then(|lock| record::locked_packages(lock.as_bytes())).unwrap_or_default();
        Self { crates, root, target_folder, locked, uncopied: BTreeMap::new() }
    }

    /// Whether we know all that went into a build. If not, the next one will be better.
    pub fn are_known(&mut self, build: &Build, mirror: &mut Mirror) -> Result<bool, Diagnostic> {
        let (mut are_copied, mut are_hashed) = (true, true);
        for input in &build.inputs {
            if let Some(original) = mirror.original_of(input) {
                // A build script may name a file that git ignores, and do without it.
                are_copied &= !mirror.add(&original, Ignored::Taken)?;
            } else if input.is_file() && !input.starts_with(self.target_folder) {
                let hash = fs::read(input).ok().map(|bytes| content_hash(&bytes));
                are_hashed &= self.uncopied.insert(tidy(input), hash.clone()) == Some(hash);
            }
        }
        if !are_hashed {
            // Cargo may have gone by their dates. A build from nothing, between two equal hashes, is sure.
            let _ = fs::remove_dir_all(self.target_folder.join(super::cargo::TARGET));
        }
        Ok(are_copied && are_hashed)
    }

    pub fn record(&self, build: &Build, mirror: &Mirror, files: &Files) -> Record {
        let originals =
            |paths: &[PathBuf]| paths.iter().filter_map(|it| mirror.original_of(it)).collect::<Vec<_>>();
        let (folders, mut read): (Vec<_>, Vec<_>) =
            originals(&build.inputs).into_iter().partition(|it| mirror.copy_of(it).is_dir());
        // The glue is ours, and a build script may have made a file in the copy.
        read.retain(|file| mirror.files.contains_key(file) || !mirror.copy_of(file).exists());
        read.extend(self.settings(&read, mirror));

        // As for cargo, the files that git ignores count only in a folder that the script names.
        let packages = originals(&build.unnamed_inputs);
        let is_within = |all: &[PathBuf], file: &Path| all.iter().any(|folder| file.starts_with(folder));
        let in_folders = mirror.files.iter().filter(|(file, copied)| {
            (is_within(&folders, file) || is_within(&packages, file) && !copied.is_ignored)
                && files.may_be_input(&self.name(file))
        });
        read.extend(in_folders.map(|(file, _)| file.clone()));

        let copied = read.iter().map(|file| (file, mirror.files.get(file).map(|it| it.hash.clone())));
        let hashes = copied.chain(self.uncopied.iter().map(|(file, hash)| (file, hash.clone())));
        let is_built = |(name, version): &&(String, String)| {
            let version = version.split('#').next().unwrap_or_default();
            build.packages.iter().any(|id| id.contains(name.as_str()) && id.ends_with(version))
        };
        Record {
            version: record::VERSION,
            sources: hashes.map(|(file, hash)| (self.name(file), hash)).collect(),
            folders: folders.iter().chain(&packages).map(|folder| self.name(folder)).collect(),
            lock: self.name(&self.crates.workspace.join("Cargo.lock")),
            packages: self.locked.iter().filter(is_built).cloned().collect(),
            traces: BTreeMap::new(),
        }
    }

    /// The files that say how `read` is built, whether or not they exist.
    fn settings(&self, read: &[PathBuf], mirror: &Mirror) -> BTreeSet<PathBuf> {
        let Crates { folder, workspace, needed, .. } = self.crates;
        let has_manifest = |folder: &&Path| mirror.files.contains_key(&folder.join("Cargo.toml"));
        let around = read.iter().flat_map(|file| file.ancestors()).filter(has_manifest);
        let packages = around
            .filter(|it| needed.contains(*it))
            .flat_map(|it| ["Cargo.toml", "build.rs"].map(|name| it.join(name)));
        let above = folder.ancestors().filter(|it| it.starts_with(self.root) || it.starts_with(workspace));
        let configs = above.flat_map(|it| [".cargo/config.toml", ".cargo/config"].map(|name| it.join(name)));
        // One that git ignores is this machine's alone.
        let configs =
            configs.filter(|file| mirror.files.get(file).map_or(!file.exists(), |it| !it.is_ignored));
        packages.chain(configs).collect()
    }

    fn name(&self, file: &Path) -> String {
        name_from(self.root, file)
    }
}

/// The relative path from one absolute path to another.
pub fn name_from(root: &Path, file: &Path) -> String {
    let (steps, shared) =
        root.ancestors().enumerate().find(|(_, it)| file.starts_with(it)).unwrap_or((0, root));
    site_path::join(&"../".repeat(steps), &site_path::relative_name(file, shared))
}
