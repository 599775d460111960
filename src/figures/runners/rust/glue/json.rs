//! Writes a value as JSON: as a result, in the form that `kaisetsu_calc::value` reads, or as a trace shows it.
//!
//! A result is exact or fails. A trace keeps Rust's names, leaves out what is long, and never fails.

use std::fmt::{Display, Write};

use super::text::fail;

const DEEPEST_RESULT: usize = 64;
const DEEPEST_TRACED: usize = 12;
const MOST_TRACED_ITEMS: usize = 200;
/// Past this, a traced value's further contents are left out. It also ends a value that holds itself.
const MOST_TRACED_BYTES: usize = 32 << 10;

/// Every type has this.
pub trait Show {
    fn show(&self, json: &mut Json);

    /// A result leaves out the fields of a struct that are not, such as a function.
    fn is_known(&self) -> bool {
        true
    }
}

#[derive(Default)]
pub struct Json {
    pub(super) text: String,
    pub(super) is_trace: bool,
    depth: usize,
}

impl Json {
    pub(super) fn put(&mut self, text: impl Display) {
        let _ = write!(self.text, "{text}");
    }

    pub(super) fn string(&mut self, text: &str) {
        self.text.push('"');
        for character in text.chars() {
            match character {
                '"' | '\\' | ..='\x1f' => self.put(format_args!("\\u{:04x}", character as u32)),
                _ => self.text.push(character),
            }
        }
        self.text.push('"');
    }

    /// What a trace shows without quotes. In a result it is a text.
    pub(super) fn word(&mut self, word: &str) {
        self.text.push_str(if self.is_trace { "{\"$\":" } else { "" });
        self.string(word);
        self.text.push_str(if self.is_trace { "}" } else { "" });
    }

    /// A value that cannot be shown. In a trace, a whole variable that cannot is left empty.
    pub(super) fn unknown(&mut self, name: fn() -> String) {
        if !self.is_trace {
            fail(format!("a figure cannot show `{}`; turn it into numbers or text with `run`", name()));
        } else if self.depth > 0 {
            self.word("…");
        }
    }

    /// `name` is what a trace calls the list, such as `Some`.
    pub(super) fn list<T: Show>(&mut self, name: &str, items: impl ExactSizeIterator<Item = T>) {
        let is_named = self.is_trace && (!name.is_empty() || items.len() > MOST_TRACED_ITEMS);
        self.nested(is_named.then_some((name, "items")), "[]", items, |json, item| item.show(json));
    }

    pub(super) fn map<K: Show, V: Show>(&mut self, pairs: impl ExactSizeIterator<Item = (K, V)>) {
        self.text.push_str(if self.is_trace { "" } else { "{\"$record\":" });
        self.nested(self.is_trace.then_some(("", "pairs")), "[]", pairs, |json, (key, value)| {
            let mut written = Self { is_trace: json.is_trace, depth: json.depth, ..Self::default() };
            key.show(&mut written);
            json.text.push('[');
            // A record's keys are texts.
            match written.text.trim_start_matches("{\"$int\":") {
                _ if json.is_trace => json.put(&written.text),
                quoted if quoted.starts_with('"') => json.put(quoted.trim_end_matches('}')),
                other => json.string(other),
            }
            json.text.push(',');
            value.show(json);
            json.text.push(']');
        });
        self.text.push_str(if self.is_trace { "" } else { "}" });
    }

    /// A struct. The fields of a tuple struct are named `"0"`, `"1"` and so on.
    pub fn fields(&mut self, name: &str, fields: &[(&str, &dyn Show)]) {
        let is_trace = self.is_trace;
        match fields {
            [] => self.word(name),
            [("0", only)] if !is_trace => only.show(self),
            [("0", _), ..] => self.list(name, fields.iter().map(|(_, value)| Erased(*value))),
            _ => {
                let shown = fields.iter().filter(|(_, value)| is_trace || value.is_known());
                let shown = shown.collect::<Vec<_>>().into_iter();
                self.nested(is_trace.then_some((name, "fields")), "{}", shown, |json, (name, value)| {
                    json.string(name);
                    json.text.push(':');
                    value.show(json);
                });
            }
        }
    }

    /// In a result, a variant with contents is a record whose one field has its name.
    pub fn variant(&mut self, name: &str, fields: &[(&str, &dyn Show)]) {
        if self.is_trace || fields.is_empty() {
            return self.fields(name, fields);
        }
        self.put(format_args!("{{\"{name}\":"));
        self.fields(name, fields);
        self.text.push('}');
    }

    /// `label` is the name that a trace shows, and the key that holds the items.
    fn nested<T>(
        &mut self,
        label: Option<(&str, &str)>,
        brackets: &str,
        items: impl ExactSizeIterator<Item = T>,
        write: impl Fn(&mut Self, T),
    ) {
        if self.is_trace && (self.depth == DEEPEST_TRACED || self.text.len() > MOST_TRACED_BYTES) {
            return self.word("…");
        } else if self.depth == DEEPEST_RESULT {
            fail(format!("the result is nested more than {DEEPEST_RESULT} deep"));
        }
        if let Some((name, key)) = label {
            self.put(format_args!("{{\"$\":\"{name}\",\"{key}\":"));
        }
        let (count, most) = (items.len(), if self.is_trace { MOST_TRACED_ITEMS } else { usize::MAX });
        self.text.push_str(&brackets[..1]);
        self.depth += 1;
        for (index, item) in items.take(most).enumerate() {
            self.text.push_str(if index > 0 { "," } else { "" });
            write(self, item);
        }
        self.depth -= 1;
        self.text.push_str(&brackets[1..]);
        if count > most {
            self.put(format_args!(",\"more\":{}", count - most));
        }
        self.text.push_str(if label.is_some() { "}" } else { "" });
    }
}

pub(super) struct Erased<'a>(pub &'a dyn Show);

impl Show for Erased<'_> {
    fn show(&self, json: &mut Json) {
        self.0.show(json);
    }
}
