//! How a book's Markdown is read, where that differs from how ours is.

use pulldown_cmark::{Event, Options};

use super::fences::FenceRules;
use super::ids;
use super::includes::CodeIncludes;
use super::links::Links;
use crate::base::diagnostic::Report;
use crate::chapters::parse::{Block, Dialect, MathNotation, Node, ParsedChapter, RawFence};

pub struct BookDialect<'a> {
    pub extensions: Options,
    pub has_mathjax: bool,
    pub fences: FenceRules,
    pub includes: CodeIncludes,
    pub links: Links<'a>,
}

impl Dialect for BookDialect<'_> {
    fn extensions(&self) -> Options {
        self.extensions
    }

    fn opens_with_any_heading(&self) -> bool {
        true
    }

    fn shows_unreadable_text(&self) -> bool {
        true
    }

    fn math_notations(&self) -> &[MathNotation] {
        if self.has_mathjax { &super::mathjax::NOTATIONS } else { &[] }
    }

    fn published_ids(&self, markdown: &str, options: Options) -> Vec<(usize, String)> {
        ids::published_ids(markdown, options)
    }

    fn fence(&self, raw: &RawFence, report: &Report) -> Block {
        self.fences.read(raw, &self.includes, report)
    }

    fn finish(&self, chapter: &mut ParsedChapter, markdown: &str, options: Options) {
        ids::add_older_ids(chapter, markdown, options);
        self.links.mend(chapter);
        let is_raw_title =
            |node: &Node| matches!(node, Node::Markdown(Event::InlineHtml(html)) if html.contains("<h1"));
        chapter.has_title_in_body = chapter.headings.first().is_some_and(|heading| heading.level == 1)
            || chapter.body.iter().any(is_raw_title);

        let pasted = self.includes.pasted.get(&chapter.name).into_iter().flatten();
        let nodes = pasted.map(|pasted| {
            chapter.excerpts.push(pasted.include.excerpt());
            Node::Pasted { excerpt: chapter.excerpts.len() - 1, lines: pasted.lines.clone() }
        });
        chapter.body.splice(0..0, nodes);
    }
}
