//! Takes a datum, and returns it as a reader of the code would write it. Long ones are abridged unless the reader
//! has opened them.

use core::cell::Cell;

use super::datum::{Datum, Group, Kind};
use super::subject::Language;
use crate::prelude::*;
use crate::value::escape;

/// About how many characters an abridged value takes.
const ROOM: usize = 56;
const ENDLESS: usize = usize::MAX;
/// The significant digits of an abridged fraction.
const DIGITS: usize = 5;

pub struct Speller {
    pub language: Language,
    pub is_open: bool,
    /// Something was left out or rounded, so opening it would show more.
    pub has_abridged: Cell<bool>,
}

impl Speller {
    pub fn new(language: Language, is_open: bool) -> Self {
        Self { language, is_open, has_abridged: Cell::new(false) }
    }

    /// For text that is only measured.
    pub fn aside(&self) -> Self {
        Self::new(self.language, false)
    }

    pub fn opened(&self) -> Self {
        Self::new(self.language, true)
    }

    pub fn spell(&self, datum: &Datum) -> String {
        self.within(datum, ROOM)
    }

    /// With every item, and only its fractions abridged.
    pub fn whole(&self, datum: &Datum) -> String {
        self.within(datum, ENDLESS)
    }

    pub fn within(&self, datum: &Datum, room: usize) -> String {
        let mut text = String::new();
        self.write(&mut text, datum, if self.is_open { ENDLESS } else { room });
        text
    }

    fn write(&self, out: &mut String, datum: &Datum, room: usize) {
        match datum {
            Datum::Number(digits) => match rounded(digits).filter(|_| !self.is_open) {
                Some(short) => self.abridged(out, &short),
                None => out.push_str(digits),
            },
            Datum::Word(word) => out.push_str(match (self.language, &**word) {
                (Language::Python, "true") => "True",
                (Language::Python, "false") => "False",
                (Language::Python, "null") => "None",
                (_, word) => word,
            }),
            Datum::Text(text) => {
                out.push('"');
                let mut characters = text.chars();
                characters.by_ref().take(room.max(16)).for_each(|character| escape(out, character));
                if characters.next().is_some() {
                    self.abridged(out, "…");
                }
                out.push('"');
            }
            Datum::Group(group) => self.write_group(out, group, room),
        }
    }

    /// Leaves out the middle of a long group, since code mostly changes its end.
    fn write_group(&self, out: &mut String, group: &Group, room: usize) {
        let (name, open, close) = match (group.kind, &*group.name) {
            (Kind::List, "") => ("", "[", "]"),
            (Kind::List, "()") => ("", "(", ")"),
            (Kind::List, name) if !group.is_set() => (name, "(", ")"),
            (_, "") => ("", "{", "}"),
            (_, name) => (name, " {", "}"),
        };
        out.push_str(name);
        out.push_str(open);
        let (mut used, mut is_skipping) = (0, false);
        for (index, (key, item)) in group.entries.iter().enumerate() {
            let is_kept =
                used < room || room > 0 && group.kind != Kind::Record && index + 1 == group.entries.len();
            if index > 0 && (is_kept || !is_skipping) {
                out.push_str(", ");
            }
            if is_kept {
                let start = out.len();
                if group.kind == Kind::Record && is_name(key.as_str()) {
                    out.push_str(key.as_str());
                } else if group.kind != Kind::List {
                    self.write(out, key, room / 2);
                }
                out.push_str(if group.kind == Kind::List { "" } else { ": " });
                let left = if room == ENDLESS { room } else { room.saturating_sub(used + 12) / 2 };
                self.write(out, item, left);
                used += out.len() - start + 2;
            } else if !is_skipping {
                self.abridged(out, "…");
            }
            is_skipping = !is_kept;
        }
        out.push_str(if group.has_more { ", …" } else { "" });
        out.push_str(close);
    }

    pub fn abridged(&self, out: &mut String, text: &str) {
        self.has_abridged.set(true);
        out.push_str(text);
    }
}

pub fn width(text: &str) -> usize {
    text.bytes().filter(|byte| byte & 0xc0 != 0x80).count()
}

/// Whether a key can follow a dot.
pub fn is_name(key: &str) -> bool {
    let is_letter = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | 0x80..);
    key.bytes().next().is_some_and(|first| !first.is_ascii_digit()) && key.bytes().all(is_letter)
}

/// A number with a shorter fraction, if it has a long one. No digit before the point is dropped.
fn rounded(number: &str) -> Option<String> {
    let bytes = number.as_bytes();
    let point = bytes.iter().position(|byte| *byte == b'.')?;
    let end = bytes.iter().position(|byte| matches!(byte, b'e' | b'E')).unwrap_or(bytes.len());
    let first = bytes.iter().position(|byte| matches!(byte, b'1'..=b'9'))?;
    let cut = (first + DIGITS + usize::from(first < point)).max(point + 2);
    let mut carry = *bytes.get(cut).filter(|_| cut < end)? >= b'5';
    // The digits that are kept, from the last to the first.
    let mut kept = Vec::new();
    for &byte in bytes.get(..cut)?.iter().rev() {
        let byte = match byte {
            b'9' if carry => b'0',
            b'0'..=b'8' if core::mem::take(&mut carry) => byte + 1,
            b'-' if core::mem::take(&mut carry) => {
                kept.push(b'1');
                byte
            }
            _ => byte,
        };
        // Zeros at the end go, but one stays after the point: `1.0` is not the whole number 1.
        if byte == b'.' && kept.is_empty() {
            kept.push(b'0');
        }
        if byte != b'0' || !kept.is_empty() {
            kept.push(byte);
        }
    }
    let mut short = String::from(if carry { "1" } else { "" });
    kept.iter().rev().for_each(|byte| short.push(char::from(*byte)));
    short.push_str(number.get(end..)?);
    Some(short)
}

#[cfg(test)]
mod tests {
    use super::rounded;

    #[test]
    fn only_a_long_fraction_is_rounded() {
        for (number, short) in [
            ("16.666666666666668", "16.667"),
            ("0.30000000000000004", "0.3"),
            ("0.000123456789", "0.00012346"),
            ("-9.999999", "-10.0"),
            ("99.99999", "100.0"),
            ("0.999999999", "1.0"),
            ("1234567.891", "1234567.9"),
            ("1.2345678e-7", "1.2346e-7"),
        ] {
            assert_eq!(rounded(number).as_deref(), Some(short));
        }
        for number in ["9007199254740991", "16.667", "0.0", "1e+21", "1.5e300", "0.0e10"] {
            assert_eq!(rounded(number), None);
        }
    }
}
