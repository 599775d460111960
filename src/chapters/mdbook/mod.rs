//! Reads an mdBook book. Takes its folder, and returns a `LoadedSite` and its parsed chapters.
//!
//! It runs a book's commands only when asked to.

mod anchors;
mod config;
mod dialect;
mod directive;
mod faults;
mod fenced;
mod fences;
mod files;
mod ids;
mod includes;
mod links;
mod losses;
mod mathjax;
mod preprocess;
mod rewritten;
mod theme;

use std::collections::HashSet;
use std::time::Duration;

use rayon::prelude::*;

use crate::base::cache::Cache;
use crate::base::diagnostic::{Diagnostic, Report};
use crate::base::disk::Disk;
use crate::chapters::load::{
    self, LoadedChapter, LoadedEdition, LoadedSite, MadeFile, Settings, Theme, Words,
};
use crate::chapters::parse::{self, ParsedChapter, ParsedEdition};
use config::Book;
use dialect::BookDialect;
use fences::FenceRules;
use includes::{CodeIncludes, Includer};
use links::Links;
pub use links::published;
pub use losses::BOOK_FILE;
use preprocess::{Pipeline, Runner, Step};

pub fn is_book(disk: &Disk) -> bool {
    disk.is_file(BOOK_FILE)
}

/// `may_preprocess` allows it to start the programs that `book.toml` names.
pub fn read(
    disk: &Disk,
    cache: &Cache,
    may_preprocess: bool,
    report: &Report,
) -> Option<(LoadedSite, Vec<ParsedEdition>)> {
    let (mut loaded_site, book, includes) = load(disk, cache, may_preprocess, report)?;
    let LoadedSite { settings, editions, copied_files, .. } = &loaded_site;
    let paths = editions.iter().flat_map(|edition| &edition.chapters).map(|chapter| chapter.path.as_str());
    let dialect = dialect(&book, includes, published(paths, copied_files, settings), settings, disk);
    let parsed_editions = parse::parse(&loaded_site, &dialect, report);
    let images = dialect.links.into_images();
    loaded_site.copied_files.extend(images);
    load::check_links_stay_inside(&loaded_site, disk, report);
    Some((loaded_site, parsed_editions))
}

/// What the last `read` found out about a book, as far as one chapter depends on it.
pub struct Known<'a> {
    pub settings: &'a Settings,
    pub words: &'a Words,
    pub published: HashSet<String>,
}

/// Expands and parses one chapter of a book that was read before, and that runs no preprocessor.
pub fn reread(
    mut loaded: LoadedChapter,
    Known { settings, words, published }: Known,
    disk: &Disk,
    cache: &Cache,
    report: &Report,
) -> Option<ParsedChapter> {
    let (book, _) = config::read(disk, report)?;
    let sources = settings.sources(disk, cache);
    let includer = Includer::new(&sources, report);
    includer.expand_chapter(&mut loaded, words);
    let dialect = dialect(&book, includer.finish(), published, settings, disk);
    Some(parse::parse_chapter(&loaded, settings, &dialect, report))
}

fn dialect<'a>(
    book: &'a Book,
    includes: CodeIncludes,
    published: HashSet<String>,
    settings: &'a Settings,
    disk: &'a Disk,
) -> BookDialect<'a> {
    BookDialect {
        extensions: book.extensions,
        has_mathjax: book.has_mathjax,
        fences: FenceRules {
            hidden_prefixes: book.hidden_prefixes.clone(),
            playground: book.playground,
            playground_url: settings.playground_url.clone(),
            edition: book.edition.clone(),
        },
        includes,
        links: Links::new(published, settings, &book.src, disk),
    }
}

fn load(
    disk: &Disk,
    cache: &Cache,
    may_preprocess: bool,
    report: &Report,
) -> Option<(LoadedSite, Book, CodeIncludes)> {
    let (book, mut settings) = config::read(disk, report)?;
    load::apply_settings_file(&mut settings, disk, report)?;
    if ![load::CONTENT_FOLDER, &book.src].contains(&&*settings.content) {
        let problem = Diagnostic::error("settings-invalid", "`content` does not apply to an mdBook book");
        report.add(problem.in_file(load::SETTINGS_FILE).hint("remove it, and set `src` in book.toml"));
    }
    let steps = steps_to_run(&book, &settings, may_preprocess, report)?;
    let content = || {
        let (files, ignored) = files::book_files(&book, &settings.translations, disk, report)?;
        Some((load::split_by_language(&book.src, &files, &settings, disk, report), ignored))
    };
    let ((mut editions, mut copied_files), mut ignored) = content()?;
    let mut theme = theme::built_in();
    // Without a kaisetsu.toml, `templates/` and `static/` probably belong to some other program.
    let static_files =
        if disk.is_file(load::SETTINGS_FILE) { theme.overlay(disk, report) } else { Vec::new() };

    let sources = settings.sources(disk, cache);
    let includer = Includer::new(&sources, report);
    let patience = Duration::from_secs(settings.preprocess_timeout);
    let (runner, src) = (Runner { disk, patience, report }, &book.src);
    let pipeline = Pipeline { steps: &steps, book_file: &book.file, src, includer: &includer, runner };
    prepare_chapters(&mut editions, &book, &theme, &pipeline, report)?;
    let includes = includer.finish();
    if !steps.is_empty() {
        // A preprocessor may have drawn images into `src`.
        ((_, copied_files), ignored) = content()?;
        book.watched_folders.iter().for_each(|folder| drop(disk.files_below(folder, &Report::default())));
    }
    copied_files.extend(static_files);

    theme::drop_mermaid_scripts(
        &mut settings.theme_files,
        editions.iter().flat_map(|edition| &edition.chapters),
    );
    theme.add_extras(&settings.theme_files, &copied_files, disk, report);
    theme::add_styles_and_scripts(&mut theme, &book);
    if let Some(domain) = &book.cname {
        copied_files.retain(|file| file.path != "CNAME");
        theme.made_files.push(MadeFile {
            path: "CNAME".into(),
            bytes: format!("{domain}\n").into(),
            origin: BOOK_FILE.into(),
        });
    }
    Some((
        LoadedSite { settings, theme, editions, copied_files, folder: book.src.clone(), ignored },
        book,
        includes,
    ))
}

/// The preprocessing steps. Empty unless `--preprocess` was given and the book has a program to run.
fn steps_to_run(
    book: &Book,
    settings: &Settings,
    may_preprocess: bool,
    report: &Report,
) -> Option<Vec<Step>> {
    let steps = preprocess::steps(&book.file);
    if may_preprocess {
        let steps = report.keep(steps)?;
        return Some(if steps.iter().any(|step| matches!(step, Step::Program(_))) {
            steps
        } else {
            Vec::new()
        });
    }
    let warning =
        steps.map_or_else(|it| Some(it.into_warning()), |it| preprocess::not_run(&it, settings.math));
    warning.into_iter().for_each(|warning| report.add(warning));
    Some(Vec::new())
}

/// Runs the preprocessors and fills in the includes, so that each chapter's text is ready to parse.
fn prepare_chapters(
    editions: &mut [LoadedEdition],
    book: &Book,
    theme: &Theme,
    pipeline: &Pipeline,
    report: &Report,
) -> Option<()> {
    let original_summary = editions[0].summary.clone()?;
    for (index, edition) in editions.iter_mut().enumerate() {
        let words = theme.words(&edition.language, report);
        if index == 0 {
            faults::stand_in_for_missing_chapters(edition, &book.src, &words, report);
        }
        if pipeline.steps.is_empty() {
            edition
                .chapters
                .par_iter_mut()
                .for_each(|chapter| pipeline.includer.expand_chapter(chapter, &words));
        } else {
            let summary = edition.summary.clone().unwrap_or(original_summary.clone());
            report.keep(pipeline.run(edition, &summary, &words))?;
        }
        for loaded in edition.chapters.iter_mut().filter(|it| it.path == book.not_found_chapter) {
            loaded.path = "404.md".into();
        }
    }
    Some(())
}
