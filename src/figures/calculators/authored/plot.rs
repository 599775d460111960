//! Reads a plot. Takes a `[[plot]]` table, and returns the `PlotPlan` from which it is drawn.

use kaisetsu_calc::authored::{AxisPlan, BandPlan, PlotPlan, SeriesPlan, Variable};
use kaisetsu_calc::formula::Formula;
use kaisetsu_calc::model::{InputKind, Output, Plot, Stroke};
use kaisetsu_calc::number;

use super::names::{Names, heading_of, titled};
use crate::base::diagnostic::{list_some, nearest, shorten};
use crate::base::text::Written;
use crate::figures::calculators::bind::position;
use crate::figures::calculators::entry::{Entry, normal};
use crate::figures::calculators::fields::COLOURS;
use crate::figures::calculators::reader::Reader;

const STYLES: [(&str, Stroke); 6] = [
    ("line", Stroke::Solid),
    ("dashed", Stroke::Dashed),
    ("dots", Stroke::JoinedDots),
    ("points", Stroke::Dots),
    ("steps", Stroke::Steps),
    ("bars", Stroke::Bars),
];
const MOST_LINES: usize = 10;
const MOST_BANDS: usize = 20;

pub fn read(reader: &Reader, table: &Entry, names: &Names) -> Option<PlotPlan> {
    reader.allow(table, &["title", "points", "x", "y", "y_axis", "bands"]);
    reader.need(table, "y", "[\"t^2\"]");
    let x = reader.need(table, "x", "{ name = \"t\", from = 0, to = 10 }")?;
    if x.is_table() {
        reader.allow(x, &["name", "from", "to", "step", "log", "label", "unit"]);
    }
    let name = if x.is_table() { reader.need(x, "name", "\"t\"")? } else { x };
    let list = table.get("points").map(|points| reader.formula(points, &names.scope(&[])));
    // Where a list gives the points, `x` is a formula of the row.
    let x_formula = list.as_ref().map(|_| reader.formula(name, &names.scope(&Names::row_columns())));
    let name = Written { value: normal(reader.text(name)?), place: name.place.clone() };
    let (variable, columns) = match names.state.iter().position(|state| *state == name.value) {
        _ if list.is_some() => (Variable::Own, Names::row_columns()),
        Some(column) => (Variable::State(column), names.state.clone()),
        None => match names.varied(reader, &name) {
            Some(slot) => (Variable::Input(slot), Vec::new()),
            None => (Variable::Own, vec![name.value.clone()]),
        },
    };

    let lines = reader.at_most(table.list("y"), MOST_LINES, "lines in one plot").iter().enumerate();
    let (headings, series): (Vec<_>, _) =
        lines.map(|(index, entry)| series(reader, entry, index, variable, &columns, names)).unzip();
    let (x_plain, x_step) = plain_x(variable, heading_of(&name.value), names);
    let plan = PlotPlan {
        list: list.zip(x_formula),
        title: reader.words(table, "title").unwrap_or_default(),
        variable,
        step: x.get("step").map(|step| reader.formula(step, &names.scope(&[]))).or(x_step),
        grid: None,
        x: axis(reader, x, x_plain, names),
        y: y_axis(reader, table, &headings, names),
        series,
        bands: (reader.at_most(table.list("bands"), MOST_BANDS, "bands in one plot").iter())
            .filter_map(|entry| band(reader, entry, names))
            .collect(),
    };
    if let Variable::Input(slot) = variable
        && names.inputs[slot].default.number().is_none()
    {
        let problem =
            x.problem(format!("`{}` is not a number, so it has no range to plot over", shorten(&name.value)));
        reader.report(problem.hint(
            "plot a list with `points`, as in `points = \"items\"`, `x = \"index\"` and `y = [\"row\"]`",
        ));
    } else if plan.list.is_none()
        && !matches!(variable, Variable::State(_))
        && (plan.x.from.is_none() || plan.x.to.is_none())
    {
        let known = names.input_names().chain(names.state.iter().map(String::as_str));
        let hint = match nearest(&name.value, known).filter(|_| variable == Variable::Own) {
            Some(known) => format!("did you mean `{known}`?"),
            None => format!("write `x = {{ name = \"{}\", from = 0, to = 10 }}`", shorten(&name.value)),
        };
        reader.report(x.problem(format!("the plot has no range for `{}`", shorten(&name.value))).hint(hint));
    }
    Some(plan)
}

/// The default x axis and step. If `x` is an input, they come from its range.
fn plain_x(variable: Variable, name: &str, names: &Names) -> (AxisPlan, Option<Formula>) {
    let Variable::Input(slot) = variable else { return (labelled(titled(name)), None) };
    let (from, to, step, is_log) = match &names.inputs[slot].kind {
        InputKind::Number(range) => (range.min, range.max, range.step, range.is_log),
        InputKind::Choice(choices) => {
            let values = choices.iter().filter_map(|choice| choice.value.number());
            (values.clone().fold(f64::NAN, f64::min), values.fold(f64::NAN, f64::max), None, false)
        }
        _ => (0.0, 1.0, Some(1.0), false),
    };
    let [from, to] = [from, to].map(|end| end.is_finite().then_some(Formula::Number(end)));
    (AxisPlan { from, to, is_log, ..labelled(names.heading(slot)) }, step.map(Formula::Number))
}

/// By default, the y axis has the unit that its lines share, and the line's label if there is only one.
fn y_axis(reader: &Reader, plot: &Entry, lines: &[Output], names: &Names) -> AxisPlan {
    let mut plain = AxisPlan::default();
    if let [first, rest @ ..] = lines {
        plain.label = if rest.is_empty() { first.label.clone() } else { String::new() };
        plain.unit =
            if rest.iter().all(|line| line.unit == first.unit) { first.unit.clone() } else { String::new() };
    }
    let Some(table) = plot.get("y_axis") else { return plain };
    reader.allow(table, &["from", "to", "log", "label", "unit"]);
    axis(reader, table, plain, names)
}

fn labelled(heading: Output) -> AxisPlan {
    AxisPlan { label: heading.label, unit: heading.unit, ..AxisPlan::default() }
}

fn axis(reader: &Reader, table: &Entry, plain: AxisPlan, names: &Names) -> AxisPlan {
    let end = |key| table.get(key).map(|entry| reader.formula(entry, &names.scope(&[])));
    AxisPlan {
        label: reader.words(table, "label").unwrap_or(plain.label),
        unit: reader.words(table, "unit").unwrap_or(plain.unit),
        from: end("from").or(plain.from),
        to: end("to").or(plain.to),
        is_log: if table.get("log").is_some() { reader.switch(table, "log") } else { plain.is_log },
    }
}

/// Reports an axis whose ends, at the defaults, leave nothing to draw.
pub fn check_ends(reader: &Reader, table: &Entry, plot: &Plot) {
    for (key, axis) in [("x", &plot.x), ("y_axis", &plot.y)] {
        let (message, hint) = match (axis.from, axis.to) {
            (Some(from), _) if axis.is_log && from <= 0.0 => {
                ("a log scale must start above 0", "raise `from`")
            }
            (Some(from), Some(to)) if from >= to => {
                ("`to` should be above `from`", "an axis runs from low to high")
            }
            _ => continue,
        };
        reader.report(table.get(key).unwrap_or(table).problem(message).hint(hint));
    }
}

fn series(
    reader: &Reader,
    entry: &Entry,
    index: usize,
    variable: Variable,
    columns: &[String],
    names: &Names,
) -> (Output, SeriesPlan) {
    let (heading, formula) = names.shown(reader, entry, columns, &["label", "style", "series", "set"]);
    let changes = names.changes(reader, entry.get("set"));
    let stroke = entry.get("style").and_then(|style| {
        let name = Written { value: reader.text(style)?.into(), place: style.place.clone() };
        Some(STYLES[reader.keep(position(&name, "style", STYLES.iter().map(|(name, _)| *name)))?].1)
    });
    let stroke = stroke.unwrap_or_default();
    let mut follows_run = false;
    if let Variable::State(x) = variable {
        follows_run = !matches!(stroke, Stroke::Solid | Stroke::Dashed);
        formula.walk(&mut |part| {
            follows_run |= matches!(part, Formula::Column(column) if *column != x);
            !matches!(part, Formula::OverRun(..))
        });
    }
    let settings = changes.iter().filter_map(|(slot, value)| match value {
        Formula::Number(value) => {
            Some(format!("{} = {}", names.inputs[*slot].name, number::format(*value, None)))
        }
        Formula::Constant(value) => {
            Some(format!("{} = {}", names.inputs[*slot].name, value.value().brief(30)))
        }
        _ => None,
    });
    let label = Some(list_some(settings)).filter(|label| !label.is_empty() && entry.get("label").is_none());
    // Lines that differ only in their inputs must not all take the colour of their output.
    let is_coloured = heading.series > 0 && (changes.is_empty() || entry.get("series").is_some());
    let colour = if is_coloured { heading.series } else { index as u8 % COLOURS + 1 };
    let label = label.unwrap_or_else(|| heading.label.clone());
    (heading, SeriesPlan { label, colour, stroke, formula, changes, follows_run })
}

fn band(reader: &Reader, table: &Entry, names: &Names) -> Option<BandPlan> {
    reader.allow(table, &["x", "y", "label"]);
    let (is_on_y, from, to) = match (table.list("x"), table.list("y")) {
        ([from, to @ ..], []) if to.len() < 2 => (false, from, to.first()),
        ([], [from, to @ ..]) if to.len() < 2 => (true, from, to.first()),
        _ => {
            let example = "{ x = [2, 5] }` for a band, or `{ y = 100 }";
            return reader.keep(Err(table.should_be("one or two places along `x` or `y`", example)));
        }
    };
    let formula = |entry| reader.formula(entry, &names.scope(&[]));
    let label = reader.words(table, "label").unwrap_or_default();
    Some(BandPlan { label, is_on_y, from: formula(from), to: to.map(formula) })
}
