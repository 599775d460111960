//! A parsed chapter: a flat list of nodes, and a table for each kind of thing that later stages resolve, such
//! as links and excerpts.

use std::collections::BTreeSet;

use pulldown_cmark::{BlockQuoteKind, Event};

use super::diagram::Diagram;
use super::front_matter::FrontMatter;
use super::{Fence, FenceOption, Listing, Transcript, Tree};
use crate::base::text::{Lines, Passage, Place, Written};
use crate::sources::excerpt::ExcerptBlock;

#[derive(Debug, Default)]
pub struct ParsedChapter {
    /// Relative to its language's folder: `x/a.md`.
    pub path: String,
    /// Relative to the site's folder: `content/ja/x/a.md`.
    pub name: String,
    /// The size of its Markdown.
    pub bytes: usize,
    /// From the front matter, or else the opening heading.
    pub title: Option<String>,
    pub front: FrontMatter,
    /// The "Main references": each a label and an index into `links`.
    pub references: Vec<(String, usize)>,
    /// The index of the heading that opens the chapter and is its title. It is not in `body`, so that a
    /// template can place it.
    pub opening: Option<usize>,
    /// The title stands further down in `body`, so the page needs no other.
    pub has_title_in_body: bool,
    pub body: Vec<Node>,
    /// In order of first use. The first has the number 1.
    pub footnotes: Vec<Footnote>,
    pub headings: Vec<Heading>,
    /// Every id that a link to this chapter may name, sorted.
    pub ids: Vec<String>,
    pub links: Vec<Written<String>>,
    pub excerpts: Vec<ExcerptBlock>,
    /// Some of `excerpts` come from our own fences, and not from a book's includes.
    pub has_excerpt_fence: bool,
    /// The Markdown of all notes. Those of excerpts and file trees index into it.
    pub notes: Vec<Vec<Node>>,
    pub calculators: Vec<CalcBlock>,
    /// What follows `{calc}` in each span.
    pub calc_spans: Vec<Passage>,
    pub diagrams: Vec<DiagramBlock>,
    pub trees: Vec<Tree>,
    /// The CSS that its maths needs.
    pub math_rules: BTreeSet<String>,
    pub transcripts: Vec<Transcript>,
    /// The name in each ``[`Clock.tick`]``.
    pub mentions: Vec<Written<String>>,
}

/// One piece of a chapter. The index in `Excerpt(2)` or the like is into the chapter's table of that kind,
/// and later into the resolved table too.
#[derive(Debug)]
pub enum Node {
    /// An event that pulldown-cmark's own writer can render. Raw HTML is here too, cut around its URLs and
    /// ids.
    Markdown(Event<'static>),
    Heading(usize),
    LinkStart {
        link: usize,
        title: String,
    },
    LinkEnd,
    Image {
        link: usize,
        title: String,
        alt: String,
    },
    /// The value of `href`, `src` or the like in raw HTML. It stands for the quotes too, so write those.
    RawUrl(usize),
    /// The same for `srcset`: each link, with its size.
    RawSourceSet(Vec<(usize, String)>),
    /// The value of `id` in raw HTML. It stands for the quotes too, so write those.
    RawId(String),
    AlertStart(BlockQuoteKind),
    AlertEnd,
    FootnoteReference {
        footnote: usize,
        occurrence: usize,
    },
    Fence(Fence),
    Excerpt(usize),
    Listing(Box<Listing>),
    /// An mdBook include whose code had to go into the chapter as plain text. `lines` are those that were
    /// copied.
    Pasted {
        excerpt: usize,
        lines: Lines,
    },
    Calculator(usize),
    CalcSpan(usize),
    Diagram(usize),
    Tree(usize),
    Mention(usize),
    /// `TabStart` and `TabEnd` stand around the block of one tab.
    TabStart {
        label: String,
        is_first: bool,
    },
    TabEnd {
        is_last: bool,
    },
    Math {
        mathml: String,
        /// The event that it was made from, with the LaTeX.
        written: Box<Event<'static>>,
    },
}

impl Node {
    pub fn html(html: &str) -> Self {
        Self::Markdown(Event::InlineHtml(html.to_owned().into()))
    }
}

#[derive(Debug)]
pub struct Heading {
    pub level: u8,
    pub id: String,
    pub classes: Vec<String>,
    pub attributes: Vec<(String, String)>,
    pub content: Vec<Node>,
    /// The content as plain text.
    pub text: String,
}

#[derive(Debug)]
pub struct Footnote {
    pub id: String,
    /// The id of each reference to it, by `occurrence`.
    pub reference_ids: Vec<String>,
    pub content: Vec<Node>,
}

/// A `mermaid` fence.
#[derive(Debug)]
pub struct DiagramBlock {
    pub diagram: Diagram,
    /// For each of its clicks, an index into the chapter's `links`.
    pub links: Vec<usize>,
    /// What is shown if it cannot be drawn.
    pub source: Fence,
}

/// A `calc` fence. Its body is read later, by `calculators`.
#[derive(Debug)]
pub struct CalcBlock {
    /// The fence's first line.
    pub place: Place,
    /// All that follows the word `calc`.
    pub options: Vec<FenceOption>,
    pub body: Passage,
}
