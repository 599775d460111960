//! What a calculator computes with. Its values in; results, or the reason why there are none, out.
//!
//! Each built-in calculator is an engine, and so is an author's sheet of formulas. Nothing else asks
//! which kind it has.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Calculator, Chart, Problem, Results, Value};
use crate::formula::{Answer, Budget, Failure};

pub trait Engine: Send + Sync {
    /// All that the figure shows.
    fn compute(
        &self,
        calculator: &Calculator,
        values: &[Value],
        budget: &Budget,
        gaps: Gaps,
    ) -> Result<Results, Stop>;

    /// The one value at `slot` of [`Calculator::names`], with each input as a formula sees it.
    fn value(&self, calculator: &Calculator, inputs: Vec<f64>, slot: usize, budget: &Budget) -> Answer;

    /// The first chart, `progress` (0 to 1) of the way through its race, and the whole race's seconds.
    fn race(&self, _calculator: &Calculator, _values: &[Value], _progress: f64) -> Option<(Chart, f64)> {
        None
    }
}

/// Why an engine has no results.
pub enum Stop {
    /// It does not take these values.
    Refused(Problem),
    /// It took them, and a formula had no value or the budget ran out.
    Failed(Failure),
}

impl From<Failure> for Stop {
    fn from(failure: Failure) -> Self {
        Self::Failed(failure)
    }
}

/// What a table's cell or a plot's line does when it has no value.
#[derive(Clone, Copy, PartialEq)]
pub enum Gaps {
    /// It stays empty, for a reader who still wants the rest of the figure.
    Shown,
    /// It fails, for the author at the defaults.
    Refused,
}

impl Gaps {
    pub(crate) fn allow(self, failure: Failure) -> Result<(), Failure> {
        if self == Self::Refused || failure.fault.is_fatal() { Err(failure) } else { Ok(()) }
    }
}

/// Makes an engine again from the name and the plan that a page carries.
pub type EngineFinder = fn(name: &str, plan: &[u8]) -> Option<Arc<dyn Engine>>;

/// An engine, together with the form in which it travels from the builder to the browser.
#[derive(Clone, Serialize, Deserialize)]
pub struct PackedEngine {
    pub name: String,
    /// What this one engine needs beyond its name, such as its formulas.
    pub plan: Vec<u8>,
    #[serde(skip)]
    engine: Option<Arc<dyn Engine>>,
}

impl PackedEngine {
    pub fn new(name: &str, plan: Vec<u8>, engine: Arc<dyn Engine>) -> Self {
        Self { name: name.into(), plan, engine: Some(engine) }
    }

    /// To be called once it has been read from a page. Nothing if `find` does not know the engine.
    pub fn unpack(&mut self, find: EngineFinder) -> Option<()> {
        self.engine = Some(find(&self.name, &self.plan)?);
        Some(())
    }
}

impl std::ops::Deref for PackedEngine {
    type Target = dyn Engine;

    fn deref(&self) -> &Self::Target {
        self.engine.as_deref().expect("an engine is unpacked as soon as it is read")
    }
}
