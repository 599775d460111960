//! One good build, as it is served. Takes its `Output`, and returns the body for a path.

use std::collections::BTreeMap;
use std::fs::File;
use std::path::PathBuf;
use std::time::SystemTime;

use super::http::Body;
use crate::base::disk::Disk;
use crate::base::site_path;
use crate::chapters::load::Settings;
use crate::pages::output::{Content, Output};

#[derive(PartialEq)]
pub struct Snapshot {
    /// The decoded path of `base_url`, which starts and ends with `/`.
    pub base: String,
    files: BTreeMap<String, Stored>,
}

#[derive(PartialEq)]
enum Stored {
    Bytes(Vec<u8>),
    /// The size and time are here so that an edit makes two snapshots differ.
    OnDisk {
        real_path: PathBuf,
        size: u64,
        modified: Option<SystemTime>,
    },
}

impl Snapshot {
    pub fn new(output: Output, settings: &Settings, disk: &Disk) -> Self {
        let store = |(path, content)| match content {
            Content::Bytes(bytes) => Some((path, Stored::Bytes(bytes))),
            Content::CopyOf(name) => {
                let real_path = disk.real_path(&name).ok()?;
                let facts = real_path.metadata().ok()?;
                Some((path, Stored::OnDisk { real_path, size: facts.len(), modified: facts.modified().ok() }))
            }
        };
        let base = site_path::decode(settings.base_path().unwrap_or("/"));
        Self { base, files: output.0.into_iter().filter_map(store).collect() }
    }

    pub fn has(&self, path: &str) -> bool {
        self.files.contains_key(path)
    }

    /// The HTML of a page that the build made.
    pub fn page(&self, path: &str) -> Option<&str> {
        match self.files.get(path)? {
            Stored::Bytes(bytes) if path.ends_with(".html") => str::from_utf8(bytes).ok(),
            _ => None,
        }
    }

    pub fn pages(&self) -> impl Iterator<Item = (&str, &str)> {
        self.files.keys().filter_map(|path| Some((path.as_str(), self.page(path)?)))
    }

    pub fn is_part_of(&self, whole: &Self) -> bool {
        self.base == whole.base && self.files.iter().all(|(path, file)| whole.files.get(path) == Some(file))
    }

    pub fn body(&self, path: &str) -> Option<Body> {
        match self.files.get(path)? {
            Stored::Bytes(bytes) => Some(Body::Bytes(bytes.clone())),
            Stored::OnDisk { real_path, .. } => {
                // The build checked where this path leads. A link put there since has not been checked.
                let is_same = dunce::canonicalize(real_path).ok()? == *real_path && real_path.is_file();
                is_same.then(|| File::open(real_path).ok().map(Body::File))?
            }
        }
    }
}
