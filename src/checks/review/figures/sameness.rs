//! Compares answers without their floats' last digits. Takes two values, and returns where they first differ. For a
//! value that is too large to keep, it makes a hash instead.

use kaisetsu_calc::value::{MOST_EXACT, Value};
use xxhash_rust::xxh3::Xxh3;

/// Two floats are the same if they differ by less than this part of their size.
const TOLERANCE: f64 = 1e-12;
/// How many of a float's 52 bits a hash ignores. That leaves nine digits.
const IGNORED_BITS: u32 = 22;

/// The way to the first difference, such as `[3].y`, and what each value has there.
pub fn difference<'v>(was: &'v Value, now: &'v Value) -> Option<(String, &'v Value, &'v Value)> {
    let inside =
        |step: String, was, now| difference(was, now).map(|(rest, was, now)| (step + &rest, was, now));
    match (was, now) {
        (Value::List(a), Value::List(b)) if a.len() == b.len() => {
            let index = a.iter().zip(b.iter()).position(|(a, b)| difference(a, b).is_some())?;
            inside(format!("[{index}]"), &a[index], &b[index])
        }
        (Value::Record(a), Value::Record(b)) if a.iter().map(|it| &it.0).eq(b.iter().map(|it| &it.0)) => {
            let index = a.iter().zip(b.iter()).position(|(a, b)| difference(&a.1, &b.1).is_some())?;
            inside(format!(".{}", a[index].0), &a[index].1, &b[index].1)
        }
        _ => (!is_same_scalar(was, now)).then_some((String::new(), was, now)),
    }
}

fn is_same_scalar(a: &Value, b: &Value) -> bool {
    match (exact(a).zip(exact(b)), a.number().zip(b.number())) {
        (Some((a, b)), _) => a == b,
        (_, Some((a, b))) => {
            a == b || a.is_nan() && b.is_nan() || ((a - b) / a.abs().max(b.abs())).abs() < TOLERANCE
        }
        _ => a == b,
    }
}

/// A whole number whose every digit counts.
fn exact(value: &Value) -> Option<i128> {
    value.whole().filter(|whole| matches!(value, Value::Integer(_)) || whole.abs() <= MOST_EXACT as i128)
}

/// Equal for values that are the same, but for about one float in a million, which is rounded the other way.
pub fn hash(value: &Value) -> u64 {
    let mut hasher = Xxh3::new();
    feed(value, &mut hasher);
    hasher.digest()
}

fn feed(value: &Value, hasher: &mut Xxh3) {
    match (value, value.number()) {
        // A small whole number is rounded too, so that 3.0000000000000004 equals it.
        _ if exact(value).is_some_and(|whole| whole.abs() >= 1 << 28) => {
            hasher.update(value.literal().as_bytes())
        }
        (_, Some(number)) if number.is_nan() || number == 0.0 => hasher.update(&[u8::from(number == 0.0)]),
        // With a third of a step added, no round number lies on the border between two hashes.
        (_, Some(number)) => {
            hasher.update(&((number.to_bits() + (1 << IGNORED_BITS) / 3) >> IGNORED_BITS).to_le_bytes())
        }
        (Value::List(items), _) => {
            hasher.update(b"[");
            items.iter().for_each(|item| feed(item, hasher));
        }
        (Value::Record(fields), _) => {
            for (name, field) in fields.iter() {
                hasher.update(format!("{name}:").as_bytes());
                feed(field, hasher);
            }
        }
        _ => hasher.update(value.literal().as_bytes()),
    }
    hasher.update(b",");
}
