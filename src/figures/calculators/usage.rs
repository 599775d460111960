//! Finds which parts of data and of the code's results are read. Takes the formulas of a calculator or a span, and
//! returns its data with nothing else in it.
//!
//! With `chosen = "bench[name]"` and `time = "chosen.ns"`, only the first column and `ns` are read of `bench`.

use std::collections::BTreeMap;

use kaisetsu_calc::authored::{Program, ROW};
use kaisetsu_calc::formula::{self, Changes, Form, Formula, Operation, Syntax};
use kaisetsu_calc::model::{Input, Output};
use kaisetsu_calc::value::{Computed, Value};

use super::entry::{self, Entry, normal};
use super::path::{self, Path, Step};
use super::reader::Reader;

/// A longer way counts as reading all that lies below it. This also ends a cycle of formulas.
const MOST_STEPS: usize = 8;
/// More ways than this to one named value count as reading all of it.
const MOST_PATHS: usize = 200;

#[derive(Default)]
struct Usage<'a> {
    inputs: &'a [Input],
    values: &'a [Formula],
    /// The list whose item is `row`, in the table or plot at hand.
    list: Option<&'a Formula>,
    /// The named values that are yet to be followed, each with what is read of it.
    waiting: Vec<(usize, Path)>,
    slots: BTreeMap<usize, Vec<Path>>,
    data: BTreeMap<usize, Vec<Path>>,
    sites: BTreeMap<u32, Vec<Path>>,
}

/// The data of a span or a claim.
pub fn of_formula(reader: &Reader, formula: &Formula) -> Vec<Computed> {
    let mut usage = Usage::default();
    usage.visit(formula, &[]);
    usage.finish(reader)
}

/// The data of a calculator. `bodies` may hold claims, which read its values as spans do.
pub fn of_program(
    reader: &Reader,
    program: &Program,
    inputs: &[Input],
    outputs: &[Output],
    bodies: &[Entry],
) -> Vec<Computed> {
    let mut usage = Usage { inputs, values: &program.sheet.values, ..Usage::default() };
    let has_parts = !program.sheet.values.iter().all(|formula| usage.is_number(formula));
    let in_prose = if has_parts { mentions(reader, bodies) } else { Vec::new() };
    for (index, output) in outputs.iter().enumerate() {
        let own = if output.is_hidden { vec![Step::Presence] } else { Vec::new() };
        let paths = in_prose.iter().filter(|(name, _)| *name == output.name).map(|(_, path)| path.clone());
        usage.waiting.extend(paths.chain([own]).map(|path| (index, path)));
    }
    usage.all(program.sheet.simulation.iter().flat_map(|simulation| simulation.formulas()));
    for table in &program.tables {
        usage.all(table.rows.iter().flatten());
        usage.rows(table.list.as_ref(), table.columns.iter().map(|(_, formula)| formula));
    }
    for plot in &program.plots {
        usage.all([&plot.step, &plot.x.from, &plot.x.to, &plot.y.from, &plot.y.to].into_iter().flatten());
        usage.all(plot.bands.iter().flat_map(|band| band.to.iter().chain([&band.from])));
        plot.series.iter().for_each(|series| usage.changes(&series.changes));
        let (list, x) = plot.list.as_ref().map(|(list, x)| (list, x)).unzip();
        usage.rows(list, plot.series.iter().map(|series| &series.formula).chain(x));
    }
    while let Some((index, path)) = usage.waiting.pop() {
        let known = usage.slots.entry(index).or_default();
        let path = if known.len() < MOST_PATHS { path } else { Vec::new() };
        if add(known, &path) {
            usage.visit(&program.sheet.values[index], &path);
        }
    }
    usage.finish(reader)
}

impl<'a> Usage<'a> {
    fn all(&mut self, formulas: impl IntoIterator<Item = &'a Formula>) {
        formulas.into_iter().for_each(|formula| self.visit(formula, &[]));
    }

    fn changes(&mut self, changes: &'a Changes) {
        self.all(changes.iter().map(|(_, formula)| formula));
    }

    fn rows(&mut self, list: Option<&'a Formula>, formulas: impl Iterator<Item = &'a Formula>) {
        list.into_iter().for_each(|list| self.visit(list, &[Step::Length]));
        self.list = list;
        self.all(formulas);
        self.list = None;
    }

    /// Notes that `path` is read of the formula's value.
    fn visit(&mut self, formula: &'a Formula, path: &[Step]) {
        let after =
            |step| -> Path { [step].into_iter().chain(path.iter().cloned()).take(MOST_STEPS).collect() };
        match formula {
            Formula::Number(_) | Formula::Constant(_) => {}
            Formula::Data(index) => drop(add(self.data.entry(*index).or_default(), path)),
            Formula::Slot(slot) | Formula::WhatIf(slot, _) => {
                self.waiting.extend(slot.checked_sub(self.inputs.len()).map(|index| (index, path.to_vec())));
                if let Formula::WhatIf(_, changes) = formula {
                    self.changes(changes);
                }
            }
            Formula::Column(column) => {
                if let Some(list) = self.list.filter(|_| *column == ROW) {
                    self.list = None;
                    self.visit(list, &after(Step::Each));
                    self.list = Some(list);
                }
            }
            Formula::Apply(Operation::Field | Operation::Item, _, sides) => {
                let computed = if self.is_number(&sides[1]) { Step::Each } else { Step::Any };
                self.visit(&sides[0], &after(path::fixed_key(&sides[1]).map_or(computed, Step::Key)));
                self.visit(&sides[1], &[]);
            }
            Formula::Apply(Operation::Length, _, whole) => self.visit(&whole[0], &[Step::Length]),
            Formula::Apply(Operation::If, _, parts) => {
                self.visit(&parts[0], &[]);
                parts[1..].iter().for_each(|branch| self.visit(branch, path));
            }
            Formula::Apply(_, _, arguments) | Formula::Outside(_, arguments) => self.all(arguments),
            Formula::OverRun(_, _, inner) => {
                let list = self.list.take();
                self.visit(inner, &[]);
                self.list = list;
            }
            Formula::Code(call) => {
                add(self.sites.entry(call.site).or_default(), path);
                self.all(&call.arguments);
            }
        }
    }

    /// Whether the formula is sure to give a number.
    fn is_number(&self, formula: &Formula) -> bool {
        match formula {
            Formula::Number(_) => true,
            Formula::Slot(slot) => match (self.inputs.get(*slot), slot.checked_sub(self.inputs.len())) {
                (Some(input), _) => input.default.number().is_some(),
                (_, index) => index
                    .map(|index| &self.values[index])
                    .is_some_and(|it| !matches!(it, Formula::Slot(_)) && self.is_number(it)),
            },
            Formula::Column(column) => self.list.is_some() && *column != ROW,
            Formula::Apply(operation, ..) => !matches!(
                operation,
                Operation::Field | Operation::Item | Operation::If | Operation::List | Operation::Whole
            ),
            _ => false,
        }
    }

    fn finish(self, reader: &Reader) -> Vec<Computed> {
        for (site, paths) in &self.sites {
            reader.library.set_reads(*site, paths.iter().map(|path| path::for_runner(path)).collect());
        }
        let paths = |index| self.data.get(&index).map_or(&[][..], Vec::as_slice);
        let data = reader.data.borrow_mut().finish(paths, |problem| reader.report(problem));
        reader.site_paths.borrow_mut().extend(self.sites);
        data
    }
}

fn add(known: &mut Vec<Path>, path: &[Step]) -> bool {
    let is_new = known.iter().all(|other| other != path);
    known.extend(is_new.then(|| path.to_vec()));
    is_new
}

/// Each name that the page's spans or these claims may mean a value by, and what they read of it. They are bound only
/// once every calculator has been read, so this goes by their text.
fn mentions(reader: &Reader, bodies: &[Entry]) -> Vec<(String, Path)> {
    let claims = bodies.iter().flat_map(|body| body.list("claims")).filter_map(|claim| match &claim.value {
        entry::Value::Text(text) => Some(text.clone()),
        _ => None,
    });
    let spans = reader.chapter.calc_spans.iter().filter_map(|span| Some(super::style::split(span).ok()?.0));
    let mut found = Vec::new();
    for syntax in claims.chain(spans).filter_map(|text| formula::parse(text.as_str()).ok()) {
        mentions_in(&syntax, Vec::new(), &mut found);
    }
    found
}

fn mentions_in(syntax: &Syntax, path: Path, found: &mut Vec<(String, Path)>) {
    let after = |step| -> Path { [step].into_iter().chain(path.iter().cloned()).collect() };
    let field = |name: &formula::Name| after(Step::Key(Value::from(&*name.text)));
    match &syntax.form {
        Form::Reference { calculator, name, set } => {
            found.extend(calculator.iter().map(|first| (normal(&first.text), field(name))));
            found.push((normal(&name.text), path));
            set.iter().for_each(|(_, value)| mentions_in(value, Vec::new(), found));
        }
        Form::Field(whole, name) => mentions_in(whole, field(name), found),
        Form::Item(whole, key) => {
            let step = match &key.form {
                Form::Constant(value) => Step::Key(value.value()),
                _ => Step::Any,
            };
            mentions_in(whole, after(step), found);
            mentions_in(key, Vec::new(), found);
        }
        Form::Call { name, arguments, .. } if name.text == "len" => {
            arguments.iter().for_each(|whole| mentions_in(whole, vec![Step::Length], found));
        }
        form => form.parts().into_iter().for_each(|part| mentions_in(part, Vec::new(), found)),
    }
}
