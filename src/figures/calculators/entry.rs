//! Parses a calculator's TOML. Takes its text, and returns a tree of entries that know where they were
//! written.

use kaisetsu_calc::formula::is_name;
use kaisetsu_calc::number;
use kaisetsu_calc::value::Computed;
use toml::Spanned;
use toml::de::{DeTable, DeValue};
use unicode_normalization::UnicodeNormalization;

use crate::base::diagnostic::{Diagnostic, shorten, toml_lookalike};
use crate::base::text::{Passage, Place, Written};

const MOST_BYTES: usize = 64 << 10;

pub struct Entry {
    /// An item of a list has the list's key.
    pub key: String,
    pub key_place: Place,
    pub place: Place,
    pub value: Value,
}

pub enum Value {
    Number(Computed),
    Switch(bool),
    Text(Passage),
    List(Vec<Entry>),
    /// In the order written.
    Table(Vec<Entry>),
    /// A date, or a number that is not finite.
    Other,
}

/// One spelling for a name, however it was typed: `ｆｐｓ` is `fps`.
pub fn normal(name: &str) -> String {
    name.nfkc().collect()
}

impl Entry {
    pub fn parse(body: &Passage) -> Result<Self, Diagnostic> {
        let text = body.as_str();
        if text.len() > MOST_BYTES {
            let message = format!("the calculator has over {} KiB of text", MOST_BYTES >> 10);
            return Err(Diagnostic::error("calc-limit", message).at(&body.place(0..0)).hint("split it"));
        }
        let (table, errors) = DeTable::parse_recoverable(text);
        let grave = errors.iter().filter(|error| !is_forgiven(error, text));
        if let Some(error) = grave.min_by_key(|error| error.span().map(|span| span.start)) {
            return Err(syntax_problem(error, body));
        }
        let place = body.place(0..0);
        Ok(Self::new("calc", place, &Spanned::new(0..0, DeValue::Table(table.into_inner())), body))
    }

    fn new(key: &str, key_place: Place, written: &Spanned<DeValue>, body: &Passage) -> Self {
        let (span, place) = (written.span(), body.place(written.span()));
        let raw = &body.as_str()[span.clone()];
        let value = match written.get_ref() {
            DeValue::Integer(whole) if whole.radix() == 8 => i128::from_str_radix(whole.as_str(), 8)
                .map_or(Value::Other, |whole| Value::Number(Computed::loose(whole))),
            DeValue::String(_) | DeValue::Integer(_) | DeValue::Float(_) if !raw.starts_with(['"', '\'']) => {
                Computed::written(raw.replace('_', "").trim_start_matches('+'))
                    .map_or(Value::Other, Value::Number)
            }
            DeValue::String(text) => Value::Text(match raw.find(&**text) {
                Some(start) => body.slice(span.start + start..span.start + start + text.len()),
                // The string has escapes, so the columns in a message may be a little off.
                None => Passage::at(&body.place(span.start + 1..span.end), text),
            }),
            DeValue::Boolean(switch) => Value::Switch(*switch),
            DeValue::Array(items) => Value::List(
                items.iter().map(|item| Self::new(key, body.place(item.span()), item, body)).collect(),
            ),
            DeValue::Table(table) => {
                let mut pairs: Vec<_> = table.iter().collect();
                pairs.sort_by_key(|(key, _)| key.span().start);
                let entry = |(key, value): (&Spanned<toml::de::DeString>, _)| {
                    Self::new(&normal(key.get_ref()), body.place(key.span()), value, body)
                };
                Value::Table(pairs.into_iter().map(entry).collect())
            }
            _ => Value::Other,
        };
        Self { key: key.into(), key_place, place, value }
    }

    pub fn get(&self, key: &str) -> Option<&Entry> {
        let Value::Table(entries) = &self.value else { return None };
        entries.iter().find(|entry| entry.key == key)
    }

    pub fn name(&self) -> Written<String> {
        Written { value: self.key.clone(), place: self.key_place.clone() }
    }

    pub fn is_table(&self) -> bool {
        matches!(self.value, Value::Table(_))
    }

    /// The items of a list. Anything else is a list of one.
    pub fn items(&self) -> &[Entry] {
        match &self.value {
            Value::List(items) => items,
            _ => std::slice::from_ref(self),
        }
    }

    /// The items under a key, if it is there.
    pub fn list(&self, key: &str) -> &[Entry] {
        self.get(key).map_or(&[], Entry::items)
    }

    pub fn problem(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error("calc-invalid", message).at(&self.place)
    }

    pub fn should_be(&self, kind: &str, example: &str) -> Diagnostic {
        self.problem(format!("`{}` should be {kind}", shorten(&self.key)))
            .hint(format!("for example, `{example}`"))
    }
}

/// Whether to ignore a TOML error. TOML wants quotes around the key `速度` and refuses the number `６０`, but
/// both are clear, and its parser reads on.
fn is_forgiven(error: &toml::de::Error, text: &str) -> bool {
    let Some(span) = error.span() else { return false };
    let is_edge = |character: char| character.is_ascii_whitespace() || "=,[]{}#".contains(character);
    let start = text[..text.floor_char_boundary(span.start)].trim_end_matches(|c| !is_edge(c)).len();
    let word = text[start..].split(is_edge).next().unwrap_or_default();
    let is_key = error.message().starts_with("invalid unquoted key");
    let is_clear = if is_key { word.split('.').all(is_name) } else { number::parse(word).is_some() };
    is_clear && !word.is_ascii() && span.end <= start + word.len()
}

fn syntax_problem(error: &toml::de::Error, body: &Passage) -> Diagnostic {
    let place = body.place(error.span().unwrap_or(0..0));
    let usual = r#"a calculator is TOML, with formulas and text in quotes: `area = "width * height"`"#;
    let hint = toml_lookalike(&place).unwrap_or_else(|| usual.into());
    Diagnostic::error("calc-syntax", error.message()).at(&place).hint(hint)
}
