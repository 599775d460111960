//! The copy of the author's files that cargo builds. Takes folders, copies them, and remembers the hash of each file
//! as it was copied.
//!
//! So the record of a wasm names exactly what was compiled, whatever is saved meanwhile. And every copy is new to
//! cargo, which goes by dates and would take a file that was replaced by an older one for unchanged.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Component, Path, PathBuf};

use crate::base::diagnostic::Diagnostic;
use crate::base::disk::MANIFEST_FILE;
use crate::base::limits::FOLDER_ENTRIES;
use crate::figures::runners::content_hash;

/// Whether a walk takes the files that git ignores.
#[derive(Clone, Copy, PartialEq)]
pub enum Ignored {
    Skipped,
    Taken,
}

pub struct Copied {
    pub hash: String,
    pub is_ignored: bool,
}

/// It holds each file below its whole path, so that `../` leads where it did. Dropping it deletes the copies.
pub struct Mirror {
    top: PathBuf,
    /// By the original's path.
    pub files: BTreeMap<PathBuf, Copied>,
}

impl Mirror {
    /// `target` is cargo's target folder.
    pub fn new(target: &Path) -> Self {
        // Cargo does not look for a workspace above a folder of this name, where it would find the author's own.
        let top = target.join("package");
        let _ = fs::remove_dir_all(&top);
        Self { top, files: BTreeMap::new() }
    }

    pub fn copy_of(&self, original: &Path) -> PathBuf {
        let original = tidy(original);
        self.top
            .join(original.components().filter(|it| matches!(it, Component::Normal(_))).collect::<PathBuf>())
    }

    pub fn original_of(&self, copy: &Path) -> Option<PathBuf> {
        Some(self.top.ancestors().last()?.join(tidy(copy).strip_prefix(&self.top).ok()?))
    }

    /// Copies a file or a folder. False if all of it was there already.
    pub fn add(&mut self, path: &Path, ignored: Ignored) -> Result<bool, Diagnostic> {
        let mut is_new = false;
        for file in files_below(path, ignored).take(FOLDER_ENTRIES) {
            // A file that cannot be read is seldom needed, and cargo will name it if it is.
            if !self.files.contains_key(&file)
                && let Ok(bytes) = fs::read(&file)
            {
                self.write(&file, &bytes)?;
                // A build script may start a program of the project.
                let _ = fs::metadata(&file)
                    .and_then(|it| fs::set_permissions(self.copy_of(&file), it.permissions()));
                self.files.insert(
                    file,
                    Copied { hash: content_hash(&bytes), is_ignored: ignored == Ignored::Taken },
                );
                is_new = true;
            }
        }
        if self.files.len() >= FOLDER_ENTRIES {
            let message = format!(
                "the crate has more than {FOLDER_ENTRIES} files around it, which `compile` would copy"
            );
            return Err(Diagnostic::error("code-limit", message)
                .hint("list those that it does not need in .gitignore"));
        }
        Ok(is_new)
    }

    /// Replaces the copy of a file. Its hash stays that of the original.
    pub fn write(&self, original: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
        write(&self.copy_of(original), bytes)
    }

    pub fn text(&self, original: &Path) -> Option<String> {
        fs::read_to_string(self.copy_of(original)).ok()
    }
}

impl Drop for Mirror {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.top);
    }
}

pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    // The old file may be read-only.
    let _ = fs::remove_file(path);
    path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(path, bytes)).map_err(|error| {
        Diagnostic::error("compile-failed", format!("cannot copy the crate to `{}`: {error}", path.display()))
    })
}

/// Without what programs made: a repository's own files, packages, and the output of cargo or kaisetsu.
pub fn files_below(path: &Path, ignored: Ignored) -> impl Iterator<Item = PathBuf> + use<> {
    let is_wanted = |entry: &ignore::DirEntry| {
        let is_made =
            || [MANIFEST_FILE, "CACHEDIR.TAG", "pyvenv.cfg"].iter().any(|it| entry.path().join(it).exists());
        let is_folder = entry.file_type().is_some_and(|kind| kind.is_dir());
        !(matches!(entry.file_name().to_str(), Some(".git" | ".kaisetsu" | "node_modules"))
            || is_folder && is_made())
    };
    let mut walk = ignore::WalkBuilder::new(path);
    walk.standard_filters(false).follow_links(true).require_git(false).filter_entry(is_wanted);
    walk.git_ignore(ignored == Ignored::Skipped).parents(ignored == Ignored::Skipped);
    let files = walk.build().flatten().filter(|entry| entry.file_type().is_some_and(|kind| kind.is_file()));
    files.map(ignore::DirEntry::into_path)
}

/// Without `.` and `..`. Links are not followed, as cargo does not follow them.
pub fn tidy(path: &Path) -> PathBuf {
    path.components().fold(PathBuf::new(), |mut tidy, part| {
        match part {
            Component::ParentDir => drop(tidy.pop()),
            Component::CurDir => {}
            _ => tidy.push(part),
        }
        tidy
    })
}
