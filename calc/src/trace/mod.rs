//! One run of the author's code, as a timeline that a reader can move along. JavaScript, Python and Rust each
//! record a trace in the format below, and know nothing of how it is shown. One [`Viewer`] shows it, natively
//! in the build and as wasm in the page.
//!
//! ```text
//! text → json → timeline → turns → viewer → beside (the values of each line), picture, grid and tree (`watch=`)
//! ```
//!
//! # The format
//!
//! A trace covers one call and one file. It is a JSON array of events in the order of time.
//!
//! | Event | Means |
//! |---|---|
//! | `["call", "search", 1]` | A function starts, whose header is on line 1. Its arguments come next |
//! | `5` | Line 5 starts, and the call's previous line has ended. 0 is any line that no excerpt shows |
//! | `{"low": 3}` | The running line assigned or changed these variables. Each has its whole new value |
//! | `["wrote", "d", 2, 3]` | The next value of `d` comes from assigning `d[2][3]`, or with no keys, `d` itself |
//! | `["seen", {"LIMIT": 9}]` | Variables that became known, but that the line did not change |
//! | `["drop", "i"]` | Variables that went out of scope |
//! | `["test", false]` | A condition. Its text may follow, or both its sides: `5, "<", 3` |
//! | `["also", true]` | Like `test`, for a further operand of the same condition |
//! | `["part", 6]` | The running statement reached its line 6. The tests that follow are on that line |
//! | `["return", 7]`, `["return"]`, `["throw", "no"]` | The function ends, and its caller's line goes on |
//! | `["cut"]` | The run went on, but the recording stopped |
//!
//! A value is plain JSON, with integers of any size, or an object whose first key is `"$"`:
//!
//! | Value | Is |
//! |---|---|
//! | `{"$": "NaN"}` | A word, shown as it is |
//! | `{"$": "Node", "fields": {…}}` | A record with a name |
//! | `{"$": "Map", "pairs": [[key, value], …]}` | A map |
//! | `{"$": "Set", "items": […]}` | A collection. The name of a list is `""`, and that of a tuple `"()"` |
//!
//! The last three may add `"more": 40` for items that were left out.

mod beside;
mod changes;
mod datum;
mod grid;
mod json;
mod picture;
mod pointer;
mod spelling;
mod subject;
mod timeline;
mod tree;
mod turns;
mod viewer;

pub use beside::Beside;
pub use subject::{Outline, Watch};
pub use viewer::{Stride, Viewer};

/// How many runs of lines a recording may hold before its `cut`.
pub const MOST_STEPS: usize = 5000;

/// The files `static/wasm/NAME.wasm` that hold the viewer, each with the feature of `kaisetsu-trace-wasm` that makes it.
pub const BUILDS: [(&str, &str); 2] = [("trace", ""), ("trace-pictures", "pictures")];
