//! The way to a part of a value, such as `['u63'].ns`. Takes a value and some ways, and returns those parts.

use kaisetsu_calc::formula::{Formula, parts};
use kaisetsu_calc::value::Value;
use serde::{Deserialize, Serialize};

use crate::figures::runners::runner;

/// An empty one leads to the whole value.
pub type Path = Vec<Step>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Step {
    /// A field, a column, a named row or an item.
    Key(Value),
    /// Any item, by its place.
    Each,
    /// Any item, by a key that may be the name in a row's first column.
    Any,
    Length,
    /// The value is worked out, but nothing in it is read.
    Presence,
}

pub fn fixed_key(formula: &Formula) -> Option<Value> {
    match formula {
        Formula::Number(number) => Some((*number).into()),
        Formula::Constant(value) => Some(value.value()),
        _ => None,
    }
}

/// As a formula would write it: `['u63'].ns`, or `[*].ns` for that field of every item.
pub fn text(path: &[Step]) -> String {
    let step = |step: &Step| match step {
        Step::Key(Value::Text(name)) if kaisetsu_calc::formula::is_name(name) => format!(".{name}"),
        Step::Key(key) => format!("[{}]", key.literal()),
        Step::Each => "[*]".into(),
        Step::Any => "[?]".into(),
        Step::Length => ".length".into(),
        Step::Presence => String::new(),
    };
    path.iter().map(step).collect()
}

/// As much of the way as a runner can follow.
pub fn for_runner(path: &[Step]) -> Vec<runner::Step> {
    let step = |step: &Step| match step {
        Step::Key(key) => Some(runner::Step::Key(key.text().map_or_else(|| key.literal(), String::from))),
        Step::Each => Some(runner::Step::Item),
        _ => None,
    };
    path.iter().map_while(step).collect()
}

/// What lies at the end of the way. Where that forks, it is a list or record of all that it leads to.
pub fn part(value: &Value, path: &[Step]) -> Value {
    let Some((step, rest)) = path.split_first() else { return value.clone() };
    match (step, value) {
        (Step::Key(key), _) => {
            let found = parts::item(value, key).or_else(|| parts::field(value, key.text()?));
            found.map_or(Value::Nothing, |found| part(&found, rest))
        }
        (Step::Each, Value::List(items)) => items.iter().map(|item| part(item, rest)).collect(),
        (Step::Length, _) => value.length().map_or(Value::Nothing, |length| (length as f64).into()),
        (Step::Presence, _) => value.clone(),
        _ => pruned(value, &[path]),
    }
}

/// The value without all that no way leads to. A list keeps its length.
pub fn pruned(value: &Value, paths: &[&[Step]]) -> Value {
    let paths: Vec<_> = paths.iter().copied().filter(|path| path.first() != Some(&Step::Presence)).collect();
    match value {
        _ if paths.is_empty() => Value::Nothing,
        _ if paths.iter().any(|path| path.is_empty()) => value.clone(),
        Value::Record(fields) => Value::record(fields.iter().filter_map(|(name, field)| {
            let inner: Vec<_> = paths.iter().filter_map(|path| into_field(path, name)).collect();
            (!inner.is_empty()).then(|| (name.clone(), pruned(field, &inner)))
        })),
        Value::List(items) => {
            items.iter().enumerate().map(|(index, item)| pruned_item(item, index, &paths)).collect()
        }
        _ => value.clone(),
    }
}

fn into_field<'a>(path: &'a [Step], name: &str) -> Option<&'a [Step]> {
    match &path[0] {
        Step::Key(key) if key.text().map_or_else(|| key.literal() == name, |text| text == name) => {
            Some(&path[1..])
        }
        Step::Any => Some(&path[1..]),
        // As rows, a record gives pairs, whose parts are not followed.
        Step::Each => Some(&[]),
        Step::Length => Some(&[Step::Presence]),
        _ => None,
    }
}

fn pruned_item(item: &Value, index: usize, paths: &[&[Step]]) -> Value {
    let key = |name: &std::sync::Arc<str>| [Step::Key(Value::Text(name.clone()))];
    let fields = if let Value::Record(fields) = item { &fields[..] } else { &[] };
    let (first, columns) = (fields.first().map(|(name, _)| key(name)), paths.iter().map(|path| &path[..1]));
    let mut inner: Vec<&[Step]> = Vec::new();
    for (path, column) in paths.iter().zip(columns) {
        let is_named = |name| !parts::rows_named(std::slice::from_ref(item), name).is_empty();
        match &path[0] {
            Step::Each => inner.push(&path[1..]),
            Step::Key(Value::Text(name)) => {
                inner.extend(item.field(name).map(|_| column));
                if is_named(name) {
                    inner.extend(first.iter().map(|it| &it[..]).chain([&path[1..]]));
                }
            }
            Step::Key(place) if place.whole() == Some(index as i128) => inner.push(&path[1..]),
            Step::Any => inner.extend(first.iter().map(|it| &it[..]).chain([&path[1..]])),
            _ => {}
        }
    }
    pruned(item, &inner)
}
