//! Helps a built-in calculator to list its inputs, presets and outputs. It names each one, such as `hz`, and the
//! label is looked up in the page's language.

use alloc::collections::BTreeMap;
use alloc::sync::Arc;

use super::BuiltIn;
use crate::model::{
    Calculator, Choice, Extras, Input, InputKind, NumberRange, Output, PackedEngine, Preset, Words,
};
use crate::pacing::MAX_DT;
use crate::prelude::*;
use crate::value::Value;

pub struct Controls {
    pub calculator: Calculator,
    /// Needed only here, so kept apart from the words that a page embeds.
    labels: Words,
}

impl Controls {
    pub fn new(engine: BuiltIn, table: &BTreeMap<String, String>) -> Self {
        let name = engine.name;
        let labels = Words::pick(table, &format!("controls.{name}"));
        let calculator = Calculator {
            name: name.into(),
            id: String::new(),
            title: labels.get("title").into(),
            caption: labels.get("caption").into(),
            inputs: Vec::new(),
            presets: Vec::new(),
            outputs: Vec::new(),
            engine: PackedEngine::new(name, Vec::new(), Arc::new(engine)),
            extras: Extras { has_race: engine.race.is_some(), ..Extras::default() },
            words: Words::pick(table, name),
        };
        Self { calculator, labels }
    }

    pub fn input(&mut self, name: &str, kind: InputKind, default: Value) {
        let label = self.labels.get(&format!("input.{name}")).into();
        self.calculator.inputs.push(Input { name: name.into(), label, kind, default, source: None });
    }

    /// `limits` hold for typed values. The `slider` (from, to, step) covers the part worth exploring.
    pub fn number(
        &mut self,
        name: &str,
        default: f64,
        unit: &str,
        limits: [f64; 2],
        slider: Option<[f64; 3]>,
    ) {
        let range = NumberRange {
            slider: slider.map(|[from, to, _]| [from, to]),
            step: slider.map(|[.., step]| step),
            unit: self.labels.get(unit).into(),
            ..NumberRange::new(limits[0], limits[1])
        };
        self.input(name, InputKind::Number(range), Value::Number(default));
    }

    /// Adds a number that is a rate, such as frames a second. The slider runs between `from` and `to`.
    pub fn rate(&mut self, name: &str, default: f64, unit: &str, [from, to]: [f64; 2]) {
        self.number(name, default, unit, [1.0, 1000.0], Some([from, to, 1.0]));
    }

    pub fn speed(&mut self) {
        self.number("speed", 120.0, "unit.px_per_s", [0.0, 1e6], Some([10.0, 600.0, 10.0]));
    }

    pub fn max_dt(&mut self) {
        self.number("max_dt", MAX_DT, "unit.s", [0.001, 3600.0], Some([0.01, 0.25, 0.005]));
    }

    /// Adds a list to choose from. The first choice is the default, and a formula sees each as its index.
    pub fn choice(&mut self, name: &str, choices: &[&str]) {
        let choice = |(index, name): (u8, &&str)| Choice {
            name: (*name).into(),
            label: self.labels.get(&format!("choice.{name}")).into(),
            value: f64::from(index).into(),
        };
        self.input(name, InputKind::Choice((0..).zip(choices).map(choice).collect()), Value::Number(0.0));
    }

    pub fn preset(&mut self, name: &str, numbers: &[(&str, f64)]) {
        let values: Vec<_> = numbers.iter().map(|&(input, number)| (input, Value::Number(number))).collect();
        self.preset_of(name, &values);
    }

    pub fn preset_of(&mut self, name: &str, values: &[(&str, Value)]) {
        let inputs = self.calculator.inputs.iter().enumerate();
        let values = inputs.filter_map(|(index, input)| {
            values.iter().find(|(name, _)| *name == input.name).map(|(_, value)| (index, value.clone()))
        });
        let preset =
            Preset { label: self.labels.get(&format!("preset.{name}")).into(), values: values.collect() };
        self.calculator.presets.push(preset);
    }

    /// Adds an output that the figure does not show, but that the prose can use.
    pub fn hidden_output(&mut self, name: &str) {
        self.calculator.outputs.push(Output { name: name.into(), is_hidden: true, ..Output::default() });
    }

    pub fn output(&mut self, name: &str, unit: &str, series: u8) {
        let label = self.labels.get(&format!("output.{name}")).into();
        let unit = self.labels.get(unit).into();
        self.calculator.outputs.push(Output { name: name.into(), label, unit, series, ..Output::default() });
    }
}
