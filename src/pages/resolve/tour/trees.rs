//! Resolves a file tree. Takes its paths, and returns its branches, each checked against the sources and
//! given a link.

use super::Branch;
use super::quoted::Quoted;
use crate::base::diagnostic::{Diagnostic, Report, nested_too_deep};
use crate::base::limits;
use crate::base::text::Written;
use crate::chapters::parse::Tree;
use crate::pages::resolve::Chapter;
use crate::sources::files::Sources;

pub fn resolve(
    tree: &Tree,
    chapter: &Chapter,
    quoted: &Quoted,
    sources: &Sources,
    report: &Report,
) -> Vec<Branch> {
    let Some(sources) = &report.keep(sources.at(chapter.parsed.front.at.as_ref())) else { return Vec::new() };
    let mut root = Branch::default();
    for entry in &tree.entries {
        let path = &entry.path.value;
        let Some(is_folder) = report.keep(locate(&entry.path, sources)) else { continue };
        if path.matches('/').count() > limits::NESTING {
            report.add(nested_too_deep().at(&entry.path.place));
            continue;
        }
        let branch = if path.is_empty() { "." } else { path }.split('/').fold(&mut root, Branch::child);
        branch.is_folder = is_folder;
        branch.link = quoted.file(&sources.stand_in(path), &sources.name_of(path), chapter);
        branch.notes.push(entry.note);
    }
    root.children.into_iter().map(Branch::joined).collect()
}

/// Whether it is a folder. No file is read, so it may be of any kind or size.
fn locate(path: &Written<String>, sources: &Sources) -> Result<bool, Diagnostic> {
    // Asking for it as a source says what is wrong, with a suggestion.
    sources.probe(&path.value).map_or_else(|| sources.get(&path.value, &path.place).map(|_| false), Ok)
}

impl Branch {
    fn child(&mut self, name: &str) -> &mut Self {
        let index = self.children.iter().rposition(|child| child.name == name).unwrap_or_else(|| {
            self.children.push(Self { name: name.into(), is_folder: true, ..Self::default() });
            self.children.len() - 1
        });
        &mut self.children[index]
    }

    fn joined(mut self) -> Self {
        self.children = self.children.into_iter().map(Self::joined).collect();
        let is_bare = self.notes.is_empty() && self.children.len() == 1;
        match self.children.pop_if(|_| is_bare) {
            Some(only) => Self { name: format!("{}/{}", self.name, only.name), ..only },
            None => self,
        }
    }
}
