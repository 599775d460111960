//! Prepares JavaScript and TypeScript to run in a figure. Takes a file and the function to call, and returns
//! a program of just the code that the function needs, or an error that says what stands in the way.
//!
//! ```text
//! page, resolve, parse → files    the named file, and all that it loads
//! entry → analysis                which statements the function needs
//! slice → guard → emit            those statements, counting their steps and recording their values
//! runner                          runs them. One that cannot run is left out, and the analysis asked again
//! refusal, presets                the error, if that leaves a needed variable in doubt
//! ```
//!
//! `$k` is the runtime, as the written code calls it.

mod analysis;
pub mod bundle;
mod edits;
mod emit;
mod entry;
mod files;
pub mod globals;
mod guard;
mod links;
mod loading;
mod page;
mod parse;
mod presets;
mod refusal;
mod resolve;
mod runner;
mod slice;
mod tree;

pub use entry::Wanted;
pub use loading::{Request, prepare};

pub fn is_script(path: &str) -> bool {
    page::is_page(path) || parse::Script::of_file(path, "").is_some()
}
