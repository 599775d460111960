//! The built-in calculators. A name and the interface's words in; a calculator out.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::model::{Calculator, Problem, Results, Value};

pub const NAMES: [&str; 5] = ["frame-distance", "resume-graph", "frame-skip", "frame-trace", "frame-cap"];

#[derive(Clone, Serialize, Deserialize)]
pub enum BuiltIn {}

pub fn calculator(_name: &str, _words: &BTreeMap<String, String>) -> Option<Calculator> {
    None
}

/// The keys that [`set_option`] takes.
pub fn option_names(_calculator: &Calculator) -> Vec<&str> {
    Vec::new()
}

/// Applies a fence's `key=text`. The error is a message in the calculator's language.
pub fn set_option(_calculator: &mut Calculator, _key: &str, _text: &str) -> Result<(), String> {
    Ok(())
}

impl BuiltIn {
    pub(crate) fn compute(&self, _: &Calculator, _: &[Value]) -> Result<Results, Problem> {
        Ok(Results::default())
    }
}
