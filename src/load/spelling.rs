//! A file's name as the author typed it in; the path at which the disk stores that file out.
//!
//! `ゲ` can be one character, or `ケ` and a voicing mark. Keyboards type the first, and files that have been on
//! a Mac often have the second. They look the same, but Linux and Windows take them for different names.

use std::path::{Path, PathBuf};

use crate::site_path::composed;

/// A name that exists as it is typed stays so, and so does one that exists in neither spelling.
pub fn stored_path(root: &Path, name: &str) -> PathBuf {
    let typed = root.join(name);
    if name.is_ascii() || typed.symlink_metadata().is_ok() {
        return typed;
    }
    Path::new(name).iter().fold(root.to_path_buf(), |folder, part| {
        let (typed, wanted) = (folder.join(part), composed(&part.to_string_lossy()));
        if wanted.is_ascii() || typed.symlink_metadata().is_ok() {
            return typed;
        }
        let mut entries = folder.read_dir().into_iter().flatten().flatten();
        entries
            .find(|entry| composed(&entry.file_name().to_string_lossy()) == wanted)
            .map_or(typed, |it| it.path())
    })
}
