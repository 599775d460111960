//! The parse stage. It turns the Markdown of a `LoadedSite` into one `ParsedEdition` for each language.

mod anchors;
mod assemble;
mod chapter;
mod cjk;
pub mod diagram;
mod dialect;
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
mod watch;

use std::sync::Arc;

pub use assemble::parse_chapter;
pub use chapter::{CalcBlock, DiagramBlock, Footnote, Heading, Node, ParsedChapter};
pub use dialect::{Dialect, OwnDialect};
pub use excerpt::excerpt;
pub use fence::{Block, RawFence, ordinary_fence};
pub use ids::{Ids, dashed, slug};
pub use line_numbers::parse_ranges;
pub use listing::{Fence, Hiding, Insertion, Listing};
pub use math_spans::MathNotation;
pub use options::FenceOption;
use rayon::prelude::*;
pub use scope::Scope;
pub use summary::{Summary, SummaryEntry, chapter_missing, parse_summary};
pub use transcript::Transcript;
pub use tree::Tree;

use crate::base::diagnostic::Report;
use crate::base::text::Text;
use crate::chapters::load::{LoadedChapter, LoadedSite, Settings};

/// The chapters and the `SUMMARY.md` of one language.
pub struct ParsedEdition {
    pub language: String,
    pub summary: Option<Summary>,
    pub chapters: Vec<Arc<ParsedChapter>>,
}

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
    let loaded = LoadedChapter::new(&text.name, text);
    parse_chapter(&loaded, &Settings::default(), &OwnDialect, &Report::default()).transcripts
}
