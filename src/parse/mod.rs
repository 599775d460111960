//! The second stage. A `Project`'s Markdown in; `Chapter`s and their contents list out.

mod chapter;

pub use chapter::{CalcBlock, Chapter, Fence, Footnote, Heading, Node};

use crate::text::Written;

/// One word on a fence's first line: `frame-distance`, `fps=60` or `title="A B"@2`.
#[derive(Clone, Debug)]
pub struct FenceOption {
    pub key: Option<Written<String>>,
    /// Without its quotes.
    pub value: Written<String>,
    pub is_quoted: bool,
    /// From `@2` after a quoted value.
    pub occurrence: Option<usize>,
}
