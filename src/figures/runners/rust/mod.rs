//! Rust functions in calculators. Takes a function of the author's crate, or a closure that stands in one of its
//! files, and returns the wasm that `kaisetsu compile` made of it.
//!
//! `compile` builds a copy of the crate (`mirror`), to which it adds an export (`entry`), a way to pass and show the
//! crate's types (`fields`), the probes of a trace (`probes`), and a small crate that they all call (`glue/`).
//!
//! The wasm is committed with the site, so a build needs no toolchain. It only checks that the sources are
//! still those that the wasm records (`record`, `stored`).

mod additions;
mod cargo;
mod compile;
mod crates;
mod edited;
mod entry;
mod fields;
mod inputs;
mod mirror;
mod probes;
mod record;
mod shim;
mod stored;
mod syntax;
mod wanted;

pub use compile::compile;
pub use shim::stand_in_for_tool;
pub use stored::{is_compiled, is_fresh, prepare};
pub use wanted::{Callee, FOLDER, Traced, Wanted};
