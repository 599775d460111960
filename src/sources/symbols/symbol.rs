//! A definition in a source, such as a function.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::base::text::LineRange;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Symbol {
    /// With its owners, joined by `.`: `Clock.tick`.
    pub name: String,
    pub kind: Kind,
    /// With the comments, attributes and decorators directly above.
    pub lines: LineRange,
    /// The bytes of a constant's or variable's initial value.
    pub value: Option<Range<usize>>,
    /// How many other symbols enclose this one.
    pub depth: usize,
    /// Declared inside a function's body. An outline leaves these out.
    pub is_local: bool,
    /// Only announced here, like a prototype in C or an overload's signature in TypeScript.
    pub is_declaration: bool,
    /// One entry of the file's index, which says nothing about this symbol itself; see `index.rs`.
    pub(super) index_entry: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    Function,
    Method,
    Type,
    Constant,
    Module,
}
