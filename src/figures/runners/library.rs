//! The functions that one chapter's calculators call. Takes their calls, and returns the answers, their
//! traces, and the script that makes the same calls in a browser.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::rc::Rc;

use kaisetsu_calc::formula::{Code, Fault, Reply};
use kaisetsu_calc::value::Value;
use serde::Serialize;
use serde_json::json;

use super::function::Function;
use super::machine::Machine;
use super::runner::{Failure, Kind, Outcome, Reads, Step};
use super::{failure, runtime};
use crate::base::diagnostic::Diagnostic;
use crate::base::text::Place;

/// What a call counts as in a calculator's operations: a fixed part, and one for every few steps.
const WORK_PER_CALL: usize = 100;
const STEPS_PER_WORK: usize = 4;
/// Answers are remembered, since a plot repeats a call for each of its lines.
const MOST_REMEMBERED: usize = 2_000;

/// A place in a formula that calls a function, such as `step(v).x`.
#[derive(Clone, Serialize)]
pub struct CallSite {
    pub function: usize,
    /// The function's name in the formula.
    #[serde(skip)]
    pub name: String,
    pub reads: Vec<Vec<Step>>,
}

/// The index of a call site, and the arguments that it was called with.
#[derive(Clone, Serialize)]
pub struct Call(pub u32, pub Vec<Value>);

#[derive(Default)]
pub struct Library {
    /// The engine that its JavaScript runs in.
    pub machine: Rc<Machine>,
    functions: RefCell<Vec<Rc<Function>>>,
    sites: RefCell<Vec<CallSite>>,
    remembered: RefCell<HashMap<String, Outcome>>,
    calls: RefCell<Vec<Call>>,
    answered: RefCell<Vec<(Call, Value)>>,
}

impl Library {
    /// Returns the function's index. The same code added twice is kept once.
    pub fn add_function(&self, function: Function) -> usize {
        let mut functions = self.functions.borrow_mut();
        functions.iter().position(|known| known.is_same(&function)).unwrap_or_else(|| {
            functions.push(Rc::new(function));
            functions.len() - 1
        })
    }

    pub fn function(&self, index: usize) -> Rc<Function> {
        Rc::clone(&self.functions.borrow()[index])
    }

    pub fn add_site(&self, function: usize, name: String) -> u32 {
        self.sites.borrow_mut().push(CallSite { function, name, reads: Vec::new() });
        self.site_count() - 1
    }

    /// Says which parts of its result a site's formulas read. Until then it takes the whole.
    pub fn set_reads(&self, site: u32, reads: Vec<Vec<Step>>) {
        self.sites.borrow_mut()[site as usize].reads = reads;
    }

    pub fn site(&self, site: u32) -> CallSite {
        self.sites.borrow()[site as usize].clone()
    }

    pub fn site_count(&self) -> u32 {
        self.sites.borrow().len() as u32
    }

    pub fn function_at(&self, site: u32) -> usize {
        self.sites.borrow()[site as usize].function
    }

    pub fn outcome(&self, function: usize, arguments: &[Value], reads: &Reads) -> Outcome {
        let key = serde_json::to_string(&(function, arguments, reads)).expect("values are plain data");
        if let Some(known) = self.remembered.borrow().get(&key) {
            return known.clone();
        }
        let outcome = self.function(function).runner.call(arguments, reads);
        let mut remembered = self.remembered.borrow_mut();
        if remembered.len() >= MOST_REMEMBERED {
            remembered.clear();
        }
        if !matches!(outcome.result, Err(Failure { kind: Kind::Pending, .. })) {
            remembered.insert(key, outcome.clone());
        }
        outcome
    }

    /// The calls that were made since the last `take_calls`.
    pub fn take_calls(&self) -> Vec<Call> {
        self.calls.take()
    }

    /// Each call that has had an answer so far, with that answer.
    pub fn take_answered(&self) -> Vec<(Call, Value)> {
        self.answered.take()
    }

    /// Makes a call again, and returns the events of one of its function's parts.
    pub fn trace(&self, Call(site, arguments): &Call, part: usize) -> Result<String, String> {
        self.function(self.function_at(*site)).runner.trace(arguments, part)
    }

    /// The error for the latest call, which a formula at `caller` made. If that did not fail, it gave NaN.
    pub fn problem(&self, caller: &Place) -> Diagnostic {
        let Some(Call(site, arguments)) = self.calls.borrow().last().cloned() else {
            return Diagnostic::error("code-failed", "the code has no value here").at(caller);
        };
        let CallSite { function, name, reads } = self.site(site);
        let failure = self.outcome(function, &arguments, &reads).result.err();
        failure::problem(failure, &self.function(function), &name, &arguments, caller)
    }

    /// The file's path and the name of each definition that the script for these sites holds.
    pub fn definitions(&self, sites: &BTreeSet<u32>) -> Vec<(String, String)> {
        let functions = self.functions_at(sites);
        let parts = functions.values().filter(|it| it.runner.is_published()).flat_map(|it| &it.parts);
        parts
            .flat_map(|part| part.definitions.iter().map(|name| (part.source.path.clone(), name.clone())))
            .collect()
    }

    /// The script that a page loads to make these calls in a browser. It holds only the functions that they
    /// call, and the runners of those.
    pub fn script(&self, sites: &BTreeSet<u32>, has_trace: bool, may_simulate: bool) -> String {
        let (mut runners, mut tables) = (BTreeMap::new(), String::new());
        for (index, function) in self.functions_at(sites) {
            let code = function.runner.page();
            *runners.entry(code.runtime).or_default() |= has_trace && function.runner.can_trace();
            tables += &format!(
                "kaisetsuCode.functions[{index}]={{runner:{},definition:{}}};\n",
                json!(code.runtime),
                code.definition
            );
        }
        for index in sites {
            tables += &format!("kaisetsuCode.sites[{index}]={};\n", json!(self.site(*index)));
        }
        // Under its name it can make a worker of itself, where a page may not load it again.
        format!("(function kaisetsuScript(){{{}{tables}}})();\n", runtime::for_page(&runners, may_simulate))
    }

    fn functions_at(&self, sites: &BTreeSet<u32>) -> BTreeMap<usize, Rc<Function>> {
        sites.iter().map(|site| self.function_at(*site)).map(|index| (index, self.function(index))).collect()
    }
}

impl Code for Library {
    fn call(&self, site: u32, arguments: &[Value]) -> Reply {
        let (call, CallSite { function, reads, .. }) = (Call(site, arguments.to_vec()), self.site(site));
        let outcome = self.outcome(function, arguments, &reads);
        self.answered
            .borrow_mut()
            .extend(outcome.result.as_ref().ok().map(|value| (call.clone(), value.clone())));
        self.calls.borrow_mut().push(call);
        Self::reply(outcome)
    }
}

impl Library {
    /// An outcome, as a formula takes it.
    pub fn reply(Outcome { steps, result }: Outcome) -> Reply {
        let value = result.map_err(|failure| match failure.kind {
            Kind::Endless => (Fault::CodeEndless, failure.message),
            Kind::Pending => (Fault::Pending, failure.message),
            _ => (Fault::CodeFailed, failure.message),
        });
        Reply { work: WORK_PER_CALL + steps / STEPS_PER_WORK, value }
    }
}
