//! Words the errors in formulas. Takes a mistake of syntax or a fault in computing, and returns the message
//! for the author.

use std::sync::LazyLock;

use kaisetsu_calc::formula::{
    Fault, MOST_CHARACTERS, MOST_DEPTH, MOST_STEPS, MOST_WORK, Mistake, MistakeKind,
};
use kaisetsu_calc::value::Value;

use crate::base::diagnostic::{Diagnostic, Report, did_you_mean, shorten};
use crate::base::text::{Passage, Text};
use crate::chapters::load::Words;

/// The calculators' words for the terminal, which speaks English whatever a page does.
pub static ENGLISH: LazyLock<Words> = LazyLock::new(|| {
    let files = [
        ("calculators.toml", include_str!("../../../templates/words/en/calculators.toml")),
        ("authored.toml", include_str!("../../../templates/words/en/authored.toml")),
    ];
    Words::gather(
        "en",
        &files.map(|(name, text)| (format!("words/en/{name}"), Text::new(name, text))),
        &Report::default(),
    )
});

pub fn mistake(mistake: &Mistake, formula: &Passage) -> Diagnostic {
    let found = shorten(&formula.as_str()[mistake.span.clone()]);
    let (message, hint) = match mistake.kind {
        MistakeKind::StrayCharacter => (
            format!("a formula cannot hold `{found}`"),
            "it is made of numbers, 'texts', names, brackets and + - * / % ^ < <= > >= == != and or not",
        ),
        MistakeKind::BadNumber => {
            (format!("`{found}` is not a number"), "write one like `12`, `0.5`, `1e-3`, `0x80` or `0b101`")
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
        MistakeKind::OperatorExpected
            if found.starts_with(['\'', '"']) || formula.as_str()[..mistake.span.start].ends_with('\'') =>
        {
            (
                format!("an operator should come before `{found}`"),
                "inside a text, write an apostrophe as `\\'`",
            )
        }
        MistakeKind::UnclosedText => {
            ("this text is never closed".into(), "end it with the quotation mark that starts it")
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

/// `value` and `key` are what the fault is about, if it is about a value.
pub fn fault(fault: Fault, [value, key]: &[Value; 2]) -> Diagnostic {
    let shown = format!("`{}`", value.brief(60));
    let (code, message, hint) = match fault {
        Fault::NoPart => return no_part(value, key),
        Fault::Empty => (
            "calc-value",
            "this needs a value, but there is nothing".into(),
            "look for an empty cell or list, or for code that returns nothing; neither counts as 0",
        ),
        Fault::NotNumber => (
            "calc-value",
            format!("{shown} is not a number"),
            match value {
                Value::Text(_) => {
                    "a formula can compare a text with `==` or measure it with `len`; in a data file, leave a cell empty if it has no number"
                }
                Value::List(_) => {
                    "pick an item, as in `f(x)[0]`, or use `len`, `sum`, `min`, `max` or `mean`"
                }
                _ => "pick a field, as in `f(x).y`",
            },
        ),
        Fault::NotList => (
            "calc-value",
            format!("{shown} is not a list"),
            "`rows`, `points`, `len`, `sum` and `mean` take a list; so do `min` and `max` of one value, unless there is a [simulation]",
        ),
        Fault::NotWhole => (
            "calc-value",
            format!("{shown} cannot be written in hex or binary"),
            "that takes whole numbers of up to 64 bits; round it, or leave out `format`",
        ),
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
            "whole numbers that are written out in digits stay exact up to 2^127 through + - * ^ %; take the remainder sooner, or use BigInt under [code]",
        ),
        Fault::CodeFailed | Fault::CodeEndless | Fault::CodeNotFinite | Fault::Pending => (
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

fn no_part(value: &Value, key: &Value) -> Diagnostic {
    let part =
        key.text().map_or_else(|| format!("item {}", key.brief(30)), |name| format!("`{}`", shorten(name)));
    let hint = match (value.items().and_then(<[_]>::first).unwrap_or(value), key.text()) {
        (Value::Record(fields), Some(name)) => did_you_mean(name, fields.iter().map(|(known, _)| &**known)),
        _ if let Some(length) = value.length() => {
            format!("its length is {length}, and items are counted from 0")
        }
        _ => "only a record has fields, and only a list or a text has items".into(),
    };
    Diagnostic::error("calc-value", format!("`{}` has no {part}", value.brief(60))).hint(hint)
}

/// A value with every digit of a float, where [`Value::literal`] would round it.
pub fn in_full(value: &Value) -> String {
    if let Value::Number(number) = value { number.to_string() } else { value.brief(200) }
}
