//! An author's own calculators and spans, compiled by the builder and run here.

use serde::{Deserialize, Serialize};

use crate::model::{Calculator, Problem, Results, Value};

#[derive(Clone, Serialize, Deserialize)]
pub struct Program {}

impl Program {
    pub fn compute(&self, _calculator: &Calculator, _values: &[Value]) -> Result<Results, Problem> {
        Ok(Results::default())
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Span {}

impl Span {
    /// `figures[i]` holds the named values of the page's calculator `i`.
    pub fn text(&self, _figures: &[Vec<f64>]) -> String {
        String::new()
    }
}
