//! Excerpts. Takes what an author asked to quote, and returns the lines to show, with their marks and notes.

mod assemble;
mod block;
mod diffs;
mod guest;
mod include;
mod needle;
mod region;
mod rows;
mod select;
mod view;
mod written_range;

pub use assemble::{Found, assemble};
pub use block::{ExcerptBlock, Finished, Mark, NoteRequest, Patch, Region, Request, Scope, Selector};
pub use diffs::file_diff;
pub use guest::{Escape, Form, Guest, MarkedFence, PathStyle};
pub use include::{Bound, Include, Literal};
pub use needle::Needle;
pub use rows::{dedented, indentation, reads_as};
pub use select::select;
pub use view::{Excerpt, FileStatus, Fold, Line, Note, Quote, Row, Unread};
pub use written_range::WrittenRange;

pub use crate::base::text::diff::Change;
