//! An author's table. The plan holds its formulas, and filling it works those out into cells.

use serde::{Deserialize, Serialize};

use super::Rows;
use crate::formula::{Case, Failure, Formula};
use crate::model::{Calculator, Cell, Column, Gaps, InputKind, Output, Table};
use crate::number;
use crate::prelude::*;

pub const MOST_ROWS: usize = 200;

#[derive(Clone, Serialize, Deserialize)]
pub struct TablePlan {
    pub title: String,
    /// For each name under `vary`: the index of the input that it sets, or nothing if it is the table's own name.
    pub varied: Vec<Option<usize>>,
    /// For each row, the values of those names, which formulas read as [`Formula::Column`]. It is empty without
    /// `vary`. The rows are then those that code returns, or else the steps of the simulation.
    pub rows: Vec<Vec<Formula>>,
    pub returned: Option<Rows>,
    pub columns: Vec<(Output, Formula)>,
}

impl TablePlan {
    pub(super) fn fill(&self, calculator: &Calculator, case: &Case, gaps: Gaps) -> Result<Table, Failure> {
        let mut table = Table { title: self.title.clone(), ..Table::default() };
        for (Output { name, label, unit, digits, .. }, _) in &self.columns {
            let (name, label, unit) = (name.clone(), label.clone(), unit.clone());
            table.columns.push(Column { name, label, unit, digits: *digits });
        }
        for formulas in &self.rows {
            let (mut row, mut changes) = (Vec::new(), Vec::new());
            for (formula, input) in formulas.iter().zip(&self.varied) {
                let value = case.evaluate(formula, &[])?;
                row.push(value);
                changes.extend(input.map(|slot| (slot, value)));
            }
            if changes.len() == row.len() && changes.iter().all(|&(slot, value)| case.slot(slot) == Ok(value))
            {
                table.current = Some(table.rows.len());
            }
            table.rows.push(self.cells(calculator, &case.with(&changes)?, &row, gaps)?);
        }
        if self.rows.is_empty() {
            let numbers;
            let rows = match &self.returned {
                Some(returned) => {
                    numbers = returned.numbers(case)?;
                    numbers.chunks_exact(returned.width)
                }
                None => case.rows()?,
            };
            let count = rows.len();
            for (index, row) in rows.enumerate() {
                if index < MOST_ROWS - 1 || index + 1 == count {
                    table.rows.push(self.cells(calculator, case, row, gaps)?);
                } else if index == MOST_ROWS - 1 {
                    table.rows.push(vec![Cell::Text("…".into()); self.columns.len()]);
                }
            }
        }
        Ok(table)
    }

    fn cells(
        &self,
        calculator: &Calculator,
        case: &Case,
        row: &[f64],
        gaps: Gaps,
    ) -> Result<Vec<Cell>, Failure> {
        let mut cells = Vec::new();
        for (_, formula) in &self.columns {
            cells.push(match case.evaluate(formula, row) {
                Ok(value) => worded(calculator, formula, value).map_or(Cell::Number(value), Cell::Text),
                Err(failure) => {
                    gaps.allow(failure)?;
                    Cell::Text(calculator.explain(failure, case.budget()))
                }
            });
        }
        Ok(cells)
    }
}

/// The words for a cell that holds a switch or a labelled choice, such as `on` in place of 1.
fn worded(calculator: &Calculator, formula: &Formula, value: f64) -> Option<String> {
    let Formula::Slot(slot) = formula else { return None };
    match &calculator.inputs.get(*slot)?.kind {
        InputKind::Switch => Some(calculator.words.get(if value == 0.0 { "off" } else { "on" }).into()),
        InputKind::Choice(choices) => {
            let label = &choices.iter().find(|choice| choice.value == value)?.label;
            (!label.starts_with(&number::as_typed(value))).then(|| label.clone())
        }
        _ => None,
    }
}
