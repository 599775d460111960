//! The positions of a recorded figure's controls. Takes its calculator, and returns each value that each control
//! can have.

use kaisetsu_calc::model::{Calculator, Input, InputKind, NumberRange};
use kaisetsu_calc::number;
use kaisetsu_calc::value::Value;

use crate::base::diagnostic::{Diagnostic, shorten};
use crate::base::text::Place;

pub const MOST_COMBINATIONS: usize = 50_000;

/// For each control, its values.
#[derive(Default)]
pub struct Positions(Vec<Vec<Value>>);

impl Positions {
    /// `place_of` gives the place of an input, by its name.
    pub fn of(calculator: &Calculator, place_of: &dyn Fn(&str) -> Place) -> Result<Self, Diagnostic> {
        let counted = |input| count(input).ok_or_else(|| endless(input).at(&place_of(&input.name)));
        let counts = calculator.inputs.iter().map(counted).collect::<Result<Vec<_>, _>>()?;
        // A default that lies between two steps is not counted yet, but the lists might not even fit in memory.
        check_count(calculator, &counts, place_of)?;
        let values = |(slot, input): (usize, &Input)| {
            let mut values: Vec<Value> = match &input.kind {
                InputKind::Number(range) => {
                    let step = step(range).unwrap_or(1.0);
                    let at = |index| number::on_grid(range.min + index as f64 * step, range.min, step).into();
                    (0..counts[slot] as usize).map(at).collect()
                }
                InputKind::Choice(choices) => choices.iter().map(|choice| choice.value.clone()).collect(),
                _ => vec![0.0.into(), 1.0.into()],
            };
            let presets = calculator.presets.iter().flat_map(|preset| &preset.values);
            for value in presets.filter(|(at, _)| *at == slot).map(|(_, value)| value).chain([&input.default])
            {
                values.extend((!values.contains(value)).then(|| value.clone()));
            }
            values
        };
        let positions = Self(calculator.inputs.iter().enumerate().map(values).collect());
        let counts: Vec<_> = positions.0.iter().map(|values| values.len() as f64).collect();
        check_count(calculator, &counts, place_of).map(|()| positions)
    }

    pub fn count(&self) -> usize {
        self.0.iter().map(Vec::len).product()
    }

    /// The value of each control, in the combination with this number. The last control changes fastest.
    pub fn at(&self, mut index: usize) -> Vec<Value> {
        let mut pick = |values: &Vec<Value>| {
            let value = values[index % values.len()].clone();
            index /= values.len();
            value
        };
        let mut values: Vec<_> = self.0.iter().rev().map(&mut pick).collect();
        values.reverse();
        values
    }

    pub fn first_of(&self, slot: usize) -> &Value {
        &self.0[slot][0]
    }

    pub fn has_fractions(&self, slot: usize) -> bool {
        self.0[slot].iter().any(|value| value.number().is_some_and(|number| number.fract() != 0.0))
    }
}

pub fn step(range: &NumberRange) -> Option<f64> {
    range.step.or(range.is_whole.then_some(1.0))
}

fn count(input: &Input) -> Option<f64> {
    match &input.kind {
        InputKind::Number(range) => range.slider.and(Some(range.last_step(step(range)?) + 1.0)),
        InputKind::Choice(choices) => Some(choices.len() as f64),
        InputKind::Switch => Some(2.0),
        InputKind::Text { .. } | InputKind::List(_) => None,
    }
}

fn endless(input: &Input) -> Diagnostic {
    let hint = match input.kind {
        InputKind::Number(_) => {
            "give it `min`, `max` and `step`, or `choices`; for a value that stays as it is, use [let]"
        }
        InputKind::Text { .. } => "give it `choices`, such as `choices = [\"2h\", \"1d\"]`",
        _ => {
            "let a control with `choices` or a `step` pick the list inside `run`; for one that stays as it is, use [let]"
        }
    };
    let message =
        format!("`{}` can have any value, but this figure's code is recorded for each", shorten(&input.name));
    Diagnostic::error("calc-input", message).hint(hint)
}

fn check_count(
    calculator: &Calculator,
    counts: &[f64],
    place_of: &dyn Fn(&str) -> Place,
) -> Result<(), Diagnostic> {
    let total: f64 = counts.iter().product();
    let each = calculator.inputs.iter().zip(counts);
    let Some((largest, _)) =
        each.clone().max_by(|a, b| a.1.total_cmp(b.1)).filter(|_| total > MOST_COMBINATIONS as f64)
    else {
        return Ok(());
    };
    let detail =
        each.map(|(input, count)| format!("`{}` has {} positions", shorten(&input.name), grouped(*count)));
    Err(too_many(total).at(&place_of(&largest.name)).detail(detail))
}

pub fn too_many(total: f64) -> Diagnostic {
    let (total, most) = (grouped(total), grouped(MOST_COMBINATIONS as f64));
    Diagnostic::error(
        "calc-limit",
        format!("the controls have {total} combinations, and at most {most} are recorded"),
    )
    .hint("take a larger `step`, narrow `min` and `max`, list a few `choices`, or make two figures")
}

pub fn grouped(count: f64) -> String {
    if count >= 1e15 {
        return "far too many".into();
    }
    let digits = format!("{count:.0}");
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}
