//! A value as JSON, in which it passes to and from code in any language. It is plain JSON, with three objects for
//! what that cannot say, or what JavaScript would misread:
//!
//! ```text
//! {"$int": "18446744073709551615"}     an exact integer; a bare one of up to 64 bits is read exactly too
//! {"$number": "NaN"}                   or "Infinity", "-Infinity", or a float that would pass for an exact integer
//! {"$record": [["2", 0], ["1", 0]]}    a record with a key that starts with a digit or `$`
//! ```
//!
//! A binary format, such as that of a page's definitions, gets the derived form.

use alloc::sync::Arc;
use core::fmt;

use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::kinds::{Field, MOST_EXACT, Value};
use crate::prelude::*;

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if !serializer.is_human_readable() {
            return Self::serialize(self, serializer);
        }
        let is_special =
            |(key, _): &Field| key.starts_with(|first: char| first == '$' || first.is_ascii_digit());
        match self {
            Self::Nothing => serializer.serialize_unit(),
            Self::Boolean(truth) => serializer.serialize_bool(*truth),
            Self::Number(number) if !number.is_finite() || number.abs() > MOST_EXACT => {
                serializer.collect_map([("$number", format!("{number:e}").replace("inf", "Infinity"))])
            }
            Self::Number(number) if self.whole().is_some() => serializer.serialize_i64(*number as i64),
            Self::Number(number) => serializer.serialize_f64(*number),
            Self::Integer(whole) => serializer.collect_map([("$int", whole.to_string())]),
            Self::Text(text) => serializer.serialize_str(text),
            Self::List(items) => serializer.collect_seq(items.iter()),
            Self::Record(fields) if fields.iter().any(is_special) => {
                serializer.collect_map([("$record", fields)])
            }
            Self::Record(fields) => serializer.collect_map(fields.iter().map(|(key, value)| (key, value))),
        }
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            deserializer.deserialize_any(Json)
        } else {
            Self::deserialize(deserializer)
        }
    }
}

struct Json;

impl<'de> Visitor<'de> for Json {
    type Value = Value;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a value")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Nothing)
    }

    fn visit_bool<E>(self, truth: bool) -> Result<Value, E> {
        Ok(truth.into())
    }

    fn visit_i64<E>(self, whole: i64) -> Result<Value, E> {
        Ok(Value::integer(whole.into()))
    }

    fn visit_u64<E>(self, whole: u64) -> Result<Value, E> {
        Ok(Value::integer(whole.into()))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Value, E> {
        Ok(number.into())
    }

    fn visit_str<E>(self, text: &str) -> Result<Value, E> {
        Ok(text.into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Value, A::Error> {
        core::iter::from_fn(|| items.next_element::<Value>().transpose()).collect()
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Value, A::Error> {
        let mut fields: Vec<Field> = Vec::new();
        while let Some(key) = entries.next_key::<Arc<str>>()? {
            match &*key {
                "$int" if fields.is_empty() => {
                    let whole = entries.next_value::<String>()?.parse();
                    return whole
                        .map(Value::integer)
                        .map_err(|_| Error::custom("an integer too large to keep exact"));
                }
                "$number" if fields.is_empty() => {
                    return entries.next_value::<String>()?.parse().map(Value::Number).map_err(Error::custom);
                }
                "$record" if fields.is_empty() => return entries.next_value().map(Value::Record),
                _ => fields.push((key, entries.next_value()?)),
            }
        }
        Ok(Value::Record(fields.into()))
    }
}
