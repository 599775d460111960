//! Draws a chart as SVG that fills any width.
//!
//! The picture is never scaled as a whole, so its text keeps its size on a phone. Instead, x is a percentage and y is
//! in pixels. A `<path>` cannot take percentages, so lines go in an inner `<svg>` that is stretched sideways, with
//! strokes that keep their width.

mod axis;
mod labels;
mod lanes;
mod names;
mod plot;
pub mod probe;
pub mod scale;

use super::html::{put, titled};
use crate::included::FULL_CHARTS;
use crate::model::{Calculator, Chart, Handle, InputKind};
use crate::number;
use crate::prelude::*;
use axis::HEIGHT;
use scale::Scale;

pub fn draw(html: &mut String, chart: &Chart, calculator: &Calculator, is_live: bool) {
    let (class, title, y_title) = match chart {
        Chart::Plot(plot) => ("calc-plot", &plot.title, titled(&plot.y.label, &plot.y.unit)),
        Chart::Lanes(lanes) => ("calc-lanes", &lanes.title, String::new()),
    };
    let (x, x_axis) = (scale::across(chart), scale::x_axis(chart));
    let x_title = titled(&x_axis.label, &x_axis.unit);
    put!(html, "<div class='calc-chart {}'>", class);
    for (class, text) in [("calc-title", title), ("calc-axis", &y_title)] {
        if !text.is_empty() {
            put!(html, "<p class='{}'>{}</p>", class, *text);
        }
    }
    if let Chart::Plot(plot) = chart
        && FULL_CHARTS
        && names::has_key(plot)
    {
        names::write_key(html, plot);
    }
    let lines = if let Chart::Plot(plot) = chart { &plot.lines[..] } else { &[] };
    let named = [title, &y_title, &x_title]
        .into_iter()
        .chain(lines.iter().filter(|line| !line.points.is_empty()).map(|line| &line.label));
    let name = named.map(String::as_str).filter(|text| !text.is_empty()).collect::<Vec<_>>().join(", ");
    put!(html, "<div class='calc-area'");
    if is_live {
        let label = calculator.words.fill_common("chart", &[&name]);
        put!(html, " tabindex='0' role='application' aria-label='{}'>", label);
    } else {
        put!(html, " role='img' aria-label='{}'>", name);
    }
    match chart {
        Chart::Plot(plot) => plot::draw(html, plot, &x),
        Chart::Lanes(lanes) => lanes::draw(html, lanes, &x),
    }
    put!(html, "<div class='calc-probe' aria-hidden='true'></div>");
    if FULL_CHARTS && is_live && handles(chart).next().is_some() {
        put!(html, "<svg class='calc-handles' width='100%' height='{}'>", HEIGHT);
        handles(chart).for_each(|each| handle(html, each, &x, calculator));
        put!(html, "</svg>");
    }
    if FULL_CHARTS && !x_axis.names.is_empty() {
        for (class, height) in ["calc-narrow", "calc-wide"].into_iter().zip(names::overhang(&x_axis.names)) {
            put!(html, "<div class='{}'><svg width='1' height='{}'", class, height);
            put!(html, " aria-hidden='true'></svg></div>");
        }
    }
    put!(html, "</div>");
    put!(html, "<p class='calc-axis calc-axis-x'>{}</p></div>", x_title);
}

pub fn handles(chart: &Chart) -> impl Iterator<Item = &Handle> {
    match chart {
        Chart::Plot(plot) if FULL_CHARTS => plot.handles.iter(),
        _ => [].iter(),
    }
}

fn handle(html: &mut String, handle: &Handle, x: &Scale, calculator: &Calculator) {
    let input = &calculator.inputs[handle.input];
    let unit = if let InputKind::Number(range) = &input.kind { range.unit.as_str() } else { "" };
    let [min, max, now] = [x.from, x.to, handle.x].map(number::as_typed);
    put!(html, "<svg class='calc-handle' x='{}%' data-handle='{}'", x.percent(handle.x), handle.input);
    put!(html, " tabindex='0' role='slider' aria-label='{}'", titled(&input.label, unit));
    put!(html, " aria-valuemin='{}' aria-valuemax='{}' aria-valuenow='{}'>", min, max, now);
    put!(html, "<rect x='-12' y='-26' width='24' height='{}'/><line y2='{}'/>", HEIGHT + 26.0, HEIGHT);
    put!(html, "<circle cy='-10' r='10'/><path d='M-2 -14l-4 4 4 4zM2 -14l4 4-4 4z'/></svg>");
}
