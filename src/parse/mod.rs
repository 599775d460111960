//! The second stage. A `Project`'s Markdown in; `Chapter`s and their contents list out.

mod anchors;
mod chapter;
mod cjk;
mod excerpt;
mod fence;
mod foreign;
mod front_matter;
mod ids;
mod line_numbers;
mod listing;
mod manuscript;
mod markdown;
mod math;
mod math_spans;
mod mentions;
mod notes;
mod options;
mod raw_html;
mod summary;
mod tabs;
mod transcript;
mod tree;

use std::sync::Arc;

pub use chapter::{CalcBlock, Chapter, DiagramBlock, Fence, Footnote, Heading, Node};
pub use fence::{Block, RawFence, ordinary_fence};
pub use ids::{Ids, slug};
pub use listing::{Hiding, Insertion, Listing};
pub use math_spans::MathNotation;
pub use options::FenceOption;
use pulldown_cmark::Options;
use rayon::prelude::*;
pub use summary::{Summary, SummaryEntry, parse_summary};
pub use transcript::Transcript;
pub use tree::Tree;

use crate::diagnostic::Report;
use crate::load::{Manuscript, Project, Settings};
use crate::text::{Passage, Text};

/// All that is written in one language.
pub struct Volume {
    pub language: String,
    pub summary: Option<Summary>,
    pub chapters: Vec<Arc<Chapter>>,
}

/// Where the Markdown of another tool differs from ours.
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

    /// The ids by which links already know a chapter's headings and terms, each with the offset where it starts.
    fn published_ids(&self, _markdown: &str, _options: Options) -> Vec<(usize, String)> {
        Vec::new()
    }

    /// Reads a fence that is none of ours.
    fn fence(&self, fence: &RawFence, report: &Report) -> Block {
        Block::Code(ordinary_fence(fence, report))
    }

    /// Has the last word on a chapter, which was parsed from this Markdown.
    fn finish(&self, _chapter: &mut Chapter, _markdown: &str, _options: Options) {}
}

pub struct OwnDialect;

impl Dialect for OwnDialect {}

pub fn parse(project: &Project, dialect: &dyn Dialect, report: &Report) -> Vec<Volume> {
    let chapter =
        |manuscript| Arc::new(manuscript::parse_chapter(manuscript, &project.settings, dialect, report));
    let volumes = project.shelves.iter().map(|shelf| Volume {
        language: shelf.language.clone(),
        summary: shelf.summary.as_ref().map(|text| parse_summary(text, report)),
        chapters: shelf.manuscripts.par_iter().map(chapter).collect(),
    });
    volumes.collect()
}

/// Those of a Markdown file that is in no site, such as a README. Nothing else in it is our concern.
pub fn transcripts_of(text: &Arc<Text>) -> Vec<Transcript> {
    let (path, name) = (text.name.clone(), text.name.clone());
    let manuscript = Manuscript { path, name, text: Passage::whole(text), title: None };
    manuscript::parse_chapter(&manuscript, &Settings::default(), &OwnDialect, &Report::default()).transcripts
}
