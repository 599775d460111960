//! An array that the author's code returns, as the rows of a table or the points of a plot.

use serde::{Deserialize, Serialize};

use crate::formula::{Call, Case, Failure};
use crate::prelude::*;

#[derive(Clone, Serialize, Deserialize)]
pub struct Rows {
    pub call: Call,
    /// How many numbers a row has: its index, then each part of the item that a formula names. It is 3 if formulas
    /// use the `x` and the `y` of each item.
    pub width: usize,
}

impl Rows {
    /// Calls the code, and gives the rows one after another.
    pub(super) fn numbers(&self, case: &Case) -> Result<Vec<f64>, Failure> {
        case.call(&self.call, &[])
    }
}
