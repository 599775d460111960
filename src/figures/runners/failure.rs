//! Explains a call of the author's code that failed. Takes what the runtime says of the failure, and returns
//! an error that points at the line of the source.

use kaisetsu_calc::formula::Fault;
use kaisetsu_calc::number;
use serde::Deserialize;

use super::function::{Function, Position};
use super::limits::{MOST_STEPS, MOST_WASM_STEPS};
use crate::base::diagnostic::Diagnostic;
use crate::base::text::Place;

const LONGEST_MESSAGE: usize = 300;

/// What went wrong in a call, as the JavaScript in `runtime/` reports it.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Failure {
    pub kind: Kind,
    pub message: String,
    /// The statement that was running.
    pub position: Option<Position>,
    /// The top-level statement that was running, if the files were still loading.
    pub loading: Option<Position>,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Kind {
    #[default]
    Thrown,
    /// The code asked for something that a figure does not have, such as `document` or a package.
    Missing,
    Endless,
    /// The arguments or the result do not fit the formula.
    Mismatch,
}

impl Failure {
    pub fn problem(
        self,
        fault: Fault,
        function: &Function,
        name: &str,
        arguments: &[f64],
        caller: &Place,
    ) -> Diagnostic {
        let arguments: Vec<_> = arguments.iter().map(|value| number::as_typed(*value)).collect();
        let call = format!("`{name}({})`", arguments.join(", "));
        let cause: String =
            self.message.lines().collect::<Vec<_>>().join(" ").chars().take(LONGEST_MESSAGE).collect();
        let in_source =
            |position: Position| function.line_at(position).unwrap_or_else(|| function.place.clone());
        let place = match (self.position, self.kind) {
            (_, Kind::Mismatch) => None,
            (Some(position), _) => Some(in_source(position)),
            (None, _) => panic_place(function, &cause).or_else(|| {
                function.line_at(Position::new(0, function.parts.first()?.lines.extent()?.first))
            }),
        };
        let (message, hint) = match (fault, self.kind) {
            (Fault::CodeNotFinite, _) => {
                let hint = "a figure needs a finite number; check that the call has all its arguments, and that each variable which it reads has been set";
                return Diagnostic::error("code-failed", format!("{call} gives NaN or an infinity"))
                    .at(caller)
                    .hint(hint);
            }
            (Fault::CodeEndless, _) => {
                let most = if function.arity().is_some() { MOST_WASM_STEPS as usize } else { MOST_STEPS };
                (
                    format!("{call} does not finish within {most} steps"),
                    "look for a loop that never ends, or give the inputs a smaller range",
                )
            }
            (_, Kind::Missing) => (
                format!("{call} cannot run: {cause}"),
                "a figure's code has no page, files, network, clock or packages; pass what it needs as an argument, or set it with `run`",
            ),
            (_, Kind::Mismatch) => (
                format!("{call} {cause}"),
                "a formula passes numbers, and takes a number or a boolean; pick one out of an object as in `f(x).y`, or out of an array as in `f(x)[0]`",
            ),
            _ if cause.ends_with("not a function") || cause.contains("class constructor") => (
                format!("{call} fails: {cause}"),
                "to call a method, make its object with `run`, as in `run = \"(v) => new Body(v).step(0.5)\"`",
            ),
            _ => (
                format!("{call} fails: {cause}"),
                "mend the code, or give the inputs values and a range that it accepts",
            ),
        };
        let called = format!("called at {caller}");
        let (loading, variable) = match self.loading.and_then(|position| function.causes.get(&position)) {
            Some((statement, variable)) => (Some(*statement), variable.as_ref()),
            None => (self.loading, None),
        };
        let needed = variable.map_or("what this line sets or may change".into(), |name| {
            format!("`{name}`, which this line may change")
        });
        match (loading.and_then(|position| function.line_at(position)), place) {
            (Some(statement), place) if self.kind != Kind::Mismatch => {
                let inner = place
                    .filter(|place| place.span != statement.span)
                    .map(|place| format!("it stops at {place}"));
                let cause = if self.kind == Kind::Endless {
                    format!("it does not finish within {MOST_STEPS} steps")
                } else {
                    cause
                };
                Diagnostic::error("code-failed", format!("{call} needs {needed}, but the line cannot run: {cause}"))
                    .at(&statement)
                    .detail(inner.into_iter().chain([called]))
                    .hint("leaving it out could give a wrong number; set the variable at the start of `run`, or move the part that needs the outside world into a statement of its own")
            }
            (_, Some(place)) => {
                Diagnostic::error("code-failed", message).at(&place).detail([called]).hint(hint)
            }
            (_, None) => Diagnostic::error("code-failed", message).at(caller).hint(hint),
        }
    }
}

/// The line of source that a Rust panic names. Its message ends with something like `at src/step.rs:2`.
fn panic_place(function: &Function, message: &str) -> Option<Place> {
    let (path, line) = message.rsplit_once(" at ")?.1.rsplit_once(':')?;
    let file = function.parts.iter().position(|part| part.source.path == path.replace('\\', "/"))?;
    function.line_at(Position::new(file, line.parse().ok()?))
}
