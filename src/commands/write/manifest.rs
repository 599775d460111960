//! The list of files that an earlier build put into an output folder: the only ones that a build may remove.

use std::collections::BTreeSet;
use std::path::{Component, Path};

use serde::{Deserialize, Serialize};

use crate::base::diagnostic::{Diagnostic, shorten};
pub use crate::base::disk::MANIFEST_FILE;

const VERSION: u64 = 1;

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u64,
    #[serde(default)]
    files: BTreeSet<String>,
}

/// The files that the manifest lists, or `None` if the folder has no manifest.
pub fn read(folder: &Path) -> Result<Option<BTreeSet<String>>, Diagnostic> {
    let path = folder.join(MANIFEST_FILE);
    let problem = |cause: String| {
        Diagnostic::error("manifest-invalid", format!("cannot trust `{}`: {cause}", path.display()))
            .hint("move any files of your own out of that folder, delete it, and build again")
    };
    if path.symlink_metadata().is_err() {
        return Ok(None);
    }
    let bytes = std::fs::read(&path).map_err(|error| problem(error.to_string()))?;
    let stored: Stored = serde_json::from_slice(&bytes).map_err(|error| problem(error.to_string()))?;
    if stored.version != VERSION {
        return Err(problem(format!("it has version {}", stored.version))
            .hint("upgrade kaisetsu, or build into another folder"));
    }
    match stored.files.iter().find(|file| !stays_inside(file)) {
        Some(file) => Err(problem(format!("it lists `{}`, which is outside the folder", shorten(file)))),
        None => Ok(Some(stored.files)),
    }
}

pub fn to_bytes(files: BTreeSet<String>) -> Vec<u8> {
    serde_json::to_vec_pretty(&Stored { version: VERSION, files }).expect("a list of strings is JSON")
}

pub fn stays_inside(path: &str) -> bool {
    !path.is_empty() && Path::new(path).components().all(|part| matches!(part, Component::Normal(_)))
}
