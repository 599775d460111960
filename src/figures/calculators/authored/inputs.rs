//! Reads a calculator's controls. Takes an entry of `[inputs]` or a `[[preset]]`, and returns the input, its
//! value or the preset.

use kaisetsu_calc::formula::{self, Case, Form, Sheet};
use kaisetsu_calc::model::{
    Calculator, Choice, Input, InputKind, ListShape, MOST_TYPED, NumberRange, Preset, Problem, Words,
};
use kaisetsu_calc::value;

use super::names::{Names, literal};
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
    let key = value_key(entry);
    let written =
        if is_in_full { entry.get(key).or_else(|| reader.need(entry, key, "10")) } else { Some(entry) };
    let (kind, keys): (_, &[&str]) =
        match (entry.get("choices"), written.map(|written| (written, &written.value))) {
            (Some(_), _) => (InputKind::Choice(choices(reader, entry)), &[key, "label", "unit", "choices"]),
            (_, Some((_, Value::Switch(_)))) if key == "value" => (InputKind::Switch, &[key, "label"]),
            (_, Some((written, _))) if key == "text" => {
                let is_multiline = reader.text(written).is_some_and(|text| text.contains('\n'));
                (InputKind::Text { is_multiline, most: MOST_TYPED }, &[key, "label"])
            }
            (_, Some((written, value))) if key == "list" || matches!(value, Value::List(_)) => {
                let shape = ListShape::of(&literal(reader, written));
                // An empty list says nothing of its items, so it takes both kinds.
                let is_open = !shape.has_numbers && !shape.has_texts;
                let (has_numbers, has_texts) = (shape.has_numbers || is_open, shape.has_texts || is_open);
                (
                    InputKind::List(ListShape { has_numbers, has_texts, depth: shape.depth.max(1) }),
                    &[key, "label"],
                )
            }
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
        Input { name: entry.key.clone(), label, kind, default: value::Value::Number(0.0), source: None };
    if let Some(default) = written.and_then(|written| value(reader, &input, written, Some(slot), origins)) {
        input.default = default;
    }
    input
}

/// The key under which an input's table gives its default.
pub fn value_key(table: &Entry) -> &'static str {
    ["text", "list"].into_iter().find(|key| table.get(key).is_some()).unwrap_or("value")
}

/// The words that a calculator with these inputs can show. Those about typed texts and lists go only where needed.
pub fn words(table: &crate::chapters::load::Words, inputs: &[Input]) -> Words {
    let words = Words::pick(&table.0, "authored");
    let is_typed = |input: &Input| matches!(input.kind, InputKind::Text { .. } | InputKind::List(_));
    if inputs.iter().any(is_typed) { words.with(&table.0, "typed") } else { words }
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
        if item.is_table() {
            reader.allow(item, &[value_key(item), "label"]);
        }
        let written = if item.is_table() {
            item.get(value_key(item)).or_else(|| reader.need(item, "value", "1"))
        } else {
            Some(item)
        };
        let Some(value) = written.map(|written| literal(reader, written)) else { continue };
        let name = value.text().map_or_else(|| value.literal(), String::from);
        if choices.iter().any(|choice| choice.name == name) {
            reader.report(
                item.problem(format!("two choices are {}", shorten(&name)))
                    .hint("give each a value of its own"),
            );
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
) -> Option<value::Value> {
    let given = match (&entry.value, &input.kind) {
        (_, InputKind::Choice(choices)) if choices.is_empty() => return None,
        (Value::Other, _) => reader.number(entry)?.into(),
        (Value::Switch(switch), _) => return typed(reader, input, &switch.to_string(), &entry.place),
        (Value::Text(_), InputKind::Number(_)) => arithmetic(reader, entry, &input.name)?,
        (Value::Text(text), _) => return typed(reader, input, text.as_str(), &entry.place),
        (Value::Table(_), _) => constant::read(reader, entry, slot, origins)?.value(),
        _ => reader.flawless(|| Some(literal(reader, entry)))?,
    };
    // Keep a valid value as it is: going through text would round a constant such as 1000 / 60.
    let is_valid = match (&input.kind, given.number()) {
        (InputKind::Number(range), Some(number)) => {
            (range.min..=range.max).contains(&number) && !(range.is_whole && number.fract() != 0.0)
        }
        (InputKind::List(_), _) if given.items().is_some() => {
            typed(reader, input, &input.text(&given), &entry.place)?;
            true
        }
        _ => input.choice(&given).is_some(),
    };
    if is_valid { Some(given) } else { typed(reader, input, &given.literal(), &entry.place) }
}

/// A formula with no names, such as `1000 / 60`.
fn arithmetic(reader: &Reader, entry: &Entry, input: &str) -> Option<value::Value> {
    let text = reader.text(entry)?;
    let is_text = match formula::parse(text).map(|syntax| syntax.form) {
        Ok(Form::Reference { name, .. }) => !["pi", "π", "e"].contains(&&*name.text),
        Ok(Form::Constant(constant)) => constant.number().is_none(),
        Ok(_) => false,
        Err(_) => text.is_empty() || text.contains(char::is_alphabetic) && !text.contains(['(', '/', '*']),
    };
    if is_text {
        let hint = format!(
            "for an input that takes text, write `{} = {{ text = {} }}`",
            shorten(input),
            value::Value::from(text).brief(30)
        );
        return reader.keep(Err(refusal(input, text, &hint).at(&entry.place)));
    }
    let names = Names::default();
    let formula = reader.flawless(|| Some(reader.formula(entry, &names.scope(&[]))))?;
    reader.evaluate(&entry.place, |budget| {
        let sheet = Sheet::default();
        let case = Case::new(&sheet, Vec::new(), budget);
        case.number(&formula, &[]).and_then(|_| case.evaluate(&formula, &[])).map(|result| result.value())
    })
}

/// Reads a value as if it were typed into the input's field.
pub fn typed(reader: &Reader, input: &Input, text: &str, place: &Place) -> Option<value::Value> {
    let read = input.read(text, &words(&ENGLISH, std::slice::from_ref(input)));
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
