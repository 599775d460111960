//! Sorts a book's files. Takes its `src` folder, and returns its summaries, its chapters and the files to
//! copy.

use std::collections::{BTreeSet, HashMap};

use super::BOOK_FILE;
use super::config::Book;
use crate::base::diagnostic::{Diagnostic, Report};
use crate::base::disk::Disk;
use crate::base::site_path;
use crate::chapters::load::{self, ContentFiles, SUMMARY_FILE};
use crate::chapters::parse::{SummaryEntry, parse_summary};

/// Whatever the summary lists is a chapter, under any name. Other Markdown is there to be included, and gets no page.
/// Also returns what git ignores.
pub fn book_files(
    book: &Book,
    translations: &[String],
    disk: &Disk,
    report: &Report,
) -> Option<(ContentFiles, Vec<String>)> {
    let listed = listed_chapters(book, disk, report)?;
    let (mut files, mut ignored) =
        load::list_content(&book.src, &[&book.build_folder], is_authors_own, disk, report);
    let spellings: HashMap<_, _> = files.iter().map(|file| (site_path::composed(file), file)).collect();
    let in_each_language = |path: &str| {
        let translated = translations.iter().map(|language| format!("{language}/{path}"));
        let existing = |path: String| match spellings.get(&site_path::composed(&path)) {
            Some(&spelling) => Some(spelling.clone()),
            None => disk.is_file(&site_path::join(&book.src, &path)).then_some(path),
        };
        translated.chain([path.into()]).filter_map(existing).collect::<Vec<_>>()
    };
    let not_found = Some(&book.not_found_chapter).filter(|path| !site_path::leaves_root(path));
    let chapters: BTreeSet<_> =
        listed.iter().chain(not_found).flat_map(|path| in_each_language(path)).collect();
    let summaries = in_each_language(SUMMARY_FILE);
    // A chapter whose file is `a.html` must not be copied over its own page.
    let is_own_page = |file: &String| chapters.contains(file) && site_path::page_of(file) == *file;
    files.retain(|file| !site_path::is_markdown(file) && !is_own_page(file));
    ignored.retain(|file| !site_path::is_markdown(file));
    Some((ContentFiles { summaries, chapters: chapters.into_iter().collect(), copied: files }, ignored))
}

fn listed_chapters(book: &Book, disk: &Disk, report: &Report) -> Option<Vec<String>> {
    let name = site_path::join(&book.src, SUMMARY_FILE);
    if !disk.is_file(&name) {
        let problem =
            Diagnostic::error("summary-missing", format!("this book has no `{name}`")).in_file(BOOK_FILE);
        report.add(problem.hint("`src` under `[book]` names the folder that holds it"));
        return None;
    }
    let summary = parse_summary(&report.keep(disk.text(&name))?, report);
    let paths = summary.entries.into_iter().filter_map(|entry| match entry {
        SummaryEntry::Chapter { path, .. } => Some(path?.value),
        _ => None,
    });
    Some(paths.collect())
}

/// Whether to publish a file. mdBook copies hidden files too, and books keep images in `.gitbook/` or the
/// like. So we leave out only what editors and version control put there, and what kaisetsu writes itself.
fn is_authors_own(name: &str) -> bool {
    let is_swap_file = name.starts_with('.') && name.ends_with(".swp");
    !(matches!(name, ".git" | ".hg" | ".svn" | ".jj" | ".DS_Store" | ".nojekyll")
        || name.starts_with(".#")
        || name.starts_with('.') && name.contains(".kaisetsu")
        || name.ends_with('~')
        || is_swap_file)
}
