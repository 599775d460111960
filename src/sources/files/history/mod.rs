//! The git history. Takes a revision as the author wrote it, and returns its commit and the files in that.

mod entries;
mod memory;
mod names;
mod trees;

use std::sync::{Arc, OnceLock};

pub use entries::{Entry, Kind};
pub use memory::Memory;

use crate::base::diagnostic::Diagnostic;
use crate::base::disk::{Disk, Git, Listed};
use crate::base::limits;

#[derive(Debug)]
pub struct Commit {
    pub hash: String,
    pub subject: String,
    tree: String,
    /// The hash of its first parent.
    parent: Option<String>,
    /// For a merge, the hash of its second parent.
    pub merged: Option<String>,
}

impl Commit {
    /// Long enough to stay unique in any repository that a tutorial quotes.
    pub fn short_hash(&self) -> &str {
        &self.hash[..10]
    }
}

pub struct History {
    git: Git,
    /// The setting `history`: the revision among whose ancestors a `:/subject` is looked for.
    tip: String,
    subjects: OnceLock<Result<Vec<Listed>, Diagnostic>>,
    /// By name, as it was written.
    commits: Memory<Result<Arc<Commit>, Diagnostic>>,
    /// By hash.
    trees: Memory<Option<Arc<entries::Tree>>>,
}

impl History {
    /// `root` is `source_root`. Problems from any method of `History` have no place yet; the caller adds it.
    pub fn open(disk: &Disk, root: &str, tip: &str) -> Result<Self, Diagnostic> {
        let git = disk.repository(root)?;
        let (subjects, commits, trees) = Default::default();
        Ok(Self { git, tip: tip.into(), subjects, commits, trees })
    }

    pub fn tip(&self) -> &str {
        &self.tip
    }

    /// By a tag, a branch, a hash, or `:/` and the start of a subject.
    pub fn commit(&self, name: &str) -> Result<Arc<Commit>, Diagnostic> {
        self.commits.get(name, || match name.strip_prefix(":/") {
            Some(start) => self.commit(&self.by_subject(start)?),
            None => self.by_name(name),
        })
    }

    /// `None` for the repository's first commit.
    pub fn parent(&self, commit: &Commit) -> Result<Option<Arc<Commit>>, Diagnostic> {
        let missing = |_| {
            self.lacks(format!("the commit before {} is not in this repository", commit.short_hash()), "")
        };
        commit.parent.as_ref().map(|parent| self.commit(parent).map_err(missing)).transpose()
    }

    /// The commits after `start` and up to `end`, oldest first. At a merge, it follows the first parent.
    pub fn steps(&self, start: Option<&Commit>, end: &Commit) -> Result<Vec<Arc<Commit>>, Diagnostic> {
        let listed = self.git.history(&end.hash, start.map(|it| &*it.hash), true)?;
        listed.iter().rev().take(limits::TUTORIAL_STEPS + 1).map(|it| self.commit(&it.hash)).collect()
    }

    /// `of` is a hash.
    pub fn is_ancestor(&self, commit: Option<&Commit>, of: &str) -> bool {
        commit.is_some_and(|it| self.git.history(&it.hash, Some(of), false).is_ok_and(|rest| rest.is_empty()))
    }

    /// The commits that a merge brought in, oldest first and without merges.
    pub fn brought_by(&self, merge: &Commit) -> Result<Vec<Arc<Commit>>, Diagnostic> {
        let Some(merged) = &merge.merged else { return Ok(Vec::new()) };
        let listed = self.git.history(merged, merge.parent.as_deref(), false)?;
        let commits = listed.iter().rev().take(limits::TUTORIAL_STEPS + 1).map(|it| self.commit(&it.hash));
        commits.filter(|it| it.as_ref().map_or(true, |it| it.merged.is_none())).collect()
    }

    /// The bytes of a file, unless it has more than `limit`.
    pub fn content(&self, entry: &Entry, limit: u64) -> Result<Option<Vec<u8>>, Diagnostic> {
        Ok(self.git.object(&entry.hash, limit).ok_or_else(|| self.lacks_object(&entry.hash))?.content)
    }

    fn lacks_object(&self, hash: &str) -> Diagnostic {
        let message = format!("this repository lacks the object {hash}, as a partial clone may");
        Diagnostic::error("revision-missing", message)
            .hint("clone it without `--filter`, or run `git fetch --refetch --no-filter`")
    }

    /// An error for a missing revision. In a shallow clone, that is the likely cause, and replaces the hint.
    fn lacks(&self, message: String, hint: &str) -> Diagnostic {
        if !self.git.is_shallow {
            return Diagnostic::error("revision-missing", message).hint(hint);
        }
        Diagnostic::error("revision-missing", format!("{message}, which is a shallow clone"))
            .hint("run `git fetch --unshallow --tags`; in a GitHub workflow, give actions/checkout `fetch-depth: 0`")
    }
}
