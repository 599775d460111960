//! Works out formulas. Each named value is computed when it is first needed and then remembered, and every operation
//! is charged to a [`Budget`].

use core::cell::OnceCell;

use super::failure::{Answer, Failure};
use super::{Budget, Call, Changes, Fault, Formula, MOST_STEPS, Mark, Operation, Sheet, Simulation};
use crate::included::FULL_FORMULAS;
use crate::prelude::*;

/// Gives the value of a [`Formula::Outside`], from its number and its arguments.
pub type Outside<'a> = &'a dyn Fn(usize, &[f64]) -> Answer;

/// A calculator's formulas with one value for each input. A plot over `fps` makes a case for each of its points.
pub struct Case<'a> {
    sheet: &'a Sheet,
    budget: &'a Budget,
    outside: Option<Outside<'a>>,
    inputs: Vec<f64>,
    values: Vec<OnceCell<Answer>>,
    /// The simulation's rows, one after another, once it has run.
    run: OnceCell<Result<Vec<f64>, Failure>>,
}

impl<'a> Case<'a> {
    pub fn new(sheet: &'a Sheet, inputs: Vec<f64>, budget: &'a Budget) -> Self {
        let values = vec![OnceCell::new(); sheet.values.len()];
        Self { sheet, budget, outside: None, inputs, values, run: OnceCell::new() }
    }

    /// Lets formulas use the values of the page's calculators, as a number in the prose does.
    pub fn reaching(self, outside: Outside<'a>) -> Self {
        Self { outside: Some(outside), ..self }
    }

    /// The case in which some inputs have other values.
    pub fn with(&self, changes: &[(usize, f64)]) -> Result<Self, Failure> {
        self.budget.spend(self.inputs.len() + self.values.len())?;
        let mut inputs = self.inputs.clone();
        for &(slot, value) in changes {
            inputs[slot] = value;
        }
        Ok(Self::new(self.sheet, inputs, self.budget))
    }

    /// As [`Self::with`], but the new values are formulas, such as `fps * 2`, which are first worked out in this
    /// case.
    pub fn changed(&self, changes: &Changes, row: &[f64]) -> Result<Self, Failure> {
        let mut values = Vec::new();
        for (slot, formula) in changes {
            values.push((*slot, self.evaluate(formula, row)?));
        }
        self.with(&values)
    }

    pub fn slot(&self, slot: usize) -> Answer {
        match slot.checked_sub(self.inputs.len()) {
            Some(index) => *self.values[index].get_or_init(|| self.evaluate(&self.sheet.values[index], &[])),
            None => Ok(self.inputs[slot]),
        }
    }

    /// The simulation's rows: the starting state, then one for each step. There are none without a simulation.
    pub fn rows(&self) -> Result<core::slice::ChunksExact<'_, f64>, Failure> {
        let Some(simulation) = &self.sheet.simulation else { return Ok([].chunks_exact(1)) };
        let run = self.run.get_or_init(|| self.simulate(simulation));
        Ok(run.as_ref().map_err(|failure| *failure)?.chunks_exact(simulation.start.len() + 1))
    }

    pub fn evaluate(&self, formula: &Formula, row: &[f64]) -> Answer {
        self.budget.nested(|| match formula {
            Formula::Number(value) => Ok(*value),
            Formula::Slot(slot) => self.slot(*slot),
            // A row that the author's code returned may hold NaN or an infinity.
            Formula::Column(column) if row[*column].is_finite() => Ok(row[*column]),
            Formula::Column(_) => Err(Failure { fault: Fault::CodeNotFinite, mark: None }),
            Formula::Apply(operation, mark, arguments) => self.apply(*operation, *mark, arguments, row),
            Formula::OverRun(fold, mark, formula) if FULL_FORMULAS => self.over_run(*fold, *mark, formula),
            Formula::OverRun(..) => Err(Failure { fault: Fault::Undefined, mark: None }),
            Formula::WhatIf(slot, changes) => self.changed(changes, row).and_then(|case| case.slot(*slot)),
            Formula::Outside(index, arguments) => self.ask_outside(*index, arguments, row),
            Formula::Code(call) => {
                let value = self.call(call, row)?.first().copied().filter(|value| value.is_finite());
                Ok(value.ok_or(Failure { fault: Fault::CodeNotFinite, mark: Some(call.mark) })? + 0.0)
            }
        })
    }

    /// The numbers that the author's code answers with. They need not be finite.
    pub fn call(&self, call: &Call, row: &[f64]) -> Result<Vec<f64>, Failure> {
        let failure = |fault| Failure { fault, mark: Some(call.mark) };
        let code = self.budget.code.as_ref().ok_or(failure(Fault::Undefined))?;
        let reply = code.call(call.site, &self.evaluate_all(&call.arguments, row)?);
        let spent = self.budget.spend(reply.work);
        let numbers = reply.numbers.map_err(failure)?;
        spent.map(|()| numbers)
    }

    pub fn budget(&self) -> &Budget {
        self.budget
    }

    /// The formula that gives a slot its value. An input has none.
    pub(super) fn formula_of(&self, slot: usize) -> Option<&Formula> {
        self.sheet.values.get(slot.checked_sub(self.inputs.len())?)
    }

    fn apply(&self, operation: Operation, mark: Mark, arguments: &[Formula], row: &[f64]) -> Answer {
        let mut values = [0.0; 3];
        for (index, argument) in arguments.iter().enumerate() {
            // A branch that is not taken may well divide by zero.
            let is_needed = match (operation, index) {
                (Operation::If | Operation::And, 1) => values[0] != 0.0,
                (Operation::If, 2) | (Operation::Or, 1) => values[0] == 0.0,
                _ => true,
            };
            if is_needed {
                values[index] = self.evaluate(argument, row)?;
            }
        }
        let failure = |fault| Failure { fault, mark: Some(mark) };
        let value = operation.apply(values).map_err(failure)?;
        let has_lost_digits = values[0].abs() >= INEXACT_FROM && value.abs() < INEXACT_FROM;
        match operation {
            Operation::Remainder | Operation::Subtract | Operation::Add if has_lost_digits => {
                match self.exactly(operation, arguments, row) {
                    Some(exact) => Ok(exact as f64),
                    None if operation == Operation::Remainder => Err(failure(Fault::Inexact)),
                    None => Ok(value),
                }
            }
            _ => Ok(value),
        }
    }

    fn over_run(&self, fold: Option<Operation>, mark: Mark, formula: &Formula) -> Answer {
        let failure = |fault| Failure { fault, mark: Some(mark) };
        let mut rows = self.rows()?;
        let Some(fold) = fold else { return self.evaluate(formula, rows.next_back().unwrap_or_default()) };
        let mut result = self.evaluate(formula, rows.next().unwrap_or_default())?;
        for row in rows {
            result = fold.apply([result, self.evaluate(formula, row)?, 0.0]).map_err(failure)?;
        }
        Ok(result)
    }

    fn ask_outside(&self, index: usize, arguments: &[Formula], row: &[f64]) -> Answer {
        let values = self.evaluate_all(arguments, row)?;
        self.outside.ok_or(Failure { fault: Fault::Undefined, mark: None })?(index, &values)
    }

    fn evaluate_all(&self, formulas: &[Formula], row: &[f64]) -> Result<Vec<f64>, Failure> {
        let mut values = Vec::new();
        for formula in formulas {
            values.push(self.evaluate(formula, row)?);
        }
        Ok(values)
    }

    fn simulate(&self, simulation: &Simulation) -> Result<Vec<f64>, Failure> {
        let too_many = Failure { fault: Fault::TooManySteps, mark: Some(simulation.mark) };
        let steps = match &simulation.steps {
            // A product such as 4.35 * 100 falls just short of its whole number.
            Some(steps) => (self.evaluate(steps, &[])? + 1e-9) as usize,
            None => MOST_STEPS,
        };
        if steps > MOST_STEPS {
            return Err(too_many);
        }
        let mut row = vec![0.0];
        for start in &simulation.start {
            row.push(self.evaluate(start, &[])?);
        }
        let mut rows = row.clone();
        for _ in 0..steps {
            self.budget.spend(row.len())?;
            row[0] += 1.0;
            for (column, formula) in &simulation.update {
                row[*column] = self.evaluate(formula, &row)?;
            }
            rows.extend_from_slice(&row);
            if let Some(until) = &simulation.until
                && self.evaluate(until, &row)? != 0.0
            {
                return Ok(rows);
            }
        }
        simulation.steps.as_ref().map(|_| rows).ok_or(too_many)
    }
}

/// From here on, not every whole number is a float.
const INEXACT_FROM: f64 = 9_007_199_254_740_992.0;

/// A float drops the last digits of a whole number past 2^53. They are all that a remainder consists of, so
/// `(1103527590 * 1103515245 + 12345) % 2147483648` is worked out again in integers.
impl Case<'_> {
    /// Works out an operation again in integers. Nothing if a part is not whole, or does not fit in 127 bits.
    fn exactly(&self, operation: Operation, arguments: &[Formula], row: &[f64]) -> Option<i128> {
        let argument = |index: usize| self.whole(arguments.get(index)?, row);
        match operation {
            Operation::Add => argument(0)?.checked_add(argument(1)?),
            Operation::Subtract => argument(0)?.checked_sub(argument(1)?),
            Operation::Multiply => argument(0)?.checked_mul(argument(1)?),
            Operation::Remainder => argument(0)?.checked_rem(argument(1)?),
            Operation::Power => argument(0)?.checked_pow(argument(1)?.try_into().ok()?),
            Operation::Negate => argument(0)?.checked_neg(),
            _ => None,
        }
    }

    fn whole(&self, formula: &Formula, row: &[f64]) -> Option<i128> {
        let value = self.evaluate(formula, row).ok()?;
        if let Formula::Apply(Operation::Floor, _, argument) = formula
            && let [Formula::Apply(Operation::Divide, _, parts)] = &argument[..]
            && let [Some(dividend), Some(divisor @ 1..)] =
                [0, 1].map(|index| self.whole(parts.get(index)?, row))
        {
            return dividend.checked_div_euclid(divisor);
        }
        match formula {
            _ if value.abs() < INEXACT_FROM => (libm::round(value) == value).then_some((value as i64).into()),
            Formula::Apply(operation, _, arguments) => self.exactly(*operation, arguments, row),
            Formula::Slot(slot) => {
                self.budget().nested(|| Ok(self.formula_of(*slot).and_then(|it| self.whole(it, &[])))).ok()?
            }
            _ => None,
        }
    }
}
