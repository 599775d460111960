//! The order of the stages. Takes a site's folder, and returns the site worked out, or its files. Writing is left
//! to the caller.

use std::sync::Arc;

use super::pinning::{self, Findings, Pinning};
use crate::base::cache::Cache;
use crate::base::diagnostic::{Diagnostic, Report, Severity, for_shell, list_some};
use crate::base::progress::Progress;
use crate::base::text::Passage;
use crate::base::{disk, site_path};
use crate::chapters::parse::{ParsedChapter, ParsedEdition, Scope};
use crate::chapters::{commit_diffs, guarded, load, mdbook, parse, withheld};
use crate::checks::review::{self, Acceptance, Lock, LockFile, Plan, Rules, StalePolicy, Writings};
use crate::pages::output::Output;
use crate::pages::render::{self, Purpose};
use crate::pages::resolve::{self, Site};
use crate::sources::excerpt::Excerpt;

/// A chapter, and those of its excerpts that have `trace=`.
pub type TracedChapter = (Arc<ParsedChapter>, Vec<Excerpt>);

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
    /// The documents that the setting `guard` names.
    pub guarded: Vec<Arc<ParsedChapter>>,
    /// The text of each chapter and guarded document, as it was first read.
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

    /// The chapters that have calculators, drafts too, for `compile`. A problem of an excerpt is left to a build.
    pub fn traced_chapters(&self) -> Option<(load::Settings, Vec<TracedChapter>, Lock)> {
        let State { site, parsed_editions, lock, .. } = self.start(Goal::Pin(&Acceptance::NONE))?;
        let (sources, unreported) = (site.settings.sources(self.disk, self.cache), &Report::default());
        let rules = (site.settings.review, &Acceptance::NONE);
        let reviewed =
            review::review((&parsed_editions, &[]), Scope::All, &lock, rules, &sources, unreported);
        let traced: Vec<_> = reviewed.iter().filter(|it| it.block.trace.is_some()).collect();
        let with_excerpts = |chapter: &Arc<ParsedChapter>| {
            let own = traced.iter().filter(|it| std::ptr::eq(it.chapter, &**chapter));
            let excerpts =
                own.filter_map(|it| resolve::excerpt(it, StalePolicy::Preview, self.cache, unreported));
            (Arc::clone(chapter), excerpts.collect())
        };
        let chapters = parsed_editions.iter().flat_map(|edition| &edition.chapters);
        let chapters = chapters.filter(|it| !it.calculators.is_empty()).map(with_excerpts).collect();
        Some((site.settings, chapters, lock))
    }

    pub fn render(&self, site: &Site, purpose: Purpose, progress: &Progress) -> Option<Output> {
        if site.chapters().next().is_none() {
            let problem =
                Diagnostic::error("site-empty", "this site only guards documents, and has no page to show");
            self.report.add(problem.hint("run `kaisetsu check`, or write content/index.md"));
            return None;
        }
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
        let is_locked = matches!(goal, Goal::Publish(rules) if rules.is_locked);
        let (guarded, mut texts) = guarded::read(&loaded_site, &sources, is_locked, report);
        texts.extend(chapters.map(|chapter| chapter.text.clone()));
        let (site, has_lock) = (Site::new(loaded_site), has_lock && lock.is_some());
        Some(State {
            site,
            parsed_editions,
            guarded,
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
        let State { site, parsed_editions, guarded, texts, lock, has_lock, is_lock_outdated, additions } =
            state;
        let sources = &site.settings.sources(disk, cache);
        // A broken link or calculator is for a build to report, and does not stop `pin`.
        let unreported = Report::default();
        let (acceptance, stale, mistakes) = match goal {
            Goal::Publish(rules) => (&Acceptance::NONE, rules.stale, report),
            Goal::Pin(acceptance) => (acceptance, StalePolicy::Preview, &unreported),
        };

        commit_diffs::expand(parsed_editions, scope, sources, report);
        let reviewed = &review::review(
            (parsed_editions, guarded),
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
        let bases =
            site.chapters().filter(|it| !it.is_fallback).flat_map(|it| &it.calculators.bases).collect();
        let writings = &Writings::new(texts, bases, cache);
        let asking = chapters().flat_map(|it| it.calculators.asked.iter().map(|asked| (&*it.parsed, asked)));
        let figures =
            &review::figures::review(asking.collect(), (&lock.figures, scope), &site.settings, sources);
        let findings = Findings { reviewed, writings, figures, values, modules, lock, sources };
        let pinning = match goal {
            Goal::Publish(rules) => {
                *additions = pinning::check(&findings, *has_lock, rules, report);
                None
            }
            Goal::Pin(_) => {
                let pinning = pinning::plan(&findings, acceptance, mistakes.has(Severity::Error), report);
                Some(Pinning { upgrades_lock: *is_lock_outdated, ..pinning })
            }
        };
        review::add_context(reviewed, writings, sources, report);
        let changed = figures.iter().filter_map(|it| {
            Some((it.chapter.name.clone(), it.asked.index, review::from_here(it.unread()?, disk)))
        });
        let changed = changed.collect();
        resolve::mark_changed_figures(site, changed, stale);
        pinning
    }

    /// Loads and parses, and no more.
    pub fn read(&self) -> Option<(load::LoadedSite, Vec<ParsedEdition>)> {
        let Self { disk, cache, report, may_preprocess } = *self;
        let is_book = mdbook::is_book(disk);
        let (mut loaded_site, mut parsed_editions) = if is_book {
            mdbook::read(disk, cache, may_preprocess, report)?
        } else {
            let loaded_site = load::load(disk, report)?;
            guarded::check_chapters(&loaded_site, report);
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
    let at_depth = |above| {
        disk::Glob::new(&format!("{above}/{{kaisetsu.toml,kaisetsu.lock,book.toml}}")).expect("a valid glob")
    };
    let mut found = ["*", "*/*", "*/*/*"].into_iter().map(|above| at_depth(above).files(disk.root()));
    let settings = found.find(|files| !files.is_empty()).unwrap_or_default();
    let mut folders: Vec<_> = settings.iter().map(|name| site_path::folder(name)).collect();
    folders.dedup();
    let typed =
        |name: &&str| for_shell(&folder.strip_prefix(".").unwrap_or(folder).join(name).to_string_lossy());
    let hint = match &folders[..] {
        [] => "name the site's folder, or start one with `kaisetsu init`".into(),
        [only] => format!(
            "there is one in `{0}`: give the command that folder, as in `kaisetsu check {0}`",
            typed(only)
        ),
        _ => format!("give the command one of these folders: {}", list_some(folders.iter().map(typed))),
    };
    Err(Diagnostic::error("site-missing", message).hint(hint))
}
