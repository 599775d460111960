//! Chooses the code that a figure needs, by the one rule in `docs/loading-javascript.md`. It goes by names
//! alone, and never by the order of statements or the branch that is taken. So it says what *may* happen.
//!
//! `units::outline` lists what one file does with names. `Program::of` joins the outlines of all the files,
//! and `Question::needs` picks the code for one figure.
//!
//! A *unit* is the smallest thing that is kept or left out. A *target* is a variable with a path into its
//! value, such as `CONFIG.speed`. A *request* is the path in an `import` or a `require`.
//!
//! No value is followed through a call. Instead, code that is kept needs all that it names. So if `tie(a, b)`
//! is kept because it may change `a`, then whatever changes `b` is kept too.

mod changes;
pub mod effects;
mod hidden;
mod index;
mod names;
pub mod needs;
pub mod outline;
pub mod program;
mod stores;
pub mod units;
mod uses;
mod values;
mod walker;
