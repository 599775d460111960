//! A number in the prose. The current values of the page's calculators in; its text out.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::built_in::BuiltIn;
use crate::formula::{Answer, Budget, Case, Failure, Fault, Formula, MOST_WORK, Sheet};
use crate::model::{Calculator, Engine, Input, InputKind, Value};
use crate::number;

#[derive(Clone, Serialize, Deserialize)]
pub struct Span {
    pub formula: Formula,
    /// What each [`Formula::Outside`] means.
    pub references: Vec<Reference>,
    pub digits: Option<u8>,
}

/// A named value of a calculator.
#[derive(Clone, Serialize, Deserialize)]
pub struct Reference {
    /// The figure whose controls it follows, if there is one.
    pub figure: Option<usize>,
    pub slot: usize,
    /// For a value under other inputs: the calculator, and the input that each argument sets.
    pub what_if: Option<(Arc<Calculator>, Vec<usize>)>,
}

impl Span {
    /// `figures[i]` holds the named values of the page's calculator `i`.
    pub fn text(&self, figures: &[Vec<f64>]) -> String {
        let value = self.evaluate(&self.formula, figures, &Budget::new(MOST_WORK));
        number::format(value.unwrap_or(f64::NAN), self.digits)
    }

    /// The value of the span's formula, or of a part of it.
    pub fn evaluate(&self, formula: &Formula, figures: &[Vec<f64>], budget: &Budget) -> Answer {
        let outside =
            |index: usize, arguments: &[f64]| self.references[index].value(arguments, figures, budget);
        Case::new(&Sheet::default(), Vec::new(), budget).reaching(&outside).evaluate(formula, &[])
    }
}

impl Reference {
    fn value(&self, arguments: &[f64], figures: &[Vec<f64>], budget: &Budget) -> Answer {
        let failure = |fault| Failure { fault, mark: None };
        let current = |figure: usize, slot: usize| {
            let value = figures.get(figure).and_then(|values| values.get(slot));
            value.copied().filter(|value| value.is_finite()).ok_or(failure(Fault::Undefined))
        };
        let Some((calculator, set)) = &self.what_if else {
            return current(self.figure.unwrap_or(usize::MAX), self.slot);
        };
        budget.spend(calculator.inputs.len() + calculator.outputs.len())?;
        let mut inputs = calculator.numbers(&calculator.defaults());
        if let Some(figure) = self.figure {
            for (slot, input) in inputs.iter_mut().enumerate() {
                *input = current(figure, slot)?;
            }
        }
        for (slot, value) in set.iter().zip(arguments) {
            inputs[*slot] = *value;
        }
        match &calculator.engine {
            Engine::Authored(program) => Case::new(&program.sheet, inputs, budget).slot(self.slot),
            Engine::BuiltIn(built_in) => {
                budget.spend(built_in_work(calculator, &inputs))?;
                built_in_value(built_in, calculator, inputs, self.slot).ok_or(failure(Fault::OutOfRange))
            }
        }
    }
}

/// What one run of a built-in calculator counts as, in operations: a fixed part, and one for each frame.
pub fn built_in_work(calculator: &Calculator, inputs: &[f64]) -> usize {
    let named = |name: &str| {
        let slot = calculator.inputs.iter().position(|input| input.name == name);
        slot.map_or(0.0, |slot| inputs[slot])
    };
    let frames = (named("total") + named("seconds")) * named("fps");
    // Inputs that ask for more are out of range, and should be refused as that.
    (frames as usize).min(MOST_WORK / 2) + 50_000
}

fn built_in_value(
    built_in: &BuiltIn,
    calculator: &Calculator,
    mut slots: Vec<f64>,
    slot: usize,
) -> Option<f64> {
    let mut values = Vec::new();
    for (input, number) in calculator.inputs.iter().zip(&slots) {
        values.push(accepted(input, *number)?);
    }
    slots.extend(built_in.outputs(calculator, &values).ok()?);
    slots.get(slot).copied().filter(|value| value.is_finite())
}

/// The value that a number stands for, if the input takes it.
fn accepted(input: &Input, number: f64) -> Option<Value> {
    match &input.kind {
        InputKind::Number(_) => Some(Value::Number(number)),
        InputKind::Choice(choices) => {
            choices.iter().position(|choice| choice.value == number).map(Value::Choice)
        }
        InputKind::Switch => Some(Value::Number(f64::from(number != 0.0))),
        InputKind::Text => Some(input.default.clone()),
    }
}
