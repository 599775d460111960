//! Pins. `kaisetsu.lock` and the chapters' excerpts in; where each stands now, and whether it changed, out.

mod acceptance;
mod claims;
mod file;
mod follow;
mod likely;
mod marks;
mod occurrences;
mod pin_diff;
mod plan;
mod problems;
mod review;
mod surroundings;

pub use acceptance::Acceptance;
pub use file::{LOCK_FILE, Lock};
pub use plan::{Plan, Renumbering, plan};
pub use problems::{StalePolicy, report_states};
pub use review::{Reviewed, review};
