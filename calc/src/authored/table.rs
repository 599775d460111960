//! An author's table. The plan holds its formulas, and filling it works those out into cells.

use serde::{Deserialize, Serialize};

use super::rows;
use crate::formula::{Case, Failure, Fault, Formula};
use crate::model::{Calculator, Cell, Gaps, InputKind, Output, Table};
use crate::prelude::*;
use crate::value::{Computed, Value};

pub const MOST_ROWS: usize = 200;

#[derive(Clone, Serialize, Deserialize)]
pub struct TablePlan {
    pub title: String,
    /// For each name under `vary`: the index of the input that it sets, or nothing if it is the table's own name.
    pub varied: Vec<Option<usize>>,
    /// For each row, the values of those names, which formulas read as [`Formula::Column`]. It is empty without
    /// `vary`. The rows are then the items of `list`, or else the steps of the simulation.
    pub rows: Vec<Vec<Formula>>,
    pub list: Option<Formula>,
    pub columns: Vec<(Output, Formula)>,
}

impl TablePlan {
    pub(super) fn fill(&self, calculator: &Calculator, case: &Case, gaps: Gaps) -> Result<Table, Failure> {
        let columns = self.columns.iter().map(|(heading, _)| heading.clone()).collect();
        let mut table = Table { title: self.title.clone(), columns, ..Table::default() };
        for formulas in &self.rows {
            let row = case.evaluate_all(formulas, &[])?;
            let varied = self.varied.iter().zip(&row);
            let changes: Vec<_> =
                varied.filter_map(|(input, value)| Some(((*input)?, value.clone()))).collect();
            let is_present = |(slot, value): &(_, Computed)| {
                case.slot(*slot).is_ok_and(|now| now.value() == value.value())
            };
            if changes.len() == row.len() && changes.iter().all(is_present) {
                table.current = Some(table.rows.len());
            }
            table.rows.push(self.cells(calculator, &case.with(changes)?, &row, gaps)?);
        }
        if self.rows.is_empty() {
            let listed;
            let rows = match &self.list {
                Some(list) => {
                    listed = rows::of_list(list, case)?;
                    listed.chunks_exact(2)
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
        row: &[Computed],
        gaps: Gaps,
    ) -> Result<Vec<Cell>, Failure> {
        let mut cells = Vec::new();
        for (Output { style, .. }, formula) in &self.columns {
            cells.push(match case.evaluate(formula, row) {
                Ok(value) if let Some(words) = worded(calculator, formula, &value.value()) => {
                    Cell::Text(words)
                }
                Ok(value) => match value.to_digits(style.digits) {
                    plain @ (Value::Number(_) | Value::Boolean(_)) if style.radix.is_none() => {
                        Cell::Number(plain.number().unwrap_or_default())
                    }
                    _ => Cell::Text(value.shown(*style)),
                },
                Err(Failure { fault: Fault::Empty, .. }) => Cell::Text(String::new()),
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
fn worded(calculator: &Calculator, formula: &Formula, value: &Value) -> Option<String> {
    let Formula::Slot(slot) = formula else { return None };
    let input = calculator.inputs.get(*slot)?;
    if let InputKind::Switch = input.kind {
        return Some(calculator.words.get(if value.number()? == 0.0 { "off" } else { "on" }).into());
    }
    input
        .choice(value)
        .filter(|choice| !choice.label.starts_with(&choice.name))
        .map(|choice| choice.label.clone())
}
