//! A formula as it was written, and the mistakes that it can have.

use core::ops::Range;

use super::operation::Operation;
use crate::prelude::*;
use crate::value::Computed;

/// The most characters that one formula may have.
pub const MOST_CHARACTERS: usize = 2_000;

/// How deeply brackets, calls and operators may nest in one formula.
pub const MOST_DEPTH: usize = 100;

/// A range of bytes in the formula's text, for pointing at a mistake.
pub type Span = Range<usize>;

#[derive(Clone, Debug, PartialEq)]
pub struct Syntax {
    pub form: Form,
    pub span: Span,
    pub(super) depth: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Form {
    /// A number or a text.
    Constant(Computed),
    /// `peak`, `jump.peak` or `jump.peak(fps = 30)`.
    Reference { calculator: Option<Name>, name: Name, set: Vec<(Name, Syntax)> },
    /// `min(a, b)`, or with a calculator, `retry.delay(3)`.
    Call { calculator: Option<Name>, name: Name, arguments: Vec<Syntax> },
    /// `f(x).y`: a field of a record.
    Field(Box<Syntax>, Name),
    /// `f(x)[2]`: an item of a list.
    Item(Box<Syntax>, Box<Syntax>),
    /// `a + b`, `-a` or `[a, b]`. The span is that of the sign alone.
    Operator(Operation, Span, Vec<Syntax>),
}

impl Form {
    /// The formulas directly inside it.
    pub fn parts(&self) -> Vec<&Syntax> {
        match self {
            Self::Constant(_) => Vec::new(),
            Self::Reference { set, .. } => set.iter().map(|(_, value)| value).collect(),
            Self::Call { arguments: parts, .. } | Self::Operator(_, _, parts) => parts.iter().collect(),
            Self::Field(whole, _) => vec![whole],
            Self::Item(whole, key) => vec![whole, key],
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Name {
    pub text: String,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Mistake {
    pub kind: MistakeKind,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MistakeKind {
    StrayCharacter,
    BadNumber,
    ValueExpected,
    OperatorExpected,
    NameExpected,
    /// At the opening bracket.
    Unclosed,
    Unopened,
    UnclosedText,
    /// `a = b`, where `a == b` is meant.
    LoneEquals,
    /// `a < b < c`.
    ChainedComparison,
    /// Not `name = formula`, where that is needed.
    AssignmentExpected,
    TooLong,
    TooDeep,
}
