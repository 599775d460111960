//! Decides what to watch. Takes the paths that a build read or failed to find. Returns the folders to watch,
//! and says which changes in them matter.
//!
//! Folders are watched rather than files, so that a save by rename, or a file that is yet to be made, is
//! seen.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Component, Path, PathBuf};

use notify::RecursiveMode::{self, NonRecursive, Recursive};
use walkdir::WalkDir;

use crate::base::disk::{Touched, is_backup, is_visible};

/// Symbolic links are resolved in all these paths, since the system reports changes by their real paths.
#[derive(Default)]
pub struct Inputs {
    /// Every folder, link and file on the way to an input, whether it exists or not.
    entries: HashSet<PathBuf>,
    /// The folders in which any new file is an input.
    listed: HashSet<PathBuf>,
    /// Those of them in which a hidden file is one too, since moved code may turn up in it.
    searched: HashSet<PathBuf>,
    /// Where each link leads.
    links: HashMap<PathBuf, PathBuf>,
}

impl Inputs {
    pub fn new(touched: &Touched, root: &Path) -> Self {
        let mut inputs = Self::default();
        for path in touched.files.iter().chain(&touched.folders) {
            inputs.follow(path);
        }
        let is_listed = |entry: &walkdir::DirEntry| entry.depth() == 0 || !is_hidden(entry.path());
        let walk = |top| WalkDir::new(top).follow_links(true).into_iter().filter_entry(is_listed).flatten();
        let below = touched.folders.iter().flat_map(walk).filter(|entry| entry.file_type().is_dir());
        inputs.searched = touched.shallow_folders.iter().map(|folder| inputs.follow(folder)).collect();
        inputs.listed = below.map(|entry| inputs.follow(entry.path())).collect();
        inputs.listed.extend(inputs.searched.iter().cloned());
        // The folders above the site are taken to stay, or the whole way up to `/` would be watched.
        for folder in root.ancestors().skip(1) {
            inputs.entries.remove(folder);
        }
        inputs
    }

    /// Those that exist now. One that does not is seen when it appears in its parent.
    pub fn folders(&self) -> BTreeSet<PathBuf> {
        let parents = self.entries.iter().filter_map(|entry| entry.parent());
        let all: BTreeSet<_> = parents.chain(self.listed.iter().map(PathBuf::as_path)).collect();
        all.into_iter().filter(|folder| folder.is_dir()).map(Path::to_path_buf).collect()
    }

    /// The fewest watches that cover `folders`, where one watch can take in everything below it. The folders
    /// above the site are watched alone: one of them may be the author's whole home.
    pub fn trees(&self, root: &Path) -> BTreeSet<(PathBuf, RecursiveMode)> {
        let (mut watches, mut last_tree) = (BTreeSet::new(), None::<PathBuf>);
        // In this order, all that is below a folder comes straight after it.
        for folder in self.folders() {
            if folder != root && root.starts_with(&folder) {
                watches.insert((folder, NonRecursive));
            } else if !last_tree.as_ref().is_some_and(|tree| folder.starts_with(tree)) {
                last_tree = Some(folder.clone());
                watches.insert((folder, Recursive));
            }
        }
        watches
    }

    pub fn include(&self, path: &Path) -> bool {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let is_in = |folders: &HashSet<PathBuf>| path.parent().is_some_and(|folder| folders.contains(folder));
        // Builds and git write in these all the time.
        let is_busy = name == ".git" || name.contains(".kaisetsu");
        self.was_asked_for(path)
            || is_in(&self.listed) && (is_visible(&name) || name == ".gitignore")
            || is_in(&self.searched) && !is_busy && !is_backup(&name)
    }

    pub fn was_asked_for(&self, path: &Path) -> bool {
        self.entries.contains(path)
    }

    /// Records each step of an absolute path, and returns where it ends.
    fn follow(&mut self, path: &Path) -> PathBuf {
        let mut here = PathBuf::new();
        for step in path.components() {
            if step == Component::ParentDir {
                here.pop();
                continue;
            }
            here.push(step);
            if self.entries.insert(here.clone())
                && let Ok(target) = here.read_link()
            {
                let end = self.follow(&here.with_file_name("").join(target));
                self.links.insert(here.clone(), end);
            }
            if let Some(end) = self.links.get(&here) {
                here.clone_from(end);
            }
        }
        here
    }
}

/// Such as an editor's swap file, or `.git`.
fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| !is_visible(&name.to_string_lossy()))
}
