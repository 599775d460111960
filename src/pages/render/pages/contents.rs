//! Renders an edition's contents: the sidebar of each page, and the contents page.
//!
//! With the whole list on every page, a site's size would grow with the square of its chapters. So past
//! `WHOLE` entries a page shows only its neighbours and the entries that enclose them, and links to the
//! contents page for the rest.

use tera::Value;

use super::layout::Layout;
use super::outline::NestedList;
use crate::pages::output::OutputFile;
use crate::pages::render::body::print_id;
use crate::pages::render::context::EditionContext;
use crate::pages::render::html::{Escaped, attribute, put};
use crate::pages::render::theme::html;
use crate::pages::render::urls::Here;
use crate::pages::resolve::Entry;

const WHOLE: usize = 150;
/// A higher limit for a list that folds. That looks short anyway, and is of little use unless it is whole.
const WHOLE_IF_FOLDING: usize = 700;
/// Entries on each side of the current one.
const NEIGHBOURS: usize = 15;

pub struct Contents<'a> {
    pub context: &'a EditionContext<'a>,
    /// For each chapter, its position in the list.
    positions: Vec<Option<usize>>,
    /// For each entry, the position of the chapter or part that encloses it.
    parents: Vec<Option<usize>>,
}

/// The chapter whose page shows the list.
#[derive(Clone, Copy)]
pub struct Current<'a> {
    pub chapter: usize,
    pub outline: &'a str,
}

impl<'a> Contents<'a> {
    pub fn new(context: &'a EditionContext<'a>) -> Self {
        let mut positions = vec![None; context.edition.chapters.len()];
        let (mut parents, mut open, mut part) = (Vec::new(), Vec::new(), None);
        for (position, entry) in context.edition.contents.iter().enumerate() {
            if let Entry::Chapter { depth, chapter, .. } = entry {
                open.truncate(*depth);
                parents.push(open.last().copied().or(part));
                open.push(position);
                if let Some(chapter) = chapter {
                    positions[*chapter].get_or_insert(position);
                }
            } else {
                parents.push(None);
                part = matches!(entry, Entry::Part(_)).then_some(position);
            }
        }
        Self { context, positions, parents }
    }

    /// The current chapter's outline stands under its entry, or before the list if it has none.
    pub fn sidebar(&self, here: &Here, current: Option<Current>) -> Value {
        let entries = &self.context.edition.contents;
        let position = current.and_then(|current| self.positions[current.chapter]);
        let outline = current.map_or("", |current| current.outline);
        let mut list = NestedList::new(" class=\"contents\"");
        let enclosing: Vec<_> = std::iter::successors(position, |&it| self.parents[it]).collect();
        let mut expected = 0;
        for shown in self.window(position.unwrap_or(0)) {
            if shown > expected {
                self.write_ellipsis(&mut list, here, depth(&entries[shown]));
            }
            let state = if Some(shown) == position { " aria-current=\"page\"" } else { "" };
            let html = self.write_entry(&mut list, &entries[shown], state, |chapter| self.url(here, chapter));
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

    /// The whole list, with links to the chapters on the print pages.
    pub fn for_print(&self, here: &Here) -> Value {
        let mut list = NestedList::new(" class=\"contents\"");
        for entry in &self.context.edition.contents {
            self.write_entry(&mut list, entry, "", |chapter| {
                format!("{}#{}", self.context.print_url(here, chapter), print_id(chapter))
            });
        }
        html(&list.finish())
    }

    /// The whole list, with each chapter's summary.
    pub fn page(&self, editions: &[EditionContext]) -> OutputFile {
        let context = self.context;
        let mut layout = Layout::new(editions, context, &context.contents_path, context.word("nav.contents"));
        let mut list = NestedList::new(" class=\"contents\"");
        for entry in &context.edition.contents {
            let html = self.write_entry(&mut list, entry, "", |chapter| self.url(&layout.here, chapter));
            if let Entry::Chapter { chapter: Some(chapter), .. } = entry
                && let chapter = &context.edition.chapters[*chapter]
                && let Some(summary) = &chapter.parsed.front.summary
            {
                let language = attribute("lang", context.foreign_language(chapter).unwrap_or_default());
                put!(html, "<p{language}>{}</p>", Escaped(summary));
            }
        }
        layout.set("all_contents", html(&list.finish()));
        layout.set("contents", self.sidebar(&layout.here, None));
        layout.finish("contents.html", "the contents page", 0)
    }

    fn fold(&self) -> Option<usize> {
        self.context.shared.site.settings.fold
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

    fn url(&self, here: &Here, chapter: usize) -> String {
        self.context.url(here, &self.context.edition.chapters[chapter].path)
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
                html.push_str(&self.context.label(title));
                html
            }
            Entry::Chapter { label, number, depth, chapter } => {
                let html = list.item(*depth, "");
                match chapter {
                    Some(chapter) => put!(html, "<a href=\"{}\"{link_attributes}>", Escaped(&url(*chapter))),
                    None => html.push_str("<a class=\"draft\">"),
                }
                if let Some(number) = number {
                    html.extend(["<span class=\"number\">", number, "</span> "]);
                }
                put!(html, "{}</a>", self.context.label(label));
                html
            }
        }
    }

    fn write_ellipsis(&self, list: &mut NestedList, here: &Here, depth: usize) {
        let (url, text) =
            (self.context.url(here, &self.context.contents_path), Escaped(self.context.word("nav.more")));
        put!(list.item(depth, " class=\"more\""), "<a href=\"{}\">{text}</a>", Escaped(&url));
    }
}

fn depth(entry: &Entry) -> usize {
    if let Entry::Chapter { depth, .. } = entry { *depth } else { 0 }
}
