//! The files of a built site, by path. Rendering fills it; `write` and `serve` read it.

use std::collections::{BTreeMap, HashMap, HashSet};

use crate::base::diagnostic::{Diagnostic, Report};
use crate::base::site_path::{self, folded};

pub struct OutputFile {
    /// Relative to the output folder, with `/`.
    pub path: String,
    pub content: Content,
    /// For messages: the input that it is made from, or what it is ("the print page").
    pub origin: String,
}

/// A file that the build makes, and does not copy.
pub fn generated(path: impl Into<String>, bytes: impl Into<Vec<u8>>, origin: &str) -> OutputFile {
    OutputFile { path: path.into(), content: Content::Bytes(bytes.into()), origin: origin.into() }
}

#[derive(Clone, PartialEq)]
pub enum Content {
    Bytes(Vec<u8>),
    /// A copy of this file, named relative to the site's folder. It may be too large to hold in memory.
    CopyOf(String),
}

#[derive(Default)]
pub struct Output(pub BTreeMap<String, Content>);

impl Output {
    /// Reports files that would overwrite each other, or end up in a folder of another spelling, on any common file system.
    pub fn new(files: Vec<OutputFile>, report: &Report) -> Self {
        let mut taken: HashMap<String, &OutputFile> = HashMap::new();
        for file in &files {
            if let Some(other) = taken.insert(folded(&file.path), file) {
                report.add(collision(other, file));
            }
        }
        let mut spellings: HashMap<String, (&str, &OutputFile)> = HashMap::new();
        let mut seen = HashSet::new();
        for file in &files {
            for folder in site_path::folders_of(&file.path).filter(|folder| seen.insert(*folder)) {
                let key = folded(folder);
                let namesake = taken.get(&key);
                let (spelling, first) = *spellings.entry(key).or_insert((folder, file));
                if let Some(other) = namesake {
                    report.add(collision(other, file));
                } else if site_path::file_name(spelling) != site_path::file_name(folder) {
                    report.add(collision(first, file));
                }
            }
        }
        Self(files.into_iter().map(|file| (file.path, file.content)).collect())
    }
}

fn collision(first: &OutputFile, second: &OutputFile) -> Diagnostic {
    let (a, b) = (&first.origin, &second.origin);
    let message = if first.path == second.path {
        format!("{a} and {b} would both be published as `{}`", first.path)
    } else {
        format!(
            "{a} and {b} would be published as `{}` and `{}`, which cannot both exist on every system",
            first.path, second.path
        )
    };
    // Generated files describe themselves as "the …", and only an input has a name to point at.
    let input = if b.starts_with("the ") { a } else { b };
    Diagnostic::error("output-collision", message).in_file(input).hint("rename one of them")
}
