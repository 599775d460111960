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
use includes::{CodeIncludes, Includer};
use links::Links;
pub use links::published;
pub use losses::BOOK_FILE;
use preprocess::{Preprocessing, Runner};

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
    let links = Links::new(published(paths, copied_files, settings), settings, &book.src, disk);
    let dialect = BookDialect { book: &book, includes, links };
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
    let links = Links::new(published, settings, &book.src, disk);
    let dialect = BookDialect { book: &book, includes: includer.finish(), links };
    Some(parse::parse_chapter(&loaded, settings, &dialect, report))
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
    let steps = preprocess::steps_to_run(&book.file, settings.math, may_preprocess, report)?;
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
    let runner = Runner { disk, patience, report };
    let preprocessing = Preprocessing { steps: &steps, book: &book, includer: &includer, runner };
    prepare_chapters(&mut editions, &theme, &preprocessing, report)?;
    let includes = includer.finish();
    if !steps.is_empty() {
        // A preprocessor may have drawn images into `src`.
        ((_, copied_files), ignored) = content()?;
        book.watched_folders.iter().for_each(|folder| drop(disk.files_below(folder, &Report::default())));
    }
    copied_files.extend(static_files);

    theme::drop_mermaid_scripts(&mut settings.theme_files, editions.iter().flat_map(|it| &it.chapters));
    theme.add_extras(&settings.theme_files, &copied_files, disk, report);
    theme::add_styles_and_scripts(&mut theme, &book);
    if let Some(domain) = &book.html.cname {
        copied_files.retain(|file| file.path != "CNAME");
        let bytes = format!("{domain}\n").into();
        theme.made_files.push(MadeFile { path: "CNAME".into(), bytes, origin: BOOK_FILE.into() });
    }
    let folder = book.src.clone();
    Some((LoadedSite { settings, theme, editions, copied_files, folder, ignored }, book, includes))
}

/// Runs the preprocessors and fills in the includes, so that each chapter's text is ready to parse.
fn prepare_chapters(
    editions: &mut [LoadedEdition],
    theme: &Theme,
    preprocessing: &Preprocessing,
    report: &Report,
) -> Option<()> {
    let Preprocessing { steps, book, includer, .. } = preprocessing;
    let original_summary = editions[0].summary.clone()?;
    for (index, edition) in editions.iter_mut().enumerate() {
        let words = theme.words(&edition.language, report);
        if index == 0 {
            faults::stand_in_for_missing_chapters(edition, &book.src, &words, report);
        }
        if steps.is_empty() {
            edition.chapters.par_iter_mut().for_each(|chapter| includer.expand_chapter(chapter, &words));
        } else {
            let summary = edition.summary.clone().unwrap_or(original_summary.clone());
            report.keep(preprocessing.run(edition, &summary, &words))?;
        }
        for loaded in edition.chapters.iter_mut().filter(|it| it.path == book.not_found_chapter) {
            loaded.path = "404.md".into();
        }
    }
    Some(())
}
