//! A site's files as they were read, before anything is parsed.

use std::sync::Arc;

use crate::base::text::{Passage, Text};

pub const LOCK_FILE: &str = "kaisetsu.lock";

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

/// A file that is published as it is.
#[derive(Clone, Debug)]
pub struct CopiedFile {
    /// Relative to the site's folder.
    pub name: String,
    /// Relative to the output folder.
    pub path: String,
}
