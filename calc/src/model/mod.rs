//! What a calculator is: its inputs, presets and outputs, and the [`Engine`] that computes it. Given a value for each
//! input, it answers with [`Results`] or a [`Problem`].
//!
//! This module knows no particular calculator. `built_in` and `authored` depend on it, and never the reverse.

mod chart;
mod input;
mod list;
mod results;
mod stop;
mod words;

use alloc::sync::Arc;

use serde::{Deserialize, Serialize};

pub use chart::{Axis, Band, Chart, Handle, Lane, Lanes, Line, Marker, Plot, Stroke};
pub use input::{Choice, Input, InputKind, MOST_TYPED, NumberRange, SourceLink};
pub use list::{ListShape, MOST_ITEMS};
pub use results::{Cell, Output, Problem, Results, Table};
pub use stop::{Gaps, Stop};
pub use words::Words;
pub(crate) use words::filled;

use crate::formula::{Answer, Budget, Failure, Fault};
use crate::prelude::*;
use crate::value::{Computed, Value};

/// All that a figure needs, with its words already in the page's language. A page embeds it for the wasm.
#[derive(Clone, Serialize, Deserialize)]
pub struct Calculator {
    /// First, for the reason that [`Words::pick`] gives.
    pub words: Words,
    /// For `data-calc`: a built-in's name, or else the author's id.
    pub name: String,
    /// The fence's `id`; may be empty.
    pub id: String,
    /// Only the builder draws the title and the caption, so they stay out of the embedded calculator.
    #[serde(skip)]
    pub title: String,
    #[serde(skip)]
    pub caption: String,
    pub inputs: Vec<Input>,
    pub presets: Vec<Preset>,
    pub outputs: Vec<Output>,
    pub engine: PackedEngine,
    #[serde(skip)]
    pub extras: Extras,
}

/// Controls that only some calculators have. The builder alone draws them.
#[derive(Clone, Default)]
pub struct Extras {
    /// Its code ran beforehand, for each position of the controls.
    pub is_recorded: bool,
    /// Buttons that play [`Engine::race`].
    pub has_race: bool,
    /// Whether the figure has a button that records the reader's own frame times, as `record=true` asks. Nothing if
    /// the calculator has no such option.
    pub records: Option<bool>,
    /// An input that sometimes has no effect, as `target_fps` has none while `policy` is `reset`. It holds that
    /// input's index, the other input's index, and the other's value.
    pub idle_input: Option<(usize, usize, Value)>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Preset {
    pub label: String,
    /// The inputs that the button sets, each by its index. The other inputs return to their defaults.
    pub values: Vec<(usize, Value)>,
}

impl Calculator {
    pub fn defaults(&self) -> Vec<Value> {
        self.inputs.iter().map(|input| input.default.clone()).collect()
    }

    /// The results for one value of each input. An output that is not finite makes it a problem.
    pub fn compute(&self, values: &[Value], budget: &Budget) -> Result<Results, Problem> {
        let results = self.engine.compute(self, values, budget, Gaps::Shown).map_err(|stop| match stop {
            Stop::Refused(problem) => problem,
            Stop::Failed(failure) => Problem::general(self.explain(failure, budget)),
        })?;
        match self
            .outputs
            .iter()
            .zip(&results.outputs)
            .find(|(_, value)| value.number().is_some_and(|it| !it.is_finite()))
        {
            Some((output, _)) => Err(Problem::general(self.words.fill("no_value", &[&output.label]))),
            None => Ok(results),
        }
    }

    /// Says why a formula has no value, for the reader and in the page's language.
    pub(crate) fn explain(&self, failure: Failure, budget: &Budget) -> String {
        let key = match failure.fault {
            Fault::DivisionByZero => "division_by_zero",
            Fault::Undefined | Fault::OutOfRange | Fault::CodeNotFinite | Fault::Empty | Fault::Pending => {
                "undefined"
            }
            Fault::NotNumber | Fault::NotList | Fault::NotWhole => "wrong_kind",
            Fault::NoPart => "no_part",
            Fault::TooLarge | Fault::Inexact => "overflow",
            Fault::CodeFailed => "code_failed",
            Fault::CodeEndless => "code_endless",
            Fault::TooManySteps => "too_many_steps",
            Fault::TooMuchWork => "too_much_work",
        };
        let [value, part] = budget.blamed();
        self.words.fill(key, &[value.text().unwrap_or_default(), &value.brief(40), &part.brief(40)])
    }

    /// Whether an input has no effect at the defaults. The print page leaves such an input out.
    pub(crate) fn ignores(&self, input: usize) -> bool {
        let is_idle =
            |(idle, other, value): &(_, usize, _)| *idle == input && self.inputs[*other].default == *value;
        self.extras.idle_input.as_ref().is_some_and(is_idle)
    }

    /// The names that a span may use: the inputs, then the outputs.
    pub fn names(&self) -> impl Iterator<Item = &str> + Clone {
        let inputs = self.inputs.iter().map(|input| input.name.as_str());
        inputs.chain(self.outputs.iter().map(|output| output.name.as_str()))
    }

    /// The value of each of [`Self::names`].
    pub fn named_values(&self, values: &[Value], results: &Results) -> Vec<Computed> {
        let mut named = given(values);
        named.extend_from_slice(&results.outputs);
        named
    }
}

/// The values of the inputs, as formulas take them.
pub fn given(values: &[Value]) -> Vec<Computed> {
    values.iter().cloned().map(Computed::from).collect()
}

/// The part of a calculator that computes. Each built-in calculator has its own, and one more runs an author's
/// formulas. The rest of the crate never asks which kind it has.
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
    fn value(&self, calculator: &Calculator, inputs: Vec<Computed>, slot: usize, budget: &Budget) -> Answer;

    /// For a calculator whose first chart can be played, as the runners of `frame-distance` can. Gives that chart at
    /// `progress`, from 0 to 1, and how many seconds the whole race takes.
    fn race(&self, _calculator: &Calculator, _values: &[Value], _progress: f64) -> Option<(Chart, f64)> {
        None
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
