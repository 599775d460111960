//! An array that the author's code returns, as the rows of a table or the points of a plot.

use serde::{Deserialize, Serialize};

use crate::formula::{Call, Case, Failure};

#[derive(Clone, Serialize, Deserialize)]
pub struct Rows {
    pub call: Call,
    /// The numbers in a row: its index, then each part of the item that a formula names.
    pub width: usize,
}

impl Rows {
    /// The rows, end to end.
    pub(super) fn numbers(&self, case: &Case) -> Result<Vec<f64>, Failure> {
        case.call(&self.call, &[])
    }
}
