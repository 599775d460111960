//! The built-in calculators, such as `frame-skip`. Each has a file here, with a `describe` that lists its controls
//! and an `ENGINE` that computes it with [`crate::pacing`].

mod controls;
mod engine;
mod frame_cap;
mod frame_distance;
mod frame_skip;
mod frame_trace;
mod parts;
mod resume_graph;

use alloc::collections::BTreeMap;
use alloc::sync::Arc;

use crate::model::{Calculator, Engine, Input, InputKind};
use crate::prelude::*;
use crate::value::Value;
use controls::Controls;
use engine::BuiltIn;
use parts::{axis, column, computed, numbers, say, settle};

pub const NAMES: [&str; 5] = ["frame-distance", "resume-graph", "frame-skip", "frame-trace", "frame-cap"];

pub fn calculator(name: &str, words: &BTreeMap<String, String>) -> Option<Calculator> {
    let (engine, describe): (_, fn(&mut Controls)) = match name {
        "frame-distance" => (frame_distance::ENGINE, frame_distance::describe),
        "resume-graph" => (resume_graph::ENGINE, resume_graph::describe),
        "frame-skip" => (frame_skip::ENGINE, frame_skip::describe),
        "frame-trace" => (frame_trace::ENGINE, frame_trace::describe),
        "frame-cap" => (frame_cap::ENGINE, frame_cap::describe),
        _ => return None,
    };
    let mut controls = Controls::new(engine, words);
    describe(&mut controls);
    Some(controls.calculator)
}

/// The calculators about frame rates, as an [`crate::model::EngineFinder`].
pub fn find_rates(name: &str, _plan: &[u8]) -> Option<Arc<dyn Engine>> {
    among(&[frame_distance::ENGINE, frame_skip::ENGINE, frame_cap::ENGINE], name)
}

/// The calculators about pauses, as an [`crate::model::EngineFinder`].
pub fn find_pauses(name: &str, _plan: &[u8]) -> Option<Arc<dyn Engine>> {
    among(&[resume_graph::ENGINE, frame_trace::ENGINE], name)
}

fn among(engines: &[BuiltIn], name: &str) -> Option<Arc<dyn Engine>> {
    Some(Arc::new(*engines.iter().find(|engine| engine.name == name)?))
}

/// The keys that [`set_option`] takes.
pub fn option_names(calculator: &Calculator) -> Vec<&str> {
    let record = calculator.extras.records.map(|_| "record");
    calculator.inputs.iter().map(|input| input.name.as_str()).chain(record).collect()
}

/// Applies a fence's `key=text`. The error is a message in the calculator's language.
pub fn set_option(calculator: &mut Calculator, key: &str, text: &str) -> Result<(), String> {
    let words = &calculator.words;
    if let Some(input) = calculator.inputs.iter_mut().find(|input| input.name == key) {
        input.default = input.read(text, words)?;
    } else if let ("record", Some(can_record)) = (key, &mut calculator.extras.records) {
        let (name, label, default) = (String::new(), String::new(), Value::Number(0.0));
        let switch = Input { name, label, kind: InputKind::Switch, default, source: None };
        *can_record = switch.read(text, words)? != switch.default;
    } else {
        return Err(words.fill("not_a_choice", &[&option_names(calculator).join(", ")]));
    }
    Ok(())
}
