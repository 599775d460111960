//! How a book's Markdown is read, where that differs from how ours is.

use pulldown_cmark::{Event, Options};

use super::config::Book;
use super::includes::CodeIncludes;
use super::links::Links;
use super::{fences, ids};
use crate::base::diagnostic::Report;
use crate::chapters::parse::{Block, Dialect, MathNotation, Node, ParsedChapter, RawFence};

pub struct BookDialect<'a> {
    pub book: &'a Book,
    pub includes: CodeIncludes,
    pub links: Links<'a>,
}

impl Dialect for BookDialect<'_> {
    fn extensions(&self) -> Options {
        let has_lists = self.book.html.definition_lists != Some(false);
        if has_lists { Options::ENABLE_DEFINITION_LIST } else { Options::empty() }
    }

    fn is_lenient(&self) -> bool {
        true
    }

    fn math_notations(&self) -> &[MathNotation] {
        if self.book.html.mathjax_support { &super::mathjax::NOTATIONS } else { &[] }
    }

    fn published_ids(&self, markdown: &str, options: Options) -> Vec<(usize, String)> {
        ids::published_ids(markdown, options)
    }

    fn fence(&self, raw: &RawFence, report: &Report) -> Block {
        fences::read(raw, self.book, &self.links.settings.playground_url, &self.includes, report)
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
