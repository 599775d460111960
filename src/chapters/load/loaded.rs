//! A site's files as they were read, before anything is parsed.

use std::sync::Arc;

use crate::base::disk::Disk;
use crate::base::text::{Passage, Text};
use crate::base::{limits, site_path};

pub use crate::base::disk::LOCK_FILE;

pub const SUMMARY_FILE: &str = "SUMMARY.md";

/// An edition is the site in one language. At this stage it is only the text of its files.
pub struct LoadedEdition {
    pub language: String,
    pub summary: Option<Arc<Text>>,
    pub chapters: Vec<LoadedChapter>,
}

/// A chapter's Markdown.
pub struct LoadedChapter {
    /// Relative to its language's folder.
    pub path: String,
    /// Relative to the site's folder.
    pub name: String,
    pub text: Passage,
    /// Overrides the title that the text gives.
    pub title: Option<String>,
}

impl LoadedChapter {
    pub fn new(path: &str, text: &Arc<Text>) -> Self {
        Self { path: path.into(), name: text.name.clone(), text: Passage::whole(text), title: None }
    }
}

/// A file that is published as it is.
#[derive(Clone, Debug)]
pub struct CopiedFile {
    /// Relative to the site's folder.
    pub name: String,
    /// Relative to the output folder.
    pub path: String,
}

impl CopiedFile {
    /// The text of a page, stylesheet or script, which may load other files.
    pub fn text_that_loads(&self, disk: &Disk) -> Option<String> {
        [".html", ".css", ".js", ".mjs"].iter().find(|ending| self.name.ends_with(**ending))?;
        Some(String::from_utf8_lossy(&disk.bytes(&self.name, limits::TEXT_BYTES).ok()?).into_owned())
    }

    /// Whether its name stands in a text as the end of a URL.
    pub fn is_mentioned_in(&self, text: &str) -> bool {
        let name = site_path::file_name(&self.name);
        text.match_indices(name).any(|(at, _)| {
            text[..at].ends_with(['/', '"', '\'', '(', '='])
                && text[at + name.len()..].starts_with(['"', '\'', ')', '?', '>'])
        })
    }
}
