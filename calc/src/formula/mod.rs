//! The language of formulas. Text is parsed into [`Syntax`], the builder binds its names to make a
//! [`Sheet`], and a [`Case`] evaluates that. A page carries the sheet, so the wasm needs no parser.

mod budget;
mod evaluate;
mod operation;
mod parse;
mod sheet;
#[cfg(test)]
mod tests;
mod token;
mod whole;

use std::ops::Range;

pub use budget::{Budget, Code, Reply};
pub use evaluate::{Answer, Case, Failure};
pub use operation::{FUNCTIONS, Fault, Operation};
pub use parse::{parse, parse_assignment};
pub use sheet::{Call, Changes, Formula, Mark, Sheet, Simulation};
pub use token::is_name;

/// Characters in one formula.
pub const MOST_CHARACTERS: usize = 2_000;
/// Levels of brackets, calls and operators in one formula.
pub const MOST_DEPTH: usize = 100;
/// Steps in one run of a simulation.
pub const MOST_STEPS: usize = 10_000;
/// Operations in one drawing of a calculator, or in one span.
pub const MOST_WORK: usize = 5_000_000;

/// Bytes of the formula's text.
pub type Span = Range<usize>;

#[derive(Clone, Debug, PartialEq)]
pub struct Syntax {
    pub form: Form,
    pub span: Span,
    depth: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Form {
    Number(f64),
    /// `peak`, `jump.peak` or `jump.peak(fps = 30)`.
    Reference {
        calculator: Option<Name>,
        name: Name,
        set: Vec<(Name, Syntax)>,
    },
    /// `min(a, b)`, or with a calculator, `retry.delay(3)`.
    Call {
        calculator: Option<Name>,
        name: Name,
        arguments: Vec<Syntax>,
    },
    /// `f(x).y`: a field of what code gives.
    Field(Box<Syntax>, Name),
    /// `f(x)[2]`: an item of what code gives.
    Item(Box<Syntax>, Box<Syntax>),
    /// The span is the operator's own.
    Operator(Operation, Span, Vec<Syntax>),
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
    /// `a = b`, where `a == b` is meant.
    LoneEquals,
    /// `a < b < c`.
    ChainedComparison,
    /// Not `name = formula`, where that is needed.
    AssignmentExpected,
    TooLong,
    TooDeep,
}
