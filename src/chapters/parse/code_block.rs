//! An ordinary block of code.

use crate::base::text::Lines;
use crate::sources::highlight::Language;

/// An ordinary block of code.
#[derive(Debug)]
pub struct Fence {
    /// The language as the author wrote it; empty for none.
    pub word: String,
    pub language: Language,
    pub title: Option<String>,
    pub marked: Lines,
    pub code: String,
}
