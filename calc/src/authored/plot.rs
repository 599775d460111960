//! An author's plot. The plan holds its formulas, and drawing works those out into lines, bands and markers.

use serde::{Deserialize, Serialize};

use super::rows;
use crate::formula::{Case, Changes, Failure, Fault, Formula};
use crate::model::{Axis, Band, Gaps, Line, Marker, Plot, Stroke};
use crate::prelude::*;
use crate::value::{Computed, Style, Value};

/// Into how many intervals the x axis is cut, to draw a formula as a line.
pub const MOST_SAMPLES: usize = 200;
/// A longer run is thinned to about this many points.
const MOST_POINTS: usize = 1_000;

#[derive(Clone, Serialize, Deserialize)]
pub struct PlotPlan {
    pub title: String,
    pub variable: Variable,
    /// For a plot of a list: the list, and the formula for the x of each item.
    pub list: Option<(Formula, Formula)>,
    /// The distance between points along the x axis. It is ignored if it would make more than [`MOST_SAMPLES`].
    pub step: Option<Formula>,
    /// An origin and a step. Recorded code is asked only at whole steps from there.
    pub grid: Option<[f64; 2]>,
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
            let points = self.trace(series, case, &samples, &mut plot.x.names, gaps)?;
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
        if self.list.is_some() || self.series.iter().all(|series| series.follows_run) {
            return Ok(Vec::new());
        }
        let (mut least, mut most) = (f64::INFINITY, f64::NEG_INFINITY);
        if let Variable::State(column) = self.variable {
            for series in &self.series {
                for row in case.changed(&series.changes, &[])?.rows()? {
                    let x = case.budget().number(&row[column], None)?;
                    (least, most) = (least.min(x), most.max(x));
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
        let mut samples: Vec<_> =
            (0..=if is_stepped { steps as usize } else { MOST_SAMPLES }).map(sample).collect();
        if let Some([origin, step]) = self.grid {
            samples.iter_mut().for_each(|x| *x = crate::number::on_grid(*x, origin, step));
            samples.retain(|x| (from..=to).contains(x));
            samples.dedup();
        }
        Ok(samples)
    }

    /// A point with no value is a gap, as in `1 / x` at 0. A line with nothing but gaps is a failure.
    fn trace(
        &self,
        series: &SeriesPlan,
        case: &Case,
        samples: &[f64],
        names: &mut Vec<String>,
        gaps: Gaps,
    ) -> Result<Vec<[f64; 2]>, Failure> {
        let (mut points, mut last_failure) = (Vec::new(), None);
        let mut add = |x: f64, y: Result<f64, Failure>| {
            last_failure = y.err().or(last_failure);
            points.push([x, y.unwrap_or(f64::NAN)]);
            last_failure.filter(|failure| failure.fault.is_fatal()).map_or(Ok(()), Err)
        };
        match (&self.list, self.variable) {
            (Some((list, x)), _) => {
                let rows = rows::of_list(list, case)?;
                for (row, x) in rows.chunks_exact(2).zip(places(x, &rows, case, names)?) {
                    add(x, case.number(&series.formula, row))?;
                }
            }
            (None, Variable::State(column)) if series.follows_run => {
                for row in case.rows()? {
                    add(case.budget().number(&row[column], None)?, case.number(&series.formula, row))?;
                }
            }
            _ => samples.iter().try_for_each(|&x| add(x, self.sample(&series.formula, case, x)))?,
        }
        if let Some(failure) = last_failure.filter(|_| points.iter().all(|[_, y]| y.is_nan())) {
            gaps.allow(failure)?;
        }
        Ok(thin(points))
    }

    fn sample(&self, formula: &Formula, case: &Case, x: f64) -> Result<f64, Failure> {
        // The sum that gave `x` has rounded a few times.
        let x = Computed::rounded(x, crate::number::written_error(x) * 4.0);
        match self.variable {
            Variable::State(column) => case.number(formula, &vec![x; column + 1]),
            Variable::Input(slot) => case.with(vec![(slot, x)])?.number(formula, &[]),
            Variable::Own => case.number(formula, &[x]),
        }
    }
}

/// The x of each row. If some are texts, the rows stand side by side in their order, and `names` gets what they say.
fn places(x: &Formula, rows: &[Computed], case: &Case, names: &mut Vec<String>) -> Result<Vec<f64>, Failure> {
    let mut values = Vec::new();
    for row in rows.chunks_exact(2) {
        values.push(match case.evaluate(x, row) {
            Err(Failure { fault: Fault::Empty | Fault::Pending, .. }) => Value::Nothing,
            answer => answer?.value(),
        });
    }
    let has_names = values.iter().any(|value| value.length().is_some());
    if has_names {
        *names = values.iter().map(|value| value.shown(Style::default())).collect();
    }
    let place = |(index, value): (usize, &Value)| {
        if has_names { index as f64 } else { value.number().unwrap_or(f64::NAN) }
    };
    Ok(values.iter().enumerate().map(place).collect())
}

impl AxisPlan {
    fn draw(&self, case: &Case) -> Result<Axis, Failure> {
        let (from, to) = (optional(&self.from, case)?, optional(&self.to, case)?);
        Ok(Axis {
            label: self.label.clone(),
            unit: self.unit.clone(),
            from,
            to,
            is_log: self.is_log,
            names: Vec::new(),
        })
    }
}

impl BandPlan {
    fn draw(&self, case: &Case, plot: &mut Plot) -> Result<(), Failure> {
        let (label, is_on_y, from) = (self.label.clone(), self.is_on_y, case.number(&self.from, &[])?);
        match optional(&self.to, case)? {
            Some(to) => plot.bands.push(Band { label, from: from.min(to), to: from.max(to), is_on_y }),
            None if is_on_y => plot.markers.push(Marker { label, y: Some(from), ..Marker::default() }),
            None => plot.markers.push(Marker { label, x: Some(from), ..Marker::default() }),
        }
        Ok(())
    }
}

fn optional(formula: &Option<Formula>, case: &Case) -> Result<Option<f64>, Failure> {
    formula.as_ref().map(|formula| case.number(formula, &[])).transpose()
}

/// For a plot over an input: a dot on the line, at the value that the input has now.
fn current_point(series: &SeriesPlan, case: &Case, slot: usize, samples: &[f64]) -> Option<Marker> {
    let x = case.slot(slot).ok()?.number()?;
    let y = case.number(&series.formula, &[]).ok()?;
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
