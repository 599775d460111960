//! Runs JavaScript in the build. Takes a call, and makes it in the embedded engine, with the same script as a
//! page does.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use kaisetsu_calc::value::Value;
use serde::Deserialize;
use serde_json::json;

use crate::base::diagnostic::Diagnostic;
use crate::base::text::Place;
use crate::figures::runners::function::{Position, UsedFile, line_of};
use crate::figures::runners::limits::{MOST_BYTES, MOST_STEPS};
use crate::figures::runners::machine::Machine;
use crate::figures::runners::runner::{Failure, Kind, Outcome, PageCode, Reads, Runner};
use crate::figures::runners::runtime;
use crate::sources::files::Source;

const RUNTIME: &str = "javascript.js";

/// Why a top-level line is run although the function does not use it directly. Maps the line to the statement
/// that brought it in, and to the needed variable which that statement may change.
pub type Causes = BTreeMap<Position, (Position, Option<String>)>;

pub struct JavaScript {
    place: Place,
    sources: Vec<Arc<Source>>,
    definition: String,
    causes: Causes,
    /// The first call starts it.
    machine: OnceCell<Result<Machine, String>>,
}

/// What `call` in `runtime/javascript.js` gives.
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
    loading: Option<Position>,
}

impl JavaScript {
    /// `modules` is the text of an array that holds, for each part, a function that loads it.
    pub fn new(place: &Place, parts: &[UsedFile], modules: &str, causes: Causes) -> Self {
        Self {
            place: place.clone(),
            sources: parts.iter().map(|part| Arc::clone(&part.source)).collect(),
            definition: format!("{{modules:{modules}}}"),
            causes,
            machine: OnceCell::new(),
        }
    }

    fn machine(&self) -> Result<&Machine, String> {
        static SCRIPT: LazyLock<String> = LazyLock::new(|| {
            runtime::with_entry(&format!(
                "import {{ call, trace }} from './{RUNTIME}'; globalThis.runner = {{ call, trace }};"
            ))
        });
        let start = || {
            let machine = Machine::new()?;
            machine.run(&SCRIPT)?;
            machine.run(&format!("void (runner.definition={})", self.definition)).map(|()| machine)
        };
        self.machine.get_or_init(start).as_ref().map_err(String::clone)
    }

    fn failure(&self, stop: Stop) -> Failure {
        let line = |position: Position| line_of(self.sources.get(position.file())?, position.line());
        let loading = stop.loading.map(|line| self.causes.get(&line).cloned().unwrap_or((line, None)));
        Failure {
            place: stop.position.map(|position| line(position).unwrap_or_else(|| self.place.clone())),
            loading: loading.and_then(|(statement, variable)| Some((line(statement)?, variable))),
            ..if stop.kind == Kind::Endless {
                Failure::endless(MOST_STEPS)
            } else {
                Failure::new(stop.kind, stop.message)
            }
        }
    }
}

/// An expression for some values. As an object literal, a key `__proto__` would be lost.
fn parsed(arguments: &[Value]) -> String {
    format!("JSON.parse({})", json!(json!(arguments).to_string()))
}

impl Runner for JavaScript {
    fn call(&self, arguments: &[Value], reads: &Reads) -> Outcome {
        let failed = |failure| Outcome { steps: 0, result: Err(failure) };
        let machine = match self.machine() {
            Ok(machine) => machine,
            Err(error) => {
                let problem = Diagnostic::error("code-syntax", format!("cannot run this function: {error}"))
                    .at(&self.place)
                    .hint("it, or something that it needs, may use syntax that browsers do not have yet, such as decorators");
                return failed(Failure { problem: Some(Box::new(problem)), ..Failure::default() });
            }
        };
        let call =
            format!("JSON.stringify(runner.call(runner.definition,{},{}))", parsed(arguments), json!(reads));
        // The script catches every other error, so one here means that the engine was interrupted or ran out of memory.
        match machine.text(&call).map(|json| serde_json::from_str::<Answer>(&json)) {
            Ok(Ok(Answer { steps, value, stop })) => {
                Outcome { steps, result: stop.map_or(Ok(value), |stop| Err(self.failure(stop))) }
            }
            Ok(Err(error)) => {
                failed(Failure::new(Kind::Mismatch, format!("gives what no value can hold: {error}")))
            }
            Err(error) if error.contains("interrupted") => failed(Failure::endless(MOST_STEPS)),
            Err(_) => failed(Failure::new(
                Kind::Thrown,
                format!("out of memory: the limit is {} MiB", MOST_BYTES >> 20),
            )),
        }
    }

    fn can_trace(&self) -> bool {
        true
    }

    fn trace(&self, arguments: &[Value], part: usize) -> Result<String, String> {
        let arguments = parsed(arguments);
        self.machine()?.text(&format!("runner.trace(runner.definition,{arguments},{part})"))
    }

    fn page(&self) -> PageCode {
        PageCode { runtime: RUNTIME, definition: self.definition.clone() }
    }
}
