//! What has changed on the disk since the watcher was last asked.

use std::collections::BTreeSet;
use std::path::PathBuf;

#[derive(Debug, Default)]
pub struct Changes {
    pub(super) files: BTreeSet<PathBuf>,
    /// Some events were missed, so anything may have changed.
    pub(super) is_unknown: bool,
}

impl Changes {
    /// Their absolute paths, if all are known.
    pub fn files(&self) -> Option<&BTreeSet<PathBuf>> {
        (!self.is_unknown).then_some(&self.files)
    }

    pub fn extend(&mut self, later: Self) {
        self.files.extend(later.files);
        self.is_unknown |= later.is_unknown;
    }
}
