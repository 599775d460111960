//! Words the errors in formulas. Takes a mistake of syntax or a fault in computing, and returns the message
//! for the author.

use std::sync::LazyLock;

use kaisetsu_calc::formula::{
    Fault, MOST_CHARACTERS, MOST_DEPTH, MOST_STEPS, MOST_WORK, Mistake, MistakeKind,
};

use crate::base::diagnostic::{Diagnostic, Report, shorten};
use crate::base::text::{Passage, Text};
use crate::chapters::load::Words;

/// The calculators' words for the terminal, which speaks English whatever a page does.
pub static ENGLISH: LazyLock<Words> = LazyLock::new(|| {
    let file = Text::new("calculators.toml", include_str!("../../../templates/words/en/calculators.toml"));
    Words::gather("en", &[("words/en/calculators.toml".into(), file)], &Report::default())
});

pub fn mistake(mistake: &Mistake, formula: &Passage) -> Diagnostic {
    let found = shorten(&formula.as_str()[mistake.span.clone()]);
    let (message, hint) = match mistake.kind {
        MistakeKind::StrayCharacter => (
            format!("a formula cannot hold `{found}`"),
            "it is made of numbers, names, round brackets and + - * / % ^ < <= > >= == != and or not",
        ),
        MistakeKind::BadNumber => {
            (format!("`{found}` is not a number"), "write one like `12`, `0.5` or `1e-3`")
        }
        MistakeKind::ValueExpected if found.is_empty() => {
            ("the formula ends where a value should come".into(), "add a number or a name")
        }
        MistakeKind::ValueExpected => {
            (format!("a value should come before `{found}`"), "add a number or a name")
        }
        MistakeKind::OperatorExpected if found == "," => {
            ("`,` stands outside a function's brackets".into(), "write numbers like `1000` and `0.5`")
        }
        MistakeKind::OperatorExpected => {
            (format!("an operator should come before `{found}`"), "to multiply, write `2 * x`")
        }
        MistakeKind::NameExpected => ("a name should follow the dot".into(), "write `calculator.name`"),
        MistakeKind::Unclosed if found == "[" => ("this `[` is never closed".into(), "add a `]`"),
        MistakeKind::Unclosed => ("this `(` is never closed".into(), "add a `)`"),
        MistakeKind::Unopened => ("this `)` closes nothing".into(), "remove it, or add a `(`"),
        MistakeKind::LoneEquals => ("`=` does not compare".into(), "write `==`"),
        MistakeKind::ChainedComparison => ("comparisons cannot be chained".into(), "write `a < b and b < c`"),
        MistakeKind::AssignmentExpected => (
            "a name, `=` and a value should come here".into(),
            "for example, `t = t + 1` or `peak(speed = 300)`",
        ),
        MistakeKind::TooLong => {
            (format!("the formula has over {MOST_CHARACTERS} characters"), "name parts of it under [let]")
        }
        MistakeKind::TooDeep => {
            (format!("the formula has over {MOST_DEPTH} levels"), "name parts of it under [let]")
        }
    };
    Diagnostic::error("calc-syntax", message).at(&formula.place(mistake.span.clone())).hint(hint)
}

pub fn fault(fault: Fault) -> Diagnostic {
    let (code, message, hint) = match fault {
        Fault::DivisionByZero => (
            "calc-value",
            "division by zero".into(),
            "change the starting values, or guard it: `if(b == 0, 0, a / b)`",
        ),
        Fault::Undefined => (
            "calc-value",
            "this has no value".into(),
            "look for the root or logarithm of a number that is too small, or `asin` or `acos` beyond 1",
        ),
        Fault::TooLarge => {
            ("calc-value", "this is too large for a number".into(), "numbers end near 1.8e308")
        }
        Fault::Inexact => (
            "calc-value",
            "this remainder would be wrong, because the number before it has lost its last digits".into(),
            "whole numbers are exact up to 2^53, and up to 2^127 within one formula of + - * ^ %; take the remainder sooner, or use BigInt under [code]",
        ),
        Fault::CodeFailed | Fault::CodeEndless | Fault::CodeNotFinite => (
            "code-failed",
            "the code gives NaN or an infinity in every row".into(),
            "check that the call has all its arguments",
        ),
        Fault::OutOfRange => (
            "calc-value",
            "the built-in calculator refuses these inputs".into(),
            "`kaisetsu calc NAME key=value` says why",
        ),
        Fault::TooManySteps => (
            "calc-limit",
            format!("the simulation does not end within {MOST_STEPS} steps"),
            "take larger steps, make sure that `until` is met, or stop sooner with `steps`",
        ),
        Fault::TooMuchWork => (
            "calc-limit",
            format!("this needs over {MOST_WORK} operations, or too long a chain of formulas"),
            "use fewer steps: a plot along an input runs the simulation, and each call of [code], again for each of its points",
        ),
    };
    Diagnostic::error(code, message).hint(hint)
}
