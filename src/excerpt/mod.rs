//! Excerpts. What an author asked to quote in; the lines to show, with their marks and notes, out.

mod view;

pub use view::{Change, Excerpt, Line, Note, Quote, Row};

#[derive(Debug)]
pub struct ExcerptBlock {}
