//! Chooses how each type is shown: a standard type as what it holds, a type of the author's by its fields, and any
//! other by its `Debug` text, if it has one.

use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet, BinaryHeap, HashMap, HashSet, LinkedList, VecDeque};
use std::fmt::{self, Debug, Write};
use std::num::Wrapping;
use std::rc::Rc;
use std::sync::Arc;

use super::json::{Erased, Json, Show};
use super::text::{fail, name_of};

/// How much a trace keeps of a text, in bytes.
const LONGEST_TRACED: usize = 1000;

/// `compile` implements this for the structs and enums of the author's crates.
pub trait Fields {
    fn show_fields(&self, json: &mut Json);
}

impl<T: ?Sized> Show for T {
    default fn show(&self, json: &mut Json) {
        match Self::BY_FIELDS {
            Some(show) => show(self, json),
            _ if self.is_known() => json.word(&debug_text(self, json.is_trace)),
            _ => json.unknown(name_of::<T>),
        }
    }

    default fn is_known(&self) -> bool {
        // The text of a function or a pointer is its address.
        let is_address = ["fn(", "*"].iter().any(|start| std::any::type_name::<T>().starts_with(start));
        Self::BY_FIELDS.is_some() || Self::BY_DEBUG.is_some() && !is_address
    }
}

type ByFields<T> = Option<fn(&T, &mut Json)>;
type ByDebug<T> = Option<fn(&T, &mut fmt::Formatter) -> fmt::Result>;

trait MaybeFields {
    const BY_FIELDS: ByFields<Self>;
}

impl<T: ?Sized> MaybeFields for T {
    default const BY_FIELDS: ByFields<T> = None;
}

impl<T: Fields + ?Sized> MaybeFields for T {
    const BY_FIELDS: ByFields<T> = Some(T::show_fields);
}

trait MaybeDebug {
    const BY_DEBUG: ByDebug<Self>;
}

impl<T: ?Sized> MaybeDebug for T {
    default const BY_DEBUG: ByDebug<T> = None;
}

impl<T: Debug + ?Sized> MaybeDebug for T {
    const BY_DEBUG: ByDebug<T> = Some(T::fmt);
}

fn debug_text<T: ?Sized>(value: &T, is_short: bool) -> String {
    struct Debugged<'a, T: ?Sized>(&'a T);
    impl<T: ?Sized> Debug for Debugged<'_, T> {
        fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
            match T::BY_DEBUG {
                Some(write) => write(self.0, formatter),
                None => formatter.write_str(&name_of::<T>()),
            }
        }
    }
    /// Stops the writing once it has enough.
    struct Limited(String, usize);
    impl Write for Limited {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            self.0.push_str(text);
            if self.0.len() > self.1 {
                Err(fmt::Error)
            } else {
                Ok(())
            }
        }
    }
    let mut text = Limited(String::new(), if is_short { LONGEST_TRACED } else { usize::MAX });
    let _ = write!(text, "{:?}", Debugged(value));
    shortened(&text.0, is_short).into_owned()
}

fn shortened(text: &str, is_short: bool) -> Cow<'_, str> {
    match text.char_indices().take_while(|_| is_short).find(|(at, _)| *at >= LONGEST_TRACED) {
        Some((at, _)) => format!("{}…", &text[..at]).into(),
        None => text.into(),
    }
}

macro_rules! shown {
    ($([$($generics:tt)*] $kind:ty, $it:ident, $json:ident => $show:expr;)*) => {$(
        impl<$($generics)*> Show for $kind {
            fn show(&self, $json: &mut Json) {
                let $it = self;
                $show
            }

            fn is_known(&self) -> bool {
                true
            }
        }
    )*};
}

macro_rules! pointers {
    ($($kind:ty),*) => {$(
        impl<T: ?Sized> Show for $kind {
            fn show(&self, json: &mut Json) {
                T::show(self, json);
            }

            fn is_known(&self) -> bool {
                T::is_known(self)
            }
        }
    )*};
}

macro_rules! integers {
    ($($kind:ty)*) => {
        shown! { $([] $kind, it, json => integer(it, i128::try_from(*it).unwrap_or(i128::MAX), json);)* }
    };
}

macro_rules! tuples {
    ($(($($kind:ident $index:tt),*))*) => {
        shown! { $([$($kind),*] ($($kind,)*), it, json => json.list("()", [$(Erased(&it.$index)),*].into_iter());)* }
    };
}

pointers!(&T, &mut T, Box<T>, Rc<T>, Arc<T>);
integers!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);
tuples!((A 0) (A 0, B 1) (A 0, B 1, C 2) (A 0, B 1, C 2, D 3) (A 0, B 1, C 2, D 3, E 4) (A 0, B 1, C 2, D 3, E 4, F 5));
shown! {
    [] (), _it, json => if json.is_trace { json.word("()") } else { json.put("null") };
    [] bool, it, json => json.put(it);
    [] f64, it, json => float(it, *it, json);
    [] f32, it, json => if json.is_trace { float(it, f64::from(*it), json) } else { f64::from(*it).show(json) };
    [] str, it, json => json.string(&shortened(it, json.is_trace));
    [] String, it, json => it.as_str().show(json);
    [] char, it, json => json.string(it.encode_utf8(&mut [0; 4]));
    [T: ToOwned + ?Sized] Cow<'_, T>, it, json => T::show(it, json);
    [T] Wrapping<T>, it, json => it.0.show(json);
    [T: Copy] Cell<T>, it, json => it.get().show(json);
    [T: ?Sized] RefCell<T>, it, json => match it.try_borrow() {
        Ok(value) => T::show(&value, json),
        Err(_) => json.unknown(name_of::<Self>),
    };
    [T] Option<T>, it, json => match it {
        Some(value) if json.is_trace => json.list("Some", [value].into_iter()),
        Some(value) => value.show(json),
        None if json.is_trace => json.word("None"),
        None => json.put("null"),
    };
    [T, E] Result<T, E>, it, json => match it {
        Ok(value) if json.is_trace => json.list("Ok", [value].into_iter()),
        Ok(value) => value.show(json),
        Err(error) if json.is_trace => json.list("Err", [error].into_iter()),
        Err(error) => fail(format!("it returns Err({})", debug_text(error, true))),
    };
    [T] [T], it, json => json.list("", it.iter());
    [T, const N: usize] [T; N], it, json => it[..].show(json);
    [T] Vec<T>, it, json => it[..].show(json);
    [T] VecDeque<T>, it, json => json.list("", it.iter());
    [T] LinkedList<T>, it, json => json.list("", it.iter());
    [T] BinaryHeap<T>, it, json => json.list("", it.iter());
    [T] BTreeSet<T>, it, json => json.list("Set", it.iter());
    [T, S] HashSet<T, S>, it, json => json.list("Set", it.iter());
    [K, V] BTreeMap<K, V>, it, json => json.map(it.iter());
    [K, V, S] HashMap<K, V, S>, it, json => json.map(it.iter());
}

fn integer(digits: &dyn fmt::Display, value: i128, json: &mut Json) {
    if json.is_trace || value.unsigned_abs() < 1 << 53 {
        json.put(digits);
    } else if (i64::MIN.into()..=u64::MAX.into()).contains(&value) {
        json.put(format_args!("{{\"$int\":\"{digits}\"}}"));
    } else {
        fail(format!("the result {digits} has more than 64 bits; give it as text, with `.to_string()`"));
    }
}

fn float(digits: &dyn Debug, value: f64, json: &mut Json) {
    match value {
        _ if json.is_trace && value.is_finite() => json.put(format_args!("{digits:?}")),
        _ if json.is_trace => json.word(&format!("{digits:?}")),
        f64::INFINITY => json.put("{\"$number\":\"Infinity\"}"),
        f64::NEG_INFINITY => json.put("{\"$number\":\"-Infinity\"}"),
        // As a text, it is read to its last digit.
        _ => json.put(format_args!("{{\"$number\":\"{digits:?}\"}}")),
    }
}
