//! Reads a calculator's controls. Takes an entry of `[inputs]` or a `[[preset]]`, and returns the input, its
//! value or the preset.

use kaisetsu_calc::formula::{Case, Sheet};
use kaisetsu_calc::model::{self, Calculator, Choice, Input, InputKind, NumberRange, Preset, Problem, Words};
use kaisetsu_calc::number;

use super::names::Names;
use crate::base::diagnostic::{Diagnostic, shorten};
use crate::base::text::Place;
use crate::figures::calculators::bind::position;
use crate::figures::calculators::constant::{self, Origin};
use crate::figures::calculators::entry::{Entry, Value};
use crate::figures::calculators::reader::Reader;
use crate::figures::calculators::wording::ENGLISH;

/// The most choices in an input, and the most presets.
const MOST_LISTED: usize = 50;

pub fn read(reader: &Reader, entry: &Entry, slot: usize, origins: &mut Vec<Origin>) -> Input {
    let is_in_full = entry.is_table() && !constant::is_one(entry);
    let written = if is_in_full { reader.need(entry, "value", "10") } else { Some(entry) };
    let (kind, keys): (_, &[&str]) = match (entry.get("choices"), written.map(|written| &written.value)) {
        (Some(_), _) => (InputKind::Choice(choices(reader, entry)), &["value", "label", "unit", "choices"]),
        (_, Some(Value::Switch(_))) => (InputKind::Switch, &["value", "label"]),
        _ => (
            InputKind::Number(range(reader, entry)),
            &["value", "label", "unit", "min", "max", "step", "log", "whole"],
        ),
    };
    if is_in_full {
        reader.allow(entry, keys);
    }
    let label = reader.words(entry, "label").unwrap_or_else(|| entry.key.clone());
    let mut input =
        Input { name: entry.key.clone(), label, kind, default: model::Value::Number(0.0), source: None };
    if let Some(default) = written.and_then(|written| value(reader, &input, written, Some(slot), origins)) {
        input.default = default;
    }
    input
}

fn range(reader: &Reader, table: &Entry) -> NumberRange {
    let number = |key| table.get(key).and_then(|entry| reader.number(entry));
    let (min, max) = (number("min").unwrap_or(f64::NEG_INFINITY), number("max").unwrap_or(f64::INFINITY));
    let range = NumberRange {
        step: number("step"),
        is_log: reader.switch(table, "log"),
        is_whole: reader.switch(table, "whole"),
        unit: reader.words(table, "unit").unwrap_or_default(),
        ..NumberRange::new(min, max)
    };
    let refuse =
        |key, message: &str, hint| reader.report(table.get(key).unwrap_or(table).problem(message).hint(hint));
    if range.step.is_some_and(|step| step <= 0.0) {
        refuse("step", "`step` should be above 0", "leave it out to have a round one chosen");
    }
    if range.is_whole && [range.step.unwrap_or(1.0), min].iter().any(|value| value.round() != *value) {
        refuse(
            "whole",
            "with `whole`, `min` and `step` should be whole numbers",
            "for example, `min = 1, step = 1`",
        );
    }
    if range.is_log && (min <= 0.0 || max.is_infinite()) {
        refuse("log", "a log scale needs a `min` above 0, and a `max`", "for example, `min = 1, max = 1e6`");
    }
    if min >= max {
        refuse("max", "`max` should be above `min`", "for a value that stays as it is, use [let]");
        return NumberRange::new(f64::NEG_INFINITY, f64::INFINITY);
    }
    range
}

fn choices(reader: &Reader, table: &Entry) -> Vec<Choice> {
    let unit = reader.words(table, "unit").map_or(String::new(), |unit| format!(" {unit}"));
    reader.need(table, "choices", "[30, 60]");
    let mut choices: Vec<Choice> = Vec::new();
    for item in reader.at_most(table.list("choices"), MOST_LISTED, "choices") {
        let value = match item.value {
            Value::Number(number) => Some(number),
            Value::Table(_) => {
                reader.allow(item, &["value", "label"]);
                reader.need(item, "value", "1").and_then(|value| reader.number(value))
            }
            _ => reader.keep(Err(item.should_be("numbers", "[30, { value = 60, label = \"Smooth\" }]"))),
        };
        let Some(value) = value else { continue };
        let name = number::as_typed(value);
        if choices.iter().any(|choice| choice.name == name) {
            reader
                .report(item.problem(format!("two choices are {name}")).hint("give each a value of its own"));
        }
        let label = reader.words(item, "label").unwrap_or_else(|| format!("{name}{unit}"));
        choices.push(Choice { name, label, value });
    }
    choices
}

/// Reads a value for `input`. If it comes from the source and `slot` is given, the input links to that line.
pub fn value(
    reader: &Reader,
    input: &Input,
    entry: &Entry,
    slot: Option<usize>,
    origins: &mut Vec<Origin>,
) -> Option<model::Value> {
    let number = match &entry.value {
        Value::Switch(switch) => return typed(reader, input, &switch.to_string(), &entry.place),
        Value::Text(_) if matches!(input.kind, InputKind::Number(_)) => arithmetic(reader, entry)?,
        Value::Text(text) => return typed(reader, input, text.as_str(), &entry.place),
        Value::Table(_) => constant::read(reader, entry, slot, origins)?,
        _ => reader.number(entry)?,
    };
    // Keep a valid number as it is: going through text would round a constant such as 1000 / 60.
    match &input.kind {
        InputKind::Number(range)
            if (range.min..=range.max).contains(&number) && !(range.is_whole && number.fract() != 0.0) =>
        {
            Some(model::Value::Number(number))
        }
        _ => typed(reader, input, &number::as_typed(number), &entry.place),
    }
}

/// A formula with no names, such as `1000 / 60`.
fn arithmetic(reader: &Reader, entry: &Entry) -> Option<f64> {
    let names = Names::default();
    let formula = reader.flawless(|| Some(reader.formula(entry, &names.scope(&[]))))?;
    reader.evaluate(&entry.place, |budget| {
        Case::new(&Sheet::default(), Vec::new(), budget).evaluate(&formula, &[])
    })
}

/// Reads a value as if it were typed into the input's field.
pub fn typed(reader: &Reader, input: &Input, text: &str, place: &Place) -> Option<model::Value> {
    let read = input.read(text, &Words::pick(&ENGLISH.0, "authored"));
    reader.keep(read.map_err(|message| refusal(&input.name, text, &message).at(place)))
}

pub fn refusal(name: &str, text: &str, message: &str) -> Diagnostic {
    Diagnostic::error("calc-input", format!("`{}` cannot be `{}`", shorten(name), shorten(text)))
        .hint(message)
}

/// The error for inputs that a built-in calculator refuses, alone or in combination.
pub fn conflict(calculator: &Calculator, problem: &Problem) -> Diagnostic {
    let setting = |input: &Input| format!("`{}={}`", input.name, input.text(&input.default));
    match [problem.input, problem.other_input].map(|slot| Some(&calculator.inputs[slot?])) {
        [Some(input), Some(other)] => {
            Diagnostic::error("calc-input", format!("{} conflicts with {}", setting(other), setting(input)))
                .hint(format!("{} Change either one.", problem.message))
        }
        [Some(input), None] => refusal(&input.name, &input.text(&input.default), &problem.message),
        [None, _] => Diagnostic::error("calc-input", &problem.message).hint("change the inputs"),
    }
}

pub fn presets(reader: &Reader, body: &Entry, inputs: &[Input], origins: &mut Vec<Origin>) -> Vec<Preset> {
    let read = |table: &Entry| {
        reader.allow(table, &["label", "set"]);
        reader.need(table, "label", "\"Moon\"");
        let values = reader.entries(table.get("set")).iter().filter_map(|entry| {
            let slot =
                reader.keep(position(&entry.name(), "input", inputs.iter().map(|input| &*input.name)))?;
            Some((slot, value(reader, &inputs[slot], entry, None, origins)?))
        });
        Preset { values: values.collect(), label: reader.words(table, "label").unwrap_or_default() }
    };
    reader.at_most(body.list("preset"), MOST_LISTED, "presets").iter().map(read).collect()
}
