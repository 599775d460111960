//! What did the author write? Takes a site's folder, and returns its settings and its parsed chapters.

pub mod commit_diffs;
pub mod guarded;
pub mod load;
pub mod mdbook;
pub mod parse;
pub mod withheld;
