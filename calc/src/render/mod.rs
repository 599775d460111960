//! The one renderer. A calculator and its results in; HTML and SVG out.

use std::collections::BTreeMap;

use crate::authored::Span;
use crate::model::{Calculator, Results};

/// Where a figure stands.
pub struct Placement<'a> {
    /// Its index among the page's calculators, by which spans name it.
    pub index: usize,
    /// Starts every id.
    pub id_prefix: &'a str,
    /// Otherwise it is a still figure, which needs no script.
    pub is_live: bool,
    /// The interface's whole table, in the page's language.
    pub words: &'a BTreeMap<String, String>,
}

pub fn figure(_calculator: &Calculator, _results: &Results, _placement: &Placement) -> String {
    String::new()
}

pub fn span(_text: &str, _live: Option<&Span>) -> String {
    String::new()
}
