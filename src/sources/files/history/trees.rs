//! Reads the folders of a commit. Takes a path, and returns what is there, or which files below it differ
//! from another commit's.
//!
//! Every path starts at `source_root`, and no link is followed, so nothing outside that folder can be
//! reached.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::entries::{Entry, Kind, Tree, parse};
use super::{Commit, History};
use crate::base::diagnostic::Diagnostic;
use crate::base::{limits, site_path};

/// A path inside the compared folders, and what each of them has there.
pub type Difference = (String, [Option<Entry>; 2]);

impl History {
    /// The entry at a path, and the part of the path that was followed. That is all of it, unless a link or a
    /// submodule is in the way; then the entry is that link or submodule.
    pub fn entry<'p>(&self, commit: &Commit, path: &'p str) -> Result<Option<(Entry, &'p str)>, Diagnostic> {
        let mut entry = Entry { kind: Kind::Folder, hash: commit.tree.clone(), is_executable: false };
        let above = self.git.prefix.split_terminator('/').map(|name| (name, ""));
        let below = site_path::folders_of(path).chain([path]).filter(|it| !it.is_empty());
        let mut reached = "";
        for (name, so_far) in above.chain(below.map(|it| (site_path::file_name(it), it))) {
            if matches!(entry.kind, Kind::Link | Kind::Submodule) {
                break;
            }
            let Some(next) = self.tree(Some(&entry))?.get(&site_path::composed(name)).cloned() else {
                return Ok(None);
            };
            (entry, reached) = (next, so_far);
        }
        Ok(Some((entry, reached)))
    }

    /// The sorted names in a folder.
    pub fn names_in(&self, commit: &Commit, folder: &str) -> Vec<String> {
        let entry = self.entry(commit, folder).ok().flatten().map(|(entry, _)| entry);
        self.tree(entry.as_ref()).map(|tree| tree.keys().cloned().collect()).unwrap_or_default()
    }

    /// The files, links and submodules that differ below two folders, sorted. Equal subfolders are not
    /// opened.
    pub fn differences(&self, folders: [Option<Entry>; 2]) -> Result<Vec<Difference>, Diagnostic> {
        let (mut found, mut open, mut opened) = (Vec::new(), vec![(String::new(), folders)], 0);
        while let Some((folder, sides)) = open.pop() {
            let trees = [self.tree(sides[0].as_ref())?, self.tree(sides[1].as_ref())?];
            opened += trees[0].len().max(trees[1].len());
            if opened > limits::FOLDER_ENTRIES {
                let message =
                    format!("this revision passes the limit of {} files and folders", limits::FOLDER_ENTRIES);
                return Err(Diagnostic::error("folder-too-large", message).hint("name a smaller folder"));
            }
            for name in trees.iter().flat_map(|tree| tree.keys()).collect::<BTreeSet<_>>() {
                for (is_folder, list) in [(true, &mut open), (false, &mut found)] {
                    let is_of_kind = |entry: &&Entry| (entry.kind == Kind::Folder) == is_folder;
                    let sides = trees.each_ref().map(|tree| tree.get(name).filter(is_of_kind).cloned());
                    list.extend((sides[0] != sides[1]).then(|| (site_path::join(&folder, name), sides)));
                }
            }
        }
        found.sort_by(|a, b| a.0.cmp(&b.0));
        Ok(found)
    }

    /// The entries of a folder. Anything else has none.
    fn tree(&self, entry: Option<&Entry>) -> Result<Arc<Tree>, Diagnostic> {
        let Some(Entry { hash, kind: Kind::Folder, .. }) = entry else { return Ok(Arc::default()) };
        let read =
            || Some(Arc::new(parse(&self.git.object(hash, limits::LOCK_BYTES)?.content?, hash.len() / 2)?));
        self.trees.get(hash, read).ok_or_else(|| self.lacks_object(hash))
    }
}
