//! The parse stage. It turns the Markdown of a `LoadedSite` into one `ParsedEdition` for each language.

mod anchors;
mod assemble;
mod chapter;
mod cjk;
pub mod diagram;
mod excerpt;
mod fence;
mod foreign;
mod front_matter;
mod ids;
mod line_numbers;
mod listing;
mod markdown;
mod math;
mod math_spans;
mod mentions;
mod notes;
mod options;
mod raw_html;
mod scope;
mod summary;
mod tabs;
mod transcript;
mod tree;

use std::sync::Arc;

pub use assemble::parse_chapter;
pub use chapter::{CalcBlock, DiagramBlock, Fence, Footnote, Heading, Node, ParsedChapter};
pub use fence::{Block, RawFence, ordinary_fence};
pub use ids::{Ids, slug};
pub use listing::{Hiding, Insertion, Listing};
pub use math_spans::MathNotation;
pub use options::FenceOption;
use pulldown_cmark::Options;
use rayon::prelude::*;
pub use scope::Scope;
pub use summary::{Summary, SummaryEntry, parse_summary};
pub use transcript::Transcript;
pub use tree::Tree;

use crate::base::diagnostic::Report;
use crate::base::text::{Passage, Text};
use crate::chapters::load::{LoadedChapter, LoadedSite, Settings};

/// The chapters and the `SUMMARY.md` of one language.
pub struct ParsedEdition {
    pub language: String,
    pub summary: Option<Summary>,
    pub chapters: Vec<Arc<ParsedChapter>>,
}

/// How another tool's Markdown differs from ours. The default methods are ours, and `mdbook` overrides them.
pub trait Dialect: Sync {
    fn extensions(&self) -> Options {
        Options::empty()
    }

    /// Whether a first heading below level 1 is the chapter's title too.
    fn opens_with_any_heading(&self) -> bool {
        false
    }

    /// Whether front matter or maths that cannot be read is shown as it was typed, with only a warning.
    fn shows_unreadable_text(&self) -> bool {
        false
    }

    /// Ways to write maths beside `$…$` and `$$…$$`.
    fn math_notations(&self) -> &[MathNotation] {
        &[]
    }

    /// The ids that the other tool gave a chapter's headings and terms, each with its offset. Links rely on
    /// them.
    fn published_ids(&self, _markdown: &str, _options: Options) -> Vec<(usize, String)> {
        Vec::new()
    }

    /// Reads a fence that is none of ours.
    fn fence(&self, fence: &RawFence, report: &Report) -> Block {
        Block::Code(ordinary_fence(fence, report))
    }

    /// Makes any last changes to a chapter that was parsed from this Markdown.
    fn finish(&self, _chapter: &mut ParsedChapter, _markdown: &str, _options: Options) {}
}

pub struct OwnDialect;

impl Dialect for OwnDialect {}

pub fn parse(loaded_site: &LoadedSite, dialect: &dyn Dialect, report: &Report) -> Vec<ParsedEdition> {
    let chapter = |loaded| Arc::new(parse_chapter(loaded, &loaded_site.settings, dialect, report));
    let parsed_editions = loaded_site.editions.iter().map(|edition| ParsedEdition {
        language: edition.language.clone(),
        summary: edition.summary.as_ref().map(|text| parse_summary(text, report)),
        chapters: edition.chapters.par_iter().map(chapter).collect(),
    });
    parsed_editions.collect()
}

/// The transcripts of a Markdown file that is in no site, such as a README. Other problems in it are ignored.
pub fn transcripts_of(text: &Arc<Text>) -> Vec<Transcript> {
    let (path, name) = (text.name.clone(), text.name.clone());
    let loaded = LoadedChapter { path, name, text: Passage::whole(text), title: None };
    parse_chapter(&loaded, &Settings::default(), &OwnDialect, &Report::default()).transcripts
}
