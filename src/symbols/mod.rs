//! Definitions in source code. A file's path and text in; its symbols out.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::diagnostic::Diagnostic;
use crate::text::LineRange;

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
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    Function,
    Method,
    Type,
    Constant,
    Module,
}

/// Nothing for a language without a grammar.
pub fn outline(_path: &str, _text: &str) -> Option<Vec<Symbol>> {
    None
}

/// The one symbol that `query` names (`tick`, `Clock.tick`, `Clock::tick`, `tick@2`) among the `symbols`
/// of the file at `path`. The caller adds the place to a problem.
pub fn find<'a>(_path: &str, _symbols: Option<&'a [Symbol]>, query: &str) -> Result<&'a Symbol, Diagnostic> {
    Err(Diagnostic::error("symbol-missing", query))
}
