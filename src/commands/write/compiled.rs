//! What `compile` writes: the wasm of Rust functions, and the crate that it builds them with.

use std::fs;

use super::unwritable;
use crate::base::diagnostic::Diagnostic;
use crate::base::disk::Disk;

/// `name` starts at the site's folder. The file is the old one or the new one, even if the command is killed.
pub fn save(name: &str, bytes: &[u8], disk: &Disk) -> Result<(), Diagnostic> {
    let path = disk.root().join(name);
    let beside = path.with_extension("new");
    let write = || {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        fs::write(&beside, bytes)?;
        fs::rename(&beside, &path)
    };
    write().map_err(|error| unwritable(&path, &error))
}

pub fn remove(name: &str, disk: &Disk) -> Result<(), Diagnostic> {
    let path = disk.root().join(name);
    fs::remove_file(&path).map_err(|error| unwritable(&path, &error))
}
