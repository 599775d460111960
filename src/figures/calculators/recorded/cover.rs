//! Says what a page can work out of a figure or a span, at each position of the controls. Takes either before it is
//! first worked out. `None` means that an answer is missing, which has been reported.

use std::collections::BTreeSet;

use kaisetsu_calc::authored::{PlotPlan, Program, Variable};
use kaisetsu_calc::formula::{Budget, Formula};
use kaisetsu_calc::model::{Calculator, Engine, Gaps, Input, InputKind, given};
use kaisetsu_calc::span::Span;
use kaisetsu_calc::value::Computed;

use super::positions::{self, MOST_COMBINATIONS, Positions};
use super::survey::Survey;
use crate::base::diagnostic::{Diagnostic, shorten};
use crate::base::text::Place;

use crate::figures::calculators::entry::{Entry, normal};
use crate::figures::calculators::reader::Reader;

/// It also confines the controls to their positions.
pub fn figure(
    reader: &Reader,
    calculator: &mut Calculator,
    functions: &[usize],
    bodies: &[Entry],
    place: &Place,
) -> Option<()> {
    let recorded = reader.recorded.borrow().clone();
    let is_recorded = functions.iter().any(|index| recorded.contains_key(index));
    let program = is_recorded.then(|| Program::read(&calculator.engine.name, &calculator.engine.plan));
    let Some(mut program) = program.flatten() else { return Some(()) };

    // Each recorded call, as its function and its arguments.
    let mut calls = Vec::new();
    for formula in formulas(&program) {
        formula.walk(&mut |part| {
            if let Formula::Code(call) = part {
                calls.push((reader.library.function_at(call.site), call.arguments.clone()));
            }
            true
        });
    }
    calls.retain(|(function, _)| recorded.contains_key(function));
    let place_of = |name: &str| {
        bodies.iter().find_map(|body| body.get("inputs")?.get(name)).map_or(place, |it| &it.place).clone()
    };
    let positions = match Positions::of(calculator, &place_of) {
        // Only claims and spans call the code, so the controls may stay free.
        Err(_) if calls.is_empty() => return Some(()),
        positions => reader.keep(positions)?,
    };

    for (index, function) in &recorded {
        let arguments = calls.iter().filter(|(of, _)| of == index).flat_map(|(_, it)| it.iter().enumerate());
        let controls = arguments.filter_map(|(at, argument)| match argument {
            Formula::Slot(slot) if *slot < calculator.inputs.len() => {
                Some((at, positions.has_fractions(*slot)))
            }
            _ => None,
        });
        let (floats, wholes): (BTreeSet<_>, BTreeSet<_>) =
            controls.partition(|(_, has_fractions)| *has_fractions);
        let floats = floats.iter().map(|(at, _)| *at).filter(|at| !wholes.contains(&(*at, false)));
        function.floats.borrow_mut().extend(floats);
    }
    confine(reader, calculator, &mut program);

    let calculator = &*calculator;
    let traced = traced_slots(reader, calculator);
    let (brief, sweeps) = without_sweeps(&program);
    let survey = Survey::new(reader, !calculator.inputs.is_empty() || !traced.is_empty());
    survey.run(positions.count(), place, |index| {
        let values = positions.at(index);
        for slot in &traced {
            survey.trace(|budget| drop(calculator.engine.value(calculator, given(&values), *slot, budget)));
        }
        let due = sweeps.iter().filter(|(slot, _)| values[*slot] == *positions.first_of(*slot));
        for program in due.map(|(_, program)| program).chain([&brief]) {
            // A failure is the page's to show.
            let _ = program.compute(calculator, &values, &survey.budget(), Gaps::Shown);
        }
    })
}

/// `calculators` has one for each fence of the page. A claim is not `is_live`, and sees only their defaults.
pub fn span(
    reader: &Reader,
    span: &Span,
    calculators: &[Option<&Calculator>],
    is_live: bool,
    place: &Place,
) -> Option<()> {
    let mut carried = span.references.iter().filter_map(|reference| reference.what_if.as_ref());
    let mut is_recorded = carried.any(|(calculator, _)| calculator.extras.is_recorded);
    span.formula.walk(&mut |part| {
        let is_its = |site| reader.recorded.borrow().contains_key(&reader.library.function_at(site));
        is_recorded |= matches!(part, Formula::Code(call) if is_its(call.site));
        true
    });
    if !is_recorded {
        return Some(());
    }
    let mut followed = Vec::new();
    for figure in span.references.iter().filter_map(|reference| reference.figure).collect::<BTreeSet<_>>() {
        let calculator = calculators[figure]?;
        if is_live && !calculator.extras.is_recorded && !calculator.inputs.is_empty() {
            let message = format!(
                "this calls recorded code with the controls of `{}`, which can have any value",
                shorten(&calculator.id)
            );
            let hint = "name the function under that calculator's [code], and give each of its controls a `step` or `choices`";
            return reader.keep(Err(Diagnostic::error("calc-input", message).at(place).hint(hint)));
        }
        let positions = is_live.then(|| Positions::of(calculator, &|_| place.clone()));
        followed.push((figure, calculator, reader.keep(positions.transpose())?));
    }
    let counts = followed.iter().filter_map(|(.., positions)| Some(positions.as_ref()?.count() as f64));
    let total: f64 = counts.product();
    if total > MOST_COMBINATIONS as f64 {
        return reader.keep(Err(positions::too_many(total).at(place)));
    }
    let survey = Survey::new(reader, is_live);
    survey.run(total as usize, place, |mut index| {
        let mut figures = vec![Vec::new(); calculators.len()];
        for (figure, calculator, positions) in &followed {
            let values =
                positions.as_ref().map_or_else(|| calculator.defaults(), |it| it.at(index % it.count()));
            index /= positions.as_ref().map_or(1, Positions::count);
            let slots =
                span.references.iter().filter(|it| it.figure == Some(*figure) && it.what_if.is_none());
            figures[*figure] =
                named_values(calculator, given(&values), slots.map(|it| it.slot), &survey.budget());
        }
        let _ = span.evaluate(&span.formula, &figures, &survey.budget());
    })
}

/// The inputs, and the outputs at these slots. Nothing if one of those fails, as in the page.
fn named_values(
    calculator: &Calculator,
    inputs: Vec<Computed>,
    slots: impl Iterator<Item = usize>,
    budget: &Budget,
) -> Vec<Computed> {
    let mut values = inputs.clone();
    values.resize(calculator.names().count(), Computed::default());
    for slot in slots {
        match calculator.engine.value(calculator, inputs.clone(), slot, budget) {
            Ok(value) => values[slot] = value,
            Err(_) => return Vec::new(),
        }
    }
    values
}

fn formulas(program: &Program) -> Vec<&Formula> {
    let mut all: Vec<_> = program.sheet.values.iter().collect();
    all.extend(program.sheet.simulation.iter().flat_map(|simulation| simulation.formulas()));
    for table in &program.tables {
        all.extend(
            table.rows.iter().flatten().chain(&table.list).chain(table.columns.iter().map(|(_, it)| it)),
        );
    }
    for plot in &program.plots {
        all.extend([&plot.step, &plot.x.from, &plot.x.to, &plot.y.from, &plot.y.to].into_iter().flatten());
        all.extend(plot.bands.iter().flat_map(|band| band.to.iter().chain([&band.from])));
        all.extend(plot.list.iter().flat_map(|(list, x)| [list, x]));
        all.extend(
            plot.series.iter().flat_map(|it| it.changes.iter().map(|(_, to)| to).chain([&it.formula])),
        );
    }
    all
}

/// Keeps the reader, and each plot over a control, on the steps of that control.
fn confine(reader: &Reader, calculator: &mut Calculator, program: &mut Program) {
    for plot in &mut program.plots {
        let Variable::Input(slot) = plot.variable else { continue };
        plot.grid = match &calculator.inputs[slot].kind {
            // Unless the plot has a step of its own.
            InputKind::Number(range) if plot.step == range.step.map(Formula::Number) => {
                positions::step(range).map(|step| [range.min, step])
            }
            InputKind::Choice(choices) if choices.iter().all(|it| it.value.whole().is_some()) => {
                Some([0.0, 1.0])
            }
            _ => None,
        };
    }
    for Input { kind, .. } in &mut calculator.inputs {
        if let InputKind::Number(range) = kind {
            (range.step, range.is_stepped) = (positions::step(range), true);
        }
    }
    calculator.engine = program.clone().pack();
    calculator.extras.is_recorded = true;
    calculator.words = std::mem::take(&mut calculator.words).with(&reader.context.words.0, "recorded");
}

fn traced_slots(reader: &Reader, calculator: &Calculator) -> BTreeSet<usize> {
    let slot = |target: String| {
        let name = target.strip_prefix(&calculator.id)?.strip_prefix('.')?;
        calculator.names().position(|known| known == name)
    };
    reader.excerpts.iter().filter_map(|excerpt| slot(normal(&excerpt.trace.as_ref()?.value))).collect()
}

/// A plot over a control has the same line wherever that control stands, so drawing it at each position would do
/// the same work hundreds of times. Returns the program with only the ends of such lines, and for each such plot,
/// its control and a program that draws it whole.
fn without_sweeps(program: &Program) -> (Program, Vec<(usize, Program)>) {
    let (mut brief, mut sweeps) = (program.clone(), Vec::new());
    for plot in &mut brief.plots {
        let is_fixed = |formula: &Formula| matches!(formula, Formula::Number(_));
        let changes = plot.series.iter().flat_map(|series| &series.changes).map(|(_, to)| to);
        if let (Variable::Input(slot), Some(Formula::Number(from)), Some(Formula::Number(to))) =
            (plot.variable, &plot.x.from, &plot.x.to)
            && changes.chain(&plot.step).all(is_fixed)
        {
            let plots = vec![PlotPlan::clone(plot)];
            sweeps.push((slot, Program { sheet: program.sheet.clone(), plots, tables: Vec::new() }));
            (plot.step, plot.x.is_log) = (Some(Formula::Number(to - from)), false);
        }
    }
    (brief, sweeps)
}
