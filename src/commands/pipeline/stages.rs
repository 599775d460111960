//! The order of the stages. Takes a site's folder, and returns the site worked out, or its files. Writing is left
//! to the caller.

use super::pinning::{self, Findings, Pinning};
use crate::base::cache::Cache;
use crate::base::diagnostic::{Diagnostic, Report, Severity};
use crate::base::disk;
use crate::base::progress::Progress;
use crate::base::text::Passage;
use crate::chapters::parse::{ParsedEdition, Scope};
use crate::chapters::{commit_diffs, load, mdbook, parse, withheld};
use crate::checks::review::{self, Acceptance, Lock, LockFile, Plan, Rules, StalePolicy};
use crate::pages::output::Output;
use crate::pages::render::{self, Purpose};
use crate::pages::resolve::{self, Site};

pub struct Pipeline<'a> {
    pub disk: &'a disk::Disk,
    pub cache: &'a Cache,
    pub report: &'a Report,
    /// `--preprocess` was given.
    pub may_preprocess: bool,
}

/// A site, with all that it was worked out from. The preview keeps one, to redo a chapter in it.
pub struct State {
    pub site: Site,
    pub(super) parsed_editions: Vec<ParsedEdition>,
    /// The Markdown of each chapter, as it was first read.
    texts: Vec<Passage>,
    lock: Lock,
    pub has_lock: bool,
    pub is_lock_outdated: bool,
    /// The lock with the pins that a build adds, if it adds any.
    pub additions: Option<Plan>,
}

/// What becomes of a difference between the site and its lock.
#[derive(Clone, Copy)]
pub(super) enum Goal<'a> {
    /// It is reported.
    Publish(Rules),
    /// It goes into the next lock, unless it is a change that the author has not accepted.
    Pin(&'a Acceptance),
}

/// Each method returns `None` once an error was reported.
impl Pipeline<'_> {
    pub fn resolve(&self, rules: Rules) -> Option<State> {
        let goal = Goal::Publish(rules);
        let mut state = self.start(goal)?;
        self.run(&mut state, Scope::All, goal);
        self.without_errors(state)
    }

    /// Plans what `pin` writes. There is a plan even after errors, except when a chapter could not be read,
    /// since its pins would then seem unused.
    pub fn plan_pins(&self, acceptance: &Acceptance) -> Option<Pinning> {
        let goal = Goal::Pin(acceptance);
        self.run(&mut self.start(goal)?, Scope::All, goal)
    }

    pub fn render(&self, site: &Site, purpose: Purpose, progress: &Progress) -> Option<Output> {
        self.without_errors(render::render(site, purpose, self.cache, progress, self.report))
    }

    /// Reads the chapters and the lock.
    fn start(&self, goal: Goal) -> Option<State> {
        let Self { disk, cache, report, .. } = *self;
        let (read, file) = rayon::join(|| self.read(), || LockFile::open(disk, cache));
        let ((mut loaded_site, mut parsed_editions), file) = (read?, report.keep(file).flatten());
        if matches!(goal, Goal::Publish(rules) if rules.stale != StalePolicy::Preview) {
            withheld::leave_out_drafts(&mut loaded_site, &mut parsed_editions, disk, report);
        }
        let (has_lock, is_lock_outdated) = (file.is_some(), file.as_ref().is_some_and(LockFile::is_outdated));
        let sources = loaded_site.settings.sources(disk, cache);
        let lock = file.and_then(|file| {
            report.keep(match goal {
                Goal::Publish(_) => file.settled(&parsed_editions, &sources),
                Goal::Pin(_) => file.merged(&parsed_editions, &sources),
            })
        });
        let chapters = loaded_site.editions.iter().flat_map(|edition| &edition.chapters);
        let texts = chapters.map(|chapter| chapter.text.clone()).collect();
        let (site, has_lock) = (Site::new(loaded_site), has_lock && lock.is_some());
        Some(State {
            site,
            parsed_editions,
            texts,
            lock: lock.unwrap_or_default(),
            has_lock,
            is_lock_outdated,
            additions: None,
        })
    }

    /// Takes the chapters in `scope` from parsed to resolved. For `Goal::Pin`, it returns the plan.
    pub(super) fn run(&self, state: &mut State, scope: Scope, goal: Goal) -> Option<Pinning> {
        let Self { disk, cache, report, .. } = *self;
        let State { site, parsed_editions, texts, lock, has_lock, is_lock_outdated, additions } = state;
        let sources = &site.settings.sources(disk, cache);
        // A broken link or calculator is for a build to report, and does not stop `pin`.
        let unreported = Report::default();
        let (acceptance, stale, mistakes) = match goal {
            Goal::Publish(rules) => (&Acceptance::NONE, rules.stale, report),
            Goal::Pin(acceptance) => (acceptance, StalePolicy::Preview, &unreported),
        };

        commit_diffs::expand(parsed_editions, scope, sources, report);
        let reviewed = &review::review(
            parsed_editions,
            scope,
            lock,
            (site.settings.review, acceptance),
            sources,
            report,
        );
        match goal {
            Goal::Publish(rules) => review::report_states(reviewed, *has_lock, rules, report),
            Goal::Pin(_) => self.without_errors(())?,
        }
        resolve::resolve(site, parsed_editions, scope, (reviewed, stale), sources, mistakes);

        let chapters = || site.chapters().filter(|chapter| scope.includes(&chapter.parsed));
        let values = &chapters().flat_map(|it| &it.calculators.counted).collect::<Vec<_>>();
        let modules =
            &review::modules::read(chapters().flat_map(|it| &it.calculators.modules), sources, report);
        let findings = Findings { reviewed, texts, values, modules, lock, sources };
        match goal {
            Goal::Publish(rules) => {
                *additions = pinning::check(&findings, rules, report);
                None
            }
            Goal::Pin(_) => {
                let pinning = pinning::plan(&findings, acceptance, mistakes.has(Severity::Error), report);
                Some(Pinning { upgrades_lock: *is_lock_outdated, ..pinning })
            }
        }
    }

    /// Loads and parses, and no more.
    pub fn read(&self) -> Option<(load::LoadedSite, Vec<ParsedEdition>)> {
        let Self { disk, cache, report, may_preprocess } = *self;
        let is_book = mdbook::is_book(disk);
        let (mut loaded_site, mut parsed_editions) = if is_book {
            mdbook::read(disk, cache, may_preprocess, report)?
        } else {
            let loaded_site = load::load(disk, report)?;
            let parsed_editions = parse::parse(&loaded_site, &parse::OwnDialect, report);
            (loaded_site, parsed_editions)
        };
        withheld::add_linked_files(&mut loaded_site, &mut parsed_editions, !is_book, disk, report);
        Some((loaded_site, parsed_editions))
    }

    pub(super) fn without_errors<T>(&self, result: T) -> Option<T> {
        (!self.report.has(Severity::Error)).then_some(result)
    }
}

/// Refuses a folder that holds no site, before anything is written into it.
pub fn open_site(folder: &std::path::Path) -> Result<disk::Disk, Diagnostic> {
    let disk = disk::Disk::open(folder)?;
    if disk.is_file(load::SETTINGS_FILE) || disk.is_folder(load::CONTENT_FOLDER) || mdbook::is_book(&disk) {
        return Ok(disk);
    }
    let message = format!(
        "there is no site in `{}`: it has no kaisetsu.toml, content/ or book.toml",
        disk.root().display()
    );
    Err(Diagnostic::error("site-missing", message)
        .hint("name the site's folder, or start one with `kaisetsu init`"))
}
