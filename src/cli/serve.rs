//! The `serve` command: builds, and builds again after every change, until it is interrupted.

use std::convert::Infallible;
use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use super::arguments::Serve;
use super::build::contents;
use super::terminal::{Terminal, folder_prefix};
use crate::cache::Cache;
use crate::diagnostic::{Diagnostic, Report};
use crate::load::Disk;
use crate::progress::Progress;
use crate::render::Purpose;
use crate::resolve::Site;
use crate::review::{Rules, StalePolicy};
use crate::serve::{self, Latest, Server, Snapshot, Watcher};
use crate::site_path;
use crate::stages::{Stages, open_site};
use crate::write::{self, Workspace};

pub fn serve(arguments: &Serve, terminal: &Terminal) -> bool {
    let Err(problem) = run(arguments, terminal);
    terminal.conclude(&[problem], &arguments.dir, false)
}

fn run(arguments: &Serve, terminal: &Terminal) -> Result<Infallible, Diagnostic> {
    let disk = open_site(&arguments.dir)?;
    let server = Server::bind(arguments.port)?;
    let mut preview = Preview {
        dir: &arguments.dir,
        may_preprocess: arguments.book.preprocess,
        terminal,
        cache: Workspace::stored_cache(&disk),
        watcher: Watcher::new()?,
        latest: Arc::new(Latest::new(&folder_prefix(&arguments.dir))),
    };
    preview.build(&disk);
    // Store the cache now, so that the next start is quick. Later builds keep it in memory only.
    Workspace::enter(&disk).store(&preview.cache);

    let base = preview.latest.site(|_| false).map_or("/".into(), |(site, _)| site_path::encode(&site.base));
    let url = format!("http://{}{base}", server.address);
    let latest = Arc::clone(&preview.latest);
    server.start(move |request| serve::answer(request, &latest));
    terminal.status("Serving", "until you press Ctrl+C, at");
    terminal.answer(&format!("{url}\n"));
    if arguments.open
        && let Err(error) = open::that_detached(&url)
    {
        let problem = Diagnostic::warning("browser-missing", format!("cannot open a browser: {error}"));
        terminal.conclude(&[problem.hint(format!("open {url} yourself"))], &arguments.dir, false);
    }
    loop {
        preview.watcher.wait();
        match open_site(disk.root()) {
            Ok(disk) => preview.build(&disk),
            // A checkout can take the site away for a moment.
            Err(problem) => preview.miss_site(problem, &disk),
        }
    }
}

struct Preview<'a> {
    dir: &'a Path,
    may_preprocess: bool,
    terminal: &'a Terminal,
    cache: Cache,
    watcher: Watcher,
    latest: Arc<Latest>,
}

impl Preview<'_> {
    fn build(&mut self, disk: &Disk) {
        let (start, report) = (Instant::now(), Report::default());
        // Drop unused cache entries only after a build that succeeded. A failed one stops before it has asked
        // for all.
        if self.latest.is_current() {
            self.cache.start_next_build();
        }
        let built = self.terminal.with_progress(|progress| {
            // Waits for a `pin`, so as not to read half of its edits.
            let _turn = Workspace::enter(disk);
            report.keep(write::refuse_interrupted_pin(disk))?;
            let stages =
                Stages { disk, cache: &self.cache, report: &report, may_preprocess: self.may_preprocess };
            let resolved = stages.resolve(Rules::new(StalePolicy::Preview))?;
            self.draft_open_pages(&resolved.site, disk);
            Some((stages.render(&resolved.site, Purpose::Publish, progress)?, resolved))
        });
        let seconds = start.elapsed().as_secs_f64();
        let summary = built.as_ref().map(|(_, resolved)| format!("{} in {seconds:.2} s", contents(resolved)));
        let site = built.map(|(output, resolved)| Snapshot::new(output, &resolved.site.settings, disk));
        self.announce(site, &report.into_sorted(), summary);
        self.watch(disk);
    }

    /// Renders the pages that are open in a browser first, so that the author need not wait for the rest of a
    /// large site.
    fn draft_open_pages(&self, site: &Site, disk: &Disk) {
        let pages = self.latest.open_pages();
        // The whole build reports the same problems.
        let stages = Stages { disk, cache: &self.cache, report: &Report::default(), may_preprocess: false };
        if !pages.is_empty()
            && let Some(output) = stages.render(site, Purpose::Draft(&pages), &Progress::default())
        {
            self.latest.record_draft(Snapshot::new(output, &site.settings, disk));
        }
    }

    /// Reports that the site is gone. `first` is the first build's `Disk`, whose files we watch for its
    /// return.
    fn miss_site(&mut self, problem: Diagnostic, first: &Disk) {
        self.announce(None, &[problem], None);
        self.watch(first);
    }

    fn announce(&self, site: Option<Snapshot>, problems: &[Diagnostic], summary: Option<String>) {
        if self.latest.record(site, problems) {
            self.terminal.conclude(problems, self.dir, false);
            if let Some(summary) = summary {
                self.terminal.status("Built", &summary);
            }
        }
    }

    fn watch(&mut self, disk: &Disk) {
        let warnings = self.watcher.follow(&disk.touched(), disk.root());
        self.terminal.conclude(&warnings, self.dir, false);
    }
}
