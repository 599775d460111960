//! A value as a formula has worked it out: with a bound on the rounding error that it has gathered on the way.
//!
//! `1200 * 0.07 / 12` comes out as 7.000000000000001, give or take 2e-15, so its ceiling is 7. `(10^12 + 1) / 10^9`
//! is 1000.000000001, give or take 6e-14, so its ceiling is 1001.

use serde::{Deserialize, Serialize};

use super::kinds::{MOST_EXACT, Value};
use super::show::Style;
use crate::number;
use crate::prelude::*;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Computed {
    pub(crate) held: Value,
    /// How far a number may lie from what exact arithmetic would have given.
    pub(crate) error: f64,
    /// An integer that stands in for a float, as `10^18` does, so that arithmetic keeps its digits.
    pub(crate) is_loose: bool,
}

impl Computed {
    pub(crate) fn rounded(number: f64, error: f64) -> Self {
        Self { held: number.into(), error, is_loose: false }
    }

    /// A whole number that was written in decimal digits, or worked out from such.
    pub fn loose(whole: i128) -> Self {
        Self { held: Value::integer(whole), error: 0.0, is_loose: true }
    }

    /// Reads a number as someone types it, with all the digits of a whole one.
    pub fn parse(text: &str) -> Option<Self> {
        match number::parse_whole(text) {
            Some((whole, radix)) => Some(Self { is_loose: radix == 10, ..Self::loose(whole) }),
            None => number::parse(text).map(Self::from),
        }
    }

    /// Reads a number that an author wrote, or a file holds. A fraction is the nearest float however many digits it
    /// has, which takes code that the wasm cannot afford.
    pub fn written(text: &str) -> Option<Self> {
        let plain: String = text.chars().map(number::narrow).collect();
        match number::parse_whole(&plain) {
            Some(_) => Self::parse(&plain),
            None => plain.parse().ok().filter(|float: &f64| float.is_finite()).map(Self::from),
        }
    }

    /// The whole number that only rounding errors set it apart from, or else the value as it is.
    pub(crate) fn forgiven(&self) -> Value {
        match self.held {
            Value::Number(number) => number::forgive(number, self.error).into(),
            _ => self.held.clone(),
        }
    }

    /// The value for a reader, or for the author's code. `10^18` is an ordinary float there, since that loses nothing,
    /// and so is `3^50`, which is past 64 bits.
    pub fn value(&self) -> Value {
        match self.held {
            Value::Integer(whole) if self.is_loose => {
                let (size, float) = (u64::try_from(whole.unsigned_abs()), whole as f64);
                let is_kept = size.is_ok_and(|size| size > 10_u64.pow(19) || size as f64 as u64 != size);
                if is_kept { Value::Integer(whole) } else { float.into() }
            }
            _ => self.held.clone(),
        }
    }

    pub fn number(&self) -> Option<f64> {
        self.held.number()
    }

    /// The whole number that it is, if none of its digits can have been lost.
    pub(crate) fn exact(&self) -> Option<i128> {
        self.held.whole().filter(|_| !matches!(self.held, Value::Number(number) if number.abs() > MOST_EXACT))
    }

    /// The value to show with so many decimals. It is rounded as `round` would do it.
    pub fn to_digits(&self, digits: Option<u8>) -> Value {
        match (&self.held, digits) {
            (Value::Number(number), Some(digits)) => number::round(*number, self.error, digits.into()).into(),
            _ => self.value(),
        }
    }

    pub fn shown(&self, style: Style) -> String {
        if style.radix.is_some() { self.held.shown(style) } else { self.to_digits(style.digits).shown(style) }
    }
}

/// A number that comes from outside is taken to be the float that is nearest to what was meant.
impl From<Value> for Computed {
    fn from(held: Value) -> Self {
        let error = if let Value::Number(number) = held { number::written_error(number) } else { 0.0 };
        Self { held, error, is_loose: false }
    }
}

impl From<f64> for Computed {
    fn from(number: f64) -> Self {
        Value::Number(number).into()
    }
}
