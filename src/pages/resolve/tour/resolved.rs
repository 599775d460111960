//! A chapter's diagrams, file trees and mentions, once they are resolved.

use crate::figures::diagrams::Drawing;
use crate::pages::resolve::Target;

/// Each is in the order of the chapter's table of that kind.
#[derive(Default)]
pub struct Tour {
    /// For a diagram that is shown as its source, the reason.
    pub diagrams: Vec<Result<Drawing, String>>,
    pub trees: Vec<Vec<Branch>>,
    pub mentions: Vec<Mention>,
}

pub enum Mention {
    Linked(Target),
    /// The symbol exists, but no page shows it.
    Unlinked,
    /// It stays in its brackets, as Markdown would have it.
    Unknown,
}

impl Mention {
    pub fn target(&self) -> Option<&Target> {
        if let Self::Linked(target) = self { Some(target) } else { None }
    }
}

#[derive(Default)]
pub struct Branch {
    /// One name, or several where a folder has no note and only one thing in it: `src/main.rs`.
    pub name: String,
    pub is_folder: bool,
    pub link: Option<Target>,
    /// Indices into the chapter's `notes`.
    pub notes: Vec<usize>,
    /// In the order in which the author first names them.
    pub children: Vec<Branch>,
}
