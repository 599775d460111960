//! Collects what a link can point at. Takes headings, footnotes and raw ids as the parser meets them, and
//! gives the chapter a unique id for each.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, HashMap};

use caseless::default_case_fold_str as fold;

use super::ids::{Ids, slug};
use super::{Footnote, Node, ParsedChapter};
use crate::base::diagnostic::{Diagnostic, Report, shorten};
use crate::base::text::Place;

#[derive(Default)]
pub struct Anchors {
    ids: Ids,
    /// The ids from `Dialect::published_ids`, by the offset of their heading or term.
    reserved: HashMap<usize, String>,
    raw_ids: Vec<String>,
    /// Each footnote's label and how often it is referred to, in order of first use.
    references: Vec<(String, usize)>,
    /// The index into `references` of each label, with its case folded.
    numbers: HashMap<String, usize>,
    definitions: BTreeMap<String, (Vec<Node>, Place)>,
}

impl Anchors {
    /// Of equal ids the first is kept, which is where a browser goes.
    pub fn reserve(&mut self, published: Vec<(usize, String)>) {
        self.reserved =
            published.into_iter().filter(|(_, id)| !id.is_empty() && self.ids.reserve(id)).collect();
    }

    pub fn take_reserved(&mut self, offset: usize) -> Option<String> {
        self.reserved.remove(&offset)
    }

    /// An id from a heading's attributes.
    pub fn chosen_id(&mut self, id: &str, place: &Place, report: &Report) -> String {
        let free = self.ids.unique(id);
        if free != id {
            let message = format!("an earlier heading has the id `{}`", shorten(id));
            let problem = Diagnostic::warning("id-repeated", message).at(place);
            report.add(problem.hint("links can reach only the first; give this one another id"));
        }
        free
    }

    pub fn id_for(&mut self, heading: &str) -> String {
        let slug = slug(heading);
        self.ids.unique(if slug.is_empty() { "section" } else { &slug })
    }

    pub fn note_raw_id(&mut self, id: String) -> String {
        self.raw_ids.push(id.clone());
        id
    }

    pub fn refer_to_footnote(&mut self, label: &str) -> Node {
        let footnote = *self.numbers.entry(fold(label)).or_insert(self.references.len());
        if footnote == self.references.len() {
            self.references.push((label.into(), 0));
        }
        self.references[footnote].1 += 1;
        Node::FootnoteReference { footnote, occurrence: self.references[footnote].1 - 1 }
    }

    pub fn define_footnote(&mut self, label: &str, content: Vec<Node>, place: Place, report: &Report) {
        if let Entry::Vacant(free) = self.definitions.entry(fold(label)) {
            free.insert((content, place));
            return;
        }
        let problem =
            Diagnostic::warning("footnote-repeated", format!("`[^{}]` is already defined", shorten(label)));
        report.add(problem.at(&place).hint("only the first is shown; give this one another label"));
    }

    pub fn finish(mut self, chapter: &mut ParsedChapter, report: &Report) {
        for id in &self.raw_ids {
            self.ids.reserve(id);
        }
        for (label, count) in self.references {
            let name = label.replace(char::is_whitespace, "-");
            let id = self.ids.unique(&format!("footnote-{name}"));
            let reference_ids = (1..=count).map(|it| self.ids.unique(&format!("fr-{name}-{it}"))).collect();
            let content = self.definitions.remove(&fold(&label)).map_or(Vec::new(), |(content, _)| content);
            chapter.footnotes.push(Footnote { id, reference_ids, content });
        }
        for (label, (_, place)) in self.definitions {
            let problem =
                Diagnostic::warning("footnote-unused", format!("nothing refers to `[^{}]`", shorten(&label)));
            report.add(problem.at(&place).hint("it is not shown; refer to it, or remove it"));
        }
        chapter.ids = self.ids.into_sorted();
    }
}
