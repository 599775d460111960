//! What does the quoted code say? Takes a path and a selector, and returns lines with their colours and symbols.

pub mod block_ends;
pub mod excerpt;
pub mod files;
pub mod highlight;
pub mod languages;
pub mod symbols;
