//! Writes numbers for a reader, and reads those that a reader types. The standard library's float conversions are not
//! used, because they would take a third of the wasm.

use crate::prelude::*;

/// What stands for a number that has no value.
pub const NONE: &str = "–";

/// A number for a reader: `1000 / 60` is `16.67`, or `16.7` with `digits` of 1.
///
/// `digits` is the number of decimals. Without it there are about four significant digits and no trailing zeros, but
/// 123456 keeps its whole part.
pub fn format(value: f64, digits: Option<u8>) -> String {
    match digits {
        Some(decimals) => fixed(value, i32::from(decimals), false),
        None => significant(value, 4),
    }
}

/// As `format`, with commas from five digits on: `1200`, but `12,000`. For results, which nobody types back in.
pub(crate) fn grouped(value: f64, digits: Option<u8>) -> String {
    let mut text = format(value, digits);
    let start = usize::from(text.starts_with('-'));
    let mut end = start + text[start..].bytes().take_while(u8::is_ascii_digit).count();
    if end - start > 4 {
        while end - start > 3 {
            end -= 3;
            text.insert(end, ',');
        }
    }
    text
}

/// A number as an input's field shows it. `0.123456789` keeps all the digits that someone wrote, while a recurring
/// fraction such as `1000 / 60` is cut to `16.667`.
pub fn as_typed(value: f64) -> String {
    let full = significant(value, 12);
    if parse(&full) == Some(value) { full } else { significant(value, 5) }
}

/// Rounds to `count` significant digits, or to a whole number if that has more.
pub fn significant(value: f64, count: i32) -> String {
    let power = magnitude(value);
    if power < -9 {
        return scientific(value, count);
    }
    fixed(value, (count - 1 - power).max(0), true)
}

/// Rounding functions forgive no more than this, however large the bound on an error is.
pub(crate) const MOST_FORGIVEN: f64 = 1e-3;

/// Half the gap from a float to the next, which is the most that one rounding can err.
pub(crate) fn half_step(value: f64) -> f64 {
    f64::from_bits(value.to_bits() & f64::INFINITY.to_bits()) * (f64::EPSILON / 2.0)
}

/// How far a float may lie from the decimal that someone wrote.
pub(crate) fn written_error(value: f64) -> f64 {
    if value.abs() < 9e15 && value as i64 as f64 == value { 0.0 } else { half_step(value) }
}

/// The nearest whole number, if no more than `error` sets `value` apart from it.
pub(crate) fn forgive(value: f64, error: f64) -> f64 {
    let whole = libm::round(value);
    if (value - whole).abs() <= error.min(MOST_FORGIVEN) { whole } else { value }
}

/// Rounds to `places` decimals, with halves away from zero. 1.005 gives 1.01, though its float is a little less.
pub(crate) fn round(value: f64, error: f64, places: i32) -> f64 {
    if shift(value.abs(), places) < 1e16 { shift(nearest(value, error, places), -places) } else { value }
}

/// The whole number that is nearest to `value` × 10^`places`.
fn nearest(value: f64, error: f64, places: i32) -> f64 {
    let halves = shift(value, places) * 2.0;
    libm::round(forgive(halves, shift(error, places) * 2.0 + half_step(halves)) / 2.0)
}

/// Rounds to twelve significant digits, which hides rounding errors: `0.1 + 0.2` becomes 0.3.
pub fn tidy(value: f64) -> f64 {
    let power = 11 - magnitude(value);
    shift(libm::round(shift(value, power)), -power)
}

/// The nearest value that is a whole number of steps from `origin`. Three steps of 0.1 from -0.3 give 0 exactly.
pub fn on_grid(value: f64, origin: f64, step: f64) -> f64 {
    let sum = origin + libm::round((value - origin) / step) * step;
    // Six digits more than the step has are kept, and the rounding errors lie further down.
    let digits = 6 - magnitude(step);
    if shift(sum, digits).abs() < 1e15 { shift(libm::round(shift(sum, digits)), -digits) + 0.0 } else { sum }
}

/// The power of ten of the first digit: 2 for 345, and -2 for 0.03. It is 0 for zero.
pub fn magnitude(value: f64) -> i32 {
    if value == 0.0 || !value.is_finite() { 0 } else { libm::floor(libm::log10(value.abs())) as i32 }
}

/// `value` × 10^`power`, rounded once for powers up to 22 either way.
pub fn shift(value: f64, power: i32) -> f64 {
    if power.abs() > 300 {
        return shift(shift(value, power / 2), power - power / 2);
    }
    let factor = (0..power.abs()).fold(1.0, |factor, _| factor * 10.0);
    if power < 0 { value / factor } else { value * factor }
}

fn fixed(value: f64, decimals: i32, trim: bool) -> String {
    if !value.is_finite() {
        return NONE.into();
    }
    if value.abs() >= 1e19 {
        return scientific(value, 4);
    }
    // Digits past the fifteenth are noise, and are written as zeros.
    let real = decimals.min(14 - magnitude(value)).max(0);
    let scaled = nearest(value.abs(), written_error(value), real) as u64;
    let (mut rest, mut text) = (scaled, String::new());
    while rest > 0 || text.len() <= real as usize {
        text.insert(0, char::from(b'0' + (rest % 10) as u8));
        rest /= 10;
    }
    text.insert(text.len() - real as usize, '.');
    text.extend((real..decimals).map(|_| '0'));
    while trim && text.ends_with('0') {
        text.pop();
    }
    if text.ends_with('.') {
        text.pop();
    }
    if value < 0.0 && scaled != 0 {
        text.insert(0, '-');
    }
    text
}

/// Such as `1.5e-12`, with at most `count` significant digits.
pub fn scientific(value: f64, count: i32) -> String {
    let mut power = magnitude(value);
    if libm::round(shift(value.abs(), count - 1 - power)) >= shift(1.0, count) {
        power += 1;
    }
    fixed(shift(value, -power), count - 1, true) + "e" + &fixed(power.into(), 0, false)
}

/// The ASCII character for one that a Japanese keyboard types: `６` is `6`, and `ー` is a minus.
pub fn narrow(character: char) -> char {
    match character {
        '！'..='～' => char::from((u32::from(character) - 0xFEE0) as u8),
        '−' | 'ー' | '‐' => '-',
        '。' => '.',
        '、' => ',',
        '　' => ' ',
        _ => character,
    }
}

/// Reads `12`, `-0.5`, `.5`, `1e3` and their full-width forms. A comma could be a decimal point or
/// a thousands mark, so it is refused. A number too large for a float is infinite.
pub fn parse(text: &str) -> Option<f64> {
    let ascii: Vec<u8> = text.trim().chars().map(|c| u8::try_from(narrow(c)).unwrap_or(b'?')).collect();
    let mut parts = ascii.splitn(2, |byte| matches!(byte, b'e' | b'E'));
    let (mantissa, power) = decimal(parts.next()?)?;
    let exponent = match parts.next().map(decimal) {
        None => 0.0,
        Some(Some((exponent, 0))) => exponent,
        Some(_) => return None,
    };
    Some(shift(mantissa, (f64::from(power) + exponent).clamp(-999.0, 999.0) as i32))
}

/// Reads a whole number with all its digits: `9007199254740993`, `0x80` or `0b101`. Gives its radix too.
pub fn parse_whole(text: &str) -> Option<(i128, u32)> {
    let ascii: String = text.trim().chars().map(narrow).collect();
    let (sign, rest) = ascii.strip_prefix('-').map_or((1, &*ascii), |rest| (-1, rest));
    let (radix, digits) = match rest.as_bytes() {
        [b'0', b'x' | b'X', digits @ ..] => (16, digits),
        [b'0', b'b' | b'B', digits @ ..] => (2, digits),
        digits => (10, digits),
    };
    let add = |whole: i128, digit: &u8| {
        whole.checked_mul(radix.into())?.checked_add(char::from(*digit).to_digit(radix)?.into())
    };
    digits.iter().try_fold(0, add).filter(|_| !digits.is_empty()).map(|whole| (sign * whole, radix))
}

/// Reads a decimal as its digits and a power of ten: `-1.25` is -125 and -2.
fn decimal(text: &[u8]) -> Option<(f64, i32)> {
    let (sign, digits) = match text {
        [b'-', rest @ ..] => (-1.0, rest),
        [b'+', rest @ ..] => (1.0, rest),
        _ => (1.0, text),
    };
    let (mut whole, mut power, mut is_fraction) = (0_u64, 0, false);
    for &byte in digits {
        match byte {
            b'.' if !is_fraction => is_fraction = true,
            b'0'..=b'9' if whole < 10_u64.pow(18) => {
                whole = whole * 10 + u64::from(byte - b'0');
                power -= i32::from(is_fraction);
            }
            b'0'..=b'9' => power += i32::from(!is_fraction),
            _ => return None,
        }
    }
    digits.iter().any(u8::is_ascii_digit).then_some((sign * whole as f64, power))
}
