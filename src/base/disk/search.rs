//! Lists the files that people wrote. Takes a folder of sources, and returns those below it: for a diff, or to
//! look for moved code in.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::git;
use super::leftovers::{is_backup, is_leftover};
use crate::base::limits;
use crate::base::site_path::relative_name;

/// In each output folder, the list of the files that a build wrote there.
pub const MANIFEST_FILE: &str = ".kaisetsu-manifest.json";

/// A folder that holds one of these was made by a program: kaisetsu, Cargo or the like, or Python's `venv`.
const GENERATED_SIGNS: [&str; 3] = [MANIFEST_FILE, "CACHEDIR.TAG", "pyvenv.cfg"];

/// Where moved code may be: the files, relative to `top` and sorted, and the folders that were searched. It leaves
/// out links, backups and any `dist`.
pub fn searchable_files(top: &Path) -> (Vec<String>, Vec<PathBuf>) {
    let entries = walk(top, &["dist"]).filter(|entry| entry.depth() == 0 || !entry.path_is_symlink());
    let (files, folders): (Vec<_>, Vec<_>) =
        entries.partition(|it| it.file_type().is_some_and(|kind| kind.is_file()));
    let names = files.iter().map(|file| relative_name(file.path(), top)).filter(|name| !is_backup(name));
    (names.collect(), folders.into_iter().map(ignore::DirEntry::into_path).collect())
}

/// The files and links that a diff shows: all that git tracks, and all that people wrote and git would offer to add.
pub fn files_for_diff(top: &Path) -> BTreeSet<String> {
    // `a.js.old` is a backup if it lies beside `a.js`, but `level.save` is a file like any other.
    let is_copy = |path: &Path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let original =
            Path::new(name.trim_end_matches(|it: char| it.is_ascii_digit() || it == '.')).with_extension("");
        is_leftover(&name)
            || name == ".DS_Store"
            || is_backup(&name) && path.with_file_name(original).is_file()
    };
    let is_file = |it: &ignore::DirEntry| {
        it.depth() > 0 && it.file_type().is_some_and(|it| it.is_file() || it.is_symlink())
    };
    let written = walk(top, &[]).filter(|it| is_file(it) && !is_copy(it.path()));
    let mut tracked = if git::top(top).is_some() { git::tracked(top) } else { Vec::new() };
    tracked.retain(|name| top.join(name).symlink_metadata().is_ok_and(|it| !it.is_dir()));
    written.map(|it| relative_name(it.path(), top)).chain(tracked).collect()
}

/// Leaves out what `.gitignore` files name, with or without a repository, and dependencies and build output.
fn walk(top: &Path, left_out: &'static [&str]) -> impl Iterator<Item = ignore::DirEntry> {
    let is_folder = |entry: &ignore::DirEntry| entry.file_type().is_some_and(|kind| kind.is_dir());
    let is_wanted = move |entry: &ignore::DirEntry| {
        let name = entry.file_name().to_str().unwrap_or_default();
        let is_generated = || GENERATED_SIGNS.iter().any(|sign| entry.path().join(sign).exists());
        let is_named = matches!(name, ".kaisetsu" | "node_modules") || left_out.contains(&name);
        name != ".git" && !(is_folder(entry) && (is_named || is_generated()))
    };
    let mut walk = ignore::WalkBuilder::new(top);
    // `.ignore` is for search tools. And as in git, a `.gitignore` above the repository does not count.
    walk.hidden(false).ignore(false).require_git(git::top(top).is_some());
    walk.filter_entry(is_wanted).sort_by_file_name(Ord::cmp).build().take(limits::FOLDER_ENTRIES).flatten()
}
