//! What the built-in calculators share. Each supplies a few plain functions, and [`BuiltIn`] makes an [`Engine`] of
//! them, which checks the inputs' limits and counts the work.

use super::parts::{computed, numbers};
use crate::formula::{Answer, Budget, Failure, Fault};
use crate::included::VALUES;
use crate::model::{Calculator, Chart, Engine, Gaps, Input, InputKind, Problem, Results, Stop, Words, given};
use crate::prelude::*;
use crate::value::{Computed, Value};

/// How many operations one run is charged to the budget, besides one for each frame that it plays.
const RUN_WORK: usize = 50_000;

type Race = fn(&[f64], &Words, f64) -> (Chart, f64);
type Outputs = fn(&[f64]) -> Vec<f64>;

/// One built-in calculator's functions. A `&[f64]` holds its inputs, in the order in which `describe` adds them.
#[derive(Clone, Copy)]
pub struct BuiltIn {
    pub(super) name: &'static str,
    pub(super) compute: fn(&Calculator, &[Value]) -> Result<Results, Problem>,
    /// A quicker way to the outputs alone.
    pub(super) outputs: Option<Outputs>,
    /// How many frames a run plays, where the inputs decide that.
    pub(super) frames: fn(&[f64]) -> f64,
    pub(super) race: Option<Race>,
}

impl BuiltIn {
    /// Refuses an input that is out of range, and then charges the run to the budget.
    fn admit(&self, calculator: &Calculator, values: &[Value], budget: &Budget) -> Result<(), Stop> {
        for (index, (input, value)) in calculator.inputs.iter().zip(values).enumerate() {
            if let InputKind::Number(range) = &input.kind {
                let checked = range.check(value.number().unwrap_or(f64::NAN), &calculator.words);
                checked.map_err(|message| Stop::Refused(Problem::at(index, message)))?;
            }
        }
        let frames = (self.frames)(&numbers(values)) as usize;
        Ok(budget.spend(RUN_WORK + frames.min(crate::formula::MOST_WORK / 2))?)
    }
}

impl Engine for BuiltIn {
    fn compute(
        &self,
        calculator: &Calculator,
        values: &[Value],
        budget: &Budget,
        _: Gaps,
    ) -> Result<Results, Stop> {
        self.admit(calculator, values, budget)?;
        (self.compute)(calculator, values).map_err(Stop::Refused)
    }

    fn value(&self, calculator: &Calculator, inputs: Vec<Computed>, slot: usize, budget: &Budget) -> Answer {
        let refused = Failure { fault: Fault::OutOfRange, mark: None };
        if !VALUES {
            return Err(refused);
        }
        let mut values = Vec::new();
        for (input, value) in calculator.inputs.iter().zip(&inputs) {
            values.push(accepted(input, value.value()).ok_or(refused)?);
        }
        self.admit(calculator, &values, budget)
            .map_err(|stop| if let Stop::Failed(failure) = stop { failure } else { refused })?;
        let mut named = given(&values);
        named.extend(match self.outputs {
            Some(outputs) => computed(&outputs(&numbers(&values))),
            None => (self.compute)(calculator, &values).map_err(|_| refused)?.outputs,
        });
        named.get(slot).filter(|value| value.number().is_none_or(f64::is_finite)).cloned().ok_or(refused)
    }

    fn race(&self, calculator: &Calculator, values: &[Value], progress: f64) -> Option<(Chart, f64)> {
        Some(self.race?(&numbers(values), &calculator.words, progress))
    }
}

/// The value, if it is of the kind that the input takes.
fn accepted(input: &Input, value: Value) -> Option<Value> {
    match &input.kind {
        InputKind::Number(_) => value.number().map(Value::Number),
        InputKind::Choice(_) => input.choice(&value).map(|choice| choice.value.clone()),
        InputKind::Switch => Some(Value::Number(f64::from(value.number()? != 0.0))),
        InputKind::Text { .. } | InputKind::List(_) => value.text().is_some().then_some(value),
    }
}
