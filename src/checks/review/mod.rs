//! The review stage compares each excerpt with its pin. Takes the chapters and `kaisetsu.lock`. Returns, for each
//! excerpt, where its code stands today and whether it changed. Start with `stage`, which asks in turn:
//!
//! ```text
//! usage      What does the lock know this excerpt by?
//! matching   Which pin belongs to it?
//! locate     Where is that pin's code today? If it is nowhere, what may it have become?
//! finding    Did it change? `marks`, `comments` and `absent` each answer a part of that.
//! mends      Which numbers and names should the chapter have? `guests` does the same for a guarded fence.
//! ```
//!
//! The findings then become one of these:
//!
//! ```text
//! problems   Messages. `context` adds the `prose` to reread, and `questions` prepares `pin --review`.
//! plan       The next lock, for `pin`, with the changes that `acceptance` names.
//! additions  The lock with only the new pins, for `build`.
//! ```
//!
//! `figures`, `counted` and `modules` guard what calculators rest on. `lock` is the format, and `lock_file` reads it.

mod absent;
mod acceptance;
mod additions;
mod change;
mod comments;
mod context;
pub mod counted;
pub mod figures;
mod finding;
mod groups;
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
mod usage;
mod version_1;

pub use acceptance::Acceptance;
pub use additions::with_new_pins;
pub use context::add_context;
pub use lock::{Lock, UPGRADED_LOCK};
pub use lock_file::LockFile;
pub use mends::Mend;
pub use plan::{Plan, acceptable, plan};
pub use problems::{Rules, StalePolicy, from_here, report_states, unread};
pub use prose::Writings;
pub use questions::{ChangedExcerpt, Question, questions};
pub use stage::{Reviewed, review};
