//! The one type of value that inputs, formulas, the author's code and data files all use.
//!
//! `kinds` defines it, `show` writes it for a reader, and `wire` gives it its JSON form. `computed`
//! adds what a formula knows of its rounding errors.

mod computed;
mod kinds;
mod show;
mod wire;

pub use computed::Computed;
pub use kinds::{Field, MOST_EXACT, Value};
pub use show::{Radix, Style, escape, unquote};
