//! Runs the stages of a build in order. Under each is what it hands to the next.
//!
//! ```text
//! disk → load     → parse       → review → resolve → render → write → disk
//!        LoadedSite ParsedEdition Reviewed Site      Output
//! ```

mod edits;

pub use edits::Basis;

use crate::base::diagnostic::{Diagnostic, Report, Severity};
use crate::base::progress::Progress;
use crate::base::{cache, disk};
use crate::chapters::parse::Scope;
use crate::chapters::{commit_diffs, load, mdbook, parse};
use crate::checks::review;
use crate::checks::review::{Acceptance, Lock, Rules, StalePolicy};
use crate::figures::calculators;
use crate::pages::render::Purpose;
use crate::pages::{output, render, resolve};
use crate::sources::files::Sources;

pub struct Stages<'a> {
    pub disk: &'a disk::Disk,
    pub cache: &'a cache::Cache,
    pub report: &'a Report,
    /// `--preprocess` was given.
    pub may_preprocess: bool,
}

pub struct Resolved {
    pub site: resolve::Site,
    /// The site has excerpts but no `kaisetsu.lock`, so nothing guards them.
    pub lacks_lock: bool,
}

/// Each method returns `None` once an error was reported. Writing is left to the caller.
impl Stages<'_> {
    pub fn resolve(&self, rules: Rules) -> Option<Resolved> {
        self.resolve_with_basis(rules).map(|(resolved, _)| resolved)
    }

    /// For a caller that will `redo` some chapters later.
    pub fn resolve_with_basis(&self, rules: Rules) -> Option<(Resolved, Basis)> {
        let Self { disk, cache, report, .. } = *self;
        let (read, lock) = rayon::join(|| self.read(), || Lock::read(disk, cache));
        let (loaded_site, mut parsed_editions) = read?;
        let lock = report.keep(lock).flatten();
        let (has_lock, lock) = (lock.is_some(), lock.unwrap_or_default());
        let sources = Sources::of(disk, cache, &loaded_site.settings);
        review::drop_stray_at(&mut parsed_editions, &lock, &sources, report);
        commit_diffs::expand(&mut parsed_editions, &sources, report);
        let reviewed = review::review(
            &parsed_editions,
            Scope::All,
            &lock,
            (loaded_site.settings.review, &Acceptance::NONE),
            &sources,
            report,
        );
        review::report_states(&reviewed, has_lock, rules, report);
        let site = resolve::resolve(loaded_site, &parsed_editions, &reviewed, rules.stale, &sources, report);
        let chapters = site.editions.iter().flat_map(|edition| &edition.chapters);
        review::counted::check(&site.counted_values(), &lock.values, cache, report);
        let modules = review::modules::read(
            chapters.flat_map(|chapter| &chapter.calculators.modules),
            &sources,
            report,
        );
        review::modules::check(&modules, &lock.modules, rules.is_locked, report);
        report.settle_marked(rules.stale == StalePolicy::Publish);
        let resolved = Resolved { site, lacks_lock: !has_lock && !reviewed.is_empty() };
        drop(reviewed);
        self.without_errors((resolved, Basis { parsed_editions, lock }))
    }

    pub fn render(
        &self,
        site: &resolve::Site,
        purpose: Purpose,
        progress: &Progress,
    ) -> Option<output::Output> {
        self.without_errors(render::render(site, purpose, self.cache, progress, self.report))
    }

    /// Plans what `pin` writes. There is a plan even after errors, except when a chapter could not be read,
    /// since its pins would then seem unused.
    pub fn plan_pins(&self, acceptance: &Acceptance) -> Option<(review::Plan, Vec<review::Question>)> {
        let Self { disk, cache, report, .. } = *self;
        let (loaded_site, mut parsed_editions) = self.read()?;
        let lock = report.keep(Lock::read_for_pinning(disk))?;
        let sources = Sources::of(disk, cache, &loaded_site.settings);
        review::drop_stray_at(&mut parsed_editions, &lock, &sources, report);
        commit_diffs::expand(&mut parsed_editions, &sources, report);
        let reviewed = review::review(
            &parsed_editions,
            Scope::All,
            &lock,
            (loaded_site.settings.review, acceptance),
            &sources,
            report,
        );
        let reviewed = self.without_errors(reviewed)?;
        // Mistakes in calculators are for a build to report. Here they only stop `pin` from dropping records
        // that seem unused.
        let unread = Report::default();
        let (_, wanted) =
            calculators::compiled_code(&parsed_editions, &loaded_site.settings, &sources, &unread);
        let modules = review::modules::read(wanted.iter(), &sources, report);
        let chapters: Vec<_> =
            loaded_site.editions.iter().flat_map(|it| &it.chapters).map(|it| &it.text).collect();
        let questions = review::questions(&reviewed, &chapters);
        // Only reading the calculators tells which values they count.
        let has_calculators =
            parsed_editions.iter().flat_map(|it| &it.chapters).any(|it| !it.calculators.is_empty());
        let site = has_calculators.then(|| {
            resolve::resolve(
                loaded_site,
                &parsed_editions,
                &reviewed,
                StalePolicy::Preview,
                &sources,
                &unread,
            )
        });
        let (values, keeps_unused) = (
            site.as_ref().map(resolve::Site::counted_values).unwrap_or_default(),
            unread.has(Severity::Error),
        );

        let mut acceptable = review::acceptable(&reviewed);
        acceptable.extend(modules.iter().flat_map(review::modules::Module::names));
        acceptable.extend(values.iter().copied().flat_map(review::counted::names));
        acceptance.check_all_used(&acceptable, report);
        let mut plan = review::plan(&reviewed, &lock, acceptance, cache, report);
        plan.lock.modules = review::modules::plan(&modules, &lock.modules, acceptance, keeps_unused, report);
        plan.lock.values =
            review::counted::plan(&values, &lock.values, (acceptance, keeps_unused), cache, report);
        reviewed.iter().for_each(|excerpt| drop(resolve::excerpt(excerpt, StalePolicy::Stop, cache, report)));
        Some((plan, questions))
    }

    pub fn read(&self) -> Option<(load::LoadedSite, Vec<parse::ParsedEdition>)> {
        if mdbook::is_book(self.disk) {
            return mdbook::read(self.disk, self.cache, self.may_preprocess, self.report);
        }
        let loaded_site = load::load(self.disk, self.report)?;
        let parsed_editions = parse::parse(&loaded_site, &parse::OwnDialect, self.report);
        Some((loaded_site, parsed_editions))
    }

    fn without_errors<T>(&self, result: T) -> Option<T> {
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
