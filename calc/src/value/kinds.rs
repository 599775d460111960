//! What a value can be, and how to make one and take it apart.

use alloc::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::prelude::*;

/// Up to here, every whole number is a float.
pub const MOST_EXACT: f64 = 9_007_199_254_740_991.0;

pub type Field = (Arc<str>, Value);

/// Cheap to clone. `src/figures/runners/runtime/packed.js` knows the order of the variants.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub enum Value {
    #[default]
    Nothing,
    Boolean(bool),
    Number(f64),
    /// A whole number past [`MOST_EXACT`], with all its digits. Make it with [`Value::integer`].
    Integer(i128),
    Text(Arc<str>),
    List(Arc<[Value]>),
    /// Its fields keep their order.
    Record(Arc<[Field]>),
}

impl Value {
    /// A small one becomes a `Number`, so that each whole number has one form.
    pub fn integer(whole: i128) -> Self {
        match i64::try_from(whole) {
            Ok(small) if small.unsigned_abs() <= MOST_EXACT as u64 => Self::Number(small as f64),
            _ => Self::Integer(whole),
        }
    }

    pub fn record<K: Into<Arc<str>>>(fields: impl IntoIterator<Item = (K, Self)>) -> Self {
        Self::Record(fields.into_iter().map(|(key, value)| (key.into(), value)).collect::<Vec<_>>().into())
    }

    /// The value in arithmetic, where a boolean is 1 or 0, and an exact integer is the nearest float.
    pub fn number(&self) -> Option<f64> {
        match self {
            Self::Boolean(truth) => Some(f64::from(*truth)),
            Self::Number(number) => Some(*number),
            Self::Integer(whole) => Some(*whole as f64),
            _ => None,
        }
    }

    /// The whole number that it is. A float counts up to 2^64.
    pub fn whole(&self) -> Option<i128> {
        match (self, self.number()?) {
            (Self::Integer(whole), _) => Some(*whole),
            (_, number) if number.abs() <= u64::MAX as f64 && libm::trunc(number) == number => {
                Some(number as i128)
            }
            _ => None,
        }
    }

    pub fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    pub fn items(&self) -> Option<&[Self]> {
        if let Self::List(items) = self { Some(items) } else { None }
    }

    pub fn field(&self, name: &str) -> Option<&Self> {
        let Self::Record(fields) = self else { return None };
        fields.iter().find(|(key, _)| &**key == name).map(|(_, value)| value)
    }

    /// How many values it holds at any depth, itself included. Work on all of it is charged by this.
    pub fn size(&self) -> usize {
        1 + match self {
            Self::Text(text) => text.len() / 16,
            Self::List(items) => items.iter().map(Self::size).sum(),
            Self::Record(fields) => fields.iter().map(|(_, value)| value.size()).sum(),
            _ => 0,
        }
    }

    /// How many items, fields or characters it has.
    pub fn length(&self) -> Option<usize> {
        match self {
            Self::Text(text) => Some(text.chars().count()),
            Self::List(items) => Some(items.len()),
            Self::Record(fields) => Some(fields.len()),
            _ => None,
        }
    }
}

impl From<f64> for Value {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl From<bool> for Value {
    fn from(truth: bool) -> Self {
        Self::Boolean(truth)
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        text.as_str().into()
    }
}

impl From<Vec<Self>> for Value {
    fn from(items: Vec<Self>) -> Self {
        Self::List(items.into())
    }
}

impl FromIterator<Self> for Value {
    fn from_iter<I: IntoIterator<Item = Self>>(items: I) -> Self {
        Vec::from_iter(items).into()
    }
}
