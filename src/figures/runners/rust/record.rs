//! What a compiled function was made from. It is kept as JSON in a section of the wasm itself, so the two
//! cannot be committed apart.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use wasm_encoder::{CustomSection, Section};
use wasmparser::{Parser, Payload};

use crate::base::disk::Disk;
use crate::base::{limits, site_path};

pub const VERSION: u32 = 1;
const SECTION: &str = "kaisetsu";

/// Paths start at `source_root`, so they are the same in every checkout.
#[derive(Serialize, Deserialize)]
pub struct Record {
    pub version: u32,
    /// The hash of each file. `None` for one that did not exist but would matter if it did, such as a
    /// `build.rs`.
    pub sources: BTreeMap<String, Option<String>>,
    /// The path of `Cargo.lock`. `packages` has the name and version of each package from a registry or git
    /// that it chose.
    pub lock: String,
    pub packages: Vec<(String, String)>,
}

impl Record {
    pub fn of_module(bytes: &[u8]) -> Option<Self> {
        Parser::new(0).parse_all(bytes).map_while(Result::ok).find_map(|payload| match payload {
            Payload::CustomSection(section) if section.name() == SECTION => {
                serde_json::from_slice(section.data()).ok()
            }
            _ => None,
        })
    }

    pub fn append_to(&self, module: &mut Vec<u8>) {
        let data = serde_json::to_vec(self).expect("a record is plain data");
        CustomSection { name: SECTION.into(), data: data.into() }.append_to(module);
    }

    /// The paths that are no longer what the module was built from.
    pub fn changed(&self, read: Read) -> Vec<String> {
        let differs = |(path, hash): &(&String, &Option<String>)| hash_of(read, path) != **hash;
        let mut changed: Vec<_> = self.sources.iter().filter(differs).map(|(path, _)| path.clone()).collect();
        // A library often leaves its lock out of git. Where there is none, no version has changed.
        if let Some(locked) = locked_packages(read, &self.lock)
            && !self.packages.iter().all(|package| locked.contains(package))
        {
            changed.push(self.lock.clone());
        }
        changed
    }
}

/// Gives the bytes of the file at a path, if there is one.
pub type Read<'a> = &'a dyn Fn(&str) -> Option<Vec<u8>>;

pub fn on_disk(disk: &Disk, folder: &str) -> impl Fn(&str) -> Option<Vec<u8>> {
    move |path| disk.bytes(&site_path::join(folder, path), limits::LOCK_BYTES).ok()
}

pub fn hash_of(read: Read, path: &str) -> Option<String> {
    Some(crate::figures::runners::content_hash(&read(path)?))
}

/// The packages of a `Cargo.lock` that come from a registry or from git.
pub fn locked_packages(read: Read, path: &str) -> Option<Vec<(String, String)>> {
    #[derive(Deserialize)]
    struct Lock {
        package: Vec<Package>,
    }
    #[derive(Deserialize)]
    struct Package {
        name: String,
        version: String,
        source: Option<String>,
    }
    let lock: Lock = toml::from_str(&crate::base::disk::decode(path, &read(path)?).ok()?.body).ok()?;
    let exact = |package: Package| {
        let commit =
            package.source?.rsplit_once('#').map(|(_, commit)| format!("#{commit}")).unwrap_or_default();
        Some((package.name, package.version + &commit))
    };
    Some(lock.package.into_iter().filter_map(exact).collect())
}
