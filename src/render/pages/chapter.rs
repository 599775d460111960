//! One chapter in; its page out, with the contents around it and the ways on.

use super::contents::{Contents, Current};
use super::layout::{Calculators, Layout};
use super::{article, outline};
use crate::output::OutputFile;
use crate::render::book::Book;
use crate::render::theme::record;
use crate::render::urls::NOT_FOUND;

pub fn page(books: &[Book], contents: &Contents, index: usize) -> OutputFile {
    let book = contents.book;
    let page = &book.edition.pages[index];
    let mut layout = Layout::new(books, book, &page.path, &page.title);
    layout.description = page.chapter.summary.as_deref();
    layout.is_indexable = page.path != NOT_FOUND;
    if page.calculators.has_figure() {
        layout.calculators = Calculators::Live;
    }

    let (chapter, size) = article::chapter(book, page, &layout.here, None);
    layout.set("chapter", chapter);
    let outline = outline::of_chapter(book, page);
    layout.set("contents", contents.sidebar(&layout.here, Some(Current { page: index, outline: &outline })));

    for (name, neighbour) in [("previous", index.checked_sub(1)), ("next", Some(index + 1))] {
        let neighbour = neighbour.and_then(|index| book.edition.pages.get(index));
        let link = neighbour.filter(|other| page.is_listed && other.is_listed).map(|other| {
            record([
                ("title", other.title.as_str().into()),
                ("number", other.number.as_deref().into()),
                ("language", book.foreign_language(other).into()),
                ("url", book.url(&layout.here, &other.path).into()),
            ])
        });
        layout.set(name, link);
    }
    layout.set("edit_url", book.shared.site.settings.edit_link(&page.chapter.name));
    layout.finish("chapter.html", &page.chapter.name, size)
}
