//! Spans and claims. Takes a `{calc}` span and returns its value, or takes a claim and reports it if it is
//! false.

mod page;

use kaisetsu_calc::formula::{Form, Formula, Operation, Syntax};
use kaisetsu_calc::span::Span;

pub use self::page::Figures;
use crate::base::diagnostic::{Diagnostic, shorten};
use crate::base::text::Passage;
use crate::figures::calculators::entry::{Entry, Value};
use crate::figures::calculators::reader::Reader;
use crate::figures::calculators::recorded::cover;
use crate::figures::calculators::{style, wording};

#[derive(Default)]
pub struct Number {
    pub text: String,
    /// What the browser needs to recompute it. `None` if no control can change it.
    pub live: Option<Span>,
    /// Its call sites in the page's library.
    pub sites: std::ops::Range<u32>,
}

pub fn span(reader: &Reader, page: &Figures, written: &Passage) -> Option<Number> {
    let (text, style) = reader.keep(style::split(written))?;
    let first_site = reader.library.site_count();
    let bound = page.bind(&reader.syntax(&text)?, &text, None)?;
    let formula = style::checked(bound.formula, style, || reader.mark(text.whole_place()));
    let span = Span { formula, style, ..bound };
    let is_live = span.references.iter().any(|reference| reference.figure.is_some());
    cover::span(reader, &span, &page.calculators, is_live, &text.whole_place())?;
    let value =
        reader.evaluate(&text.whole_place(), |budget| span.evaluate(&span.formula, &page.values, budget))?;
    Some(Number {
        text: value.shown(style),
        live: is_live.then_some(span),
        sites: first_site..reader.library.site_count(),
    })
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
    cover::span(reader, &span, &page.calculators, false, &place)?;
    if reader.evaluate(&place, |budget| span.evaluate(&span.formula, &page.values, budget))?.number()
        != Some(0.0)
    {
        return Some(());
    }
    let mut sides = Vec::new();
    compared(&syntax, &span.formula, &mut sides);
    let values = reader.evaluate(&place, |budget| {
        let value = |(syntax, formula): (&Syntax, _)| {
            // The last digit may be what makes it false.
            let value = wording::in_full(&span.evaluate(formula, &page.values, budget).ok()?.value());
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
        (Form::Constant(_), _) => {}
        _ => sides.push((syntax, formula)),
    }
}
