//! What a calculator's numbers rest on. Takes a fence that has been read, and returns the code that it runs, so that
//! the review of a changed excerpt can name it.

use super::fence::Fence;
use super::reader::Reader;
use crate::base::text::{Lines, Place};

pub struct Basis {
    pub place: Place,
    /// The path of each file that it runs, and the lines. Where those are not known, there are none.
    pub code: Vec<(String, Lines)>,
    /// It has formulas of the author's own, and neither code nor data.
    pub is_typed: bool,
}

pub fn of(reader: &Reader, fence: &Fence) -> Basis {
    let functions: Vec<_> =
        fence.functions.iter().filter_map(|(_, it)| Some(reader.library.function((*it)?))).collect();
    let parts = functions.iter().flat_map(|function| &function.parts);
    let has_outputs = fence.bodies.iter().any(|body| body.get("outputs").is_some());
    Basis {
        place: fence.place.clone(),
        code: parts.map(|part| (part.source.path.clone(), part.lines.clone())).collect(),
        is_typed: has_outputs && fence.functions.is_empty() && fence.data.is_empty(),
    }
}
