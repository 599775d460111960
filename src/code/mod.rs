//! The author's own code, run by calculators. A function's file and name in; numbers, traces and the script
//! that runs the same code in a browser out.
//!
//! `script`, `rust` and `wasm` each prepare a [`Function`]. A page gathers those in a [`Library`], which runs
//! them in an embedded JavaScript engine. `runtime/main.js` makes each call, there and in the browser alike.

mod failure;
mod function;
mod library;
mod limits;
mod machine;
mod runtime;
pub mod rust;
pub mod script;
pub mod wasm;

pub use function::Function;
use function::Position;
pub use library::{Call, Library, Site, Step, Values};
pub use machine::with_stack;

/// Names the content of a file that wasm was built from. Git may change a text's line endings in a checkout,
/// so those do not count.
pub fn content_hash(bytes: &[u8]) -> String {
    let text =
        std::str::from_utf8(bytes).map(|text| text.trim_start_matches('\u{feff}').replace("\r\n", "\n"));
    format!("{:032x}", xxhash_rust::xxh3::xxh3_128(text.as_ref().map_or(bytes, String::as_bytes)))
}
