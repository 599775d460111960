//! Which chapters a stage works on.

use std::collections::BTreeSet;

use super::ParsedChapter;

/// A build works on all chapters. The preview first redoes only those that were just saved.
#[derive(Clone, Copy)]
pub enum Scope<'a> {
    All,
    /// By their names from the site's folder, such as `content/a.md`.
    Only(&'a BTreeSet<String>),
}

impl Scope<'_> {
    pub fn is_all(self) -> bool {
        matches!(self, Self::All)
    }

    pub fn includes(self, chapter: &ParsedChapter) -> bool {
        match self {
            Self::All => true,
            Self::Only(names) => names.contains(&chapter.name),
        }
    }
}
