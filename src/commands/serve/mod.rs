//! The `serve` command: builds, and builds again after every change, until it is interrupted.
//!
//! A whole build of a large site takes too long to wait for after each save. So the page of a saved chapter is
//! drafted at once from the last build, and the whole build runs behind it.

mod builder;
mod drafter;
mod server;

use std::convert::Infallible;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use builder::{Builder, Outcome};
use drafter::Drafter;

use super::arguments::Serve;
use super::terminal::{Terminal, folder_prefix};
use crate::base::diagnostic::Diagnostic;
use crate::base::disk::Disk;
use crate::base::site_path;
use crate::base::stack;
use crate::commands::pipeline::open_site;
use crate::commands::write::Workspace;
use server::{Changes, Latest, Server, Watcher};

/// A build is thrown away if a newer save was drafted while it ran. After this many in a row, drafts wait for
/// the next build to end, or an editor that keeps saving would hold all other pages back for ever.
const MOST_OUTDATED_BUILDS: usize = 3;

/// How long a browser has the processor to itself to load a draft, before the whole build takes every core.
const HEAD_START: Duration = Duration::from_millis(50);

pub fn serve(arguments: &Serve, terminal: &Terminal) -> bool {
    let Err(problem) = run(arguments, terminal);
    terminal.conclude(&[problem], &arguments.dir, false)
}

fn run(arguments: &Serve, terminal: &Terminal) -> Result<Infallible, Diagnostic> {
    let disk = open_site(&arguments.dir)?;
    let server = Server::bind(arguments.port)?;
    let (cache, latest) =
        (Workspace::stored_cache(&disk), Arc::new(Latest::new(&folder_prefix(&arguments.dir))));
    let builder =
        Builder { may_preprocess: arguments.book.preprocess, terminal, cache: &cache, latest: &latest };
    let (drafter, watcher) = (Drafter::new(builder), Watcher::new()?);
    let mut preview = Preview { dir: &arguments.dir, first: &disk, builder, drafter, watcher };
    preview.publish(builder.build(&disk, false), &disk);
    // Store the cache now, so that the next start is quick. Later builds keep it in memory only.
    Workspace::enter(&disk).store(&cache);

    let base = latest.site(|_| false).map_or("/".into(), |(site, _)| site_path::encode(&site.base));
    let url = format!("http://{}{base}", server.address);
    let shared = Arc::clone(&latest);
    server.start(move |request| server::answer(request, &shared));
    terminal.status("Serving", "until you press Ctrl+C, at");
    terminal.answer(&format!("{url}\n"));
    if arguments.open
        && let Err(error) = open::that_detached(&url)
    {
        let problem = Diagnostic::warning("browser-missing", format!("cannot open a browser: {error}"));
        terminal.conclude(&[problem.hint(format!("open {url} yourself"))], &arguments.dir, false);
    }
    loop {
        if let Some(changes) = preview.watcher.wait() {
            preview.catch_up(changes);
        }
    }
}

struct Preview<'a> {
    dir: &'a Path,
    /// The disk of the first build, which asked for the files that make a folder a site.
    first: &'a Disk,
    builder: Builder<'a>,
    drafter: Drafter<'a>,
    watcher: Watcher,
}

impl Preview<'_> {
    /// Builds until a build has seen every change.
    fn catch_up(&mut self, mut undrafted: Changes) {
        let mut outdated_builds = 0;
        loop {
            let disk = match open_site(self.first.root()) {
                Ok(disk) => disk,
                // A checkout can take the site away for a moment.
                Err(problem) => {
                    return self.publish(Outcome { problems: vec![problem], success: None }, self.first);
                }
            };
            let is_drafted = self.drafter.draft(&undrafted, disk.root());
            let may_draft = outdated_builds < MOST_OUTDATED_BUILDS;
            let (outcome, meanwhile, is_outdated) = self.build_behind(&disk, is_drafted, may_draft);
            if is_outdated {
                outdated_builds += 1;
                undrafted = Changes::default();
                self.watch(&disk);
                continue;
            }
            self.publish(outcome, &disk);
            let Some(changes) = meanwhile else { return };
            (undrafted, outdated_builds) = (changes, 0);
        }
    }

    /// Builds on another thread. Also returns what changed in the meantime, and whether any of that was drafted.
    fn build_behind(
        &mut self,
        disk: &Disk,
        is_drafted: bool,
        may_draft: bool,
    ) -> (Outcome, Option<Changes>, bool) {
        let (builder, alarm) = (self.builder, self.watcher.alarm());
        std::thread::scope(|scope| {
            let building = scope.spawn(move || {
                let _rings_when_dropped = alarm;
                if is_drafted {
                    std::thread::sleep(HEAD_START);
                }
                stack::with_room(stack::USUAL, || builder.build(disk, !is_drafted))
            });
            let (mut meanwhile, mut is_outdated) = (None::<Changes>, false);
            while let Some(changes) = self.watcher.wait() {
                is_outdated |= may_draft && self.drafter.draft(&changes, disk.root());
                meanwhile.get_or_insert_default().extend(changes);
            }
            let outcome = building.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            (outcome, meanwhile, is_outdated)
        })
    }

    fn publish(&mut self, Outcome { problems, success }: Outcome, disk: &Disk) {
        let (snapshot, rest) = success.map(|it| (it.snapshot, (it.summary, it.kept))).unzip();
        let (summary, kept) = rest.unzip();
        let Builder { terminal, latest, .. } = self.builder;
        if latest.record(snapshot, &problems) {
            terminal.conclude(&problems, self.dir, false);
            summary.inspect(|summary| terminal.status("Built", summary));
        }
        self.drafter.start_from(kept);
        self.watch(disk);
    }

    fn watch(&mut self, disk: &Disk) {
        let warnings = self.watcher.follow(&disk.touched(), disk.root());
        self.builder.terminal.conclude(&warnings, self.dir, false);
    }
}
