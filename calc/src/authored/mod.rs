//! The engine of an author's own calculator, compiled by the builder and run here. Values in; results out.

mod plot;
mod rows;
mod table;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use plot::{AxisPlan, BandPlan, MOST_SAMPLES, PlotPlan, SeriesPlan, Variable};
pub use rows::Rows;
pub use table::{MOST_ROWS, TablePlan};

use crate::formula::{Answer, Budget, Case, Sheet};
use crate::model::{Calculator, Chart, Engine, Gaps, PackedEngine, Results, Stop, Value};

const NAME: &str = "formulas";

/// The sheet has a value for each of the calculator's outputs, in order.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Program {
    pub sheet: Sheet,
    pub plots: Vec<PlotPlan>,
    pub tables: Vec<TablePlan>,
}

/// An [`crate::model::EngineFinder`].
pub fn find(name: &str, plan: &[u8]) -> Option<Arc<dyn Engine>> {
    Some(Arc::new(Program::read(name, plan)?))
}

impl Program {
    /// Nothing for the plan of another engine.
    pub fn read(name: &str, plan: &[u8]) -> Option<Self> {
        postcard::from_bytes(plan).ok().filter(|_| name == NAME)
    }

    pub fn pack(self) -> PackedEngine {
        PackedEngine::new(
            NAME,
            postcard::to_allocvec(&self).expect("a program is plain data"),
            Arc::new(self),
        )
    }
}

impl Engine for Program {
    fn compute(
        &self,
        calculator: &Calculator,
        values: &[Value],
        budget: &Budget,
        gaps: Gaps,
    ) -> Result<Results, Stop> {
        let case = Case::new(&self.sheet, calculator.numbers(values), budget);
        let mut results = Results::default();
        for index in 0..self.sheet.values.len() {
            results.outputs.push(case.slot(values.len() + index)?);
        }
        for plot in &self.plots {
            results.charts.push(Chart::Plot(plot.draw(&case, gaps)?));
        }
        for table in &self.tables {
            results.tables.push(table.fill(calculator, &case, gaps)?);
        }
        Ok(results)
    }

    fn value(&self, _: &Calculator, inputs: Vec<f64>, slot: usize, budget: &Budget) -> Answer {
        Case::new(&self.sheet, inputs, budget).slot(slot)
    }
}
