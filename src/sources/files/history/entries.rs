//! A folder of a commit. Takes git's bytes for it, and returns its entries.

use std::collections::BTreeMap;

use crate::base::site_path;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    File,
    Folder,
    Link,
    Submodule,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub kind: Kind,
    pub hash: String,
    pub is_executable: bool,
}

/// A folder's entries, keyed by `site_path::composed` of their names.
pub type Tree = BTreeMap<String, Entry>;

/// Each entry is `MODE NAME`, a zero byte, and the bytes of a hash.
pub fn parse(mut bytes: &[u8], hash_bytes: usize) -> Option<Tree> {
    let mut tree = Tree::new();
    while !bytes.is_empty() {
        let (heading, rest) = bytes.split_at(memchr::memchr(0, bytes)?);
        let (hash, rest) = rest[1..].split_at_checked(hash_bytes)?;
        let heading = String::from_utf8_lossy(heading);
        let (mode, name) = heading.split_once(' ')?;
        let kind = match mode {
            "40000" | "040000" => Kind::Folder,
            "120000" => Kind::Link,
            "160000" => Kind::Submodule,
            _ => Kind::File,
        };
        let digits = hash.iter().flat_map(|byte| [byte >> 4, byte & 15]);
        let hash = digits.filter_map(|it| char::from_digit(it.into(), 16)).collect();
        // Git itself never writes such a name, and as a path it would lead elsewhere.
        if !matches!(name, "" | "." | "..") && !name.contains(['/', '\\']) {
            tree.insert(site_path::composed(name), Entry { kind, hash, is_executable: mode == "100755" });
        }
        bytes = rest;
    }
    Some(tree)
}
