//! The paths of a file tree in; its branches out, each checked against the disk and linked to its source.

use super::quoted::Quoted;
use crate::diagnostic::{Diagnostic, Report};
use crate::parse::Tree;
use crate::resolve::{Page, Target};
use crate::source::Sources;
use crate::text::Written;
use crate::{limits, site_path};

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

pub fn resolve(tree: &Tree, page: &Page, quoted: &Quoted, sources: &Sources, report: &Report) -> Vec<Branch> {
    let mut root = Branch::default();
    for entry in &tree.entries {
        let path = &entry.path.value;
        let Some((name, is_folder)) =
            report.keep(locate(&entry.path, &quoted.site.settings.source_root, sources))
        else {
            continue;
        };
        if path.matches('/').count() > limits::NESTING {
            report.add(limits::nested_too_deep().at(&entry.path.place));
            continue;
        }
        let branch = if path.is_empty() { "." } else { path }.split('/').fold(&mut root, Branch::child);
        branch.is_folder = is_folder;
        branch.link = quoted.file(path, &name, page);
        branch.notes.push(entry.note);
    }
    root.children.into_iter().map(Branch::joined).collect()
}

/// The path from the site's folder, and whether it is a folder. No file is read, so it may be of any kind or size.
fn locate(path: &Written<String>, root: &str, sources: &Sources) -> Result<(String, bool), Diagnostic> {
    let disk = sources.disk;
    let name = disk.name_of(&site_path::join(root, &path.value));
    let is_inside = !path.value.starts_with(['/', '\\'])
        && !site_path::leaves_root(&path.value)
        && disk
            .real_path(&name)
            .ok()
            .zip(disk.real_path(root).ok())
            .is_some_and(|(real, root)| real.starts_with(root));
    if !is_inside {
        // Asking for it as a source says what is wrong, with a suggestion.
        sources.get(&path.value, &path.place)?;
    }
    let is_folder = disk.is_folder(&name);
    Ok((name, is_folder))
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
