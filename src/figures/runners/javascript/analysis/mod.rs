//! Chooses the code that a figure needs, by the one rule in `docs/loading-javascript.md`. It goes by names
//! alone, and never by the order of statements or the branch that is taken. So it says what *may* happen.
//!
//! ```text
//! units, uses → outline    what each top-level statement of one file does with which names
//! values                   what is known of the value at a name, across files
//! program → changes        who may change a name, and whether while the files load or later
//! needs                    what one function needs, and what stands in its way
//! ```
//!
//! A *unit* is the smallest thing that is kept or left out. A *target* is a variable with a path into its
//! value, such as `CONFIG.speed`. A *request* is the path in an `import` or a `require`.

mod assignments;
mod calls;
pub mod changes;
mod index;
pub mod linked;
pub mod needs;
pub mod outline;
pub mod program;
pub mod units;
mod uses;
mod values;
mod visit;
