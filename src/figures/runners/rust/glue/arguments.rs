//! Reads a call's arguments. Takes the bytes that `wasm/arguments.rs` describes, and returns a value of the type
//! that each parameter has.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};
use std::hash::Hash;

use super::text::{fail, name_of};

pub enum Value {
    Nothing,
    Number(f64),
    Integer(i128),
    Text(&'static str),
    List(Vec<Value>),
    Record(Vec<(Value, Value)>),
}

/// The error is the part of the value that does not fit.
pub type Read<'v, T> = Result<T, &'v Value>;

#[diagnostic::on_unimplemented(message = "a figure cannot pass `{Self}`")]
pub trait Argument: Sized {
    fn read(value: &Value) -> Read<'_, Self>;
}

pub struct Arguments(&'static [u8]);

impl Arguments {
    pub(super) fn decode(bytes: &'static [u8]) -> Self {
        Self(bytes)
    }

    pub fn read<T: Argument>(&mut self, name: &str) -> T {
        let value = self.value();
        T::read(&value).unwrap_or_else(|part| {
            let verb = if std::ptr::eq(part, &value) { "be" } else { "hold" };
            fail(format!("`{name}` is {}, so it cannot {verb} {}", name_of::<T>(), part.described()))
        })
    }

    fn value(&mut self) -> Value {
        match self.array() {
            [1] => Value::Number(f64::from_le_bytes(self.array())),
            [2] => Value::Integer(i128::from_le_bytes(self.array())),
            [3] => {
                let length = self.count();
                Value::Text(std::str::from_utf8(self.bytes(length)).unwrap_or_default())
            }
            [4] => Value::List((0..self.count()).map(|_| self.value()).collect()),
            [5] => Value::Record((0..self.count()).map(|_| (self.value(), self.value())).collect()),
            _ => Value::Nothing,
        }
    }

    fn count(&mut self) -> usize {
        u32::from_le_bytes(self.array()) as usize
    }

    fn array<const N: usize>(&mut self) -> [u8; N] {
        self.bytes(N).try_into().unwrap_or([0; N])
    }

    fn bytes(&mut self, count: usize) -> &'static [u8] {
        let (bytes, rest) = self.0.split_at(count);
        self.0 = rest;
        bytes
    }
}

impl Value {
    fn described(&self) -> String {
        match self {
            Self::Nothing => "nothing".into(),
            Self::Number(number) => number.to_string(),
            Self::Integer(integer) => integer.to_string(),
            Self::Text(text) => format!("the text \"{text}\""),
            Self::List(items) => format!("a list of {}", items.len()),
            Self::Record(_) => "a record with these fields".into(),
        }
    }
}

/// A field of a struct or variant that has `count` of them. A tuple's are `"0"`, `"1"` and so on.
pub fn field<'v, T>(value: &'v Value, name: &str, count: usize) -> Read<'v, T> {
    match (value, name.parse::<usize>()) {
        (_, Ok(_)) if count == 1 => T::read_any(value),
        (Value::List(items), Ok(index)) if items.len() == count => T::read_any(&items[index]),
        (Value::Record(fields), Err(_)) => {
            match fields.iter().find(|(key, _)| matches!(key, Value::Text(key) if *key == name)) {
                Some((_, field)) => T::read_any(field),
                None => T::read_any(&Value::Nothing).map_err(|_| value),
            }
        }
        _ => Err(value),
    }
}

/// The name and contents of an enum's variant, which is a text, or a record with one field.
pub fn variant(value: &Value) -> (&str, &Value) {
    match value {
        Value::Text(name) => (name, value),
        Value::Record(fields) => match &fields[..] {
            [(Value::Text(name), contents)] => (name, contents),
            _ => ("", value),
        },
        _ => ("", value),
    }
}

/// Lets every struct be an argument as far as the compiler is concerned, whatever its fields are.
trait AnyField: Sized {
    fn read_any(value: &Value) -> Read<'_, Self>;
}

impl<T> AnyField for T {
    default fn read_any(_: &Value) -> Read<'_, Self> {
        fail(format!("a figure cannot pass `{}`", name_of::<T>()))
    }
}

impl<T: Argument> AnyField for T {
    fn read_any(value: &Value) -> Read<'_, Self> {
        T::read(value)
    }
}

macro_rules! arguments {
    ($([$($generics:tt)*] $kind:ty, $value:ident => $read:expr;)*) => {$(
        impl<$($generics)*> Argument for $kind {
            fn read($value: &Value) -> Read<'_, Self> {
                $read
            }
        }
    )*};
}

macro_rules! integers {
    ($($kind:ty)*) => {
        arguments! { $([] $kind, value => whole(value).and_then(|whole| whole.try_into().ok()).ok_or(value);)* }
    };
}

macro_rules! tuples {
    ($($count:literal ($($kind:ident $index:tt),*))*) => {
        arguments! { $([$($kind: Argument),*] ($($kind,)*), value => match value {
            Value::List(items) if items.len() == $count => Ok(($($kind::read(&items[$index])?,)*)),
            _ => Err(value),
        };)* }
    };
}

integers!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);
tuples!(2 (A 0, B 1) 3 (A 0, B 1, C 2) 4 (A 0, B 1, C 2, D 3) 5 (A 0, B 1, C 2, D 3, E 4) 6 (A 0, B 1, C 2, D 3, E 4, F 5));
arguments! {
    [] f64, value => match *value {
        Value::Number(number) => Ok(number),
        Value::Integer(integer) => Ok(integer as f64),
        _ => Err(value),
    };
    [] f32, value => f64::read(value).map(|number| number as f32);
    [] bool, value => f64::read(value).map(|number| number != 0.0);
    [] &str, value => if let Value::Text(text) = value { Ok(text) } else { Err(value) };
    [] String, value => <&str>::read(value).map(Self::from);
    [] Cow<'_, str>, value => <&str>::read(value).map(Self::from);
    [] char, value => <&str>::read(value)?.parse().map_err(|_| value);
    [T] Option<T>, value => if let Value::Nothing = value { Ok(None) } else { T::read_any(value).map(Some) };
    [T: Argument] Box<T>, value => T::read(value).map(Box::new);
    [T: Argument] &T, value => <&mut T>::read(value).map(|it| &*it);
    [T: Argument] &mut T, value => Box::read(value).map(Box::leak);
    [T: Argument] &[T], value => <&mut [T]>::read(value).map(|it| &*it);
    [T: Argument] &mut [T], value => Vec::read(value).map(Vec::leak);
    [T: Argument] Vec<T>, value => items(value);
    [T: Argument] VecDeque<T>, value => items(value);
    [T: Argument + Ord] BTreeSet<T>, value => items(value);
    [T: Argument + Eq + Hash] HashSet<T>, value => items(value);
    [T: Argument, const N: usize] [T; N], value => Vec::read(value)?.try_into().map_err(|_| value);
    [K: Argument + Ord, V: Argument] BTreeMap<K, V>, value => pairs(value);
    [K: Argument + Eq + Hash, V: Argument] HashMap<K, V>, value => pairs(value);
}

fn whole(value: &Value) -> Option<i128> {
    match *value {
        Value::Integer(integer) => Some(integer),
        Value::Number(number) => (number.fract() == 0.0 && number.abs() < 1e38).then_some(number as i128),
        _ => None,
    }
}

/// A text passes as its bytes to a list of `u8`, and as its characters to a list of `char`.
fn items<T: Argument, All: FromIterator<T>>(value: &Value) -> Read<'_, All> {
    let all = |items: Vec<Value>| items.iter().map(|item| T::read(item).map_err(|_| value)).collect();
    match (value, std::any::type_name::<T>()) {
        (Value::List(items), _) => items.iter().map(T::read).collect(),
        (Value::Text(text), "u8") => all(text.bytes().map(|byte| Value::Integer(byte.into())).collect()),
        (Value::Text(text), "char") => all(text.split_inclusive(|_| true).map(Value::Text).collect()),
        _ => Err(value),
    }
}

/// A map is a record, or a list of pairs.
fn pairs<K: Argument, V: Argument, All: FromIterator<(K, V)>>(value: &Value) -> Read<'_, All> {
    let Value::Record(fields) = value else { return items(value) };
    fields.iter().map(|(key, field)| Ok((K::read(key)?, V::read(field)?))).collect()
}
