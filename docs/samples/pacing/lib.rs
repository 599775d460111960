#[path = "../../../calc/src/pacing.rs"]
mod pacing;

pub use pacing::*;
