//! Finds a file whose name is stored in another Unicode form. Takes the name as the author typed it, and
//! returns its path on the disk.
//!
//! `ゲ` can be one character, or `ケ` and a voicing mark. Keyboards type the first, and files that have been on
//! a Mac often have the second. They look the same, but Linux and Windows take them for different names.

use std::path::{Path, PathBuf};

use crate::base::site_path::composed;

/// The name is left as typed if it exists so, or if it exists in neither spelling.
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
        let stored = entries.find(|entry| composed(&entry.file_name().to_string_lossy()) == wanted);
        stored.map_or(typed, |it| it.path())
    })
}
