//! Two pieces of code in; how much they have in common out.

use std::collections::HashMap;

use crate::text::diff::{is_in_word, words};

/// From 0 to 1: the share of their names and numbers that both have.
pub fn likeness(old: &str, new: &str) -> f64 {
    let names = |text| words(text).map(|(_, word)| word).filter(|word| word.starts_with(is_in_word));
    share(names(old), names(new))
}

/// Whether one may be the other after an edit.
pub fn resembles(old: &str, new: &str) -> bool {
    likeness(old, new) >= 0.5
}

/// From 0 to 1: the share of their items that both lists have, in any order.
pub fn share<T: std::hash::Hash + Eq>(old: impl Iterator<Item = T>, new: impl Iterator<Item = T>) -> f64 {
    let (mut unmatched, mut total, mut shared) = (HashMap::<T, usize>::new(), 0, 0);
    for item in old {
        *unmatched.entry(item).or_default() += 1;
        total += 1;
    }
    for item in new {
        total += 1;
        if let Some(count) = unmatched.get_mut(&item).filter(|count| **count > 0) {
            *count -= 1;
            shared += 2;
        }
    }
    f64::from(shared) / f64::from(total.max(1))
}
