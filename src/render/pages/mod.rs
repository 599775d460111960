//! Every edition's `Book` in; all pages out, rendered in parallel.

mod article;
mod chapter;
mod contents;
mod layout;
mod mentions;
mod outline;
mod print;
mod redirects;
mod sections;
mod sitemap;
mod source;
mod source_index;

use rayon::prelude::*;

use super::book::Book;
use super::generated;
use super::urls::{self, NOT_FOUND};
use crate::diagnostic::Report;
use crate::output::OutputFile;
use crate::site_path;
use contents::Contents;
use layout::Layout;
use mentions::Mentions;
pub use redirects::Redirects;

/// The original edition comes first in `books`.
pub fn all(books: &[Book], report: &Report) -> Vec<OutputFile> {
    let original = &books[0];
    let mut files: Vec<_> = books.iter().flat_map(|book| edition(books, book)).collect();
    files.extend(original.shared.redirects.pages(books, report));

    let for_hosts =
        [Some(not_found(books)), sitemap::file(books), Some(generated(".nojekyll", "", "the theme"))];
    files.extend(
        for_hosts.into_iter().flatten().filter(|file| !original.shared.authors_paths.has(&file.path)),
    );
    files
}

fn edition(books: &[Book], book: &Book) -> Vec<OutputFile> {
    let (shared, contents) = (book.shared, Contents::new(book));
    // The print page holds the book twice over for a moment, so it goes before the rest fill the memory.
    let mut files = Vec::from_iter(book.wants(&book.print_path).then(|| print::page(books, &contents)));
    files.push(contents.page(books));
    let step = |_: &OutputFile| shared.progress.step();
    let chapters = book.edition.pages.par_iter().positions(|page| book.wants(&page.path));
    files.par_extend(chapters.map(|index| chapter::page(books, &contents, index)).inspect(step));

    let mut sources: Vec<_> = shared.site.published_sources.values().collect();
    let wants_index = !sources.is_empty() && book.wants(&book.sources_path);
    let addresses = |path: &str| [urls::source_page(path), site_path::plain_source_page(path)];
    sources.retain(|source| addresses(&source.address()).iter().any(|path| book.wants(path)));
    if wants_index || !sources.is_empty() {
        let mentions = Mentions::new(book.edition);
        files.extend(wants_index.then(|| source_index::page(books, &contents, &mentions)));
        let pages = sources.par_iter().map(|it| (it, source::page(books, book, it, &mentions)));
        files.par_extend(
            pages
                .inspect(|(_, page)| step(page))
                .flat_map_iter(|(it, page)| source::at_each_address(book, it, page)),
        );
    }
    if !shared.authors_paths.has(&book.path("index.html")) {
        files.push(redirects::to_first_chapter(book));
    }
    files
}

fn not_found(books: &[Book]) -> OutputFile {
    let book = &books[0];
    let mut layout = Layout::new(books, book, NOT_FOUND, book.word("not_found.title"));
    layout.set("contents", Contents::new(book).sidebar(&layout.here, None));
    layout.is_indexable = false;
    layout.finish("404.html", "the 404 page", 0)
}
