//! Guards what a figure shows. Takes each calculator's questions to its code and data, and the lock's answers to
//! them. Reports each figure whose answers have changed, and returns the pins for the next lock.
//!
//! ```text
//! record     What would its pin be today?
//! pairing    Which pin of the lock is its own?
//! compare    Does each pinned question still get the same answer? `sameness` says what "the same" means.
//! next       What does the next lock have for it?
//! ```

mod compare;
mod figure;
mod next;
mod pairing;
mod record;
mod sameness;

pub use figure::{Figure, check, pinned_questions, review};
pub use next::{plan, with_new};
