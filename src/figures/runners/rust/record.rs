//! What a compiled function was made from. It is kept as JSON in a section of the wasm itself, so the two
//! cannot be committed apart.

use std::collections::{BTreeMap, BTreeSet};

use kaisetsu_calc::trace::Outline;
use serde::{Deserialize, Serialize};
use wasm_encoder::{CustomSection, Section};
use wasmparser::{Parser, Payload};

use super::mirror::{self, Ignored};
use super::wanted::{FOLDER, Wanted};
use crate::base::{disk, limits, site_path};
use crate::figures::runners::{content_hash, recorded};
use crate::sources::files::Sources;

/// In version 1, the export takes its arguments as numbers, and the record has no `folders` and no `traces`.
pub const VERSION: u32 = 2;
const SECTION: &str = "kaisetsu";

/// Paths start at `source_root`, so they are the same in every checkout.
#[derive(Serialize, Deserialize)]
pub struct Record {
    pub version: u32,
    /// The hash of each file. `None` for one that did not exist but would matter if it did, such as a
    /// `build.rs`.
    pub sources: BTreeMap<String, Option<String>>,
    /// The folders that a build script may read, in which a new file matters too.
    #[serde(default)]
    pub folders: BTreeSet<String>,
    /// The path of `Cargo.lock`. `packages` has the name and version of each package from a registry or git
    /// that it chose.
    pub lock: String,
    pub packages: Vec<(String, String)>,
    /// The lines that have probes, in each file.
    #[serde(default)]
    pub traces: BTreeMap<String, Outline>,
}

impl Record {
    pub fn of_module(bytes: &[u8]) -> Option<Self> {
        Parser::new(0).parse_all(bytes).map_while(Result::ok).find_map(|payload| match payload {
            Payload::CustomSection(section) if section.name() == SECTION => {
                serde_json::from_slice(section.data()).ok()
            }
            _ => None,
        })
    }

    pub fn append_to(&self, module: &mut Vec<u8>) {
        let data = serde_json::to_vec(self).expect("a record is plain data");
        CustomSection { name: SECTION.into(), data: data.into() }.append_to(module);
    }

    /// The paths that are no longer what the module was built from.
    pub fn changed(&self, files: &Files) -> BTreeSet<String> {
        let differs = |(path, hash): &(&String, &Option<String>)| files.hash(path) != **hash;
        let mut changed: BTreeSet<_> =
            self.sources.iter().filter(differs).map(|(path, _)| path.clone()).collect();
        let listed = self.folders.iter().flat_map(|folder| files.below(folder));
        changed.extend(listed.filter(|path| !self.sources.contains_key(path)));
        // A library often leaves its lock out of git. Where there is none, no version has changed.
        if let Some(locked) = files.bytes(&self.lock).and_then(|lock| locked_packages(&lock))
            && !self.packages.iter().all(|package| locked.contains(package))
        {
            changed.insert(self.lock.clone());
        }
        changed
    }
}

/// The files that a function is built from, as they are now: on the disk, or at its revision.
pub struct Files<'a> {
    sources: Sources<'a>,
    wanted: &'a Wanted,
}

impl<'a> Files<'a> {
    pub fn of(wanted: &'a Wanted, sources: &Sources<'a>) -> Self {
        Self { sources: sources.beside(&wanted.source), wanted }
    }

    pub fn hash(&self, path: &str) -> Option<String> {
        Some(content_hash(&self.bytes(path)?))
    }

    fn bytes(&self, path: &str) -> Option<Vec<u8>> {
        match self.sources.commit {
            Some(_) => self.sources.bytes(path, &self.wanted.written().place).ok(),
            // On the disk, a file that went into the wasm may lie outside `source_root`.
            None => self.sources.disk.bytes(&self.sources.name_of(path), limits::LOCK_BYTES).ok(),
        }
    }

    pub fn below(&self, folder: &str) -> Vec<String> {
        let top = mirror::tidy(&self.sources.disk.root().join(self.sources.name_of(folder)));
        let named =
            |file: std::path::PathBuf| site_path::join(folder, &site_path::relative_name(&file, &top));
        let mut paths = match self.sources.commit {
            Some(_) => self.sources.all_paths(),
            None => mirror::files_below(&top, Ignored::Skipped).map(named).collect(),
        };
        let start = if folder.is_empty() { String::new() } else { format!("{folder}/") };
        paths.retain(|path| {
            self.may_be_input(path) && (self.sources.commit.is_none() || path.starts_with(&start))
        });
        paths
    }

    /// Whether a file counts just because it lies in a folder that a build script may read. The site often lies in the
    /// crate's folder, and writing a chapter should not make the wasm stale.
    pub fn may_be_input(&self, path: &str) -> bool {
        let (name, file) = (self.sources.name_of(path), site_path::file_name(path));
        let is_in = |folder: &str| !site_path::leaves_root(&self.sources.disk.path_between(folder, &name));
        let is_site = ["kaisetsu.toml", "kaisetsu.lock"].contains(&name.as_str())
            || is_in(FOLDER)
            || is_in(recorded::FOLDER)
            || is_in(&self.wanted.chapters) && site_path::is_markdown(path);
        !is_site && !matches!(file, "Cargo.lock" | ".DS_Store") && !disk::is_backup(file)
    }
}

/// The packages of a `Cargo.lock` that come from a registry or from git.
pub fn locked_packages(lock: &[u8]) -> Option<Vec<(String, String)>> {
    #[derive(Deserialize)]
    struct Lock {
        package: Vec<Package>,
    }
    #[derive(Deserialize)]
    struct Package {
        name: String,
        version: String,
        source: Option<String>,
    }
    let lock: Lock = toml::from_str(&disk::decode("Cargo.lock", lock).ok()?.body).ok()?;
    let exact = |package: Package| {
        let commit =
            package.source?.rsplit_once('#').map(|(_, commit)| format!("#{commit}")).unwrap_or_default();
        Some((package.name, package.version + &commit))
    };
    Some(lock.package.into_iter().filter_map(exact).collect())
}
