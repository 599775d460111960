//! One whole build for `serve`. Takes the site's folder. Returns its problems and, without errors, its files.

use std::time::Instant;

use super::server::{Latest, Snapshot};
use crate::base::cache::Cache;
use crate::base::diagnostic::{Diagnostic, Report};
use crate::base::disk::Disk;
use crate::base::progress::Progress;
use crate::checks::review::{Rules, StalePolicy};
use crate::commands::build::contents;
use crate::commands::pipeline::{Pipeline, State};
use crate::commands::terminal::Terminal;
use crate::commands::write::{self, Workspace};
use crate::pages::render::Purpose;
use crate::pages::resolve::Site;

#[derive(Clone, Copy)]
pub struct Builder<'a> {
    pub may_preprocess: bool,
    pub terminal: &'a Terminal,
    pub cache: &'a Cache,
    pub latest: &'a Latest,
}

pub struct Outcome {
    pub problems: Vec<Diagnostic>,
    pub success: Option<Success>,
}

pub struct Success {
    pub snapshot: Snapshot,
    /// For the terminal: `3 pages in 0.02 s`.
    pub summary: String,
    /// What the next drafts start from.
    pub kept: State,
}

impl<'a> Builder<'a> {
    /// With `drafts_open_pages`, the pages that are open in a browser are shown before the others are rendered.
    pub fn build(self, disk: &Disk, drafts_open_pages: bool) -> Outcome {
        let (start, report) = (Instant::now(), Report::default());
        // Drop unused cache entries only after a build that succeeded. A failed one stops before it has asked
        // for all.
        if self.latest.is_current() {
            self.cache.start_next_build();
        }
        let success = self.terminal.with_progress(|progress| {
            // Waits for a `pin`, so as not to read half of its edits.
            let _turn = Workspace::enter(disk);
            report.keep(write::refuse_interrupted_pin(disk))?;
            let pipeline = self.pipeline(disk, &report);
            let resolved = pipeline.resolve(Rules::new(StalePolicy::Preview))?;
            if drafts_open_pages {
                self.show_early(&self.latest.open_pages(), &resolved.site, disk);
            }
            let output = pipeline.render(&resolved.site, Purpose::Publish, progress)?;
            Some(Success {
                summary: format!("{} in {:.2} s", contents(&resolved), start.elapsed().as_secs_f64()),
                snapshot: Snapshot::new(output, &resolved.site.settings, disk),
                kept: resolved,
            })
        });
        Outcome { problems: report.into_sorted(), success }
    }

    /// Renders the pages at these output paths and hands them to the browsers. Returns whether that worked.
    pub fn show_early(self, pages: &[String], site: &Site, disk: &Disk) -> bool {
        // The whole build reports the same problems.
        let render = || {
            self.pipeline(disk, &Report::default()).render(site, Purpose::Draft(pages), &Progress::default())
        };
        let output = (!pages.is_empty()).then(render).flatten();
        output.map(|output| self.latest.record_draft(Snapshot::new(output, &site.settings, disk))).is_some()
    }

    pub fn pipeline(self, disk: &'a Disk, report: &'a Report) -> Pipeline<'a> {
        Pipeline { disk, cache: self.cache, report, may_preprocess: self.may_preprocess }
    }
}
