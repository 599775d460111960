//! Decides whether a build may write into a folder. Takes the folder and what the build read. Returns the
//! folder, locked, with the files in it that an earlier build wrote.

use std::collections::BTreeSet;
use std::fs::File;
use std::path::{Component, Path, PathBuf};

use super::{manifest, unwritable};
use crate::base::diagnostic::Diagnostic;
use crate::base::disk::Disk;

pub const STAGING_FOLDER: &str = ".kaisetsu-staging";

/// A folder that we may write into. Until this is dropped, any other build into it waits.
pub struct OutputFolder {
    /// Absolute, and without links.
    pub folder: PathBuf,
    /// The files of its manifest.
    pub owned: BTreeSet<String>,
    _turn: Option<File>,
}

pub fn reserve(asked: &Path, disk: &Disk) -> Result<OutputFolder, Diagnostic> {
    let refuse = |why: String| {
        Diagnostic::error("output-refused", format!("will not write into `{}`: {why}", asked.display()))
            .hint("choose a new or empty folder with `--out`")
    };
    let folder = real_path(asked).map_err(|error| refuse(error.to_string()))?;
    let touched = disk.touched();
    let name = |input: &Path| input.strip_prefix(disk.root()).unwrap_or(input).display().to_string();
    if disk.root().starts_with(&folder) {
        return Err(refuse("it holds the site itself".into()));
    }
    for input in &touched.folders {
        let real = real_path(input).unwrap_or_else(|_| input.clone());
        if folder.starts_with(&real) || real.starts_with(&folder) {
            return Err(refuse(format!("the site is read from `{}`", name(input))));
        }
    }
    if let Some(input) = touched.files.iter().find(|input| input.starts_with(&folder) && input.exists()) {
        return Err(refuse(format!("the site reads `{}`", name(input))));
    }
    if folder.exists() && !folder.is_dir() {
        return Err(refuse("it is a file".into()));
    }
    std::fs::create_dir_all(&folder).map_err(|error| unwritable(&folder, &error))?;
    // The folder itself is locked, since a lock file in it would be published. Windows has no such lock.
    let _turn = File::open(&folder).and_then(|handle| handle.lock().map(|()| handle)).ok();
    if let Some(owned) = manifest::read(&folder)? {
        return Ok(OutputFolder { folder, owned, _turn });
    }
    let mut entries = std::fs::read_dir(&folder).into_iter().flatten().flatten();
    match entries.find(|entry| entry.file_name() != STAGING_FOLDER) {
        Some(entry) => Err(refuse(format!(
            "it holds files that kaisetsu did not write, such as `{}`",
            entry.file_name().display()
        ))),
        None => Ok(OutputFolder { folder, owned: BTreeSet::new(), _turn }),
    }
}

/// Follows the links in as much of the path as exists.
pub fn real_path(path: &Path) -> std::io::Result<PathBuf> {
    let mut real = PathBuf::new();
    for part in std::path::absolute(path)?.components() {
        match part {
            Component::ParentDir => drop(real.pop()),
            // `X:` alone means that drive's current folder, which on a `subst` drive lies on another drive.
            Component::Prefix(_) => real.push(part),
            _ => {
                real.push(part);
                real = dunce::canonicalize(&real).unwrap_or(real);
            }
        }
    }
    Ok(real)
}
