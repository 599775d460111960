//! Reads how a value is to be written. Takes `digits` and `format`, as a table or a span gives them, and returns
//! the `Style`.

use kaisetsu_calc::formula::{Formula, Mark, Operation};
use kaisetsu_calc::number;
use kaisetsu_calc::value::{Radix, Style};

use super::entry::normal;
use crate::base::diagnostic::{Diagnostic, shorten};
use crate::base::text::{Passage, Place};

pub const MOST_DIGITS: u8 = 15;

pub fn radix(name: &str, place: &Place) -> Result<Radix, Diagnostic> {
    match normal(name.trim()).trim_matches(['"', '\'']).to_lowercase().as_str() {
        "hex" => Ok(Radix::Hex),
        "binary" => Ok(Radix::Binary),
        _ => Err(Diagnostic::error("calc-invalid", format!("there is no format `{}`", shorten(name.trim())))
            .at(place)
            .hint("it is `hex` or `binary`; for decimals, leave it out and set `digits`")),
    }
}

/// A fraction has no hex or binary form here, so with such a style the formula refuses one.
pub fn checked(formula: Formula, style: Style, mark: impl FnOnce() -> Mark) -> Formula {
    if style.radix.is_some() { Formula::Apply(Operation::Whole, mark(), vec![formula]) } else { formula }
}

/// A span's formula, and the `digits=2` or `format=hex` that may follow it.
pub fn split(written: &Passage) -> Result<(Passage, Style), Diagnostic> {
    let text = written.as_str();
    let option = text.rsplit_once(['=', '＝']).and_then(|(before, value)| {
        let (formula, key) = before.trim_end().rsplit_once(char::is_whitespace)?;
        let is_in_formula = value.contains(')') || value.matches(['\'', '"']).count() == 1;
        (["digits", "format"].contains(&key) && !is_in_formula).then_some((formula, key, value))
    });
    let Some((formula, key, value)) = option else { return Ok((written.clone(), Style::default())) };
    let place = written.place(formula.len()..text.len());
    let (formula, mut style) = split(&written.slice(0..formula.trim_end().trim_end_matches(',').len()))?;
    if key == "format" {
        style.radix = Some(radix(value, &place)?);
        return Ok((formula, style));
    }
    let digits = (0..=MOST_DIGITS).find(|digits| number::parse(value) == Some(f64::from(*digits)));
    style.digits = Some(digits.ok_or_else(|| {
        Diagnostic::error(
            "calc-invalid",
            format!("`digits` should be a whole number from 0 to {MOST_DIGITS}"),
        )
        .at(&place)
        .hint("it counts decimal places: `{calc} 1000 / 60 digits=1` is 16.7")
    })?);
    Ok((formula, style))
}
