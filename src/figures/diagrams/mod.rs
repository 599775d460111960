//! Diagrams. Takes the text of a `mermaid` fence, and returns an SVG in the theme's colours and a description
//! in words.
//!
//! ```text
//! fence → Diagram::read → restate → place → paint → svg::rewrite → Drawing
//! ```
//!
//! In this folder, "the crate" is `mermaid-rs-renderer`, which parses, measures and paints. Its parser skips
//! or misreads what it does not know, so `restate` first checks each statement and rewrites it in a simple
//! form that it reads correctly.

mod describe;
mod paint;
mod place;
mod restate;
mod svg;
#[cfg(test)]
mod tests;
mod worker;
mod wrap;

use serde::{Deserialize, Serialize};

pub use svg::Piece;

use crate::base::cache::Cache;
use crate::base::diagnostic::Diagnostic;
use crate::base::limits;
use crate::chapters::parse::diagram::Diagram;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Drawing {
    /// The attribute `viewBox`.
    pub view_box: String,
    pub width: u32,
    pub height: u32,
    /// What stands inside the `<svg>` element.
    pub pieces: Vec<Piece>,
    /// What the picture says, a sentence for each box, arrow or note.
    pub sentences: Vec<String>,
}

/// Why a diagram is not drawn.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Refusal {
    /// The offset of the cause in the fence's body, or `None` if it is the whole diagram.
    at: Option<usize>,
    reason: String,
    hint: String,
}

impl Refusal {
    fn new(at: impl Into<Option<usize>>, reason: impl Into<String>, hint: impl Into<String>) -> Self {
        Self { at: at.into(), reason: reason.into(), hint: hint.into() }
    }

    fn no_layout() -> Self {
        Self::new(None, "no layout was found for it", "try another direction, or fewer arrows")
    }

    fn too_large(count: usize, unit: &str, limit: usize) -> Self {
        Self::new(
            None,
            format!("it has {count} {unit}, and the limit is {limit}"),
            "split it into smaller diagrams",
        )
    }
}

/// A diagram that cannot be drawn is only a notice: its source is still true, and a site may draw it in the browser.
pub fn draw(diagram: &Diagram, cache: &Cache) -> Result<Drawing, Diagnostic> {
    let clicks: Vec<_> = diagram.clicks.iter().map(|click| click.node.clone()).collect();
    let statements = &diagram.statements;
    let drawn = if statements.len() > limits::DIAGRAM_BYTES {
        Err(Refusal::too_large(statements.len(), "bytes", limits::DIAGRAM_BYTES))
    } else {
        // Running out of time says something about the machine, so it is not remembered.
        let compute = || worker::draw(statements.clone(), clicks.clone());
        cache.remember_some(("diagram", statements, &clicks), compute).unwrap_or_else(|| {
            let reason = format!("laying it out took over {} seconds", limits::DIAGRAM_SECONDS);
            Err(Refusal::new(None, reason, "split it into smaller diagrams"))
        })
    };
    drawn.map_err(|Refusal { at, reason, hint }| {
        let line_end = |at: usize| statements[at..].find('\n').map_or(statements.len(), |end| at + end);
        let place = at.map_or_else(|| diagram.place.clone(), |at| diagram.body.place(at..line_end(at)));
        let message = format!("this diagram is shown as its source: {reason}");
        Diagnostic::notice("diagram-undrawn", message).at(&place).hint(hint)
    })
}
