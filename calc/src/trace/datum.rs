//! What a variable holds at one step of a trace.
//!
//! A calculator's `Value` is what a formula can compute with. A datum is only ever shown, so it keeps what a
//! value gives up: the name of a class, the keys of a map, and a number's digits as the language wrote them.

use alloc::rc::Rc;

use crate::prelude::*;

#[derive(Clone, PartialEq)]
pub enum Datum {
    Number(Rc<str>),
    Text(Rc<str>),
    /// Such as `true`, `null` or `NaN`.
    Word(Rc<str>),
    Group(Rc<Group>),
}

#[derive(Clone, PartialEq)]
pub struct Group {
    pub kind: Kind,
    pub name: Rc<str>,
    /// Each item with its key, which in a list is its index.
    pub entries: Vec<(Datum, Datum)>,
    /// The recording left some items out.
    pub has_more: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    List,
    Record,
    Map,
}

impl Datum {
    pub fn index(index: usize) -> Self {
        Self::Number(shared(&decimal(index)))
    }

    /// Empty for a group.
    pub fn as_str(&self) -> &str {
        match self {
            Self::Number(text) | Self::Text(text) | Self::Word(text) => text,
            Self::Group(_) => "",
        }
    }

    pub fn as_index(&self) -> Option<usize> {
        let Self::Number(digits) = self else { return None };
        digits.bytes().try_fold(0usize, |number, digit| {
            number.checked_mul(10)?.checked_add(digit.is_ascii_digit().then(|| digit - b'0')?.into())
        })
    }

    pub fn as_group(&self) -> Option<&Group> {
        if let Self::Group(group) = self { Some(group) } else { None }
    }

    pub fn is(&self, kind: Kind) -> bool {
        self.as_group().is_some_and(|group| group.kind == kind)
    }

    pub fn is_nothing(&self) -> bool {
        matches!(self, Self::Word(word) if matches!(&**word, "null" | "undefined" | "None"))
    }

    pub fn entries(&self) -> &[(Datum, Datum)] {
        self.as_group().map_or(&[], |group| &group.entries)
    }

    /// The item at a position, whatever its key.
    pub fn at(&self, index: usize) -> Option<&Datum> {
        Some(&self.entries().get(index)?.1)
    }

    pub fn field(&self, name: &str) -> Option<&Datum> {
        Some(&self.entries().iter().find(|(key, _)| key.as_str() == name)?.1)
    }

    /// Whether this key names the same item as `other`. In JavaScript, `count[3]` is `count["3"]`.
    pub fn is_key(&self, other: &Datum, kind: Kind) -> bool {
        if kind == Kind::Map { self == other } else { self.as_str() == other.as_str() }
    }
}

impl Group {
    pub fn is_set(&self) -> bool {
        self.kind == Kind::List && (self.name.ends_with("set") || self.name.ends_with("Set"))
    }

    /// The item of a key, which is most likely at position `hint`.
    pub fn find(&self, key: &Datum, hint: usize) -> Option<&Datum> {
        let has_key = |entry: &&(Datum, Datum)| entry.0 == *key;
        let elsewhere = || self.entries.iter().take_while(|_| self.kind != Kind::List).find(has_key);
        Some(&self.entries.get(hint).filter(has_key).or_else(elsewhere)?.1)
    }
}

/// Not inlined, to keep the wasm small.
#[inline(never)]
pub fn shared(text: &str) -> Rc<str> {
    text.into()
}

/// As `to_string`, without the weight that `core::fmt` adds to the wasm.
pub fn decimal(number: usize) -> String {
    let mut digits = if number >= 10 { decimal(number / 10) } else { String::new() };
    digits.push(char::from(b'0' + (number % 10) as u8));
    digits
}
