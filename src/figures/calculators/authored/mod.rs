//! Reads the author's own calculator. Takes its TOML, and returns a `Calculator` with its formulas compiled.

mod cycles;
pub mod inputs;
mod names;
pub mod plot;
mod table;

use kaisetsu_calc::authored::Program;
use kaisetsu_calc::formula::{self, Formula, MOST_STEPS, Sheet, Simulation};
use kaisetsu_calc::model::{Calculator, Extras, Output};

use self::names::{Names, titled};
use crate::base::diagnostic::{Diagnostic, shorten};
use crate::figures::calculators::bind::{Binder, STAND_IN, position};
use crate::figures::calculators::code::Named;
use crate::figures::calculators::constant::{self, Origin};
use crate::figures::calculators::entry::{Entry, Value};
use crate::figures::calculators::reader::Reader;
use crate::figures::calculators::{style, usage, wording};

pub const KEYS: [&str; 12] = [
    "title",
    "caption",
    "claims",
    "code",
    "data",
    "inputs",
    "let",
    "simulation",
    "outputs",
    "preset",
    "plot",
    "table",
];
/// The most names under each of `[inputs]`, `[let]`, `[outputs]` and `state`.
const MOST_NAMES: usize = 100;
/// The most plots, and the most tables.
const MOST_VIEWS: usize = 10;

/// The first of `bodies` is the calculator, and a second may add claims.
pub fn read(
    reader: &Reader,
    bodies: &[Entry],
    functions: &[Named],
    data: &[Named],
    origins: &mut Vec<Origin>,
) -> Calculator {
    let body = &bodies[0];
    let simulation = body.get("simulation");
    let [inputs, shown, hidden, state] = [
        body.get("inputs"),
        body.get("outputs"),
        body.get("let"),
        simulation.and_then(|table| table.get("state")),
    ]
    .map(|table| reader.at_most(reader.entries(table), MOST_NAMES, "names in one table"));
    let files = bodies
        .iter()
        .filter_map(|body| body.get("data").filter(|it| it.is_table()))
        .map(|it| reader.entries(Some(it)));
    check_names(reader, [inputs, shown, hidden, state].into_iter().chain(files).flatten().collect());

    let inputs: Vec<_> =
        inputs.iter().enumerate().map(|(slot, entry)| inputs::read(reader, entry, slot, origins)).collect();
    let outputs: Vec<_> = (shown.iter().map(|entry| reader.dress(titled(&entry.key), entry)))
        .chain(hidden.iter().map(|entry| Output { is_hidden: true, ..titled(&entry.key) }))
        .collect();
    let mut names = Names { inputs: &inputs, outputs: &outputs, functions, data, ..Names::default() };
    if simulation.is_some() {
        let is_taken = names.slots().chain(state.iter().map(|entry| &*entry.key)).any(|name| name == "step");
        names.state.push(if is_taken { "" } else { "step" }.into());
        names.state.extend(state.iter().map(|entry| entry.key.clone()));
    }

    let state_lists: Vec<_> =
        state.iter().filter(|it| !matches!(it.value, Value::Number(_))).map(|it| &*it.key).collect();
    let definitions: Vec<_> = shown.iter().chain(hidden).collect();
    let sheet = Sheet {
        values: (definitions.iter().zip(&outputs))
            .map(|(entry, output)| {
                style::checked(value(reader, entry, &names, origins), output.style, || {
                    reader.mark(entry.place.clone())
                })
            })
            .collect(),
        data: Vec::new(),
        simulation: simulation.map(|table| {
            read_simulation(
                reader,
                table,
                state,
                &Names { state_lists: state_lists.clone(), ..names.clone() },
            )
        }),
    };
    cycles::check(reader, &sheet, inputs.len(), &definitions);
    let views = |key, what| reader.at_most(body.list(key), MOST_VIEWS, what).iter();
    let mut program = Program {
        sheet,
        plots: views("plot", "plots").filter_map(|entry| plot::read(reader, entry, &names)).collect(),
        tables: views("table", "tables").map(|entry| table::read(reader, entry, &names)).collect(),
    };
    program.sheet.data = usage::of_program(reader, &program, &inputs, &outputs, bodies);
    Calculator {
        name: String::new(),
        id: String::new(),
        title: String::new(),
        caption: String::new(),
        words: inputs::words(reader.context.words, &inputs),
        inputs,
        presets: Vec::new(),
        outputs,
        engine: program.pack(),
        extras: Extras::default(),
    }
}

fn check_names(reader: &Reader, mut entries: Vec<&Entry>) {
    entries.sort_by_key(|entry| entry.key_place.span.start);
    for (index, entry) in entries.iter().enumerate() {
        reader.check_name(&entry.key, &entry.key_place);
        if let Some(first) = entries[..index].iter().find(|earlier| earlier.key == entry.key) {
            let problem =
                Diagnostic::error("calc-name", format!("`{}` is defined twice", shorten(&entry.key)));
            let hint = format!("rename it, or the one on line {}", first.key_place.line());
            reader.report(problem.at(&entry.key_place).hint(hint));
        }
    }
}

/// An entry of `[outputs]` or `[let]`.
fn value(reader: &Reader, entry: &Entry, names: &Names, origins: &mut Vec<Origin>) -> Formula {
    if constant::is_one(entry) {
        return constant::read(reader, entry, None, origins).map_or(STAND_IN, Formula::Constant);
    }
    if matches!((&*entry.key, &entry.value), ("claims", Value::List(_))) {
        reader
            .report(entry.problem("`claims` stands inside a table").hint("move it above the first [table]"));
        return STAND_IN;
    }
    let written = reader.formula_entry(entry, &["label", "unit", "digits", "format", "series"]);
    written.map_or(STAND_IN, |written| reader.formula(written, &names.scope(&[])))
}

fn read_simulation(reader: &Reader, table: &Entry, state: &[Entry], names: &Names) -> Simulation {
    reader.allow(table, &["state", "update", "until", "steps"]);
    reader.need(table, "state", "{ t = 0 }");
    reader.need(table, "update", "[\"t = t + 1\"]");
    let (until, steps) = (table.get("until"), table.get("steps"));
    if until.is_none() {
        reader.need(table, "steps", &format!("100`, at most {MOST_STEPS}, or `until = \"t > 10\""));
    }
    let (outside, inside) = (names.scope(&[]), names.scope(&names.state));
    Simulation {
        start: state.iter().map(|entry| reader.formula(entry, &outside)).collect(),
        update: table.list("update").iter().filter_map(|line| assignment(reader, line, names)).collect(),
        until: until.map(|entry| reader.formula(entry, &inside)),
        steps: steps.map(|entry| reader.formula(entry, &outside)),
        mark: reader.mark(steps.or(until).unwrap_or(table).place.clone()),
    }
}

fn assignment(reader: &Reader, line: &Entry, names: &Names) -> Option<(usize, Formula)> {
    let Value::Text(text) = &line.value else {
        return reader.keep(Err(line.should_be("a list of assignments", "update = [\"t = t + 1\"]")));
    };
    let parsed = formula::parse_assignment(text.as_str()).map_err(|mistake| wording::mistake(&mistake, text));
    let ((name, syntax), binder) = (reader.keep(parsed)?, Binder { reader, text });
    let column =
        position(&binder.written(&name), "state variable", names.state[1..].iter().map(String::as_str));
    let formula = binder.bind(&syntax, &names.scope(&names.state));
    Some((reader.keep(column)? + 1, formula))
}
