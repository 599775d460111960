//! An author's plot. The plan holds its formulas, and drawing works those out into lines, bands and markers.

use serde::{Deserialize, Serialize};

use super::Rows;
use crate::formula::{Answer, Case, Changes, Failure, Formula};
use crate::model::{Axis, Band, Gaps, Line, Marker, Plot, Stroke};
use crate::prelude::*;

/// Into how many intervals the x axis is cut, to draw a formula as a line.
pub const MOST_SAMPLES: usize = 200;
/// A longer run is thinned to about this many points.
const MOST_POINTS: usize = 1_000;

#[derive(Clone, Serialize, Deserialize)]
pub struct PlotPlan {
    pub title: String,
    pub variable: Variable,
    /// For a plot of an array that code returns: the call, and the formula for the x of each item.
    pub returned: Option<(Rows, Formula)>,
    /// The distance between points along the x axis. It is ignored if it would make more than [`MOST_SAMPLES`].
    pub step: Option<Formula>,
    pub x: AxisPlan,
    pub y: AxisPlan,
    pub series: Vec<SeriesPlan>,
    pub bands: Vec<BandPlan>,
}

/// What the x axis stands for.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Variable {
    /// A column of the simulation's rows.
    State(usize),
    Input(usize),
    /// A name of the plot's own, which its formulas know as column 0.
    Own,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct AxisPlan {
    pub label: String,
    pub unit: String,
    pub from: Option<Formula>,
    pub to: Option<Formula>,
    pub is_log: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct SeriesPlan {
    pub label: String,
    pub colour: u8,
    pub stroke: Stroke,
    pub formula: Formula,
    pub changes: Changes,
    /// Has a point for each step of the simulation. Otherwise it is sampled along the axis.
    pub follows_run: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct BandPlan {
    pub label: String,
    pub is_on_y: bool,
    pub from: Formula,
    /// Without it, the band is a single line across the plot.
    pub to: Option<Formula>,
}

impl PlotPlan {
    pub(super) fn draw(&self, case: &Case, gaps: Gaps) -> Result<Plot, Failure> {
        let mut plot = Plot { title: self.title.clone(), ..Plot::default() };
        (plot.x, plot.y) = (self.x.draw(case)?, self.y.draw(case)?);
        let samples = self.samples(case, &plot.x)?;
        for series in &self.series {
            let case = &case.changed(&series.changes, &[])?;
            let points = self.trace(series, case, &samples, gaps)?;
            if let Variable::Input(slot) = self.variable {
                plot.markers.extend(current_point(series, case, slot, &samples));
            }
            plot.lines.push(Line {
                label: series.label.clone(),
                series: series.colour,
                stroke: series.stroke,
                points,
            });
        }
        for band in &self.bands {
            band.draw(case, &mut plot).or_else(|failure| gaps.allow(failure))?;
        }
        Ok(plot)
    }

    /// The values of x at which to work formulas out. If x is part of a simulation's state and the author gave no
    /// end, the axis reaches as far as any line's run does.
    fn samples(&self, case: &Case, axis: &Axis) -> Result<Vec<f64>, Failure> {
        if self.returned.is_some() || self.series.iter().all(|series| series.follows_run) {
            return Ok(Vec::new());
        }
        let (mut least, mut most) = (f64::INFINITY, f64::NEG_INFINITY);
        if let Variable::State(column) = self.variable {
            for series in &self.series {
                for row in case.changed(&series.changes, &[])?.rows()? {
                    (least, most) = (least.min(row[column]), most.max(row[column]));
                }
            }
        }
        let (from, to) = (axis.from.unwrap_or(least), axis.to.unwrap_or(most));
        let step = optional(&self.step, case)?.unwrap_or(0.0);
        let steps = (to - from) / step + 1e-9;
        let is_stepped = !axis.is_log && (1.0..MOST_SAMPLES as f64 + 1.0).contains(&steps);
        let sample = |index: usize| {
            let share = index as f64 / MOST_SAMPLES as f64;
            match () {
                () if is_stepped => from + step * index as f64,
                () if axis.is_log => from * libm::pow(to / from, share),
                () => from * (1.0 - share) + to * share,
            }
        };
        Ok((0..=if is_stepped { steps as usize } else { MOST_SAMPLES }).map(sample).collect())
    }

    /// A point with no value is a gap, as in `1 / x` at 0. A line with nothing but gaps is a failure.
    fn trace(
        &self,
        series: &SeriesPlan,
        case: &Case,
        samples: &[f64],
        gaps: Gaps,
    ) -> Result<Vec<[f64; 2]>, Failure> {
        let (mut points, mut last_failure) = (Vec::new(), None);
        let mut add = |x: f64, y: Answer| {
            last_failure = y.err().or(last_failure);
            points.push([x, y.unwrap_or(f64::NAN)]);
            last_failure.filter(|failure| failure.fault.is_fatal()).map_or(Ok(()), Err)
        };
        match (&self.returned, self.variable) {
            (Some((rows, x)), _) => {
                for row in rows.numbers(case)?.chunks_exact(rows.width) {
                    add(case.evaluate(x, row)?, case.evaluate(&series.formula, row))?;
                }
            }
            (None, Variable::State(column)) if series.follows_run => {
                case.rows()?.try_for_each(|row| add(row[column], case.evaluate(&series.formula, row)))?;
            }
            _ => samples.iter().try_for_each(|&x| add(x, self.sample(&series.formula, case, x)))?,
        }
        if let Some(failure) = last_failure.filter(|_| points.iter().all(|[_, y]| y.is_nan())) {
            gaps.allow(failure)?;
        }
        Ok(thin(points))
    }

    fn sample(&self, formula: &Formula, case: &Case, x: f64) -> Answer {
        match self.variable {
            Variable::State(column) => case.evaluate(formula, &vec![x; column + 1]),
            Variable::Input(slot) => case.with(&[(slot, x)])?.evaluate(formula, &[]),
            Variable::Own => case.evaluate(formula, &[x]),
        }
    }
}

impl AxisPlan {
    fn draw(&self, case: &Case) -> Result<Axis, Failure> {
        let (from, to) = (optional(&self.from, case)?, optional(&self.to, case)?);
        Ok(Axis { label: self.label.clone(), unit: self.unit.clone(), from, to, is_log: self.is_log })
    }
}

impl BandPlan {
    fn draw(&self, case: &Case, plot: &mut Plot) -> Result<(), Failure> {
        let (label, is_on_y, from) = (self.label.clone(), self.is_on_y, case.evaluate(&self.from, &[])?);
        match optional(&self.to, case)? {
            Some(to) => plot.bands.push(Band { label, from: from.min(to), to: from.max(to), is_on_y }),
            None if is_on_y => plot.markers.push(Marker { label, y: Some(from), ..Marker::default() }),
            None => plot.markers.push(Marker { label, x: Some(from), ..Marker::default() }),
        }
        Ok(())
    }
}

fn optional(formula: &Option<Formula>, case: &Case) -> Result<Option<f64>, Failure> {
    formula.as_ref().map(|formula| case.evaluate(formula, &[])).transpose()
}

/// For a plot over an input: a dot on the line, at the value that the input has now.
fn current_point(series: &SeriesPlan, case: &Case, slot: usize, samples: &[f64]) -> Option<Marker> {
    let x = case.slot(slot).ok()?;
    let y = case.evaluate(&series.formula, &[]).ok()?;
    let marker = Marker { series: series.colour, x: Some(x), y: Some(y), ..Marker::default() };
    (samples.first()?..=samples.last()?).contains(&&x).then_some(marker)
}

/// Cuts a long line down to about [`MOST_POINTS`]. It keeps the ends, and the lowest and highest point of each
/// stretch, so that no spike is lost.
fn thin(points: Vec<[f64; 2]>) -> Vec<[f64; 2]> {
    if points.len() <= MOST_POINTS {
        return points;
    }
    let mut kept = vec![points[0]];
    for stretch in points[1..points.len() - 1].chunks(points.len().div_ceil(MOST_POINTS / 2)) {
        let (mut low, mut high) = (0, 0);
        for (index, [_, y]) in stretch.iter().enumerate() {
            low = if *y < stretch[low][1] { index } else { low };
            high = if *y >= stretch[high][1] { index } else { high };
        }
        kept.extend([stretch[low.min(high)], stretch[low.max(high)]]);
    }
    kept.extend(points.last());
    kept
}
