//! What does the reader get? Takes the checked chapters, and returns every file of the site, in memory.

pub mod output;
mod raw_html;
pub mod render;
pub mod resolve;
pub mod search;
