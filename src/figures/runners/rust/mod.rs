//! Rust functions in calculators. Takes a public function of the author's crate, and returns the wasm that
//! `kaisetsu compile` made of it.
//!
//! The wasm is committed with the site, so a build needs no toolchain. It only checks that the sources are
//! still those that the wasm records.

mod cargo;
mod compile;
mod export;
mod record;
mod signature;
mod stored;

pub use compile::compile;
pub use stored::{FOLDER, Wanted, is_compiled, prepare};
