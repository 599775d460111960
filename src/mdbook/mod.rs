//! An mdBook book in; a `Project`, and the dialect that its Markdown is read in, out.
//!
//! Nothing outside this folder knows of mdBook, and nothing here runs a book's commands.

mod config;
mod directive;
mod fences;
mod files;
mod ids;
mod includes;
mod losses;

use rayon::prelude::*;

use crate::cache::Cache;
use crate::diagnostic::Report;
use crate::load::{self, Disk, MadeFile, Project, Theme};
use crate::source::Sources;
use fences::BookDialect;
use includes::Includer;

pub const BOOK_FILE: &str = "book.toml";

pub fn is_book(disk: &Disk) -> bool {
    disk.is_file(BOOK_FILE)
}

pub fn load(disk: &Disk, cache: &Cache, report: &Report) -> Option<(Project, BookDialect)> {
    let (book, mut settings) = config::read(disk, report)?;
    load::apply_settings_file(&mut settings, disk, report)?;
    let files = files::book_files(&book, &settings.translations, disk, report)?;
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
        excerpts: includer.finish(),
        extensions: book.extensions,
        hidden_prefixes: book.hidden_prefixes,
    };
    let project = Project { settings, theme, shelves, copied_files };
    load::check_links_stay_inside(&project, disk, report);
    Some((project, dialect))
}
