//! How another tool's Markdown differs from ours.

use pulldown_cmark::Options;

use super::ParsedChapter;

use super::fence::{Block, RawFence, ordinary_fence};
use super::math_spans::MathNotation;
use crate::base::diagnostic::Report;

/// The default methods are ours, and `mdbook` overrides them.
pub trait Dialect: Sync {
    fn extensions(&self) -> Options {
        Options::empty()
    }

    /// Whether a first heading below level 1 is the chapter's title too, and front matter or maths that cannot be
    /// read is shown as it was typed, with only a warning.
    fn is_lenient(&self) -> bool {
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
