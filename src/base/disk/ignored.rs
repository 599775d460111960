//! Tells which files of a folder git ignores. Takes the folder, answers for each path below it, and remembers those
//! that it turned away.

use std::cell::{OnceCell, RefCell};
use std::path::{Path, PathBuf};

use ignore::{IncrementalIgnore, WalkBuilder};

use super::git;
use crate::base::site_path::{composed, relative_name};

/// By default, nothing counts as ignored.
#[derive(Default)]
pub struct Ignored {
    folder: PathBuf,
    rules: Option<RefCell<IncrementalIgnore>>,
    /// Git never ignores a file that it tracks. Asking it takes time, so that waits until a rule matches.
    tracked: OnceCell<Vec<String>>,
    found: RefCell<Vec<String>>,
}

impl Ignored {
    /// A `.gitignore` counts without a repository too, as in a copy of a checkout. In a folder that is ignored as
    /// a whole, such as one that a script fills, nothing counts as ignored.
    pub(super) fn below(folder: PathBuf, site: &Path) -> Self {
        let top = git::top(site);
        let mut rules = WalkBuilder::new(top.unwrap_or(site));
        rules.hidden(false).ignore(false).require_git(top.is_some()).parents(top.is_none());
        let ignored =
            Self { folder, rules: rules.build_matchers().pop().map(RefCell::new), ..Self::default() };
        let is_whole =
            ["any name", "any name.md"].iter().all(|name| ignored.matches(&ignored.folder.join(name), false));
        if is_whole && ignored.tracked().is_empty() { Self::default() } else { ignored }
    }

    /// For a folder, whether all of it is ignored.
    pub fn has(&self, path: &Path, is_folder: bool) -> bool {
        if !self.matches(path, is_folder) {
            return false;
        }
        let name = relative_name(path, &self.folder);
        let start = composed(&name) + if is_folder { "/" } else { "" };
        let next = self.tracked().get(self.tracked().partition_point(|it| *it < start));
        let is_tracked = next.is_some_and(|it| if is_folder { it.starts_with(&start) } else { *it == start });
        self.found.borrow_mut().extend((!is_tracked).then_some(name));
        !is_tracked
    }

    /// The files and folders for which `has` was true, relative to the folder.
    pub fn into_found(self) -> Vec<String> {
        self.found.into_inner()
    }

    fn matches(&self, path: &Path, is_folder: bool) -> bool {
        let Some(mut rules) = self.rules.as_ref().map(RefCell::borrow_mut) else { return false };
        let relative = path.strip_prefix(rules.root()).map(Path::to_path_buf);
        relative.is_ok_and(|relative| rules.matched(relative, is_folder).is_ignore())
    }

    /// Sorted, and relative to the folder.
    fn tracked(&self) -> &[String] {
        self.tracked.get_or_init(|| {
            let mut names: Vec<_> = git::tracked(&self.folder).iter().map(|name| composed(name)).collect();
            names.sort_unstable();
            names
        })
    }
}
