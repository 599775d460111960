//! An engine is the part of a calculator that computes: it takes the inputs' values and gives the results.
//!
//! Each built-in calculator has its own, and one more runs an author's formulas. The rest of the crate works with any
//! engine, and never asks which kind it has.

use alloc::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Calculator, Chart, Problem, Results, Value};
use crate::formula::{Answer, Budget, Failure};
use crate::prelude::*;

pub trait Engine: Send + Sync {
    /// All that the figure shows.
    fn compute(
        &self,
        calculator: &Calculator,
        values: &[Value],
        budget: &Budget,
        gaps: Gaps,
    ) -> Result<Results, Stop>;

    /// One value alone, for a formula such as `jump.peak(fps = 30)`. `slot` is its index in [`Calculator::names`].
    fn value(&self, calculator: &Calculator, inputs: Vec<f64>, slot: usize, budget: &Budget) -> Answer;

    /// For a calculator whose first chart can be played, as the runners of `frame-distance` can. Gives that chart at
    /// `progress`, from 0 to 1, and how many seconds the whole race takes.
    fn race(&self, _calculator: &Calculator, _values: &[Value], _progress: f64) -> Option<(Chart, f64)> {
        None
    }
}

/// Why an engine has no results.
pub enum Stop {
    /// The inputs are not allowed, such as a tab that is shown again before it was hidden.
    Refused(Problem),
    /// The inputs are allowed, but a formula had no value or the work passed its limit.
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
    /// It is left as a gap. This is for a reader, who still wants the rest of the figure.
    Shown,
    /// The whole figure fails. This is for the build, so that the author hears of a mistake at the defaults.
    Refused,
}

impl Gaps {
    pub(crate) fn allow(self, failure: Failure) -> Result<(), Failure> {
        if self == Self::Refused || failure.fault.is_fatal() { Err(failure) } else { Ok(()) }
    }
}

/// Makes an engine again from the name and the plan that a page carries.
pub type EngineFinder = fn(name: &str, plan: &[u8]) -> Option<Arc<dyn Engine>>;

/// An engine that can travel in a page. Code cannot be written into the HTML, so the page holds the engine's name and
/// its plan, and the wasm makes the engine again from those.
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

impl core::ops::Deref for PackedEngine {
    type Target = dyn Engine;

    fn deref(&self) -> &Self::Target {
        self.engine.as_deref().expect("an engine is unpacked as soon as it is read")
    }
}
