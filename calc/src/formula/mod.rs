//! The language of formulas, such as `speed / fps`. A formula passes through three forms:
//!
//! [`parse()`] turns its text into a tree, the [`Syntax`]. The builder replaces each name in that by a number, and
//! gathers a calculator's formulas in a [`Sheet`]. A [`Case`] is a sheet with a value for each input, and works out
//! the rest.
//!
//! A page carries the finished sheet, so the wasm needs no parser.

mod arithmetic;
mod budget;
mod evaluate;
mod failure;
mod operation;
mod parse;
pub mod parts;
mod sheet;
mod syntax;
#[cfg(test)]
mod tests;
mod token;

pub use budget::{Budget, Code, Reply};
pub use evaluate::{Case, Outside};
pub use failure::{Answer, Failure};
pub use operation::{FUNCTIONS, Fault, Operation};
pub use parse::{parse, parse_assignment};
pub use sheet::{Call, Changes, Formula, Mark, Sheet, Simulation};
pub use syntax::{Form, MOST_CHARACTERS, MOST_DEPTH, Mistake, MistakeKind, Name, Span, Syntax};
pub use token::is_name;

/// The most steps that one run of a simulation may take.
pub const MOST_STEPS: usize = 10_000;
/// The most operations that may go into updating one figure, or one number in the prose.
pub const MOST_WORK: usize = 5_000_000;
