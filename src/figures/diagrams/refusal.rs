//! Why a diagram is not drawn.

use serde::{Deserialize, Serialize};

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Refusal {
    /// The offset of the cause in the fence's body, or `None` if it is the whole diagram.
    pub at: Option<usize>,
    pub reason: String,
    pub hint: String,
}

impl Refusal {
    pub fn new(at: impl Into<Option<usize>>, reason: impl Into<String>, hint: impl Into<String>) -> Self {
        Self { at: at.into(), reason: reason.into(), hint: hint.into() }
    }

    pub fn no_layout() -> Self {
        Self::new(None, "no layout was found for it", "try another direction, or fewer arrows")
    }

    pub fn too_large(count: usize, unit: &str, limit: usize) -> Self {
        let reason = format!("it has {count} {unit}, and the limit is {limit}");
        Self::new(None, reason, "split it into smaller diagrams")
    }
}
