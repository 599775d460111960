//! Chooses the code that a figure needs, by the one rule in `docs/loading-javascript.md`. It goes by names
//! alone, and never by the order of statements or the branch that is taken. So it says what *may* happen.
//!
//! `units::outline` lists what one file does with names. `Program::of` joins the outlines of all the files,
//! and `Question::needs` picks the code for one figure. `docs/architecture.md` follows an example through.

mod changes;
pub mod effects;
mod exposed;
mod filing;
mod fill;
pub mod heap;
mod hidden;
mod idioms;
mod index;
mod locals;
pub mod needs;
pub mod outline;
pub mod program;
mod sources;
mod stores;
pub mod target;
pub mod units;
mod uses;
mod walker;
