//! Shows a saved chapter without a whole build. Takes the changed files, and hands their pages to the browsers.

use std::collections::BTreeSet;
use std::path::Path;

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::builder::Builder;
use super::server::Changes;
use crate::base::diagnostic::Report;
use crate::base::disk::Disk;
use crate::base::site_path;
use crate::commands::pipeline::State;
use crate::commands::write;

pub struct Drafter<'a> {
    builder: Builder<'a>,
    /// The last build, with every draft since. `None` after a change that only a whole build can follow.
    kept: Option<State>,
    /// Threads of its own, since those of the whole build may all be busy.
    threads: Option<ThreadPool>,
}

impl<'a> Drafter<'a> {
    pub fn new(builder: Builder<'a>) -> Self {
        Self { builder, kept: None, threads: ThreadPoolBuilder::new().build().ok() }
    }

    pub fn start_from(&mut self, kept: Option<State>) {
        // Freeing a large site takes longer than a draft does.
        let old = std::mem::replace(&mut self.kept, kept);
        rayon::spawn(move || drop(old));
    }

    /// Returns whether the changes were to chapters alone, and those are shown.
    pub fn draft(&mut self, changes: &Changes, root: &Path) -> bool {
        let is_shown = self.try_draft(changes, root).is_some();
        if !is_shown {
            self.start_from(None);
        }
        is_shown
    }

    fn try_draft(&mut self, changes: &Changes, root: &Path) -> Option<()> {
        let (builder, state) = (self.builder, self.kept.as_mut()?);
        let names: BTreeSet<_> =
            changes.files()?.iter().map(|path| site_path::relative_name(path, root)).collect();
        if names.is_empty() {
            return Some(());
        }
        let (disk, report) = (Disk::open(root).ok()?, Report::default());
        write::refuse_interrupted_pin(&disk).ok()?;
        self.threads.as_ref()?.install(|| {
            let pages = builder.pipeline(&disk, &report).redo(&names, state)?;
            builder.show_early(&pages, &state.site, &disk).then_some(())
        })
    }
}
