//! Takes JSON, and returns a [`Datum`]. A number stays the text that it was, so no digit is lost and the wasm
//! needs no code for floats. serde_json does neither, and weighs as much as all the rest of that wasm.

use alloc::rc::Rc;

use super::datum::{Datum, Group, Kind, shared};
use crate::prelude::*;

/// Recorders stop far short of this.
const DEEPEST: usize = 200;

pub fn read(text: &str) -> Option<Datum> {
    let mut reader = Reader { rest: text.chars(), indexes: Vec::new() };
    reader.value(0).filter(|_| reader.peek().is_none())
}

struct Reader<'a> {
    rest: core::str::Chars<'a>,
    /// The keys that all lists share.
    indexes: Vec<Datum>,
}

impl Reader<'_> {
    fn peek(&mut self) -> Option<char> {
        while matches!(self.rest.clone().next()?, ' ' | '\n' | '\r' | '\t') {
            self.rest.next();
        }
        self.rest.clone().next()
    }

    fn skip(&mut self, wanted: char) -> bool {
        self.peek() == Some(wanted) && self.rest.next().is_some()
    }

    fn value(&mut self, depth: usize) -> Option<Datum> {
        if self.skip('"') {
            return self.text();
        }
        let (kind, end) = match self.peek().filter(|_| depth < DEEPEST)? {
            '[' => (Kind::List, ']'),
            '{' => (Kind::Record, '}'),
            _ => return self.bare(),
        };
        self.rest.next();
        let mut entries = Vec::new();
        while !self.skip(end) {
            (entries.is_empty() || self.skip(',')).then_some(())?;
            if self.indexes.len() == entries.len() {
                self.indexes.push(Datum::index(entries.len()));
            }
            let key = match kind {
                Kind::List => self.indexes.get(entries.len())?.clone(),
                _ => self.value(depth + 1).filter(|_| self.skip(':'))?,
            };
            entries.push((key, self.value(depth + 1)?));
        }
        let plain = Datum::Group(Rc::new(Group { kind, name: shared(""), entries, has_more: false }));
        // At depth 1 an object is an event, and `$` may be the name of a variable.
        Some(tagged(&plain).filter(|_| depth > 1).unwrap_or(plain))
    }

    fn bare(&mut self) -> Option<Datum> {
        let mut word = String::new();
        while self
            .rest
            .clone()
            .next()
            .is_some_and(|it| matches!(it, '0'..='9' | 'a'..='z' | 'E' | '.' | '+' | '-'))
        {
            word.push(self.rest.next()?);
        }
        let is_number = *word.as_bytes().first()? <= b'9';
        Some(if is_number { Datum::Number(shared(&word)) } else { Datum::Word(shared(&word)) })
    }

    fn text(&mut self) -> Option<Datum> {
        let mut text = String::new();
        loop {
            text.push(match self.rest.next()? {
                '"' => return Some(Datum::Text(shared(&text))),
                '\\' => match self.rest.next()? {
                    'n' => '\n',
                    'r' => '\r',
                    't' => '\t',
                    'b' => '\u{8}',
                    'f' => '\u{c}',
                    'u' => self.escaped()?,
                    other => other,
                },
                other => other,
            });
        }
    }

    /// Half of a surrogate pair, as `"😀"[0]` gives, is no character and becomes `�`.
    fn escaped(&mut self) -> Option<char> {
        let mut code = self.unit()?;
        let before = self.rest.clone();
        if code >> 10 == 0x36 && self.rest.next() == Some('\\') && self.rest.next() == Some('u') {
            let low = self.unit()?;
            code = if low >> 10 == 0x37 { 0x10000 + ((code & 0x3ff) << 10 | low & 0x3ff) } else { code };
        }
        if code < 0x10000 {
            self.rest = before;
        }
        Some(char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER))
    }

    fn unit(&mut self) -> Option<u32> {
        (0..4).try_fold(0, |code, _| Some(code * 16 + self.rest.next()?.to_digit(16)?))
    }
}

/// What an object stands for, if its first key is `$`.
fn tagged(object: &Datum) -> Option<Datum> {
    let [(key, Datum::Text(name)), rest @ ..] = object.entries() else { return None };
    (key.as_str() == "$").then_some(())?;
    let Some((form, content)) = rest.first() else { return Some(Datum::Word(name.clone())) };
    let kind = match form.as_str() {
        "items" => Kind::List,
        "fields" => Kind::Record,
        "pairs" => Kind::Map,
        _ => return None,
    };
    let mut entries = Vec::new();
    for (key, item) in content.entries() {
        let (key, item) = if kind == Kind::Map { (item.at(0)?, item.at(1)?) } else { (key, item) };
        entries.push((key.clone(), item.clone()));
    }
    let has_more = object.field("more").is_some_and(|count| count.as_str() != "0");
    Some(Datum::Group(Rc::new(Group { kind, name: name.clone(), entries, has_more })))
}
