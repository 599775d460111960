//! An mdBook book in; a `Project`, and the dialect that its Markdown is read in, out.
//!
//! Nothing outside this folder knows of mdBook, and nothing here runs a book's commands.

mod config;
mod directive;
mod fences;
mod includes;
mod losses;

use std::collections::HashSet;

use rayon::prelude::*;

use crate::cache::Cache;
use crate::diagnostic::{Diagnostic, Report};
use crate::load::{self, Disk, MadeFile, Project, Theme};
use crate::parse::{SummaryEntry, parse_summary};
use crate::site_path;
use crate::source::Sources;
use config::Book;
use fences::BookDialect;
use includes::Includer;

const BOOK_FILE: &str = "book.toml";

pub fn is_book(disk: &Disk) -> bool {
    disk.is_file(BOOK_FILE)
}

pub fn load(disk: &Disk, cache: &Cache, report: &Report) -> Option<(Project, BookDialect)> {
    let (book, mut settings) = config::read(disk, report)?;
    load::apply_settings_file(&mut settings, disk, report)?;
    let files = book_files(&book, &settings.translations, disk, report)?;
    let (mut shelves, mut copied_files) = load::split_by_language(&book.src, &files, &settings, disk, report);

    let sources = Sources::new(disk, cache, &settings.source_root);
    let includer = Includer::new(&sources, report);
    for shelf in &mut shelves {
        shelf.manuscripts.par_iter_mut().for_each(|manuscript| {
            includer.expand_chapter(manuscript);
            if manuscript.path == book.not_found_chapter {
                manuscript.path = "404.md".into();
            }
        });
    }

    let mut theme = Theme::built_in();
    // Until a book opts in, folders of these names are some other program's.
    if disk.is_file(load::SETTINGS_FILE) {
        copied_files.extend(theme.overlay(disk, report));
    }
    theme.add_extras(&settings.theme_files, &copied_files, disk, report);
    if let Some(domain) = &book.cname {
        copied_files.retain(|file| file.path != "CNAME");
        theme.made_files.push(MadeFile {
            path: "CNAME".into(),
            bytes: format!("{domain}\n").into(),
            origin: BOOK_FILE.into(),
        });
    }
    let dialect = BookDialect {
        excerpts: includer.into_excerpts(),
        extensions: book.extensions,
        hidden_prefixes: book.hidden_prefixes,
    };
    let project = Project { settings, theme, shelves, copied_files };
    load::check_links_stay_inside(&project, disk, report);
    Some((project, dialect))
}

/// Relative to `src`. Markdown that the summary does not list is there to be included, and gets no page.
fn book_files(book: &Book, translations: &[String], disk: &Disk, report: &Report) -> Option<Vec<String>> {
    let name = site_path::join(&book.src, "SUMMARY.md");
    if !disk.is_file(&name) {
        let problem =
            Diagnostic::error("summary-missing", format!("this book has no `{name}`")).in_file(BOOK_FILE);
        report.add(problem.hint("`src` under `[book]` names the folder that holds it"));
        return None;
    }
    let summary = parse_summary(&report.keep(disk.text(&name))?, report);
    let listed = summary.entries.into_iter().filter_map(|entry| match entry {
        SummaryEntry::Chapter { path, .. } => Some(site_path::composed(&path?.value)),
        _ => None,
    });
    let pages: HashSet<_> = listed.chain(["SUMMARY.md".into(), book.not_found_chapter.clone()]).collect();
    let mut files = if book.src.is_empty() {
        files_beside_output(book, disk, report)
    } else {
        disk.files_below(&book.src, report)
    };
    files.retain(|file| {
        let translated =
            translations.iter().find_map(|language| file.strip_prefix(language)?.strip_prefix('/'));
        let is_page = |path| pages.contains(&site_path::composed(path));
        !site_path::is_markdown(file) || is_page(file) || translated.is_some_and(is_page)
    });
    Some(files)
}

/// With `src = "."`, both tools' output lies among the chapters.
fn files_beside_output(book: &Book, disk: &Disk, report: &Report) -> Vec<String> {
    let ours =
        ["public", "static", "templates", load::SETTINGS_FILE, crate::lock::LOCK_FILE, &book.build_folder];
    let is_output = |name: &str| disk.names_in(name).iter().any(|inside| inside.starts_with(".kaisetsu-"));
    let names = disk
        .names_in("")
        .into_iter()
        .filter(|name| !name.starts_with('.') && !ours.contains(&&**name) && !is_output(name));
    let files_of = |name: String| match disk.is_folder(&name) {
        true => disk.files_below(&name, report).iter().map(|file| format!("{name}/{file}")).collect(),
        false => vec![name],
    };
    names.flat_map(files_of).collect()
}
