//! What `kaisetsu.lock` holds, and how it is spelled.

mod figure;
mod format;
pub mod merge;
mod pin;

pub use figure::{Answers, FigurePin};
pub use format::{Lock, ModulePin, UPGRADED_LOCK, ValuePin, damaged, invalid};
pub use pin::{Hashes, Pin, PinnedPart, Repeated, Spelling, Surroundings, ranges};
