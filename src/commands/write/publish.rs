//! Brings an output folder up to date. Takes the built files, and writes only those that differ.
//!
//! Changed files are first written to a staging folder, and each folder is tested, so that a full disk or an
//! unwritable folder leaves the old site whole. While files are moved in, the manifest lists both the old and
//! the new ones, so that the next build can clean up after a killed one.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use walkdir::WalkDir;

use super::manifest::{self, MANIFEST_FILE};
use super::{guard, unwritable};
use crate::base::diagnostic::Diagnostic;
use crate::base::disk::Disk;
use crate::base::site_path::{self, folders_of};
use crate::pages::output::{Content, Output};

use super::guard::STAGING_FOLDER;

/// Returns how many files it wrote.
pub fn publish(output: &Output, folder: &Path, disk: &Disk) -> Result<usize, Diagnostic> {
    let output_folder = guard::reserve(folder, disk)?;
    let (folder, owned) = (&output_folder.folder, &output_folder.owned);
    let publisher = Publisher { staging: folder.join(STAGING_FOLDER), folder, owned, output, disk };
    let result = publisher.run();
    let _ = fs::remove_dir_all(&publisher.staging);
    result
}

struct Publisher<'a> {
    folder: &'a Path,
    staging: PathBuf,
    owned: &'a BTreeSet<String>,
    output: &'a Output,
    disk: &'a Disk,
}

impl Publisher<'_> {
    fn run(&self) -> Result<usize, Diagnostic> {
        let paths: BTreeSet<_> = self.output.0.keys().cloned().collect();
        let stale: Vec<_> = self.owned.difference(&paths).collect();
        self.check_way_is_clear(&paths, &stale)?;
        let is_changed = |(path, content): &(&String, &Content)| {
            !self.owned.contains(*path) || !self.is_current(path, content)
        };
        let changed: Vec<_> = self.output.0.par_iter().filter(is_changed).collect();
        if changed.is_empty() && stale.is_empty() {
            return Ok(0);
        }

        let _ = fs::remove_dir_all(&self.staging);
        fs::create_dir_all(&self.staging).map_err(|error| unwritable(self.folder, &error))?;
        let staged = |index: usize| self.staging.join(index.to_string());
        // Sizes differ widely, so the threads take the files one by one.
        changed.par_iter().with_max_len(1).enumerate().try_for_each(|(index, (path, content))| {
            let written = match content {
                Content::Bytes(bytes) => fs::write(staged(index), bytes),
                Content::CopyOf(name) => copy(&self.disk.root().join(name), &staged(index)),
            };
            written.map_err(|error| self.failed(path, &error))
        })?;
        self.try_folders(changed.iter().map(|(path, _)| *path).chain(stale.iter().copied()))?;
        let (during, after) = (self.staging.join("during"), self.staging.join("after"));
        fs::write(&during, manifest::to_bytes(self.owned | &paths))
            .and_then(|()| fs::write(&after, manifest::to_bytes(paths.clone())))
            .and_then(|()| fs::rename(during, self.folder.join(MANIFEST_FILE)))
            .map_err(|error| self.failed(MANIFEST_FILE, &error))?;

        for path in stale {
            self.remove(path).map_err(|error| self.failed(path, &error))?;
        }
        let parents: BTreeSet<_> = changed.iter().map(|(path, _)| site_path::folder(path)).collect();
        for parent in parents {
            fs::create_dir_all(self.folder.join(parent)).map_err(|error| self.failed(parent, &error))?;
        }
        for (index, (path, _)) in changed.iter().enumerate() {
            fs::rename(staged(index), self.folder.join(path)).map_err(|error| self.failed(path, &error))?;
        }
        fs::rename(after, self.folder.join(MANIFEST_FILE))
            .map_err(|error| self.failed(MANIFEST_FILE, &error))?;
        Ok(changed.len())
    }

    /// Nothing of the user's may be overwritten, and no link may lead a write or a removal out of the folder.
    fn check_way_is_clear(&self, paths: &BTreeSet<String>, stale: &[&String]) -> Result<(), Diagnostic> {
        let refuse = |path: &str, why: &str| {
            let message = format!("will not write `{}`: {why}", self.folder.join(path).display());
            Err(Diagnostic::error("output-refused", message).hint("move it out of the way, then build again"))
        };
        let leaving: HashSet<_> = stale
            .iter()
            .flat_map(|path| folders_of(path).chain([path.as_str()]))
            .map(site_path::folded)
            .collect();
        let folders: BTreeSet<_> =
            paths.iter().chain(stale.iter().copied()).flat_map(|path| folders_of(path)).collect();
        for folder in folders {
            match self.folder.join(folder).symlink_metadata() {
                Ok(found) if found.is_symlink() => return refuse(folder, "it is a link to somewhere else"),
                Ok(found) if !found.is_dir() && !self.owned.contains(folder) => {
                    return refuse(folder, "a file of that name is there");
                }
                _ => {}
            }
        }
        let is_leaving = |entry: &Path| {
            leaving.contains(&site_path::folded(&site_path::relative_name(entry, self.folder)))
        };
        let kind = |path: &str| Some(self.folder.join(path).symlink_metadata().ok()?.file_type());
        let found: BTreeMap<_, _> = paths.par_iter().filter_map(|path| Some((path, kind(path)?))).collect();
        for (path, _) in found.iter().filter(|(_, kind)| kind.is_dir()) {
            if !WalkDir::new(self.folder.join(path))
                .into_iter()
                .flatten()
                .all(|entry| is_leaving(entry.path()))
            {
                return refuse(path, "a folder of that name is there");
            }
        }
        for path in paths.difference(self.owned) {
            if !manifest::stays_inside(path) || path.starts_with(".kaisetsu") {
                return refuse(path, "a site cannot have a file of that name");
            }
            let is_taken = found.contains_key(path) && !leaving.contains(&site_path::folded(path));
            if is_taken && !self.is_current(path, &self.output.0[path]) {
                return refuse(path, "kaisetsu did not put the file there that has this name");
            }
        }
        Ok(())
    }

    /// Tests each folder in which a path will be added or removed, by moving an empty folder into it.
    /// Permissions alone would not reveal a read-only mount, or one of another file system.
    fn try_folders<'p>(&self, paths: impl Iterator<Item = &'p String>) -> Result<(), Diagnostic> {
        let nearest_folder =
            |path: &'p String| folders_of(path).rev().find(|folder| self.folder.join(folder).is_dir());
        let probe = self.staging.join("probe");
        for folder in paths.filter_map(nearest_folder).collect::<BTreeSet<_>>() {
            // One fixed name, so that the next build takes over what a killed one left.
            let moved = self.folder.join(folder).join(STAGING_FOLDER);
            let _ = fs::remove_dir(&moved);
            fs::create_dir(&probe)
                .and_then(|()| fs::rename(&probe, &moved))
                .and_then(|()| fs::remove_dir(&moved))
                .map_err(|error| self.failed(folder, &error))?;
        }
        Ok(())
    }

    /// Compares bytes, so that a file which was damaged in the output folder is mended too.
    fn is_current(&self, path: &str, content: &Content) -> bool {
        let path = self.folder.join(path);
        let compare = || match content {
            Content::Bytes(bytes) => are_equal(&path, &bytes[..]),
            Content::CopyOf(name) => {
                are_equal(&path, BufReader::new(File::open(self.disk.root().join(name))?))
            }
        };
        path.symlink_metadata().is_ok_and(|found| found.is_file()) && compare().unwrap_or(false)
    }

    fn remove(&self, path: &str) -> io::Result<()> {
        if self.folder.join(path).symlink_metadata().is_ok_and(|found| !found.is_dir()) {
            fs::remove_file(self.folder.join(path))?;
        }
        // Only empty folders can be removed this way.
        let _ = folders_of(path).rev().try_for_each(|folder| fs::remove_dir(self.folder.join(folder)));
        Ok(())
    }

    fn failed(&self, path: &str, error: &io::Error) -> Diagnostic {
        unwritable(&self.folder.join(path), error)
    }
}

/// Unlike `fs::copy` it leaves the permissions behind: a read-only input must not make a read-only site.
fn copy(from: &Path, to: &Path) -> io::Result<()> {
    io::copy(&mut File::open(from)?, &mut File::create(to)?).map(drop)
}

fn are_equal(path: &Path, mut b: impl BufRead) -> io::Result<bool> {
    let mut a = BufReader::with_capacity(64 << 10, File::open(path)?);
    loop {
        let (left, right) = (a.fill_buf()?, b.fill_buf()?);
        let length = left.len().min(right.len());
        if length == 0 || left[..length] != right[..length] {
            return Ok(left.is_empty() && right.is_empty());
        }
        a.consume(length);
        b.consume(length);
    }
}
