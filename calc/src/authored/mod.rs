//! An author's own calculators and spans, compiled by the builder and run here. Values in; results out.

mod plot;
mod span;
mod table;

use serde::{Deserialize, Serialize};

pub use plot::{AxisPlan, BandPlan, MOST_SAMPLES, PlotPlan, SeriesPlan, Variable};
pub use span::{Reference, Span, built_in_work};
pub use table::{MOST_ROWS, TablePlan};

use crate::formula::{Budget, Case, Failure, Fault, MOST_WORK, Sheet};
use crate::model::{Calculator, Chart, Problem, Results, Value, Words};

/// The sheet has a value for each of the calculator's outputs, in order.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Program {
    pub sheet: Sheet,
    pub plots: Vec<PlotPlan>,
    pub tables: Vec<TablePlan>,
}

/// What a cell or a line with no value does.
#[derive(Clone, Copy, PartialEq)]
pub enum Gaps {
    /// For a reader, who still wants the rest of the figure.
    Shown,
    /// For the author, at the defaults.
    Refused,
}

impl Program {
    pub fn compute(&self, calculator: &Calculator, values: &[Value]) -> Result<Results, Problem> {
        self.run(calculator, values, &Budget::new(MOST_WORK), Gaps::Shown)
            .map_err(|failure| Problem::general(explain(failure, &calculator.words).into()))
    }

    pub fn run(
        &self,
        calculator: &Calculator,
        values: &[Value],
        budget: &Budget,
        gaps: Gaps,
    ) -> Result<Results, Failure> {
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
}

impl Gaps {
    fn allow(self, failure: Failure) -> Result<(), Failure> {
        if self == Self::Refused || failure.fault == Fault::TooMuchWork { Err(failure) } else { Ok(()) }
    }
}

fn explain(failure: Failure, words: &Words) -> &str {
    words.get(match failure.fault {
        Fault::DivisionByZero => "division_by_zero",
        Fault::Undefined | Fault::OutOfRange => "undefined",
        Fault::TooLarge => "overflow",
        Fault::TooManySteps => "too_many_steps",
        Fault::TooMuchWork => "too_much_work",
    })
}
