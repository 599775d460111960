//! Takes lists, records and texts apart, and compares them. Gives the part, or nothing if there is none.

use crate::prelude::*;
use crate::value::{Style, Value};

/// `whole.name`: a record's field, or that field of each record in a list, which is a table's column.
pub fn field(whole: &Value, name: &str) -> Option<Value> {
    let column = || whole.items()?.iter().map(|row| row.field(name).cloned()).collect::<Option<Value>>();
    // As in JavaScript, where a formula's author is likely to come from.
    let length = || whole.length().filter(|_| name == "length" && !matches!(whole, Value::Record(_)));
    match whole {
        Value::Record(_) => whole.field(name).cloned(),
        Value::List(items) if items.first().is_some_and(|row| row.field(name).is_some()) => column(),
        _ => length().map(|length| (length as f64).into()).or_else(column),
    }
}

/// `whole[key]`: an item or a character by its place, a record's field, or a table's row by its first column.
pub fn item(whole: &Value, key: &Value) -> Option<Value> {
    let place = || usize::try_from(key.whole()?).ok();
    match (whole, key) {
        (Value::Record(_), Value::Text(name)) => field(whole, name),
        (Value::Record(_), _) => field(whole, &key.literal()),
        (Value::List(rows), Value::Text(name)) => match rows_named(rows, name)[..] {
            [row] => Some(row.clone()),
            [] if !rows.is_empty() => field(whole, name),
            _ => None,
        },
        (Value::List(items), _) => items.get(place()?).cloned(),
        (Value::Text(text), _) => Some(String::from(text.chars().nth(place()?)?).into()),
        _ => None,
    }
}

/// The rows whose first column says `name`.
pub fn rows_named<'a>(rows: &'a [Value], name: &str) -> Vec<&'a Value> {
    let is_named = |row: &&Value| match row {
        Value::Record(fields) => fields.first().is_some_and(|(_, first)| match first {
            Value::Text(text) => **text == *name,
            Value::Number(number) => crate::number::parse(name) == Some(*number),
            _ => first.shown(Style::default()) == name,
        }),
        _ => false,
    };
    rows.iter().filter(is_named).collect()
}

/// `a == b`, where a boolean is 1 or 0, and the order of a record's fields does not count.
pub fn are_equal(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Nothing, Value::Nothing) => true,
        (Value::Text(a), Value::Text(b)) => a == b,
        (Value::List(a), Value::List(b)) => {
            a.len() == b.len() && a.iter().zip(b.iter()).all(|(a, b)| are_equal(a, b))
        }
        (Value::Record(fields), Value::Record(others)) => {
            fields.len() == others.len()
                && fields.iter().all(|(name, a)| b.field(name).is_some_and(|b| are_equal(a, b)))
        }
        _ => a.number().is_some() && a.number() == b.number() && a.whole() == b.whole(),
    }
}
