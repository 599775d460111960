//! The review stage compares each excerpt with its pin. Takes the chapters and `kaisetsu.lock`. Returns, for each
//! excerpt, where its code stands today and whether it changed.
//!
//! ```text
//! matching   Which pin belongs to this excerpt?
//! locate     Where is that pin's code today? If it is nowhere, `propose` guesses what it became.
//! finding    Did it change, and which numbers and names should the chapter have?
//! guests     In a guarded document: is its fence up to date?
//! prose      What must be reread?
//! ```
//!
//! `problems` turns the findings into messages for the author, and `plan` turns them into the next lock. A
//! build only makes `additions` to the lock. `figures`, `counted` and `modules` guard what calculators rest on.

mod absent;
mod acceptance;
mod additions;
mod change;
mod comments;
mod context;
pub mod counted;
pub mod figures;
mod finding;
mod guests;
mod locate;
mod lock;
mod lock_file;
mod marks;
mod matching;
mod mends;
pub mod modules;
mod plan;
mod problems;
mod prose;
mod questions;
mod stage;
mod stale_names;
mod usage;
mod version_1;

pub use acceptance::Acceptance;
pub use additions::with_new_pins;
pub use context::add_context;
pub use lock::{Lock, UPGRADED_LOCK};
pub use lock_file::LockFile;
pub use mends::Mend;
pub use plan::{Plan, acceptable, plan};
pub use problems::{Rules, StalePolicy, report_states, unread};
pub use prose::Writings;
pub use questions::{ChangedExcerpt, Question, questions};
pub use stage::{Reviewed, review};
pub use stale_names::with_todays_lines;
