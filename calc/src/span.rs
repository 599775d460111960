//! A span is a value in the prose, such as `{calc} jump.peak * 2`. This works out its text from the present values
//! of the page's calculators, so that it follows their controls.

use serde::{Deserialize, Serialize};

use crate::formula::{Answer, Budget, Case, Failure, Fault, Formula, Sheet};
use crate::included::VALUES;
use crate::model::{Calculator, given};
use crate::number;
use crate::prelude::*;
use crate::value::{Computed, Style};

#[derive(Clone, Serialize, Deserialize)]
pub struct Span {
    pub formula: Formula,
    /// The calculators' values that the formula names. [`Formula::Outside`] holds an index into this list.
    pub references: Vec<Reference>,
    /// See [`Sheet::data`].
    pub data: Vec<Computed>,
    pub style: Style,
}

/// One value of a calculator that a span names, such as `jump.peak`.
#[derive(Clone, Serialize, Deserialize)]
pub struct Reference {
    /// The figure whose controls it follows, if there is one.
    pub figure: Option<usize>,
    /// The value's index in [`Calculator::names`].
    pub slot: usize,
    /// For `jump.peak(fps = 30)`, which needs the calculator to run again: that calculator, and the index of the
    /// input that each argument sets.
    pub what_if: Option<(Calculator, Vec<usize>)>,
}

impl Span {
    /// `figures[i]` holds the named values of the page's calculator `i`, or none while it has a problem.
    pub fn text(&self, figures: &[Vec<Computed>], budget: &Budget) -> String {
        let value = self.evaluate(&self.formula, figures, budget);
        value.map_or(number::NONE.into(), |value| value.shown(self.style))
    }

    /// The value of the span's formula, or of a part of it.
    pub fn evaluate(&self, formula: &Formula, figures: &[Vec<Computed>], budget: &Budget) -> Answer {
        let outside = |index: usize, arguments| self.references[index].value(arguments, figures, budget);
        let sheet = Sheet { data: self.data.clone(), ..Sheet::default() };
        Case::new(&sheet, Vec::new(), budget).reaching(&outside).evaluate(formula, &[])
    }
}

impl Reference {
    fn value(&self, arguments: Vec<Computed>, figures: &[Vec<Computed>], budget: &Budget) -> Answer {
        let failure = |fault| Failure { fault, mark: None };
        let current = |figure: usize, slot: usize| {
            let value = figures.get(figure).and_then(|values| values.get(slot));
            value.cloned().ok_or(failure(Fault::Undefined))
        };
        let Some((calculator, set)) = self.what_if.as_ref().filter(|_| VALUES) else {
            return current(self.figure.unwrap_or(usize::MAX), self.slot);
        };
        budget.spend(calculator.inputs.len() + calculator.outputs.len())?;
        let mut inputs = given(&calculator.defaults());
        if let Some(figure) = self.figure {
            for (slot, input) in inputs.iter_mut().enumerate() {
                *input = current(figure, slot)?;
            }
        }
        for (slot, value) in set.iter().zip(arguments) {
            inputs[*slot] = value;
        }
        calculator.engine.value(calculator, inputs, self.slot, budget)
    }
}
