//! The text of a list's field, such as `2, 5, 8`. Reads what a reader types, and writes a list in the same way.

use serde::{Deserialize, Serialize};

use super::Words;
use crate::number;
use crate::prelude::*;
use crate::value::{Computed, Style, Value};

pub const MOST_ITEMS: usize = 1_000;

/// What a list's field takes, which follows from its default.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct ListShape {
    /// Spaces also separate the items of a list that holds no texts.
    pub has_texts: bool,
    /// Without numbers, `12` is a text.
    pub has_numbers: bool,
    /// 1 for a flat list, and 2 for a list of lists.
    pub depth: u8,
}

impl ListShape {
    pub fn of(value: &Value) -> Self {
        let leaf =
            Self { has_texts: value.text().is_some(), has_numbers: value.number().is_some(), depth: 0 };
        let Some(items) = value.items() else { return leaf };
        items.iter().map(Self::of).fold(Self { depth: 1, ..leaf }, |all, item| Self {
            has_texts: all.has_texts || item.has_texts,
            has_numbers: all.has_numbers || item.has_numbers,
            depth: all.depth.max(item.depth + 1),
        })
    }

    /// Brackets around the whole list may be left out.
    pub(super) fn read(self, text: &str, words: &Words) -> Result<Value, String> {
        let unmatched = || String::from(words.get("list_brackets"));
        let (mut open, mut items, mut count) = (Vec::new(), Vec::new(), 0);
        let mut rest = text.trim();
        while let Some(first) = rest.chars().next() {
            let mut length = first.len_utf8();
            match number::narrow(first) {
                '[' if open.len() < self.depth.into() => open.push(core::mem::take(&mut items)),
                '[' => return Err(unmatched()),
                ']' => {
                    let inner = core::mem::replace(&mut items, open.pop().ok_or_else(unmatched)?);
                    items.push(Value::from(inner));
                }
                ',' | '\n' => {}
                _ if count == MOST_ITEMS => {
                    return Err(words.fill("too_many_items", &[&number::as_typed(count as f64)]));
                }
                _ => {
                    let item;
                    (item, length) = self.item(rest, words)?;
                    items.push(item);
                    count += 1;
                }
            }
            rest = rest[length..].trim_start();
        }
        let list = match &items[..] {
            [whole @ Value::List(_)] if Self::of(whole).depth >= self.depth || whole.length() == Some(0) => {
                whole.clone()
            }
            _ => items.into(),
        };
        if open.is_empty() && Self::of(&list).depth <= self.depth { Ok(list) } else { Err(unmatched()) }
    }

    /// The item that `rest` starts with, and its length in bytes.
    fn item(self, rest: &str, words: &Words) -> Result<(Value, usize), String> {
        if self.has_texts && rest.starts_with(['"', '\'']) {
            let (text, length) = crate::value::unquote(rest).ok_or_else(|| words.get("list_brackets"))?;
            return Ok((text.into(), length));
        }
        let ends = |next: char| {
            matches!(number::narrow(next), ',' | '[' | ']' | '\n') || !self.has_texts && next.is_whitespace()
        };
        let length = rest.find(ends).unwrap_or(rest.len());
        let word = rest[..length].trim_end();
        match Computed::parse(word)
            .map(|number| number.value())
            .filter(|value| value.number().is_some_and(f64::is_finite))
        {
            // The second half of `1,000` is no item of its own.
            Some(_) if !self.has_texts && matches!(word.as_bytes(), [b'0', b'0'..=b'9', b'0'..=b'9']) => {}
            Some(number) if self.has_numbers || !self.has_texts => return Ok((number, length)),
            _ if self.has_texts => return Ok((word.into(), length)),
            _ => {}
        }
        Err(words.fill("not_an_item", &[&Value::from(word).brief(20)]))
    }

    pub(super) fn text(self, items: &[Value]) -> String {
        let mut text = String::new();
        for (index, item) in items.iter().enumerate() {
            text.push_str(if index == 0 { "" } else { ", " });
            text.push_str(&match item {
                Value::List(inner) => ["[", &self.text(inner), "]"].concat(),
                Value::Text(word) if self.stands_bare(word) => (**word).into(),
                Value::Boolean(_) => item.shown(Style::default()),
                _ => item.literal(),
            });
        }
        text
    }

    fn stands_bare(self, word: &str) -> bool {
        let read = || self.item(word, &Words::default());
        !word.is_empty()
            && word.trim() == word
            && matches!(read(), Ok((Value::Text(text), _)) if *text == *word)
    }
}
