//! The built-in calculators. A name and the interface's words in; a calculator on the pacing core out.

mod controls;
mod frame_cap;
mod frame_distance;
mod frame_skip;
mod frame_trace;
mod resume_graph;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::model::{
    Axis, Calculator, Chart, Column, Engine, Input, InputKind, Problem, Results, Value, Words,
};
use crate::number;
use controls::Controls;

pub const NAMES: [&str; 5] = ["frame-distance", "resume-graph", "frame-skip", "frame-trace", "frame-cap"];

#[derive(Clone, Serialize, Deserialize)]
pub enum BuiltIn {
    FrameDistance,
    ResumeGraph,
    FrameSkip,
    FrameTrace { can_record: bool },
    FrameCap,
}

pub fn calculator(name: &str, words: &BTreeMap<String, String>) -> Option<Calculator> {
    let (built_in, describe): (_, fn(&mut Controls)) = match name {
        "frame-distance" => (BuiltIn::FrameDistance, frame_distance::describe),
        "resume-graph" => (BuiltIn::ResumeGraph, resume_graph::describe),
        "frame-skip" => (BuiltIn::FrameSkip, frame_skip::describe),
        "frame-trace" => (BuiltIn::FrameTrace { can_record: false }, frame_trace::describe),
        "frame-cap" => (BuiltIn::FrameCap, frame_cap::describe),
        _ => return None,
    };
    let mut controls = Controls::new(name, built_in, words);
    describe(&mut controls);
    Some(controls.calculator)
}

/// The keys that [`set_option`] takes.
pub fn option_names(calculator: &Calculator) -> Vec<&str> {
    let record = matches!(calculator.engine, Engine::BuiltIn(BuiltIn::FrameTrace { .. })).then_some("record");
    calculator.inputs.iter().map(|input| input.name.as_str()).chain(record).collect()
}

/// Applies a fence's `key=text`. The error is a message in the calculator's language.
pub fn set_option(calculator: &mut Calculator, key: &str, text: &str) -> Result<(), String> {
    let words = &calculator.words;
    if let Some(input) = calculator.inputs.iter_mut().find(|input| input.name == key) {
        input.default = input.read(text, words)?;
    } else if let ("record", Engine::BuiltIn(BuiltIn::FrameTrace { can_record })) =
        (key, &mut calculator.engine)
    {
        let (name, label, default) = (String::new(), String::new(), Value::Number(0.0));
        let switch = Input { name, label, kind: InputKind::Switch, default, source: None };
        *can_record = switch.read(text, words)? != switch.default;
    } else {
        return Err(words.fill("not_a_choice", &[&option_names(calculator).join(", ")]));
    }
    Ok(())
}

impl BuiltIn {
    /// The outputs alone. Values that a formula made up are held to the inputs' limits too.
    pub fn outputs(&self, calculator: &Calculator, values: &[Value]) -> Result<Vec<f64>, Problem> {
        check_limits(calculator, values)?;
        let numbers = calculator.numbers(values);
        match self {
            Self::FrameDistance => Ok(frame_distance::outputs(&numbers)),
            Self::FrameSkip => Ok(frame_skip::outputs(&numbers)),
            Self::FrameCap => Ok(frame_cap::outputs(&numbers)),
            _ => self.compute(calculator, values).map(|results| results.outputs),
        }
    }

    pub(crate) fn compute(&self, calculator: &Calculator, values: &[Value]) -> Result<Results, Problem> {
        check_limits(calculator, values)?;
        let (numbers, words) = (calculator.numbers(values), &calculator.words);
        match self {
            Self::FrameDistance => Ok(frame_distance::compute(&numbers, words)),
            Self::ResumeGraph => resume_graph::compute(&numbers, calculator),
            Self::FrameSkip => Ok(frame_skip::compute(&numbers, words)),
            Self::FrameTrace { .. } => {
                frame_trace::compute(&calculator.inputs[0].text(&values[0]), &numbers, words)
            }
            Self::FrameCap => Ok(frame_cap::compute(&numbers, words)),
        }
    }
}

/// The first chart, `progress` (0 to 1) of the way through its race, and the whole race's seconds.
pub(crate) fn race(calculator: &Calculator, values: &[Value], progress: f64) -> Option<(Chart, f64)> {
    has_race(calculator)
        .then(|| frame_distance::race(&calculator.numbers(values), &calculator.words, progress))
}

pub(crate) fn has_race(calculator: &Calculator) -> bool {
    matches!(calculator.engine, Engine::BuiltIn(BuiltIn::FrameDistance))
}

pub(crate) fn can_record(calculator: &Calculator) -> bool {
    matches!(calculator.engine, Engine::BuiltIn(BuiltIn::FrameTrace { can_record: true }))
}

/// Whether an input has no effect at the defaults. In a live figure the stylesheet hides it, as the reader chooses.
pub(crate) fn ignores(calculator: &Calculator, input: &Input) -> bool {
    matches!(calculator.engine, Engine::BuiltIn(BuiltIn::FrameTrace { .. }))
        && input.name == "target_fps"
        && calculator.inputs[1].default == Value::Choice(0)
}

/// The limits are what bounds each calculator's work.
fn check_limits(calculator: &Calculator, values: &[Value]) -> Result<(), Problem> {
    for (index, (input, value)) in calculator.inputs.iter().zip(values).enumerate() {
        if let InputKind::Number(range) = &input.kind {
            range
                .check(input.number(value), &calculator.words)
                .map_err(|message| Problem::at(index, message))?;
        }
    }
    Ok(())
}

/// Takes the dust of float arithmetic off a value that is all but round: 240 steps of 1/60 s are 4 s.
fn settle(value: f64) -> f64 {
    let round = libm::round(value * 1e6) / 1e6;
    if (value - round).abs() <= value.abs() * 1e-11 { round } else { value }
}

/// The words under `key`, with numbers in their places.
fn say(words: &Words, key: &str, numbers: &[f64]) -> String {
    let texts: Vec<String> = numbers.iter().map(|value| number::format(*value, None)).collect();
    words.fill(key, &texts.iter().map(String::as_str).collect::<Vec<_>>())
}

fn axis(words: &Words, key: &str, unit: &str, from: Option<f64>, to: Option<f64>) -> Axis {
    Axis { label: words.get(key).into(), unit: words.get(unit).into(), from, to, is_log: false }
}

fn column(words: &Words, name: &str, unit: &str) -> Column {
    let label = words.get(&["column.", name].concat()).into();
    Column { name: name.into(), label, unit: words.get(unit).into(), digits: None }
}
