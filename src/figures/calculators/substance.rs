//! What a translation must keep of a calculator. Takes a fence or a span, and returns its values and formulas
//! in one spelling, without labels, so that two can be compared.

use kaisetsu_calc::number;

use super::entry::{Entry, Value, normal};
use super::wording::in_full;
use crate::chapters::parse::FenceOption;

/// Keys whose values are for the reader, and may differ in a translation.
const WORDS: [&str; 4] = ["title", "caption", "label", "unit"];
/// Tables whose keys are the author's own names. An input that is called `unit` must not be left out as a
/// label is.
const OF_NAMES: [&str; 8] = ["code", "data", "inputs", "let", "outputs", "state", "set", "vary"];

pub fn of_fence(options: &[FenceOption], bodies: &[Entry]) -> String {
    let mut options: Vec<_> = (options.iter())
        .map(|option| (option.key.as_ref().map(|key| normal(&key.value)), of_formula(&option.value.value)))
        .filter(|(key, _)| key.as_deref() != Some("title"))
        .collect();
    options.sort();
    let options = options.into_iter().map(|(key, value)| key.map_or(String::new(), |key| key + "=") + &value);
    let bodies = bodies.iter().map(of_entry).filter(|body| body != "{}");
    options.chain(bodies).collect::<Vec<_>>().join(" ")
}

pub fn of_formula(text: &str) -> String {
    if let Some(value) = number::parse(text) {
        return value.to_string();
    }
    // A space matters only between two words or numbers.
    let is_word = |character: char| character.is_alphanumeric() || character == '_';
    let mut tight = String::new();
    for part in normal(text).replace('×', "*").replace('÷', "/").replace('−', "-").split_whitespace() {
        if tight.ends_with(is_word) && part.starts_with(is_word) {
            tight.push(' ');
        }
        tight.push_str(part);
    }
    tight
}

pub fn of_entry(entry: &Entry) -> String {
    match &entry.value {
        Value::Number(number) => in_full(&number.value()),
        Value::Switch(switch) => switch.to_string(),
        Value::Text(text) => of_formula(text.as_str()),
        Value::List(items) => format!("[{}]", items.iter().map(of_entry).collect::<Vec<_>>().join(", ")),
        Value::Table(entries) => {
            let is_kept = |inner: &&Entry| OF_NAMES.contains(&&*entry.key) || !WORDS.contains(&&*inner.key);
            let mut kept: Vec<_> = entries.iter().filter(is_kept).collect();
            kept.sort_by_key(|inner| &inner.key);
            match kept[..] {
                // `{ formula = "a", label = "A" }` must equal the short form, `"a"`.
                [only] if ["formula", "value", "name"].contains(&&*only.key) => of_entry(only),
                _ => {
                    let pairs: Vec<_> =
                        kept.iter().map(|inner| format!("{}={}", inner.key, of_entry(inner))).collect();
                    format!("{{{}}}", pairs.join(", "))
                }
            }
        }
        Value::Other => String::new(),
    }
}
