//! Applies an operation to numbers. Gives its result with a bound on the rounding error, or in integers where a float
//! would lose digits.

use super::operation::{Fault, Operation};
use crate::number::{self, forgive, half_step};
use crate::value::{Computed, MOST_EXACT, Value};

/// Arguments that the operation does not take are 0.
pub fn work(operation: Operation, given: &[Computed; 3]) -> Result<Computed, Fault> {
    use Operation::{Ceil, Floor, Remainder, Round, Trunc};
    let [a, b, c] = [0, 1, 2].map(|index| given[index].number().unwrap_or(0.0));
    let (of_a, of_b) = (given[0].error, given[1].error);
    let value = match operation {
        Floor | Ceil | Trunc => operation.apply([forgive(a, of_a), 0.0, 0.0])?,
        Round => number::round(a, of_a, forgive(b, of_b).clamp(-300.0, 300.0) as i32) + 0.0,
        _ => operation.apply([a, b, c])?,
    };
    if a.abs().max(b.abs()).max(value.abs()) > MOST_EXACT {
        if let Some(exact) = in_integers(operation, given) {
            return Ok(exact);
        }
        if operation == Remainder && a.abs() > MOST_EXACT && value.abs() <= MOST_EXACT {
            return Err(Fault::Inexact);
        }
    }
    let are_whole = || [a, b, value].iter().all(|part| number::written_error(*part) == 0.0);
    let own = if are_whole() { 0.0 } else { half_step(value) };
    let error = match operation {
        _ if !value.is_finite() => return Err(Fault::TooLarge),
        Operation::Add | Operation::Subtract => of_a + of_b + own,
        Operation::Multiply => of_a * b.abs() + of_b * a.abs() + own,
        Operation::Divide => (of_a + of_b * value.abs()) / b.abs() + own,
        Remainder => {
            // `0.3 % 0.1` is 0, and not 0.0999….
            let error = of_a + of_b * (a / b).abs();
            let is_dust =
                value.abs().min(b.abs() - value.abs()) <= error.min(b.abs() * number::MOST_FORGIVEN);
            return Ok(if is_dust { 0.0.into() } else { Computed::rounded(value, error) });
        }
        Operation::Negate | Operation::Abs | Operation::Min | Operation::Max | Operation::Clamp => given
            .iter()
            .filter(|it| it.number().map(f64::abs) == Some(value.abs()))
            .fold(0.0, |most, it| it.error.max(most)),
        _ if operation.is_stepped() => number::written_error(value),
        _ => {
            // The function's slope is measured over a stretch that is long enough for a float to show.
            let moved = |by_a: f64, by_b: f64| match by_a + by_b {
                0.0 => 0.0,
                _ => operation
                    .apply([a + by_a * 64.0, b + by_b * 64.0, c])
                    .map_or(0.0, |it| (it - value).abs() / 64.0),
            };
            moved(of_a, 0.0) + moved(0.0, of_b) + own * if operation == Operation::Sqrt { 1.0 } else { 1.9 }
        }
    };
    Ok(Computed::rounded(value, error))
}

/// `floor(a / b)`, or with `ceil` or `trunc`, for integers whose quotient a float may not hold.
pub fn whole_quotient(rounding: Operation, given: &[Computed; 3]) -> Option<Computed> {
    let (a, b) = (given[0].exact()?, given[1].exact()?);
    let quotient = a.checked_div(b)?;
    let is_negative = (a < 0) != (b < 0);
    let step = match rounding {
        _ if quotient * b == a => 0,
        Operation::Floor if is_negative => -1,
        Operation::Ceil if !is_negative => 1,
        _ => 0,
    };
    Some(integer(quotient + step, given))
}

/// Nothing if an argument or the result is not whole, or does not fit in 127 bits.
fn in_integers(operation: Operation, given: &[Computed; 3]) -> Option<Computed> {
    let (a, b) = (given[0].exact()?, given[1].exact()?);
    let whole = match operation {
        Operation::Add => a.checked_add(b)?,
        Operation::Subtract => a.checked_sub(b)?,
        Operation::Multiply => a.checked_mul(b)?,
        Operation::Remainder => a.checked_rem(b)?,
        Operation::Divide if a.checked_rem(b)? == 0 => a / b,
        Operation::Power => a.checked_pow(b.try_into().ok()?)?,
        Operation::Negate => a.checked_neg()?,
        Operation::Abs => a.checked_abs()?,
        Operation::Min => a.min(b),
        Operation::Max => a.max(b),
        Operation::Clamp => a.max(b).min(given[2].exact()?),
        Operation::Floor | Operation::Ceil | Operation::Trunc | Operation::Round if b >= 0 => a,
        _ if operation.is_comparison() => {
            return operation.apply([f64::from(a.cmp(&b) as i8), 0.0, 0.0]).ok().map(Computed::from);
        }
        _ => return None,
    };
    Some(integer(whole, given))
}

fn integer(whole: i128, given: &[Computed; 3]) -> Computed {
    let is_loose = given.iter().all(|it| it.is_loose || !matches!(it.held, Value::Integer(_)));
    Computed { is_loose, ..Computed::loose(whole) }
}
