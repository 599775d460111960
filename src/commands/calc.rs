//! The `calc` command. Takes a built-in calculator's name and inputs, and returns its results as text or
//! JSON.

use std::fmt::Write;

use kaisetsu_calc::built_in;
use kaisetsu_calc::formula::Budget;
use kaisetsu_calc::model::{Calculator, Cell, Input, InputKind, Results, Table};
use kaisetsu_calc::number;
use serde_json::{Map, Value, json};

use crate::base::diagnostic::{Diagnostic, did_you_mean, shorten};
use crate::figures::calculators::{ENGLISH, conflict, find_built_in, refusal};

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(help = format!("One of {}", built_in::NAMES.join(", ")))]
    name: String,
    /// Inputs to change, such as fps=10
    #[arg(value_name = "KEY=VALUE", value_parser = setting)]
    inputs: Vec<(String, String)>,
    /// Print the inputs, outputs and rows as JSON, unrounded
    #[arg(long)]
    json: bool,
}

fn setting(text: &str) -> Result<(String, String), &'static str> {
    let (key, value) = text.split_once(['=', '＝']).ok_or("write an input as key=value, such as fps=10")?;
    Ok((key.chars().map(number::narrow).collect(), value.into()))
}

pub fn run(arguments: Arguments) -> Result<String, Vec<Diagnostic>> {
    let mut calculator = find_built_in(&arguments.name, &ENGLISH).map_err(|problem| vec![problem])?;
    let problems: Vec<_> =
        arguments.inputs.iter().filter_map(|(key, text)| set(&mut calculator, key, text).err()).collect();
    if !problems.is_empty() {
        return Err(problems);
    }
    match calculator.compute(&calculator.defaults(), &Budget::default()) {
        Ok(results) if arguments.json => Ok(format!("{:#}\n", as_json(&calculator, &results))),
        Ok(results) => Ok(as_text(&calculator, &results)),
        Err(problem) => Err(vec![conflict(&calculator, &problem)]),
    }
}

fn set(calculator: &mut Calculator, key: &str, text: &str) -> Result<(), Diagnostic> {
    let names = calculator.inputs.iter().map(|input| &*input.name);
    if names.clone().all(|name| name != key) {
        let message = format!("`{}` has no input `{}`", calculator.name, shorten(key));
        return Err(Diagnostic::error("calc-name", message).hint(did_you_mean(key, names)));
    }
    built_in::set_option(calculator, key, text).map_err(|message| refusal(key, text, &message))
}

fn as_json(calculator: &Calculator, results: &Results) -> Value {
    let input = |input: &Input| match input.kind {
        InputKind::Number(_) => json!(input.default.number()),
        _ => json!(input.text(&input.default)),
    };
    let cell = |cell: &Cell| match cell {
        Cell::Number(number) => json!(number),
        Cell::Text(text) => json!(text),
        Cell::Empty => Value::Null,
    };
    let inputs: Map<_, _> = calculator.inputs.iter().map(|each| (each.name.clone(), input(each))).collect();
    let names = calculator.outputs.iter().map(|output| output.name.clone());
    let outputs: Map<_, _> = names.zip(results.outputs.iter().map(|value| json!(value.number()))).collect();
    let mut rows: Vec<Map<_, _>> = Vec::new();
    if let Some(table) = results.tables.first() {
        let names = || table.columns.iter().map(|column| column.name.clone());
        rows.extend(table.rows.iter().map(|row| names().zip(row.iter().map(cell)).collect()));
    }
    json!({ "inputs": inputs, "outputs": outputs, "rows": rows })
}

fn as_text(calculator: &Calculator, results: &Results) -> String {
    let inputs = calculator.inputs.iter().map(|input| {
        let unit = if let InputKind::Number(range) = &input.kind { &*range.unit } else { "" };
        let value = format!("{} {unit}", shorten(&input.text(&input.default)));
        vec![input.name.clone(), value, input.label.clone()]
    });
    let outputs = calculator.outputs.iter().zip(&results.outputs).map(|(output, value)| {
        let value = format!("{} {}", value.shown(output.style), output.unit);
        vec![output.name.clone(), value, output.label.clone()]
    });
    let lines = aligned(&inputs.chain(outputs).collect::<Vec<_>>(), false);
    let (inputs, outputs) = lines.split_at(calculator.inputs.len());
    let mut text =
        format!("{}\n\nInputs\n{}\nOutputs\n{}", calculator.title, inputs.concat(), outputs.concat());
    if !results.verdict.is_empty() {
        let _ = writeln!(text, "\n{}", results.verdict);
    }
    for table in &results.tables {
        let _ = write!(text, "\n{}\n{}", table.title, aligned(&cells(table), true).concat());
    }
    text
}

/// The headings, then the rows.
fn cells(table: &Table) -> Vec<Vec<String>> {
    let headings = table.columns.iter().map(|column| match &*column.unit {
        "" => column.label.clone(),
        unit => format!("{} ({unit})", column.label),
    });
    let rows = table.rows.iter().map(|row| {
        let cells = row.iter().zip(&table.columns).map(|(cell, column)| match cell {
            Cell::Number(value) => number::format(*value, column.style.digits),
            Cell::Text(text) => text.clone(),
            Cell::Empty => number::NONE.into(),
        });
        cells.collect()
    });
    std::iter::once(headings.collect()).chain(rows).collect()
}

fn aligned(rows: &[Vec<String>], to_the_right: bool) -> Vec<String> {
    let width = |column: usize| rows.iter().filter_map(|row| Some(row.get(column)?.chars().count())).max();
    let widths: Vec<_> = (0..).map_while(width).collect();
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths).map(|(cell, width)| match to_the_right {
            true => format!("  {cell:>width$}"),
            false => format!("  {cell:<width$}"),
        });
        format!("{}\n", cells.collect::<String>().trim_end())
    };
    rows.iter().map(line).collect()
}
