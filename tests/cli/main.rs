//! Drives the real binary on small sites, a module for each feature.

mod calc_command;
mod calculator_manual;
mod calculator_mistakes;
mod calculators;
mod code;
mod data;
mod driver;
#[cfg(unix)]
mod git;
mod guard;
mod hosts;
mod imports;
mod init;
mod input_folders;
mod leaks;
mod leftovers;
mod limits;
mod links;
mod markdown;
mod markdown_pages;
mod mdbook;
mod notebooks;
mod output_folder;
mod pages;
mod pin_identity;
mod pins;
mod preview;
mod preview_edits;
mod publishing;
mod random_edits;
#[cfg(unix)]
mod revisions;
mod search;
#[path = "../../src/base/seeded.rs"]
mod seeded;
mod selectors;
mod serve;
mod settings;
mod source_pages;
mod summary;
mod symbols;
mod terminal;
mod tours;
#[cfg(unix)]
mod transcripts;
mod translations;
mod values;
mod watching;
