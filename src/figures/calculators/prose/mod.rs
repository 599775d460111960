//! Spans and claims. Takes a `{calc}` span and returns its number, or takes a claim and reports it if it is
//! false.

mod page;

use kaisetsu_calc::formula::{Form, Formula, Operation, Syntax};
use kaisetsu_calc::number;
use kaisetsu_calc::span::Span;

pub use self::page::Figures;
use crate::base::diagnostic::{Diagnostic, shorten};
use crate::base::text::Passage;
use crate::figures::calculators::entry::{Entry, Value};
use crate::figures::calculators::fields::MOST_DIGITS;
use crate::figures::calculators::reader::Reader;

#[derive(Default)]
pub struct Number {
    pub text: String,
    /// What the browser needs to recompute it. `None` if no control can change it.
    pub live: Option<Span>,
    /// Its call sites in the page's library.
    pub sites: std::ops::Range<u32>,
}

pub fn span(reader: &Reader, page: &Figures, written: &Passage) -> Option<Number> {
    let (text, digits) = reader.keep(split_digits(written))?;
    let first_site = reader.library.site_count();
    let span = Span { digits, ..page.bind(&reader.syntax(&text)?, &text, None)? };
    let value =
        reader.evaluate(&text.whole_place(), |budget| span.evaluate(&span.formula, &page.values, budget))?;
    let is_live = span.references.iter().any(|reference| reference.figure.is_some());
    Some(Number {
        text: number::format(value, digits),
        live: is_live.then_some(span),
        sites: first_site..reader.library.site_count(),
    })
}

/// The formula, and the `digits=2` that may follow it.
fn split_digits(written: &Passage) -> Result<(Passage, Option<u8>), Diagnostic> {
    let text = written.as_str();
    let option = text.rsplit_once(['=', '＝']).and_then(|(before, count)| {
        let formula = before.trim_end().strip_suffix("digits")?;
        (formula.ends_with(char::is_whitespace) && !count.contains(')')).then_some((formula, count))
    });
    let Some((formula, count)) = option else { return Ok((written.clone(), None)) };
    let digits = (0..=MOST_DIGITS).find(|digits| number::parse(count) == Some(f64::from(*digits)));
    let digits = digits.ok_or_else(|| {
        Diagnostic::error(
            "calc-invalid",
            format!("`digits` should be a whole number from 0 to {MOST_DIGITS}"),
        )
        .at(&written.place(formula.len()..text.len()))
        .hint("it counts decimal places: `{calc} 1000 / 60 digits=1` is 16.7")
    })?;
    Ok((written.slice(0..formula.trim_end().trim_end_matches(',').len()), Some(digits)))
}

/// Reports the claim unless it holds at the defaults. `own` is the index of its fence.
pub fn check_claim(reader: &Reader, page: &Figures, claim: &Entry, own: usize) -> Option<()> {
    let Value::Text(text) = &claim.value else {
        return reader
            .keep(Err(claim.should_be("a list of comparisons in quotes", "claims = [\"peak < 120\"]")));
    };
    let syntax = reader.syntax(text)?;
    let span = page.bind(&syntax, text, Some(own))?;
    if !matches!(syntax.form, Form::Operator(operation, ..) if is_test(operation)) {
        return reader.keep(Err(claim.should_be("comparisons", "peak < 120")));
    }
    let place = text.whole_place();
    if reader.evaluate(&place, |budget| span.evaluate(&span.formula, &page.values, budget))? != 0.0 {
        return Some(());
    }
    let mut sides = Vec::new();
    compared(&syntax, &span.formula, &mut sides);
    let values = reader.evaluate(&place, |budget| {
        let value = |(syntax, formula): (&Syntax, _)| {
            let value = span.evaluate(formula, &page.values, budget).ok()?;
            Some(format!("`{}` is {value}", shorten(&text.as_str()[syntax.span.clone()])))
        };
        Ok(sides.into_iter().filter_map(value).collect::<Vec<_>>())
    })?;
    let problem = Diagnostic::error("calc-claim", format!("the claim `{}` is false", shorten(text.as_str())));
    reader.keep(Err(problem
        .at(&place)
        .detail(values)
        .hint("reread the prose that rests on it, then change the claim")))
}

fn is_test(operation: Operation) -> bool {
    use Operation::{And, AtLeast, AtMost, Equal, Greater, Less, Not, Or, Unequal};
    matches!(operation, Less | AtMost | Greater | AtLeast | Equal | Unequal | And | Or | Not)
}

/// Collects the sides of each comparison, other than plain numbers, so that the error can show their values.
fn compared<'a>(syntax: &'a Syntax, formula: &'a Formula, sides: &mut Vec<(&'a Syntax, &'a Formula)>) {
    match (&syntax.form, formula) {
        (Form::Operator(operation, _, parts), Formula::Apply(_, _, formulas)) if is_test(*operation) => {
            parts.iter().zip(formulas).for_each(|(part, formula)| compared(part, formula, sides));
        }
        (Form::Number(_), _) => {}
        _ => sides.push((syntax, formula)),
    }
}
