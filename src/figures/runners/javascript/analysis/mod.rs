//! Chooses the code that a figure needs, by the one rule in `docs/loading-javascript.md`. It goes by names
//! alone, and never by the order of statements or the branch that is taken. So it says what *may* happen.
//!
//! ```text
//! One node       names, shapes    which target it names, and what kind of value it gives
//!                fate, timing     what is done with that value, and when
//!                unseen           what it may do that no name shows, as `eval` does
//! One file       units, uses      all of that as an `Outline`: a list of uses for each top-level statement
//! All the files  linked, values   what kind of value a target holds, and which other names that has
//!                effects, program which uses may change a value or run a function
//!                changes          the top-level code that leads to each change
//! One figure     needs            the code to run
//!                doubts           the changes that run later or cannot run, and so stop the build
//! ```
//!
//! A *unit* is the smallest thing that is kept or left out. A *target* is a variable with a path into its
//! value, such as `CONFIG.speed`. A *request* is the path in an `import` or a `require`.
//!
//! No value is followed through a call. Instead, code that is kept needs all that it names. So if `tie(a, b)`
//! is kept because it may change `a`, then whatever changes `b` is kept too.

pub mod changes;
pub mod doubts;
mod effects;
mod fate;
mod index;
pub mod linked;
mod names;
pub mod needs;
pub mod outline;
pub mod program;
mod shapes;
mod timing;
pub mod units;
mod unseen;
mod uses;
mod values;
