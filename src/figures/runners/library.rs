//! The functions that one chapter's calculators call. Takes their calls, and returns the numbers, the values
//! for traced excerpts, and the script that makes the same calls in a browser.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::LazyLock;

use kaisetsu_calc::formula::{Code, Fault, Reply};
use serde::Serialize;
use serde_json::json;

use super::failure::Failure;
use super::function::{self, Function};
use super::machine::Machine;
use super::{limits, runtime};
use crate::base::diagnostic::Diagnostic;
use crate::base::text::Place;

/// A call site: a place in a formula that calls a function, such as `step(v).x`.
#[derive(Clone, Serialize)]
pub struct CallSite {
    pub function: usize,
    /// The function's name in the formula.
    #[serde(skip)]
    pub name: String,
    /// How many of a call's arguments go to the function. The rest are the indexes for each `Step::Index`.
    pub arity: usize,
    /// How to get from the result to the number. For `f(x).points[i]` it is the key `points`, then an index.
    pub path: Vec<Step>,
    /// If the result is an array of rows: for each column, how to get from a row to its number.
    pub columns: Option<Vec<Vec<Step>>>,
}

#[derive(Clone, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Step {
    Key(String),
    /// An item, whose index the formula works out.
    Index,
}

/// The index of a call site, and the arguments that it was called with.
#[derive(Clone, Serialize)]
pub struct Call(pub u32, pub Vec<f64>);

#[derive(Default)]
pub struct Library {
    functions: Rc<RefCell<Vec<Rc<Function>>>>,
    sites: RefCell<Vec<CallSite>>,
    /// The engine. The first function starts it, so a chapter without code does not pay for it.
    machine: OnceCell<Result<Machine, String>>,
    calls: RefCell<Vec<Call>>,
    /// Why the engine itself gave up on the latest call, if it did.
    halt: RefCell<Option<String>>,
}

impl Library {
    /// Loads a function into the engine, and returns its index. The same JavaScript added twice is loaded
    /// once.
    pub fn add_function(&self, function: Function) -> Result<usize, Diagnostic> {
        let (index, definition) = (self.functions.borrow().len(), function.definition(false));
        let is_script = function.arity().is_none();
        let is_same = |known: &Rc<Function>| {
            is_script
                && known.definition(false) == definition
                && known.parts[0].source.is_same(&function.parts[0].source)
        };
        if let Some(known) = self.functions.borrow().iter().position(is_same) {
            return Ok(known);
        }
        self.machine().and_then(|machine| machine.run(&format!("void (kaisetsuCode.functions[{index}]={definition})"))).map_err(|error| {
            Diagnostic::error("code-syntax", format!("cannot run this function: {error}"))
                .at(&function.place)
                .hint("it, or something that it needs, may use syntax that browsers do not have yet, such as decorators")
        })?;
        self.functions.borrow_mut().push(Rc::new(function));
        Ok(index)
    }

    pub fn function(&self, index: usize) -> Rc<Function> {
        Rc::clone(&self.functions.borrow()[index])
    }

    /// The file's path and the name of each definition that any of the functions runs.
    pub fn definitions(&self) -> Vec<(String, String)> {
        let functions = self.functions.borrow();
        let parts = functions.iter().flat_map(|function| &function.parts);
        parts
            .flat_map(|part| part.definitions.iter().map(|name| (part.source.path.clone(), name.clone())))
            .collect()
    }

    pub fn add_site(&self, site: CallSite) -> u32 {
        let index = self.site_count();
        // No error is expected: this only assigns plain data, in an engine that has already started.
        let _ = self
            .machine()
            .and_then(|machine| machine.run(&format!("void (kaisetsuCode.sites[{index}]={})", json!(site))));
        self.sites.borrow_mut().push(site);
        index
    }

    pub fn site_count(&self) -> u32 {
        self.sites.borrow().len() as u32
    }

    pub fn function_at(&self, site: u32) -> usize {
        self.sites.borrow()[site as usize].function
    }

    /// The calls that were made since the last `take_calls`.
    pub fn take_calls(&self) -> Vec<Call> {
        self.calls.take()
    }

    /// Makes a call again, and returns the events of one of its function's parts.
    pub fn trace(&self, Call(site, arguments): &Call, part: usize) -> Result<String, String> {
        self.machine()?.call("trace", *site, arguments, &part.to_string())
    }

    /// The error for the latest call, which a formula at `caller` made.
    pub fn problem(&self, fault: Fault, caller: &Place) -> Diagnostic {
        let Some(Call(site, arguments)) = self.calls.borrow().last().cloned() else {
            return Diagnostic::error("code-failed", "the code has no value here").at(caller);
        };
        let described =
            self.machine().and_then(|machine| machine.call::<String>("failureAsJson", site, &arguments, ""));
        let failure = match (self.halt.take(), described) {
            (None, Ok(json)) => serde_json::from_str(&json).unwrap_or_default(),
            (Some(message), _) | (_, Err(message)) => Failure { message, ..Failure::default() },
        };
        let site = &self.sites.borrow()[site as usize];
        failure.problem(fault, &self.function(site.function), &site.name, &arguments[..site.arity], caller)
    }

    /// The script that a page loads to make these calls in a browser. It holds only the functions that they
    /// call.
    pub fn script(&self, sites: &BTreeSet<u32>, has_trace: bool) -> String {
        let functions: BTreeSet<_> = sites.iter().map(|site| self.function_at(*site)).collect();
        let is_wasm = |index: &usize| matches!(self.function(*index).code, function::Code::Module(_));
        let mut script = runtime::for_page(functions.iter().any(is_wasm), has_trace);
        for index in functions {
            script +=
                &format!("kaisetsuCode.functions[{index}]={};\n", self.function(index).definition(true));
        }
        for index in sites {
            script +=
                &format!("kaisetsuCode.sites[{index}]={};\n", json!(self.sites.borrow()[*index as usize]));
        }
        script
    }

    fn machine(&self) -> Result<&Machine, String> {
        let start = || {
            let functions = Rc::clone(&self.functions);
            let machine = Machine::new(move |index, arguments| match &functions.borrow()[index].code {
                function::Code::Module(module) => json!(module.run(&arguments)).to_string(),
                function::Code::Script(_) => unreachable!("the runtime runs scripts itself"),
            })?;
            machine.run(&runtime()).map(|()| machine)
        };
        self.machine.get_or_init(start).as_ref().map_err(String::clone)
    }
}

impl Code for Library {
    fn call(&self, site: u32, arguments: &[f64]) -> Reply {
        self.calls.borrow_mut().push(Call(site, arguments.to_vec()));
        let answer = self.machine().and_then(|machine| machine.call::<Vec<f64>>("call", site, arguments, ""));
        // The runtime catches every other error, so an error here means that the engine was interrupted or
        // ran out of memory.
        let is_interrupted = answer.as_ref().is_err_and(|error| error.contains("interrupted"));
        self.halt.replace(
            answer.is_err().then(|| format!("out of memory: the limit is {} MiB", limits::MOST_BYTES >> 20)),
        );
        let fault = if is_interrupted { Fault::CodeEndless } else { Fault::CodeFailed };
        answer.map_or(Reply { work: 0, numbers: Err(fault) }, |list| Reply::unpack(&list))
    }

    /// Empty, because the build reports a failure through [`Library::problem`], which can point at the
    /// source.
    fn failure(&self) -> String {
        String::new()
    }
}

fn runtime() -> String {
    static SCRIPT: LazyLock<String> = LazyLock::new(|| runtime::script("main.js"));
    SCRIPT.clone()
}
