//! An edition's listed chapters in; one page of them all out.

use rayon::prelude::*;

use super::article;
use super::contents::Contents;
use super::layout::{Calculators, Layout};
use crate::output::OutputFile;
use crate::render::book::Book;

pub fn page(books: &[Book], contents: &Contents) -> OutputFile {
    let book = contents.book;
    let mut layout = Layout::new(books, book, &book.print_path, book.word("nav.print"));
    layout.is_indexable = false;
    layout.calculators = Calculators::Still;
    let listed = book.edition.pages.par_iter().enumerate().filter(|(_, page)| page.is_listed);
    let (chapters, sizes): (Vec<_>, Vec<_>) =
        listed.map(|(index, page)| article::chapter(book, page, &layout.here, Some(index))).unzip();
    layout.set("chapters", chapters);
    layout.set("all_contents", contents.for_print());
    layout.set("contents", contents.for_print());
    layout.finish("print.html", "the print page", sizes.into_iter().sum())
}
