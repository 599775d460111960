//! An edition's contents list in; the sidebar of each page, and the contents page, out.
//!
//! The whole list on every page would make a large book quadratic. So past `WHOLE` entries a page shows
//! only its neighbours and the entries that enclose them, and links to the contents page for the rest.

use tera::Value;

use super::layout::Layout;
use super::outline::NestedList;
use crate::output::OutputFile;
use crate::render::body::print_id;
use crate::render::book::Book;
use crate::render::html::{Escaped, attribute, put};
use crate::render::theme::html;
use crate::render::urls::Here;
use crate::resolve::Entry;

const WHOLE: usize = 150;
/// A list that folds stays short to the eye, and is of little use unless it is whole.
const WHOLE_IF_FOLDING: usize = 700;
/// Entries on each side of the current one.
const NEIGHBOURS: usize = 15;

pub struct Contents<'a> {
    pub book: &'a Book<'a>,
    /// By page: where it stands in the list.
    positions: Vec<Option<usize>>,
    /// By entry: the chapter or part that encloses it.
    parents: Vec<Option<usize>>,
}

/// The chapter whose page shows the list.
#[derive(Clone, Copy)]
pub struct Current<'a> {
    pub page: usize,
    pub outline: &'a str,
}

impl<'a> Contents<'a> {
    pub fn new(book: &'a Book<'a>) -> Self {
        let mut positions = vec![None; book.edition.pages.len()];
        let (mut parents, mut open, mut part) = (Vec::new(), Vec::new(), None);
        for (position, entry) in book.edition.contents.iter().enumerate() {
            if let Entry::Chapter { depth, page, .. } = entry {
                open.truncate(*depth);
                parents.push(open.last().copied().or(part));
                open.push(position);
                if let Some(page) = page {
                    positions[*page].get_or_insert(position);
                }
            } else {
                parents.push(None);
                part = matches!(entry, Entry::Part(_)).then_some(position);
            }
        }
        Self { book, positions, parents }
    }

    /// The current chapter's outline stands under its entry, or before the list if it has none.
    pub fn sidebar(&self, here: &Here, current: Option<Current>) -> Value {
        let entries = &self.book.edition.contents;
        let position = current.and_then(|current| self.positions[current.page]);
        let outline = current.map_or("", |current| current.outline);
        let mut list = NestedList::new(" class=\"contents\"");
        let enclosing: Vec<_> = std::iter::successors(position, |&it| self.parents[it]).collect();
        let mut expected = 0;
        for shown in self.window(position.unwrap_or(0)) {
            if shown > expected {
                self.write_ellipsis(&mut list, here, depth(&entries[shown]));
            }
            let state = if Some(shown) == position { " aria-current=\"page\"" } else { "" };
            let html = self.write_entry(&mut list, &entries[shown], state, |page| self.url(here, page));
            html.push_str(if Some(shown) == position { outline } else { "" });
            if let (Some(levels), Entry::Chapter { label, depth, .. }) = (self.fold(), &entries[shown]) {
                list.fold(label, *depth < levels || enclosing.contains(&shown));
            }
            expected = shown + 1;
        }
        if expected < entries.len() {
            self.write_ellipsis(&mut list, here, 0);
        }
        html(&[if position.is_none() { outline } else { "" }, &list.finish()].concat())
    }

    /// The whole list, with links to the chapters of the print page.
    pub fn for_print(&self) -> Value {
        let mut list = NestedList::new(" class=\"contents\"");
        for entry in &self.book.edition.contents {
            self.write_entry(&mut list, entry, "", |page| format!("#{}", print_id(page)));
        }
        html(&list.finish())
    }

    /// The whole list, with each chapter's summary.
    pub fn page(&self, books: &[Book]) -> OutputFile {
        let book = self.book;
        let mut layout = Layout::new(books, book, &book.contents_path, book.word("nav.contents"));
        let mut list = NestedList::new(" class=\"contents\"");
        for entry in &book.edition.contents {
            let html = self.write_entry(&mut list, entry, "", |page| self.url(&layout.here, page));
            if let Entry::Chapter { page: Some(page), .. } = entry
                && let page = &book.edition.pages[*page]
                && let Some(summary) = &page.chapter.summary
            {
                let language = attribute("lang", book.foreign_language(page).unwrap_or_default());
                put!(html, "<p{language}>{}</p>", Escaped(summary));
            }
        }
        layout.set("all_contents", html(&list.finish()));
        layout.set("contents", self.sidebar(&layout.here, None));
        layout.finish("contents.html", "the contents page", 0)
    }

    fn fold(&self) -> Option<usize> {
        self.book.shared.site.settings.fold
    }

    fn window(&self, middle: usize) -> Vec<usize> {
        let count = self.parents.len();
        if count <= if self.fold().is_some() { WHOLE_IF_FOLDING } else { WHOLE } {
            return (0..count).collect();
        }
        let first = middle.saturating_sub(NEIGHBOURS).min(count - 2 * NEIGHBOURS - 1);
        let mut shown: Vec<_> = std::iter::successors(self.parents[first], |&it| self.parents[it]).collect();
        shown.reverse();
        shown.extend(first..=first + 2 * NEIGHBOURS);
        shown
    }

    fn url(&self, here: &Here, page: usize) -> String {
        self.book.url(here, &self.book.edition.pages[page].path)
    }

    fn write_entry<'l>(
        &self,
        list: &'l mut NestedList,
        entry: &Entry,
        link_attributes: &str,
        url: impl Fn(usize) -> String,
    ) -> &'l mut String {
        match entry {
            Entry::Separator => list.item(0, " class=\"separator\" aria-hidden=\"true\""),
            Entry::Part(title) => {
                let html = list.item(0, " class=\"part\"");
                html.push_str(&self.book.label(title));
                html
            }
            Entry::Chapter { label, number, depth, page } => {
                let html = list.item(*depth, "");
                match page {
                    Some(page) => put!(html, "<a href=\"{}\"{link_attributes}>", Escaped(&url(*page))),
                    None => html.push_str("<a class=\"draft\">"),
                }
                if let Some(number) = number {
                    html.extend(["<span class=\"number\">", number, "</span> "]);
                }
                put!(html, "{}</a>", self.book.label(label));
                html
            }
        }
    }

    fn write_ellipsis(&self, list: &mut NestedList, here: &Here, depth: usize) {
        let (url, text) =
            (self.book.url(here, &self.book.contents_path), Escaped(self.book.word("nav.more")));
        put!(list.item(depth, " class=\"more\""), "<a href=\"{}\">{text}</a>", Escaped(&url));
    }
}

fn depth(entry: &Entry) -> usize {
    if let Entry::Chapter { depth, .. } = entry { *depth } else { 0 }
}
