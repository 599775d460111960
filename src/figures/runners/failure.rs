//! Explains a call of the author's code that failed. Takes what its runner says of the failure, and returns an
//! error that points at the line of the source.

use kaisetsu_calc::value::Value;

use super::function::{Function, line_of};
use super::runner::{Failure, Kind};
use crate::base::diagnostic::Diagnostic;
use crate::base::text::Place;

const LONGEST_MESSAGE: usize = 300;
const LONGEST_ARGUMENT: usize = 60;

/// Without a failure, the call gave a number that is not finite.
pub fn problem(
    failure: Option<Failure>,
    function: &Function,
    name: &str,
    arguments: &[Value],
    caller: &Place,
) -> Diagnostic {
    let arguments: Vec<_> = arguments.iter().map(|value| value.brief(LONGEST_ARGUMENT)).collect();
    let call = format!("`{name}({})`", arguments.join(", "));
    let Some(failure) = failure else {
        let hint = "a figure needs a finite number; check that the call has all its arguments, and that each variable which it reads has been set";
        return Diagnostic::error("code-failed", format!("{call} gives NaN or an infinity"))
            .at(caller)
            .hint(hint);
    };
    if let Some(problem) = failure.problem {
        return *problem;
    }
    let cause: String =
        failure.message.lines().collect::<Vec<_>>().join(" ").chars().take(LONGEST_MESSAGE).collect();
    let (message, hint) = match failure.kind {
        Kind::Endless => {
            (format!("{call} {cause}"), "look for a loop that never ends, or give the inputs a smaller range")
        }
        Kind::Missing => (
            format!("{call} cannot run: {cause}"),
            "a figure's code has no page, files, network or clock; pass what it needs as an argument, or set it with `run`",
        ),
        Kind::Mismatch => {
            let hint = "a figure passes and takes numbers, texts, lists and records; make one of those with `run`, or pick a part, as in `f(x).y`";
            return Diagnostic::error("code-failed", format!("{call} {cause}")).at(caller).hint(hint);
        }
        _ if cause.ends_with("not a function") || cause.contains("class constructor") => (
            format!("{call} fails: {cause}"),
            "to call a method, make its object with `run`, as in `run = \"(v) => new Body(v).step(0.5)\"`",
        ),
        _ => (
            format!("{call} fails: {cause}"),
            "mend the code, or give the inputs values and a range that it accepts",
        ),
    };
    let place = failure.place.or_else(|| panic_place(function, &cause)).or_else(|| {
        let first = function.parts.first()?;
        let start = first.lines.extent().and_then(|lines| line_of(&first.source, lines.first));
        Some(start.unwrap_or_else(|| function.place.clone()))
    });
    let called = format!("called at {caller}");
    let problem = Diagnostic::error("code-failed", message).hint(failure.hint.unwrap_or_else(|| hint.into()));
    match place {
        Some(place) => problem.at(&place).detail([called]),
        None => problem.at(caller),
    }
}

/// The line of source that a Rust panic names. Its message ends with something like `at src/step.rs:2`.
fn panic_place(function: &Function, message: &str) -> Option<Place> {
    let (path, line) = message.rsplit_once(" at ")?.1.rsplit_once(':')?;
    let part =
        function.parts.iter().find(|part| part.source.path == crate::base::site_path::join("", path))?;
    line_of(&part.source, line.parse().ok()?)
}
