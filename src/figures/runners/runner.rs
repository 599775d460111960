//! What every kind of code must do to serve a figure: take values and give one, and say how a browser does the
//! same.

use kaisetsu_calc::value::Value;
use serde::{Deserialize, Serialize};

use crate::base::diagnostic::Diagnostic;
use crate::base::text::Place;

pub trait Runner {
    /// No call may depend on an earlier one. The fields of the result that are not in `reads` may be left out.
    fn call(&self, arguments: &[Value], reads: &Reads) -> Outcome;

    /// How many arguments it takes, if that is fixed.
    fn arity(&self) -> Option<usize> {
        None
    }

    fn can_trace(&self) -> bool {
        false
    }

    /// Makes a call again, and gives the events of one of its parts, in the format of `kaisetsu_calc::trace`.
    fn trace(&self, _arguments: &[Value], _part: usize) -> Result<String, String> {
        Err("this kind of code has no trace".into())
    }

    /// What a page needs to make the same calls.
    fn page(&self) -> PageCode;

    /// Whether [`Self::page`] holds the code itself, as text or compiled, and not only its answers.
    fn is_published(&self) -> bool {
        true
    }
}

/// The parts of a result that a formula reads, each as the way to it. With none, it uses the whole result.
pub type Reads = [Vec<Step>];

/// For `f(x).points[i]`, the steps are the key `points` and then any item.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(untagged)]
pub enum Step {
    Key(String),
    Item,
}

#[derive(PartialEq)]
pub struct PageCode {
    /// The file in `runtime/` whose `call` makes the calls.
    pub runtime: &'static str,
    /// A JavaScript expression, which that `call` gets as its first argument.
    pub definition: String,
}

#[derive(Clone)]
pub struct Outcome {
    /// How much work the call was, in statements of JavaScript or their like.
    pub steps: usize,
    pub result: Result<Value, Failure>,
}

#[derive(Clone, Default)]
pub struct Failure {
    pub kind: Kind,
    pub message: String,
    /// The line of source that was running.
    pub place: Option<Place>,
    /// A hint that fits better than the usual one for its kind.
    pub hint: Option<String>,
    /// An error that the runner has worded itself.
    pub problem: Option<Box<Diagnostic>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Kind {
    #[default]
    Thrown,
    /// The code asked for something that a figure does not have, such as `document`.
    Missing,
    /// It passed its limit of steps, which the message names.
    Endless,
    /// The arguments or the result do not fit.
    Mismatch,
    /// The answer is not known yet. The figure goes on, so that its other calls are asked too.
    Pending,
}

impl Outcome {
    pub fn pending() -> Self {
        Self { steps: 0, result: Err(Failure::new(Kind::Pending, "")) }
    }
}

impl Failure {
    pub fn endless(most_steps: usize) -> Self {
        Self::new(Kind::Endless, format!("does not finish within {most_steps} steps"))
    }

    pub fn new(kind: Kind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), ..Self::default() }
    }
}
