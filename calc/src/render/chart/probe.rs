//! Reads values off a chart. For the place that the reader points at, it draws a cursor and lists each line's value
//! there.

use super::axis::{HEIGHT, draw_point};
use super::lanes;
use super::plot::Frame;
use super::scale::{self, Scale, x_axis};
use crate::included::FULL_CHARTS;
use crate::model::{Chart, Line, Stroke, Words};
use crate::number;
use crate::prelude::*;
use crate::render::html::{measured, put, when};

pub struct Probe {
    /// Where the cursor came to rest, from 0 to 1.
    pub fraction: f64,
    /// For the chart's `calc-probe` element.
    pub html: String,
    /// The same, for a screen reader.
    pub text: String,
}

/// Reads at the dot or round value that is nearest to `fraction` of the width, or at the one `steps` further on.
pub fn read(chart: &Chart, fraction: f64, steps: i32, words: &Words) -> Probe {
    let x = scale::across(chart);
    let at = stop(chart, &x, fraction, steps);
    let (percent, axis) = (x.percent(at), x_axis(chart));
    let height = if let Chart::Lanes(lanes) = chart { lanes::height(lanes) } else { HEIGHT };
    let mut markup = String::new();
    let html = &mut markup;
    put!(html, "<svg width='100%' height='{}'><line x1='{}%' x2='{}%' y2='100%'/>", height, percent, percent);
    let name = axis.names.get(at as usize).filter(|_| FULL_CHARTS).cloned();
    let place = name.unwrap_or_else(|| measured(&number::grouped(at, None), &axis.unit));
    let mut readings = vec![(axis.label.as_str(), 0, place)];
    match chart {
        Chart::Plot(plot) => {
            let frame = Frame { x: &x, y: scale::up(plot) };
            for (line, y) in plot.lines.iter().filter_map(|line| Some((line, height_at(line, at)?))) {
                let label = if line.label.is_empty() { &plot.y.label } else { &line.label };
                readings.push((label, line.series, measured(&number::grouped(y, None), &plot.y.unit)));
                if let Some([_, down]) = frame.spot([at, y]).filter(|_| frame.holds([at, y])) {
                    draw_point(html, line.series, [percent, down], 4.5);
                }
            }
        }
        Chart::Lanes(lanes) => {
            for lane in &lanes.lanes {
                if !lane.group.is_empty() {
                    readings.push((&lane.group, lane.series, String::new()));
                }
                let count = lane.ticks.iter().take_while(|tick| **tick <= at + at.abs() * 1e-9).count();
                let text = words.fill("frames_so_far", &[&number::grouped(count as f64, None)]);
                readings.push((&lane.label, lane.series, text));
            }
        }
    }
    put!(html, "</svg><dl class='calc-readout{}'>", when(percent < 50.0, " calc-far-side"));
    let mut text = String::new();
    for (label, series, value) in readings {
        put!(html, "<dt class='calc-s{}'>{}</dt><dd>{}</dd>", series, label, value);
        text += &[label, ": ", &value, ". "].concat();
    }
    put!(html, "</dl>");
    Probe { fraction: percent / 100.0, html: markup, text }
}

/// Where a plot has dots, the cursor goes from dot to dot. Elsewhere it rests on round values.
fn stop(chart: &Chart, x: &Scale, fraction: f64, steps: i32) -> f64 {
    if !FULL_CHARTS {
        return x.stop_near(fraction, steps.into());
    }
    if let Some(last) = x_axis(chart).names.len().checked_sub(1) {
        return (libm::round(x.value_at(fraction)) + f64::from(steps)).min(last as f64).max(0.0);
    }
    let lines = if let Chart::Plot(plot) = chart { &plot.lines[..] } else { &[] };
    let dotted = lines.iter().filter(|line| {
        matches!(line.stroke, Stroke::Dots | Stroke::JoinedDots | Stroke::Stems | Stroke::Bars)
    });
    let dots: Vec<f64> =
        dotted.flat_map(|line| &line.points).map(|[x, _]| *x).filter(|dot| x.holds(*dot)).collect();
    let nearest = |to: f64, side: f64| {
        let beyond = dots
            .iter()
            .copied()
            .filter(|dot| side == 0.0 || (x.fraction(*dot) - x.fraction(to)) * side > 1e-9);
        beyond.reduce(|best, dot| if (dot - to).abs() < (best - to).abs() { dot } else { best })
    };
    let Some(start) = nearest(x.value_at(fraction), 0.0) else { return x.stop_near(fraction, steps.into()) };
    (0..steps.abs()).fold(start, |at, _| nearest(at, steps.signum().into()).unwrap_or(at))
}

/// A line's y at the x `at`, if it has one there. Where the line jumps, this is the value after the jump.
fn height_at(line: &Line, at: f64) -> Option<f64> {
    let exact = line.points.iter().rfind(|[x, _]| (x - at).abs() <= at.abs() * 1e-9).map(|[_, y]| *y);
    let between = || {
        let pair = line.points.windows(2).find(|pair| (pair[0][0] < at) != (pair[1][0] < at))?;
        let ([x0, y0], [x1, y1]) = (pair[0], pair[1]);
        match line.stroke {
            Stroke::Dots | Stroke::Stems | Stroke::Bars => None,
            Stroke::Steps => Some(y0),
            _ => Some(y0 + (y1 - y0) * (at - x0) / (x1 - x0)),
        }
    };
    exact.or_else(between).filter(|y| y.is_finite())
}
