//! Runs JavaScript in the build. Takes a call, and makes it in the embedded engine, with the same script as a
//! page does.

use std::rc::Rc;
use std::sync::Arc;

use kaisetsu_calc::value::Value;
use serde::Deserialize;
use serde_json::json;

use crate::base::cache::Cache;
use crate::base::diagnostic::Diagnostic;
use crate::base::text::Place;
use crate::figures::runners::function::{Position, UsedFile, line_of};
use crate::figures::runners::limits::{MOST_BYTES, MOST_STEPS};
use crate::figures::runners::machine::{Definition, Halt, Machine};
use crate::figures::runners::runner::{Failure, Kind, Outcome, PageCode, Reads, Runner};
use crate::sources::files::Source;

pub struct JavaScript {
    place: Place,
    sources: Vec<Arc<Source>>,
    definition: Definition,
    machine: Rc<Machine>,
    /// How to give the function the variables that have no value here, should it read one.
    pub hint: Option<String>,
    /// How to fill the variables that are empty, should it fail with a `TypeError`.
    pub empty_hint: Option<String>,
}

/// A unit that cannot run, why, and the line at which it stopped.
pub type Unloadable = (usize, String, Option<Place>);

/// What `call` and `load` in `runtime/javascript.js` give.
#[derive(Deserialize)]
struct Answer {
    steps: usize,
    #[serde(default)]
    value: Value,
    stop: Option<Stop>,
}

#[derive(Deserialize)]
struct Stop {
    kind: Kind,
    message: String,
    position: Option<Position>,
    /// The unit that was running, if the files were still loading.
    loading: Option<usize>,
}

impl JavaScript {
    pub fn new(place: &Place, definition: String, parts: &[UsedFile], machine: &Rc<Machine>) -> Self {
        let sources = parts.iter().map(|part| Arc::clone(&part.source)).collect();
        Self {
            place: place.clone(),
            sources,
            definition: Definition::new(definition),
            machine: Rc::clone(machine),
            hint: None,
            empty_hint: None,
        }
    }

    /// Loads the files, and calls nothing.
    pub fn try_loading(&self, cache: &Cache) -> Result<Option<Unloadable>, Diagnostic> {
        let mut halt = None;
        let load = || self.machine.ask(&self.definition, "load", "[]").map_err(|it| halt = Some(it)).ok();
        let answer = cache.remember_some(("loading", self.definition.hash), load);
        let failure = match (halt, answer.and_then(|json| serde_json::from_str::<Answer>(&json).ok()?.stop)) {
            (Some(halt), _) => self.halted(halt),
            (_, None) => return Ok(None),
            (_, Some(stop @ Stop { loading: Some(unit), .. })) => {
                let Failure { kind, message, place, .. } = self.failure(stop);
                let reason = if kind == Kind::Endless { format!("it {message}") } else { message };
                return Ok(Some((unit, reason, place)));
            }
            (_, Some(stop)) => self.failure(stop),
        };
        Err(failure.problem.map_or_else(
            || {
                let cause = if failure.kind == Kind::Endless {
                    format!("it {}", failure.message)
                } else {
                    failure.message
                };
                Diagnostic::error("code-failed", format!("cannot load the code of this function: {cause}"))
                    .at(&self.place)
                    .hint("set what takes so much at the start of `run`, or move it into a function")
            },
            |problem| *problem,
        ))
    }

    fn halted(&self, halt: Halt) -> Failure {
        match halt {
            Halt::Time => Failure::new(Kind::Endless, "does not finish in time"),
            Halt::Memory => {
                Failure::new(Kind::Thrown, format!("out of memory: the limit is {} MiB", MOST_BYTES >> 20))
            }
            Halt::Syntax(error) => {
                let problem = Diagnostic::error("code-syntax", format!("cannot run this function: {error}"))
                    .at(&self.place)
                    .hint("it, or something that it needs, may use syntax that browsers do not have yet, such as decorators");
                Failure { problem: Some(Box::new(problem)), ..Failure::default() }
            }
        }
    }

    fn failure(&self, stop: Stop) -> Failure {
        let line = |position: Position| line_of(self.sources.get(position.file())?, position.line());
        Failure {
            place: stop.position.map(|position| line(position).unwrap_or_else(|| self.place.clone())),
            hint: match stop.kind {
                Kind::Missing => self.hint.clone().filter(|hint| {
                    hint.contains(&format!(" {} = ", stop.message.split('`').nth(1).unwrap_or_default()))
                }),
                _ => self.empty_hint.clone().filter(|_| stop.message.starts_with("TypeError")),
            },
            ..if stop.kind == Kind::Endless {
                Failure::endless(MOST_STEPS)
            } else {
                Failure::new(stop.kind, stop.message)
            }
        }
    }
}

impl Runner for JavaScript {
    fn call(&self, arguments: &[Value], reads: &Reads) -> Outcome {
        let answer = self.machine.ask(&self.definition, "call", &json!([arguments, reads]).to_string());
        let failure = match answer.map(|json| serde_json::from_str::<Answer>(&json)) {
            Ok(Ok(Answer { steps, value, stop })) => {
                return Outcome { steps, result: stop.map_or(Ok(value), |stop| Err(self.failure(stop))) };
            }
            Ok(Err(error)) => Failure::new(Kind::Mismatch, format!("gives what no value can hold: {error}")),
            Err(halt) => self.halted(halt),
        };
        Outcome { steps: 0, result: Err(failure) }
    }

    fn can_trace(&self) -> bool {
        true
    }

    fn trace(&self, arguments: &[Value], part: usize) -> Result<String, String> {
        let answer = self.machine.ask(&self.definition, "trace", &json!([arguments, part]).to_string());
        let answer = answer.map_err(|_| "it passes the limit on time or memory")?;
        serde_json::from_str(&answer).map_err(|error| error.to_string())
    }

    fn page(&self) -> PageCode {
        PageCode { runtime: "javascript.js", definition: self.definition.text.clone() }
    }
}
