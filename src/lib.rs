//! Kaisetsu builds walkthroughs of real source code that stay true.
//!
//! This library is the `kaisetsu` command and has no other interface. `stages` is the place to start reading.

mod blocks;
mod cache;
mod calculators;
mod changes;
mod cli;
mod code;
mod diagnostic;
mod diagrams;
mod excerpt;
mod highlight;
mod init;
mod languages;
mod limits;
mod load;
mod mdbook;
mod output;
mod parse;
mod progress;
mod render;
mod resolve;
mod review;
mod search;
#[cfg(test)]
mod seeded;
mod serve;
mod site_path;
mod source;
mod stack;
mod stages;
mod symbols;
mod text;
mod transcripts;
mod tutorial;
mod write;

pub use cli::run;
