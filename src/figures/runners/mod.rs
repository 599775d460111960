//! Runs the author's own code for calculators. Takes a function's file and name. Returns its answers, the
//! values for traced excerpts, and a script that runs the same code in a browser.
//!
//! Each kind of code has a folder, which prepares a [`Function`] with a [`runner::Runner`] of its own. A chapter
//! gathers those in a [`Library`]. In a page, `runtime/main.js` hands each call to that runner's script.

mod failure;
mod function;
pub mod javascript;
mod library;
mod limits;
mod machine;
pub mod recorded;
pub mod runner;
mod runtime;
pub mod rust;
pub mod wasm;
mod web;

pub use function::Function;
use function::Position;
pub use library::{Call, Library};

/// A hash of a file that wasm was built from, to tell later whether it has changed. Line endings do not
/// count, since git may change them in a checkout.
pub fn content_hash(bytes: &[u8]) -> String {
    let text =
        std::str::from_utf8(bytes).map(|text| text.trim_start_matches('\u{feff}').replace("\r\n", "\n"));
    format!("{:032x}", xxhash_rust::xxh3::xxh3_128(text.as_ref().map_or(bytes, String::as_bytes)))
}
