//! Frame pacing for games, and the calculators of kaisetsu. No clock, no I/O.
//!
//! [`pacing`] is the public part. The rest serves the `kaisetsu` builder and its wasm:
//!
//! ```text
//! Calculator + values → its engine (built_in or authored) → Results → render → HTML and SVG
//! ```

// The wasm is much smaller without the standard library.
#![cfg_attr(not(test), no_std)]

extern crate alloc;

pub mod pacing;

mod included;
/// The names that the standard library's prelude would supply.
mod prelude {
    pub use alloc::borrow::ToOwned;
    pub use alloc::boxed::Box;
    pub use alloc::string::{String, ToString};
    pub use alloc::vec::Vec;
    pub use alloc::{format, vec};
}

#[doc(hidden)]
pub mod authored;
#[doc(hidden)]
pub mod builds;
#[doc(hidden)]
pub mod built_in;
#[doc(hidden)]
pub mod embedded;
#[doc(hidden)]
pub mod formula;
#[doc(hidden)]
pub mod live;
#[doc(hidden)]
pub mod model;
#[doc(hidden)]
pub mod number;
#[doc(hidden)]
pub mod render;
#[doc(hidden)]
pub mod span;
#[doc(hidden)]
pub mod trace;
#[doc(hidden)]
pub mod value;
