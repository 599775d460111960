//! Measures how alike two pieces of code are. Takes both texts, and returns the share of words that they have
//! in common.

use crate::base::text::diff::{is_in_word, share, words};

/// From 0 to 1: the share of their names and numbers that both have.
pub fn likeness(old: &str, new: &str) -> f64 {
    let names = |text| words(text).map(|(_, word)| word).filter(|word| word.starts_with(is_in_word));
    share(names(old), names(new))
}

/// Whether one may be the other after an edit.
pub fn resembles(old: &str, new: &str) -> bool {
    likeness(old, new) >= 0.5
}
