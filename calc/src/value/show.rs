//! Writes a value for a reader: as a figure's result, or as it would stand in code.

use serde::{Deserialize, Serialize};

use super::kinds::Value;
use crate::included::VALUES;
use crate::number;
use crate::prelude::*;

const HEX_DIGITS: &[u8] = b"0123456789ABCDEF";

/// How an output, a column or a span writes its numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Style {
    /// How many decimals. Without it, about four significant digits.
    pub digits: Option<u8>,
    pub radix: Option<Radix>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Radix {
    Hex,
    Binary,
}

impl Value {
    /// As a result: a text stands bare, a boolean is 1 or 0, and a list reads `[1, 4, 5]`. In hex, a list of bytes
    /// reads `E5 8E 06`.
    pub fn shown(&self, style: Style) -> String {
        let is_byte = |item: &Self| matches!(item.whole(), Some(0..=255));
        match (self, style.radix) {
            (Self::Nothing, _) => String::new(),
            (Self::Text(text), _) => (**text).into(),
            (Self::List(items), Some(radix)) if VALUES && items.iter().all(is_byte) => {
                let mut text = String::new();
                for item in items.iter() {
                    text.push_str(if text.is_empty() { "" } else { " " });
                    text.push_str(&digits(item.whole().unwrap_or(0), Some(radix), 8));
                }
                text
            }
            _ => self.written(Some(style)),
        }
    }

    /// As in code, for fields and messages: `"a"`, `true`, `null`, `{x: 0.33333}`.
    pub fn literal(&self) -> String {
        self.written(None)
    }

    /// As [`Self::literal`], but cut to `most` characters.
    pub fn brief(&self, most: usize) -> String {
        let mut text = self.literal();
        if let Some((end, _)) = text.char_indices().nth(most) {
            text.truncate(end);
            text.push('…');
        }
        text
    }

    fn written(&self, style: Option<Style>) -> String {
        let mut text = String::new();
        self.write(style, &mut text);
        text
    }

    fn write(&self, style: Option<Style>, text: &mut String) {
        let radix = style.and_then(|style| style.radix);
        match (self, self.whole()) {
            (Self::Nothing, _) => text.push_str(if style.is_some() { number::NONE } else { "null" }),
            (Self::Boolean(truth), _) if style.is_none() => {
                text.push_str(if *truth { "true" } else { "false" })
            }
            (_, Some(whole)) if style.is_none() || radix.is_some() || matches!(self, Self::Integer(_)) => {
                text.push_str(&digits(whole, radix, 0));
            }
            (Self::Text(inner), _) => quote(inner, text),
            (Self::List(items), _) => {
                text.push('[');
                for (index, item) in items.iter().enumerate() {
                    text.push_str(if index == 0 { "" } else { ", " });
                    item.write(style, text);
                }
                text.push(']');
            }
            (Self::Record(fields), _) => {
                text.push('{');
                for (index, (key, value)) in fields.iter().enumerate() {
                    text.push_str(if index == 0 { "" } else { ", " });
                    let is_word = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_' || !byte.is_ascii();
                    if !key.is_empty() && key.bytes().all(is_word) {
                        text.push_str(key)
                    } else {
                        quote(key, text)
                    }
                    text.push_str(": ");
                    value.write(style, text);
                }
                text.push('}');
            }
            _ => text.push_str(&match (self.number().unwrap_or(f64::NAN), style) {
                (f64::INFINITY, Some(_)) => "∞".into(),
                (f64::NEG_INFINITY, Some(_)) => "-∞".into(),
                (number, Some(style)) => number::format(number, style.digits),
                (f64::INFINITY, _) => "Infinity".into(),
                (f64::NEG_INFINITY, _) => "-Infinity".into(),
                (number, _) if number.is_nan() => "NaN".into(),
                (number, _) => number::as_typed(number),
            }),
        }
    }
}

/// A whole number, with zeros in front until it has at least `bits` bits.
fn digits(whole: i128, radix: Option<Radix>, bits: usize) -> String {
    let (base, width) = match radix {
        None => (10, 1),
        Some(Radix::Hex) => (16, bits / 4),
        Some(Radix::Binary) => (2, bits),
    };
    let (mut rest, mut text) = (whole.unsigned_abs(), String::new());
    while rest > 0 || text.len() < width.max(1) {
        text.insert(0, HEX_DIGITS[(rest % base) as usize].into());
        rest /= base;
    }
    if whole < 0 {
        text.insert(0, '-');
    }
    text
}

/// Reads the text in quotes that `rest` starts with. Gives it, and its length in `rest`. Nothing if it is not closed.
pub fn unquote(rest: &str) -> Option<(String, usize)> {
    let mut characters = rest.chars();
    let closing = match characters.next()? {
        '‘' => '’',
        '“' => '”',
        opening => opening,
    };
    let mut text = String::new();
    loop {
        match characters.next()? {
            end if end == closing => return Some((text, rest.len() - characters.as_str().len())),
            '\\' => match characters.next()? {
                'n' => text.push('\n'),
                'r' => text.push('\r'),
                't' => text.push('\t'),
                sign @ ('\\' | '\'' | '"') => text.push(sign),
                other => {
                    text.push('\\');
                    text.push(other);
                }
            },
            other => text.push(other),
        }
    }
}

fn quote(inner: &str, text: &mut String) {
    text.push('"');
    inner.chars().for_each(|character| escape(text, character));
    text.push('"');
}

/// Appends a character as it stands between double quotes.
pub fn escape(text: &mut String, character: char) {
    match character {
        '"' => text.push_str("\\\""),
        '\\' => text.push_str("\\\\"),
        '\n' => text.push_str("\\n"),
        '\r' => text.push_str("\\r"),
        '\t' => text.push_str("\\t"),
        '\0'..' ' => {
            text.push_str(if character < '\x10' { "\\u000" } else { "\\u001" });
            text.push(HEX_DIGITS[character as usize % 16].into());
        }
        _ => text.push(character),
    }
}
