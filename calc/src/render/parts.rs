//! The three parts of a figure that are redrawn when an input changes.
//!
//! Only the first chart, `lead`, stands above the controls. Its height is fixed, so a slider never moves under the
//! finger that drags it.

use super::html::{measured, put, when};
use super::{chart, table};
use crate::model::{Calculator, Output, Results};
use crate::number;
use crate::prelude::*;
use crate::value::Value;

/// The first chart. `is_live` adds what works only with a script: keyboard focus and handles.
pub fn lead(calculator: &Calculator, results: &Results, is_live: bool) -> String {
    let mut html = String::new();
    if let Some(first) = results.charts.first() {
        chart::draw(&mut html, first, calculator, is_live);
    }
    html
}

pub fn rest(calculator: &Calculator, results: &Results, is_live: bool) -> String {
    let mut html = String::new();
    results.charts.iter().skip(1).for_each(|later| chart::draw(&mut html, later, calculator, is_live));
    results.tables.iter().for_each(|each| table::draw(&mut html, each));
    html
}

/// The outputs. Given a reason in place of results, it shows a dash for each, and that reason.
pub fn outputs(calculator: &Calculator, results: Result<&Results, &str>) -> String {
    let mut outputs = String::new();
    let html = &mut outputs;
    put!(html, "<dl class='calc-outputs'>");
    for (output, text, is_long) in shown(calculator, results.ok()) {
        put!(
            html,
            "<div class='calc-s{}{}'><dt>{}</dt>",
            output.series,
            when(is_long, " calc-long"),
            output.label
        );
        // One announcement of them all, once the reader pauses, beats one for each at every step.
        put!(html, "<dd><output name='{}' aria-live='off'>{}</output>", output.name, text);
        put!(html, " <span class='calc-unit'>{}</span></dd></div>", output.unit);
    }
    put!(html, "</dl>");
    match results {
        Ok(results) if results.verdict.is_empty() => {}
        Ok(results) => put!(html, "<p class='calc-verdict'>{}</p>", results.verdict),
        Err(reason) => put!(html, "<p class='calc-verdict calc-problem'>{}</p>", reason),
    }
    outputs
}

/// The outputs as text for a screen reader.
pub fn summary(calculator: &Calculator, results: &Results) -> String {
    let mut summary = String::new();
    for (output, text, _) in shown(calculator, Some(results)) {
        summary += &[&output.label, ": ", &measured(&text, &output.unit), ". "].concat();
    }
    summary + &results.verdict
}

/// Each visible output, its text, and whether that is of a kind which may be long, such as a list.
fn shown<'a>(
    calculator: &'a Calculator,
    results: Option<&'a Results>,
) -> impl Iterator<Item = (&'a Output, String, bool)> {
    let visible = calculator.outputs.iter().enumerate().filter(|(_, output)| !output.is_hidden);
    visible.map(move |(index, output)| {
        let Some(value) = results.and_then(|results| results.outputs.get(index)) else {
            return (output, number::NONE.into(), false);
        };
        match value.to_digits(output.style.digits) {
            Value::Number(number) if output.style.radix.is_none() => {
                (output, number::grouped(number, output.style.digits), false)
            }
            plain => {
                (output, value.shown(output.style), !matches!(plain, Value::Nothing | Value::Boolean(_)))
            }
        }
    })
}
