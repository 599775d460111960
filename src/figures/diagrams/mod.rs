//! Diagrams. Takes the text of a `mermaid` fence, and returns an SVG in the theme's colours and a description
//! in words.
//!
//! `read` has `merman-core` parse the text, and turns every kind of diagram into one `Model`. `rows` draws a
//! sequence, and `layers` all other kinds. Both draw on a `Canvas`.

mod arrows;
mod canvas;
mod describe;
mod geometry;
mod label;
mod layers;
mod model;
mod read;
mod refusal;
mod rows;
mod shapes;
#[cfg(test)]
mod tests;
mod wrap;

use std::sync::mpsc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

pub use canvas::Piece;
use refusal::Refusal;

use crate::base::cache::Cache;
use crate::base::diagnostic::{Diagnostic, Report};
use crate::base::limits;
use crate::chapters::parse::diagram::Diagram;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Drawing {
    /// The left, top, width and height of what is to be seen.
    pub view: [i32; 4],
    /// What stands inside the `<svg>` element.
    pub pieces: Vec<Piece>,
    /// What the picture says, a sentence for each box, arrow or note.
    pub sentences: Vec<String>,
    /// The offsets of the groups whose `direction` has no effect.
    ignored_directions: Vec<Option<usize>>,
}

/// A diagram that cannot be drawn is only a notice: its source is still true, and a site may draw it in the
/// browser. The error is the notice's text.
pub fn draw(diagram: &Diagram, cache: &Cache, report: &Report) -> Result<Drawing, String> {
    let clicks: Vec<_> = diagram.clicks.iter().map(|click| click.node.clone()).collect();
    let statements = &diagram.statements;
    let drawn = if statements.len() > limits::DIAGRAM_BYTES {
        Err(Refusal::too_large(statements.len(), "bytes", limits::DIAGRAM_BYTES))
    } else {
        // Running out of time says something about the machine, so it is not remembered.
        let compute = || in_time(statements.clone(), clicks.clone());
        cache.remember_some(("diagram", statements, &clicks), compute).unwrap_or_else(|| {
            let reason = format!("laying it out took over {} seconds", limits::DIAGRAM_SECONDS);
            Err(Refusal::new(None, reason, "split it into smaller diagrams"))
        })
    };
    let line_end = |at: usize| statements[at..].find('\n').map_or(statements.len(), |end| at + end);
    let place = |at: Option<usize>| {
        at.map_or_else(|| diagram.place.clone(), |at| diagram.body.place(at..line_end(at)))
    };
    for &at in drawn.iter().flat_map(|drawing| &drawing.ignored_directions) {
        let message =
            "this group's `direction` has no effect, because an arrow joins a box in it to one outside";
        let hint =
            "the same holds in Mermaid. Let the arrow end at the group itself, or remove the `direction`";
        report.add(Diagnostic::notice("diagram-direction", message).at(&place(at)).hint(hint));
    }
    drawn.map_err(|Refusal { at, reason, hint }| {
        let (place, message) = (place(at), format!("this diagram is shown as its source: {reason}"));
        let text = format!("Line {}: {message}.\nHint: {hint}.", place.line());
        report.add(Diagnostic::notice("diagram-undrawn", message).at(&place).hint(hint));
        text
    })
}

/// `None` if time ran out. The thread is then left to end by itself.
fn in_time(statements: String, clicks: Vec<(String, usize)>) -> Option<Result<Drawing, Refusal>> {
    const STACK_BYTES: usize = 32 << 20;
    let (sender, receiver) = mpsc::channel();
    let work = move || sender.send(drawing(&statements, &clicks)).is_ok();
    std::thread::Builder::new().stack_size(STACK_BYTES).spawn(work).ok()?;
    match receiver.recv_timeout(Duration::from_secs(limits::DIAGRAM_SECONDS)) {
        Ok(drawn) => Some(drawn),
        Err(mpsc::RecvTimeoutError::Timeout) => None,
        Err(mpsc::RecvTimeoutError::Disconnected) => Some(Err(Refusal::no_layout())),
    }
}

fn drawing(statements: &str, clicks: &[(String, usize)]) -> Result<Drawing, Refusal> {
    let model = read::read(statements, clicks)?;
    let canvas = match &model.steps {
        Some(steps) => rows::draw(&model, steps),
        None => layers::draw(&model)?,
    };
    let (view, pieces) = canvas.finish().ok_or_else(Refusal::no_layout)?;
    let ignored_directions =
        model.ignored_directions().map(|it| read::line_of_group(statements, it)).collect();
    Ok(Drawing { view, pieces, sentences: describe::sentences(&model), ignored_directions })
}
