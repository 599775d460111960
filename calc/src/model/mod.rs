//! What a calculator is. One value for each input in; outputs, tables and charts, or problems, out.

mod chart;
mod input;
mod results;
mod words;

use serde::{Deserialize, Serialize};

pub use chart::{Axis, Band, Chart, Handle, Lane, Lanes, Line, Marker, Plot, Stroke};
pub use input::{Choice, Input, InputKind, NumberRange, SourceLink, Value};
pub use results::{Cell, Column, Problem, Results, Table};
pub use words::Words;

use crate::authored::Program;
use crate::built_in::BuiltIn;

/// All that a figure needs, with its words already in the page's language. A page embeds it for the wasm.
#[derive(Clone, Serialize, Deserialize)]
pub struct Calculator {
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
    pub engine: Engine,
    pub words: Words,
}

#[derive(Clone, Serialize, Deserialize)]
#[allow(clippy::large_enum_variant, reason = "there is one for each figure")]
pub enum Engine {
    BuiltIn(BuiltIn),
    Authored(Program),
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Preset {
    pub label: String,
    /// By the input's index. The other inputs return to their defaults.
    pub values: Vec<(usize, Value)>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Output {
    pub name: String,
    pub label: String,
    pub unit: String,
    /// Decimals; about four significant digits without.
    pub digits: Option<u8>,
    /// Only for spans and other formulas.
    pub is_hidden: bool,
    /// Colours it like a chart's line, from 1 to 5; 0 for none.
    pub series: u8,
}

impl Calculator {
    pub fn defaults(&self) -> Vec<Value> {
        self.inputs.iter().map(|input| input.default.clone()).collect()
    }

    /// Never gives an output that is not finite.
    pub fn compute(&self, values: &[Value]) -> Result<Results, Vec<Problem>> {
        let results = match &self.engine {
            Engine::BuiltIn(built_in) => built_in.compute(self, values),
            Engine::Authored(program) => program.compute(self, values),
        };
        let results = results.map_err(|problem| vec![problem])?;
        match self.outputs.iter().zip(&results.outputs).find(|(_, value)| !value.is_finite()) {
            Some((output, _)) => Err(vec![Problem::general(self.words.fill("no_value", &[&output.label]))]),
            None => Ok(results),
        }
    }

    /// Each input as a formula sees it.
    pub fn numbers(&self, values: &[Value]) -> Vec<f64> {
        self.inputs.iter().zip(values).map(|(input, value)| input.number(value)).collect()
    }

    /// The names that a span may use: the inputs, then the outputs.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let inputs = self.inputs.iter().map(|input| input.name.as_str());
        inputs.chain(self.outputs.iter().map(|output| output.name.as_str()))
    }

    /// The value of each of [`Self::names`].
    pub fn named_values(&self, values: &[Value], results: &Results) -> Vec<f64> {
        let mut numbers = self.numbers(values);
        numbers.extend(&results.outputs);
        numbers
    }
}
