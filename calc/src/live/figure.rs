//! One figure while someone reads it. The script reports an edit, calls [`Figure::compute`], and then asks for the
//! text of each field, its message, and the markup of the results.

use alloc::rc::Rc;

use crate::formula::{Budget, Code};
use crate::included::{CHARTS, FULL_CHARTS};
use crate::model::{Calculator, Input, InputKind, Results, given};
use crate::number;
use crate::prelude::*;
use crate::render::chart::probe::{self, Probe};
use crate::render::chart::{self, scale};
use crate::render::html::measured;
use crate::render::parts;
use crate::render::slider::Slider;
use crate::value::{Computed, Value};

pub struct Figure {
    calculator: Calculator,
    code: Option<Rc<dyn Code>>,
    fields: Vec<Field>,
    last_edited: Option<usize>,
    /// The results of the last valid inputs, which stay in view while there is a problem.
    results: Results,
    problem: Option<String>,
}

struct Field {
    text: String,
    /// The last valid value that the field held.
    value: Value,
    message: String,
}

impl Figure {
    pub fn new(calculator: Calculator, code: Option<Rc<dyn Code>>) -> Self {
        let field = |input: &Input| Field {
            text: input.text(&input.default),
            value: input.default.clone(),
            message: String::new(),
        };
        let fields = calculator.inputs.iter().map(field).collect();
        Self { calculator, code, fields, last_edited: None, results: Results::default(), problem: None }
    }

    /// Edits take effect at the next [`Self::compute`].
    pub fn type_into(&mut self, input: usize, text: &str) {
        if self.fields[input].text != text {
            self.fields[input].text = text.into();
            self.last_edited = Some(input);
        }
    }

    pub fn slide(&mut self, input: usize, position: f64) {
        if let (Some(slider), InputKind::Number(range)) =
            (self.slider(input), &self.calculator.inputs[input].kind)
        {
            self.set_number(input, range.nearest(slider.value(position)));
        }
    }

    /// With no preset, back to the defaults.
    pub fn apply_preset(&mut self, preset: Option<usize>) {
        for input in 0..self.fields.len() {
            self.fields[input].text = self.preset_text(preset, input);
        }
        self.last_edited = None;
    }

    /// Moves an input's handle on a chart. The pointer gives `fraction`, from 0 to 1 across the chart. An arrow key
    /// gives `steps` from where the handle is.
    pub fn drag(&mut self, input: usize, fraction: Option<f64>, steps: i32) {
        if !FULL_CHARTS {
            return;
        }
        let mut moves = Vec::new();
        for each in &self.results.charts {
            let Some(order) = chart::handles(each).position(|handle| handle.input == input) else { continue };
            let x = scale::across(each);
            let now = chart::handles(each).nth(order).map_or(0.0, |handle| x.fraction(handle.x));
            let target = x.stop_near(fraction.unwrap_or(now), steps.into());
            for (index, handle) in chart::handles(each).enumerate() {
                if index == order || (index < order) == (handle.x > target) {
                    moves.push((handle.input, target));
                }
            }
        }
        moves.into_iter().for_each(|(input, value)| self.set_number(input, value));
    }

    /// Reads every field and computes. False if there is a problem. While the author's code has yet to answer, the
    /// results stay as they were.
    pub fn compute(&mut self) -> bool {
        for input in 0..self.fields.len() {
            let read = self.read(input);
            let field = &mut self.fields[input];
            field.message.clear();
            match read {
                Ok(value) => field.value = value,
                Err(message) => field.message = message,
            }
        }
        let mut general = None;
        if self.fields.iter().all(|field| field.message.is_empty()) {
            let budget = Budget::new(self.code.clone());
            match self.calculator.compute(&self.values(), &budget) {
                _ if budget.is_waiting() => return self.problem.is_none(),
                Ok(results) => self.results = results,
                Err(problem) => {
                    // If two fields conflict, the message goes to the one just edited, where the reader is looking.
                    match problem
                        .other_input
                        .filter(|other| Some(*other) == self.last_edited)
                        .or(problem.input)
                    {
                        Some(input) => self.fields[input].message = problem.message,
                        None => general = Some(problem.message),
                    }
                }
            }
        }
        let has_marked_field = self.fields.iter().any(|field| !field.message.is_empty());
        self.problem =
            general.or_else(|| has_marked_field.then(|| self.calculator.words.get("mend_inputs").into()));
        self.problem.is_none()
    }

    pub fn text(&self, input: usize) -> &str {
        &self.fields[input].text
    }

    pub fn message(&self, input: usize) -> &str {
        &self.fields[input].message
    }

    pub fn slider_position(&self, input: usize) -> Option<f64> {
        Some(self.slider(input)?.position(self.fields[input].value.number()?))
    }

    /// The field's text with its unit.
    pub fn spoken(&self, input: usize) -> String {
        let kind = &self.calculator.inputs[input].kind;
        measured(self.text(input), if let InputKind::Number(range) = kind { &range.unit } else { "" })
    }

    /// Whether a field holds what the preset, or else the default, would put there.
    pub fn matches_preset(&self, preset: Option<usize>, input: usize) -> bool {
        self.fields[input].text == self.preset_text(preset, input)
    }

    /// The markup of the part `lead`, `outputs` or `rest`. None if it should stay as it is.
    pub fn part(&self, name: &str) -> Option<String> {
        match (name, self.problem.as_deref()) {
            ("outputs", problem) => {
                Some(parts::outputs(&self.calculator, problem.map_or(Ok(&self.results), Err)))
            }
            ("lead" | "rest", None) if !CHARTS => Some(String::new()),
            ("lead", None) => Some(parts::lead(&self.calculator, &self.results, true)),
            ("rest", None) => Some(parts::rest(&self.calculator, &self.results, true)),
            _ => None,
        }
    }

    /// What to tell a screen reader after an edit.
    pub fn announcement(&self) -> String {
        let marked =
            self.calculator.inputs.iter().zip(&self.fields).find(|(_, field)| !field.message.is_empty());
        match (marked, &self.problem) {
            (Some((input, field)), _) => [&input.label, ": ", &field.message].concat(),
            (None, Some(problem)) => problem.clone(),
            (None, None) => parts::summary(&self.calculator, &self.results),
        }
    }

    pub fn probe(&self, chart: usize, fraction: f64, steps: i32) -> Option<Probe> {
        let chart = self.results.charts.get(chart).filter(|_| CHARTS && self.problem.is_none())?;
        Some(probe::read(chart, fraction, steps, &self.calculator.words))
    }

    /// Redraws the part `lead` at `progress` (0 to 1) of its race. Gives the whole race's seconds.
    pub fn race(&mut self, progress: f64) -> Option<f64> {
        let (chart, seconds) = self
            .problem
            .is_none()
            .then(|| self.calculator.engine.race(&self.calculator, &self.values(), progress))??;
        *self.results.charts.first_mut()? = chart;
        Some(seconds)
    }

    /// Works out the value at `slot` alone, so that a trace can see which calls of code are behind it.
    pub fn work_out(&self, slot: usize) {
        if self.fields.iter().all(|field| field.message.is_empty()) {
            let (calculator, budget) = (&self.calculator, Budget::new(self.code.clone()));
            // A call that fails is traced too.
            let _ = calculator.engine.value(calculator, given(&self.values()), slot, &budget);
        }
    }

    /// The values that numbers in the prose can name. While the figure has a problem, there are none.
    pub fn named_values(&self) -> Vec<Computed> {
        match self.problem {
            None => self.calculator.named_values(&self.values(), &self.results),
            Some(_) => Vec::new(),
        }
    }

    fn values(&self) -> Vec<Value> {
        self.fields.iter().map(|field| field.value.clone()).collect()
    }

    /// The value of a field. A default of `1000 / 60` is shown as 16.667, and for as long as the field holds that
    /// text, the exact value is used. The same goes for a preset's values.
    fn read(&self, index: usize) -> Result<Value, String> {
        let (input, text) = (&self.calculator.inputs[index], self.text(index));
        let preset_values = self.calculator.presets.iter().flat_map(|preset| &preset.values);
        let mut exact = [&input.default]
            .into_iter()
            .chain(preset_values.filter(|(at, _)| *at == index).map(|(_, value)| value));
        match exact.find(|value| input.text(value) == text) {
            Some(value) => Ok(value.clone()),
            None => input.read(text, &self.calculator.words),
        }
    }

    fn preset_text(&self, preset: Option<usize>, index: usize) -> String {
        let input = &self.calculator.inputs[index];
        let set = preset
            .and_then(|preset| self.calculator.presets[preset].values.iter().find(|(at, _)| *at == index));
        input.text(set.map_or(&input.default, |(_, value)| value))
    }

    fn set_number(&mut self, input: usize, value: f64) {
        self.type_into(input, &number::significant(value, 12));
    }

    fn slider(&self, input: usize) -> Option<Slider> {
        if let InputKind::Number(range) = &self.calculator.inputs[input].kind {
            Slider::new(range)
        } else {
            None
        }
    }
}
