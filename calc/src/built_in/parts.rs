//! Small parts that several built-in calculators share.

use crate::model::{Axis, Output, Words};
use crate::number;
use crate::prelude::*;
use crate::value::{Computed, Value};

/// Removes the rounding error from a value that is very nearly round: 240 steps of 1/60 s come to exactly 4 s.
pub fn settle(value: f64) -> f64 {
    let round = libm::round(value * 1e6) / 1e6;
    if (value - round).abs() <= value.abs() * 1e-11 { round } else { value }
}

/// The inputs, of which all but a text are numbers.
pub fn numbers(values: &[Value]) -> Vec<f64> {
    values.iter().map(|value| value.number().unwrap_or(f64::NAN)).collect()
}

pub fn computed(outputs: &[f64]) -> Vec<Computed> {
    outputs.iter().map(|output| Computed::from(*output)).collect()
}

/// The words under `key`, with numbers in their places.
pub fn say(words: &Words, key: &str, numbers: &[f64]) -> String {
    let texts: Vec<String> = numbers.iter().map(|value| number::grouped(*value, None)).collect();
    words.fill(key, &texts.iter().map(String::as_str).collect::<Vec<_>>())
}

pub fn axis(words: &Words, key: &str, unit: &str, from: Option<f64>, to: Option<f64>) -> Axis {
    Axis { label: words.get(key).into(), unit: words.get(unit).into(), from, to, ..Axis::default() }
}

pub fn column(words: &Words, name: &str, unit: &str) -> Output {
    let label = words.get(&["column.", name].concat()).into();
    Output { name: name.into(), label, unit: words.get(unit).into(), ..Output::default() }
}
