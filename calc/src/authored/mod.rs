//! The engine of a calculator that an author wrote in a `calc` fence. The builder compiles the fence into a
//! [`Program`], and this runs it, at build time and in the browser alike.

mod plot;
mod rows;
mod table;

use alloc::sync::Arc;

use serde::{Deserialize, Serialize};

pub use plot::{AxisPlan, BandPlan, MOST_SAMPLES, PlotPlan, SeriesPlan, Variable};
pub use rows::ROW;
pub use table::{MOST_ROWS, TablePlan};

use crate::embedded;
use crate::formula::{Answer, Budget, Case, Failure, Fault, Formula, Sheet};
use crate::model::{Calculator, Chart, Engine, Gaps, PackedEngine, Results, Stop, given};
use crate::prelude::*;
use crate::value::{Computed, Value};

const NAME: &str = "formulas";

/// An author's calculator, compiled. The sheet has a value for each of the calculator's outputs, in order.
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

/// As [`find`], but only for a plain calculator (see `builds`). A wasm that uses this has no code for an author's
/// plots and tables.
pub fn find_plain(name: &str, plan: &[u8]) -> Option<Arc<dyn Engine>> {
    // The sheet is followed by the list of plots and that of tables, each with its length first.
    let (sheet, rest) = (name == NAME).then(|| embedded::take::<Sheet>(plan))??;
    let is_plain = sheet.simulation.is_none() && sheet.values.iter().all(Formula::is_plain);
    (is_plain && matches!(rest, [0, 0])).then(|| Arc::new(sheet) as _)
}

impl Program {
    /// Nothing for the plan of another engine.
    pub fn read(name: &str, plan: &[u8]) -> Option<Self> {
        (name == NAME).then(|| embedded::read(plan))?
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
        let case = Case::new(&self.sheet, given(values), budget);
        let mut results = outputs(calculator, &self.sheet, &case)?;
        for plot in &self.plots {
            results.charts.push(Chart::Plot(plot.draw(&case, gaps)?));
        }
        for table in &self.tables {
            results.tables.push(table.fill(calculator, &case, gaps)?);
        }
        Ok(results)
    }

    fn value(&self, calculator: &Calculator, inputs: Vec<Computed>, slot: usize, budget: &Budget) -> Answer {
        self.sheet.value(calculator, inputs, slot, budget)
    }
}

/// A program without plots or tables.
impl Engine for Sheet {
    fn compute(
        &self,
        calculator: &Calculator,
        values: &[Value],
        budget: &Budget,
        _: Gaps,
    ) -> Result<Results, Stop> {
        Ok(outputs(calculator, self, &Case::new(self, given(values), budget))?)
    }

    fn value(&self, _: &Calculator, inputs: Vec<Computed>, slot: usize, budget: &Budget) -> Answer {
        Case::new(self, inputs, budget).slot(slot)
    }
}

fn outputs(calculator: &Calculator, sheet: &Sheet, case: &Case) -> Result<Results, Failure> {
    let mut results = Results::default();
    for index in 0..sheet.values.len() {
        results.outputs.push(match case.slot(calculator.inputs.len() + index) {
            // The rest of the figure is still worked out, so that all its calls are asked for together.
            Err(Failure { fault: Fault::Pending, .. }) => Computed::default(),
            answer => answer?,
        });
    }
    Ok(results)
}
