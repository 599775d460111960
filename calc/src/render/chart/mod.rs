//! Draws a chart as SVG that fills any width.
//!
//! The picture is never scaled as a whole, so its text keeps its size on a phone. Instead, x is a percentage and y is
//! in pixels. A `<path>` cannot take percentages, so lines go in an inner `<svg>` that is stretched sideways, with
//! strokes that keep their width.

mod labels;
mod lanes;
mod plot;
pub mod probe;
pub mod scale;

use super::html::{put, titled, when};
use crate::included::FULL_CHARTS;
use crate::model::{Axis, Calculator, Chart, Handle, InputKind};
use crate::number;
use crate::prelude::*;
use scale::Scale;

/// Labels are laid out for these two widths of the drawing area, in pixels, and each layout holds for
/// any greater width. `charts.css` shows one or the other.
const NARROW: f64 = 240.0;
const WIDE: f64 = 480.0;
/// The width of the inner `<svg>`'s own coordinates.
const PATH_WIDTH: f64 = 1000.0;

pub fn draw(html: &mut String, chart: &Chart, calculator: &Calculator, is_live: bool) {
    let (title, x_axis, y_title) = match chart {
        Chart::Plot(plot) => (&plot.title, &plot.x, titled(&plot.y.label, &plot.y.unit)),
        Chart::Lanes(lanes) => (&lanes.title, &lanes.x, String::new()),
    };
    let x_title = titled(&x_axis.label, &x_axis.unit);
    let x = scale::across(chart);
    put!(
        html,
        "<div class='calc-chart {}'>",
        if matches!(chart, Chart::Plot(_)) { "calc-plot" } else { "calc-lanes" }
    );
    for (class, text) in [("calc-title", title), ("calc-axis", &y_title)] {
        if !text.is_empty() {
            put!(html, "<p class='{}'>{}</p>", class, *text);
        }
    }
    let lines = if let Chart::Plot(plot) = chart { &plot.lines[..] } else { &[] };
    let named = [title, &y_title, &x_title]
        .into_iter()
        .chain(lines.iter().filter(|line| !line.points.is_empty()).map(|line| &line.label));
    let name = named.map(String::as_str).filter(|text| !text.is_empty()).collect::<Vec<_>>().join(", ");
    put!(html, "<div class='calc-area'");
    if is_live {
        put!(
            html,
            " tabindex='0' role='application' aria-label='{}'>",
            calculator.words.fill_common("chart", &[&name])
        );
    } else {
        put!(html, " role='img' aria-label='{}'>", name);
    }
    match chart {
        Chart::Plot(plot) => plot::draw(html, plot, &x),
        Chart::Lanes(lanes) => lanes::draw(html, lanes, &x),
    }
    put!(html, "<div class='calc-probe' aria-hidden='true'></div>");
    if FULL_CHARTS && is_live && handles(chart).next().is_some() {
        put!(html, "<svg class='calc-handles' width='100%' height='{}'>", plot::HEIGHT);
        handles(chart).for_each(|each| handle(html, each, &x, calculator));
        put!(html, "</svg>");
    }
    put!(html, "</div><p class='calc-axis calc-axis-x'>{}</p></div>", x_title);
}

pub fn handles(chart: &Chart) -> impl Iterator<Item = &Handle> {
    match chart {
        Chart::Plot(plot) if FULL_CHARTS => plot.handles.iter(),
        _ => [].iter(),
    }
}

fn x_axis(chart: &Chart) -> &Axis {
    match chart {
        Chart::Plot(plot) => &plot.x,
        Chart::Lanes(lanes) => &lanes.x,
    }
}

fn handle(html: &mut String, handle: &Handle, x: &Scale, calculator: &Calculator) {
    let input = &calculator.inputs[handle.input];
    let unit = if let InputKind::Number(range) = &input.kind { range.unit.as_str() } else { "" };
    let [min, max, now] = [x.from, x.to, handle.x].map(number::as_typed);
    put!(
        html,
        "<svg class='calc-handle' x='{}%' data-handle='{}' tabindex='0'",
        x.percent(handle.x),
        handle.input
    );
    put!(html, " role='slider' aria-label='{}'", titled(&input.label, unit));
    put!(html, " aria-valuemin='{}' aria-valuemax='{}' aria-valuenow='{}'>", min, max, now);
    put!(
        html,
        "<rect x='-12' y='-26' width='24' height='{}'/><line y2='{}'/>",
        plot::HEIGHT + 26.0,
        plot::HEIGHT
    );
    put!(html, "<circle cy='-10' r='10'/><path d='M-2 -14l-4 4 4 4zM2 -14l4 4-4 4z'/></svg>");
}

/// Opens the inner `<svg>`. With `clips`, what leaves the drawing area by more than a stroke is cut off.
fn open_paths(html: &mut String, height: f64, clips: bool) {
    put!(
        html,
        "<svg class='calc-paths{}' y='-2' width='100%' height='{}'",
        when(clips, " calc-clip"),
        height + 4.0
    );
    put!(html, " viewBox='0 -2 {} {}' preserveAspectRatio='none'>", PATH_WIDTH, height + 4.0);
}

/// The x axis along `y`. A narrow chart labels every other tick, if they would crowd.
fn draw_x_axis(html: &mut String, x: &Scale, y: f64) {
    put!(html, "<line class='calc-baseline' x2='100%' y1='{}' y2='{}'/>", y, y);
    let ticks = x.ticks();
    let longest = ticks.iter().map(|(_, text)| text_width(text)).fold(0.0, f64::max);
    let is_crowded = (longest + 14.0) * ticks.len() as f64 > NARROW;
    let first = x.first_major(&ticks);
    for (index, (value, text)) in ticks.iter().enumerate() {
        let at = x.percent(*value);
        put!(html, "<line class='calc-baseline' x1='{}%' x2='{}%' y1='{}' y2='{}'/>", at, at, y, y + 4.0);
        let class = when(is_crowded && index % 2 != first, " calc-wide");
        put!(
            html,
            "<text class='calc-tick{}' x='{}%' y='{}' text-anchor='middle'>{}</text>",
            class,
            at,
            y + 18.0,
            *text
        );
    }
}

/// A guess at the width of a label, on the generous side. Scripts from CJK on are a full em wide.
fn text_width(text: &str) -> f64 {
    text.chars().map(|character| if character >= '\u{2E80}' { 12.5 } else { 6.8 }).sum()
}
