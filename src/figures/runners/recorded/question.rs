//! What is asked of recorded code. Takes the values of a call, and returns them as the JSON that a program reads.

use std::fmt::Write;
use std::sync::Arc;

use kaisetsu_calc::value::Value;
use serde_json::json;
use xxhash_rust::xxh3::xxh3_64;

use crate::base::text::Lines;
use crate::sources::files::Source;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Question {
    /// A JSON list.
    pub arguments: String,
    /// With the id of a [`View`], it asks for the steps of the call too.
    pub view: Option<u32>,
}

/// What the traced excerpts of a page show of one Python file. A trace holds nothing else.
#[derive(Clone)]
pub struct View {
    pub source: Arc<Source>,
    pub lines: Lines,
    /// The variables that `watch=` names.
    watched: Vec<String>,
    pub(super) id: u32,
}

impl View {
    pub fn new(source: Arc<Source>, lines: Lines, watched: Vec<String>) -> Self {
        let view = Self { source, lines, watched, id: 0 };
        Self { id: xxh3_64(view.json().to_string().as_bytes()) as u32, ..view }
    }

    pub(super) fn json(&self) -> serde_json::Value {
        let lines: Vec<_> = self.lines.ranges().iter().map(|range| [range.first, range.last]).collect();
        json!({ "file": self.source.path, "lines": lines, "watch": self.watched })
    }
}

/// Plain JSON, in which a whole number has no fraction unless its index is among `floats`.
pub fn arguments_json(arguments: &[Value], floats: &[usize]) -> String {
    let mut text = String::with_capacity(32);
    write_all(&mut text, ['[', ']'], arguments.iter().enumerate(), |text, (index, value)| match value {
        Value::Number(number) if number.is_finite() && floats.contains(&index) => {
            let _ = write!(text, "{:?}", number + 0.0);
        }
        _ => write_value(text, value),
    });
    text
}

fn write_value(text: &mut String, value: &Value) {
    let _ = match (value, value.whole()) {
        (Value::Boolean(truth), _) => write!(text, "{truth}"),
        (Value::Integer(whole), _) => write!(text, "{whole}"),
        (_, Some(whole)) => write!(text, "{whole}"),
        // JSON has no words for these. Python's reader takes them.
        (Value::Number(number), _) => text.write_str(&format!("{number:?}").replace("inf", "Infinity")),
        (Value::Nothing, _) => text.write_str("null"),
        (Value::Text(words), _) => write!(text, "{}", json!(**words)),
        (Value::List(items), _) => return write_all(text, ['[', ']'], items.iter(), write_value),
        (Value::Record(fields), _) => {
            return write_all(text, ['{', '}'], fields.iter(), |text, (key, value)| {
                let _ = write!(text, "{}:", json!(**key));
                write_value(text, value);
            });
        }
    };
}

fn write_all<T>(
    text: &mut String,
    [open, close]: [char; 2],
    items: impl Iterator<Item = T>,
    write: impl Fn(&mut String, T),
) {
    text.push(open);
    for (index, item) in items.enumerate() {
        text.extend((index > 0).then_some(','));
        write(text, item);
    }
    text.push(close);
}
