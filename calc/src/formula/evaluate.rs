//! Works out formulas. Each named value is computed when it is first needed and then remembered, and every operation
//! is charged to a [`Budget`].

use core::cell::OnceCell;
use core::slice::ChunksExact;

use super::failure::{Answer, Failure};
use super::{
    Budget, Call, Changes, Fault, Formula, MOST_STEPS, Mark, Operation, Sheet, Simulation, arithmetic, parts,
};
use crate::included::{FULL_FORMULAS, VALUES};
use crate::number;
use crate::prelude::*;
use crate::value::{Computed, Value};

/// A bound on an error can grow at each step of a simulation, far past the real error. It is held to this.
const MOST_DRIFT: f64 = 1e-9;

/// Gives the value of a [`Formula::Outside`], from its number and its arguments.
pub type Outside<'a> = &'a dyn Fn(usize, Vec<Computed>) -> Answer;

/// A calculator's formulas with one value for each input. A plot over `fps` makes a case for each of its points.
pub struct Case<'a> {
    sheet: &'a Sheet,
    budget: &'a Budget,
    outside: Option<Outside<'a>>,
    inputs: Vec<Computed>,
    values: Vec<OnceCell<Answer>>,
    /// The simulation's rows, one after another, once it has run.
    run: OnceCell<Result<Vec<Computed>, Failure>>,
}

impl<'a> Case<'a> {
    pub fn new(sheet: &'a Sheet, inputs: Vec<Computed>, budget: &'a Budget) -> Self {
        let values = sheet.values.iter().map(|_| OnceCell::new()).collect();
        Self { sheet, budget, outside: None, inputs, values, run: OnceCell::new() }
    }

    /// Lets formulas use the values of the page's calculators, as a number in the prose does.
    pub fn reaching(self, outside: Outside<'a>) -> Self {
        Self { outside: Some(outside), ..self }
    }

    /// The case in which some inputs have other values.
    pub fn with(&self, changes: Vec<(usize, Computed)>) -> Result<Self, Failure> {
        self.budget.spend(self.inputs.len() + self.values.len())?;
        let mut inputs = self.inputs.clone();
        for (slot, value) in changes {
            inputs[slot] = value;
        }
        Ok(Self::new(self.sheet, inputs, self.budget))
    }

    /// As [`Self::with`], but the new values are formulas, such as `fps * 2`, which are first worked out in this
    /// case.
    pub fn changed(&self, changes: &Changes, row: &[Computed]) -> Result<Self, Failure> {
        let mut values = Vec::new();
        for (slot, formula) in changes {
            values.push((*slot, self.evaluate(formula, row)?));
        }
        self.with(values)
    }

    pub fn slot(&self, slot: usize) -> Answer {
        match slot.checked_sub(self.inputs.len()) {
            Some(index) => {
                remembered(&self.values[index], || self.evaluate(&self.sheet.values[index], &[])).clone()
            }
            None => Ok(self.inputs[slot].clone()),
        }
    }

    /// The simulation's rows: the starting state, then one for each step. There are none without a simulation.
    pub fn rows(&self) -> Result<ChunksExact<'_, Computed>, Failure> {
        let Some(simulation) = self.sheet.simulation.as_ref().filter(|_| FULL_FORMULAS) else {
            return Ok([].chunks_exact(1));
        };
        let run = remembered(&self.run, || self.simulate(simulation));
        Ok(run.as_ref().map_err(|failure| *failure)?.chunks_exact(simulation.start.len() + 1))
    }

    pub fn evaluate(&self, formula: &Formula, row: &[Computed]) -> Answer {
        self.budget.nested(|| match formula {
            Formula::Number(value) => Ok((*value).into()),
            Formula::Constant(value) => Ok(value.clone()),
            Formula::Data(index) => Ok(self.sheet.data[*index].clone()),
            Formula::Slot(slot) => self.slot(*slot),
            Formula::Column(column) => finite(row[*column].clone(), None),
            Formula::Apply(operation, mark, arguments) => self.apply(*operation, *mark, arguments, row),
            Formula::OverRun(fold, mark, formula) if FULL_FORMULAS => self.over_run(*fold, *mark, formula),
            Formula::OverRun(..) => Err(Failure { fault: Fault::Undefined, mark: None }),
            Formula::WhatIf(slot, changes) => self.changed(changes, row).and_then(|case| case.slot(*slot)),
            Formula::Outside(index, arguments) => {
                let outside = self.outside.ok_or(Failure { fault: Fault::Undefined, mark: None })?;
                outside(*index, self.evaluate_all(arguments, row)?)
            }
            Formula::Code(call) => self.call(call, row),
        })
    }

    /// The value of a formula that must give a number.
    pub fn number(&self, formula: &Formula, row: &[Computed]) -> Result<f64, Failure> {
        self.budget.number(&self.evaluate(formula, row)?, None)
    }

    pub fn budget(&self) -> &Budget {
        self.budget
    }

    fn call(&self, call: &Call, row: &[Computed]) -> Answer {
        let arguments = self.values_of(&call.arguments, row)?;
        finite(self.budget.call(call.site, call.mark, arguments)?.into(), Some(call.mark))
    }

    fn apply(&self, operation: Operation, mark: Mark, arguments: &[Formula], row: &[Computed]) -> Answer {
        let argument = |index: usize| self.evaluate(&arguments[index], row);
        let holds = |index| Ok(self.budget.number(&argument(index)?, Some(mark))? != 0.0);
        match (operation, arguments) {
            // A branch that is not taken may well divide by zero.
            (Operation::If, _) => argument(if holds(0)? { 1 } else { 2 }),
            (Operation::And, _) => Ok(f64::from(holds(0)? && holds(1)?).into()),
            (Operation::Or, _) => Ok(f64::from(holds(0)? || holds(1)?).into()),
            (Operation::List, _) if VALUES => {
                let list = Value::from(self.values_of(arguments, row)?);
                self.budget.spend(list.size()).map(|()| list.into())
            }
            (
                Operation::Floor | Operation::Ceil | Operation::Trunc,
                [Formula::Apply(Operation::Divide, sign, sides)],
            ) => {
                let sides = self.three(sides, row)?;
                let quotient = self.work(Operation::Divide, *sign, &sides)?;
                let exact = arithmetic::whole_quotient(operation, &sides);
                exact.map_or_else(|| self.work(operation, mark, &[quotient, 0.0.into(), 0.0.into()]), Ok)
            }
            _ => self.work(operation, mark, &self.three(arguments, row)?),
        }
    }

    fn work(&self, operation: Operation, mark: Mark, given: &[Computed; 3]) -> Answer {
        let (budget, [first, second, _]) = (self.budget, given);
        let (a, b) = (&first.held, &second.held);
        let lacks = |fault| budget.blame(fault, Some(mark), a, b);
        match operation {
            Operation::Field | Operation::Item if VALUES => {
                budget.spend(if b.text().is_some() { a.items().map_or(0, <[_]>::len) } else { 0 })?;
                let part = match b.text() {
                    Some(name) if operation == Operation::Field => parts::field(a, name),
                    _ => parts::item(a, &second.forgiven()),
                };
                let fault = if matches!(a, Value::Nothing) { Fault::Empty } else { Fault::NoPart };
                finite(part.ok_or_else(|| lacks(fault))?.into(), Some(mark))
            }
            Operation::Length if VALUES => {
                Ok((a.length().ok_or_else(|| lacks(Fault::NotList))? as f64).into())
            }
            Operation::Sum | Operation::Mean | Operation::Least | Operation::Most if VALUES => {
                match a.items() {
                    Some(items) => {
                        self.fold(operation, mark, &mut items.iter().map(|item| Ok(item.clone().into())))
                    }
                    // `sum(dt)` goes over the steps of the simulation, though `dt` is the same in each.
                    None if FULL_FORMULAS && self.sheet.simulation.is_some() => {
                        self.fold(operation, mark, &mut self.rows()?.map(|_| Ok(first.clone())))
                    }
                    None => Err(lacks(Fault::NotList)),
                }
            }
            Operation::Equal | Operation::Unequal if a.number().is_none() || b.number().is_none() => {
                budget.spend(a.size())?;
                Ok(f64::from(parts::are_equal(a, b) == (operation == Operation::Equal)).into())
            }
            Operation::Whole if VALUES => {
                let whole = first.forgiven();
                let is_whole = |item: &Value| item.number().is_none() || item.whole().is_some();
                match whole.items().map_or(is_whole(&whole), |items| items.iter().all(is_whole)) {
                    true => Ok(Computed { held: whole, ..first.clone() }),
                    false => Err(lacks(Fault::NotWhole)),
                }
            }
            _ => {
                for value in given {
                    budget.number(value, Some(mark))?;
                }
                arithmetic::work(operation, given).map_err(|fault| Failure { fault, mark: Some(mark) })
            }
        }
    }

    /// The sum, mean, least or most of some numbers. An empty cell is passed over, as in a spreadsheet.
    fn fold(&self, fold: Operation, mark: Mark, items: &mut dyn Iterator<Item = Answer>) -> Answer {
        let step = match fold {
            Operation::Least => Operation::Min,
            Operation::Most => Operation::Max,
            _ => Operation::Add,
        };
        let (mut result, mut count, mut is_empty) = (None::<Computed>, 0.0, true);
        for item in items {
            self.budget.spend(1)?;
            let item = finite(item?, Some(mark))?;
            is_empty = false;
            if !matches!(item.held, Value::Nothing) {
                let so_far =
                    result.unwrap_or_else(|| if step == Operation::Add { 0.0.into() } else { item.clone() });
                result = Some(self.work(step, mark, &[so_far, item, 0.0.into()])?);
                count += 1.0;
            }
        }
        match result {
            Some(sum) if fold == Operation::Mean => {
                self.work(Operation::Divide, mark, &[sum, count.into(), 0.0.into()])
            }
            Some(result) => Ok(result),
            None if is_empty && fold == Operation::Sum => Ok(0.0.into()),
            None => Err(Failure { fault: Fault::Empty, mark: Some(mark) }),
        }
    }

    fn over_run(&self, fold: Option<Operation>, mark: Mark, formula: &Formula) -> Answer {
        let mut values = self.rows()?.map(|row| self.evaluate(formula, row));
        match fold {
            Some(fold) => self.fold(fold, mark, &mut values),
            None => values.next_back().unwrap_or(Err(Failure { fault: Fault::Undefined, mark: None })),
        }
    }

    /// The values of at most three formulas, and 0 for the rest.
    fn three(&self, formulas: &[Formula], row: &[Computed]) -> Result<[Computed; 3], Failure> {
        let mut values = [0.0.into(), 0.0.into(), 0.0.into()];
        for (value, formula) in values.iter_mut().zip(formulas) {
            *value = self.evaluate(formula, row)?;
        }
        Ok(values)
    }

    pub(crate) fn evaluate_all(
        &self,
        formulas: &[Formula],
        row: &[Computed],
    ) -> Result<Vec<Computed>, Failure> {
        let mut values = Vec::new();
        for formula in formulas {
            values.push(self.evaluate(formula, row)?);
        }
        Ok(values)
    }

    /// For the author's code, or for a list. A formula knows a boolean only as 1 or 0.
    fn values_of(&self, formulas: &[Formula], row: &[Computed]) -> Result<Vec<Value>, Failure> {
        let mut values = Vec::new();
        for formula in formulas {
            values.push(match self.evaluate(formula, row)?.value() {
                Value::Boolean(truth) => f64::from(truth).into(),
                value => value,
            });
        }
        Ok(values)
    }

    fn simulate(&self, simulation: &Simulation) -> Result<Vec<Computed>, Failure> {
        let too_many = Failure { fault: Fault::TooManySteps, mark: Some(simulation.mark) };
        let steps = match &simulation.steps {
            Some(steps) => {
                let steps = self.evaluate(steps, &[])?;
                number::forgive(self.budget.number(&steps, Some(simulation.mark))?, steps.error) as usize
            }
            None => MOST_STEPS,
        };
        if steps > MOST_STEPS {
            return Err(too_many);
        }
        let mut row = self.evaluate_all(&simulation.start, &[])?;
        row.insert(0, 0.0.into());
        let mut rows = row.clone();
        for step in 1..=steps {
            self.budget.spend(row.len())?;
            row[0] = (step as f64).into();
            for (column, formula) in &simulation.update {
                let mut value = self.evaluate(formula, &row)?;
                value.error = value.error.min(MOST_DRIFT);
                row[*column] = value;
            }
            rows.extend_from_slice(&row);
            if let Some(until) = &simulation.until
                && self.number(until, &row)? != 0.0
            {
                return Ok(rows);
            }
        }
        simulation.steps.as_ref().map(|_| rows).ok_or(too_many)
    }
}

/// What the author's code returned may hold NaN or an infinity.
fn finite(mut value: Computed, mark: Option<Mark>) -> Answer {
    if let Value::Number(number) = &mut value.held {
        if !number.is_finite() {
            return Err(Failure { fault: Fault::CodeNotFinite, mark });
        }
        *number += 0.0;
    }
    Ok(value)
}

/// `get_or_init` alone would panic if the work came back to the same cell, where this runs into the budget.
fn remembered<T>(cell: &OnceCell<T>, work: impl FnOnce() -> T) -> &T {
    cell.get().unwrap_or_else(|| {
        let value = work();
        cell.get_or_init(|| value)
    })
}
