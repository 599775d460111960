//! Finds where each source is explained, for the margin of its source page. Takes an edition's chapters, and
//! returns the sections that quote each source's lines.

use std::collections::{BTreeSet, HashMap};

use crate::base::text::{LineRange, Lines};
use crate::chapters::parse::Node;
use crate::pages::resolve::{Chapter, Edition, Target};
use crate::sources::excerpt::Excerpt;
use crate::sources::files::Source;

#[derive(Default)]
pub struct Mentions {
    by_source: HashMap<String, OfSource>,
    none: OfSource,
}

#[derive(Default)]
pub struct OfSource {
    /// By first line, then in reading order.
    pub explanations: BTreeSet<Explanation>,
    /// Every set of lines that some link asks for.
    pub linked: BTreeSet<Vec<LineRange>>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Explanation {
    pub lines: LineRange,
    pub chapter: usize,
    /// `None` before the chapter's first heading.
    pub heading: Option<usize>,
}

impl Mentions {
    pub fn new(edition: &Edition) -> Self {
        let mut mentions = Self::default();
        for (index, chapter) in edition.chapters.iter().enumerate() {
            let parsed = &chapter.parsed;
            let asides = parsed.footnotes.iter().map(|footnote| &footnote.content).chain(&parsed.notes);
            for nodes in [&parsed.body].into_iter().chain(asides) {
                mentions.add_nodes(chapter, index, nodes);
            }
            for target in
                chapter.links.iter().chain(chapter.tour.mentions.iter().filter_map(|it| it.target()))
            {
                if let Target::Source { source, lines } = target {
                    mentions.entry(source).linked.insert(vec![*lines]);
                }
            }
        }
        mentions
    }

    pub fn of(&self, source: &Source) -> &OfSource {
        self.by_source.get(&source.address()).unwrap_or(&self.none)
    }

    fn add_nodes(&mut self, chapter: &Chapter, chapter_index: usize, nodes: &[Node]) {
        let mut heading = None;
        for node in nodes {
            match node {
                Node::Heading(index) => heading = Some(*index),
                Node::Excerpt(index) => self.add_excerpt(&chapter.excerpts[*index], chapter_index, heading),
                Node::Listing(listing) => {
                    for insertion in &listing.insertions {
                        self.add_excerpt(&chapter.excerpts[insertion.excerpt], chapter_index, heading);
                    }
                }
                Node::Calculator(index) => {
                    for (source, lines) in chapter.calculators.constants(*index) {
                        self.entry(&source).linked.insert(vec![lines]);
                    }
                }
                _ => {}
            }
        }
    }

    fn add_excerpt(&mut self, excerpt: &Excerpt, chapter: usize, heading: Option<usize>) {
        for quote in excerpt.quotes() {
            let (entry, ranges) = (self.entry(&quote.source), quote.lines.ranges());
            // A diff of a whole file explains only the lines that it changes.
            let changed = excerpt
                .lines()
                .filter(|it| it.change.is_some() && std::ptr::eq(excerpt.side(it.is_removed()), quote));
            let explained = if excerpt.status.is_some() {
                changed.map(|it| it.number).collect()
            } else {
                quote.lines.clone()
            };
            entry.explanations.extend(explained.ranges().iter().map(|&lines| Explanation {
                lines,
                chapter,
                heading,
            }));
            entry.linked.insert(ranges.into());
        }
    }

    fn entry(&mut self, source: &Source) -> &mut OfSource {
        self.by_source.entry(source.address()).or_default()
    }
}

impl OfSource {
    pub fn explained(&self) -> Lines {
        self.explanations.iter().map(|explanation| explanation.lines).collect()
    }
}
