//! Chooses where to look for moved code. Takes a folder of sources, and returns the files below it that
//! people wrote.

use std::path::{Path, PathBuf};

use crate::base::limits;
use crate::base::site_path::relative_name;

/// In each output folder, the list of the files that a build wrote there.
pub const MANIFEST_FILE: &str = ".kaisetsu-manifest.json";

/// A folder that holds one of these was made by a program: kaisetsu, Cargo or the like, or Python's `venv`.
const GENERATED_SIGNS: [&str; 3] = [MANIFEST_FILE, "CACHEDIR.TAG", "pyvenv.cfg"];

/// The files, relative to `top` and sorted, and the folders that were searched. It leaves out what `.gitignore` files
/// name, with or without a repository, and dependencies, build output and links.
pub fn searchable_files(top: &Path) -> (Vec<String>, Vec<PathBuf>) {
    let is_wanted = |entry: &ignore::DirEntry| {
        let is_generated = || GENERATED_SIGNS.iter().any(|sign| entry.path().join(sign).exists());
        let is_folder = entry.file_type().is_some_and(|kind| kind.is_dir());
        !is_folder
            || !matches!(entry.file_name().to_str(), Some(".git" | ".kaisetsu" | "node_modules" | "dist"))
                && !is_generated()
    };
    let mut walk = ignore::WalkBuilder::new(top);
    walk.hidden(false).require_git(false).filter_entry(is_wanted).sort_by_file_name(Ord::cmp);
    let entries = walk.build().take(limits::FOLDER_ENTRIES).flatten();
    let entries = entries.filter(|entry| entry.depth() == 0 || !entry.path_is_symlink());
    let (files, folders): (Vec<_>, Vec<_>) =
        entries.partition(|it| it.file_type().is_some_and(|kind| kind.is_file()));
    let names = files.iter().map(|file| relative_name(file.path(), top));
    let names = names.filter(|name| !super::leftovers::is_backup(name));
    (names.collect(), folders.into_iter().map(ignore::DirEntry::into_path).collect())
}
