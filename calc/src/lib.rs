//! Frame pacing for games, and the calculators of kaisetsu. No clock, no I/O.
//!
//! [`pacing`] is the public part. The rest serves the `kaisetsu` builder and its wasm:
//!
//! ```text
//! Calculator + values → its engine (built_in or authored) → Results → render → HTML and SVG
//! ```

pub mod pacing;

#[doc(hidden)]
pub mod authored;
#[doc(hidden)]
pub mod builds;
#[doc(hidden)]
pub mod built_in;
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
