//! A calculator's inputs, and how each reads what was typed into it. `６０` gives the number 60, and `abc` gives a
//! message in the page's language.

use serde::{Deserialize, Serialize};

use super::{ListShape, Words};
use crate::included::VALUES;
use crate::number;
use crate::prelude::*;
use crate::value::{Computed, Value};

/// The most that a reader may type into the field of a text or a list.
pub const MOST_TYPED: usize = 10_000;

#[derive(Clone, Serialize, Deserialize)]
pub struct Input {
    pub name: String,
    pub label: String,
    pub kind: InputKind,
    pub default: Value,
    /// Only the builder draws it, so it stays out of the embedded calculator.
    #[serde(skip)]
    pub source: Option<SourceLink>,
}

/// The line of source that gives an input its default.
#[derive(Clone)]
pub struct SourceLink {
    /// Such as `game.html · L12`.
    pub label: String,
    pub url: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub enum InputKind {
    Number(NumberRange),
    Choice(Vec<Choice>),
    /// Its value is the number 0 or 1.
    Switch,
    Text {
        is_multiline: bool,
        /// The most characters that it takes.
        most: usize,
    },
    List(ListShape),
}

#[derive(Clone, Serialize, Deserialize)]
pub struct NumberRange {
    /// Typed values outside `min..=max` are refused. Either may be infinite.
    pub min: f64,
    pub max: f64,
    /// The ends of the slider, if there is one.
    pub slider: Option<[f64; 2]>,
    /// The slider's step. Without it, a round one is chosen.
    pub step: Option<f64>,
    /// Whether the slider is logarithmic. It must then start above zero.
    pub is_log: bool,
    /// It counts something, so a fraction is refused.
    pub is_whole: bool,
    /// A value between two steps is refused, since recorded code has no answer for it.
    pub is_stepped: bool,
    pub unit: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Choice {
    /// How a fence or a link names it.
    pub name: String,
    pub label: String,
    /// What a formula sees.
    pub value: Value,
}

impl Input {
    pub fn read(&self, text: &str, words: &Words) -> Result<Value, String> {
        let word: String = text.trim().chars().map(number::narrow).collect();
        let fits = |most: usize| match text.chars().nth(most) {
            Some(_) => Err(words.fill("too_much_text", &[&number::grouped(most as f64, None)])),
            None => Ok(()),
        };
        match &self.kind {
            InputKind::Number(range) => range.read(text, words),
            InputKind::Choice(choices) => {
                let exact = choices.iter().position(|choice| choice.name == text);
                let index = exact.or_else(|| choices.iter().position(|c| c.name.eq_ignore_ascii_case(&word)));
                let names: Vec<&str> = choices.iter().map(|choice| choice.name.as_str()).collect();
                index
                    .map(|index| choices[index].value.clone())
                    .ok_or_else(|| words.fill("not_a_choice", &[&names.join(", ")]))
            }
            InputKind::Switch => match word.to_ascii_lowercase().as_str() {
                "true" => Ok(Value::Number(1.0)),
                "false" => Ok(Value::Number(0.0)),
                _ => Err(words.fill("not_a_choice", &["true, false"])),
            },
            _ if !VALUES => Ok(self.default.clone()),
            InputKind::Text { most, .. } => fits(*most).map(|()| text.into()),
            InputKind::List(shape) => fits(MOST_TYPED).and_then(|()| shape.read(text, words)),
        }
    }

    /// The value as its field holds it.
    pub fn text(&self, value: &Value) -> String {
        match (&self.kind, value) {
            _ if let Some(choice) = self.choice(value) => choice.name.clone(),
            (InputKind::Switch, _) => if value.number() == Some(0.0) { "false" } else { "true" }.into(),
            (InputKind::List(shape), Value::List(items)) if VALUES => shape.text(items),
            (_, Value::Text(text)) => (**text).into(),
            _ => value.literal(),
        }
    }

    /// The choice that has this value, if the input has choices.
    pub fn choice(&self, value: &Value) -> Option<&Choice> {
        let InputKind::Choice(choices) = &self.kind else { return None };
        choices.iter().find(|choice| choice.value == *value)
    }
}

impl NumberRange {
    /// With a slider from end to end, if both ends are finite.
    pub fn new(min: f64, max: f64) -> Self {
        let slider = (min.is_finite() && max.is_finite() && min < max).then_some([min, max]);
        Self {
            min,
            max,
            slider,
            step: None,
            is_log: false,
            is_whole: false,
            is_stepped: false,
            unit: String::new(),
        }
    }

    /// How many whole steps lie between `min` and `max`.
    pub fn last_step(&self, step: f64) -> f64 {
        libm::floor((self.max - self.min) / step + 1e-9)
    }

    /// The nearest value that the reader may choose.
    pub(crate) fn nearest(&self, value: f64) -> f64 {
        let on_step =
            |step| number::on_grid(value.min(self.min + self.last_step(step) * step), self.min, step);
        self.step.filter(|_| self.is_stepped).map_or(value, on_step)
    }

    fn read(&self, text: &str, words: &Words) -> Result<Value, String> {
        let key = if text.trim().is_empty() { "empty" } else { "not_a_number" };
        let typed = Computed::parse(text).ok_or_else(|| words.get(key))?;
        let value = self.check(typed.number().unwrap_or(f64::NAN), words)?;
        match (self.step.filter(|_| self.is_stepped), self.nearest(value)) {
            (None, _) => Ok(typed.value()),
            (Some(step), nearest) if (value - nearest).abs() <= step * 1e-6 => Ok(nearest.into()),
            (Some(step), nearest) => {
                Err(words.fill("off_step", &[&number::as_typed(step), &number::significant(nearest, 12)]))
            }
        }
    }

    pub(crate) fn check(&self, value: f64, words: &Words) -> Result<f64, String> {
        let limit = |key, limit| Err(words.fill(key, &[&number::as_typed(limit)]));
        match value {
            _ if value < self.min => limit("too_small", self.min),
            _ if value > self.max => limit("too_large", self.max),
            _ if !value.is_finite() => Err(words.get("too_long").into()),
            _ if self.is_whole && libm::round(value) != value => Err(words.get("not_whole").into()),
            _ => Ok(value),
        }
    }
}
