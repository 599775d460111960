//! Takes the value of `watch=`, such as `items[low,high]`, and returns the variable and its pointers.

use kaisetsu_calc::trace::Watch;

use crate::base::diagnostic::{Diagnostic, shorten};
use crate::base::text::Written;

const MOST_POINTERS: usize = 6;

pub fn watch(Written { value, place }: &Written<String>) -> Result<Written<Watch>, Diagnostic> {
    let narrow = |it: char| match it {
        '！'..='～' => char::from_u32(it as u32 - 0xfee0).unwrap_or(it),
        '、' => ',',
        _ => it,
    };
    // `d[i][j]` is how code would write `d[i,j]`.
    let text = value.chars().map(narrow).collect::<String>().replace("][", ",");
    let parts = text.trim().strip_suffix(']').and_then(|it| it.split_once('['));
    let name = parts.map_or(text.trim(), |it| it.0.trim());
    let pointers: Vec<_> =
        parts.iter().flat_map(|it| it.1.split(',')).map(|it| it.trim().to_owned()).collect();
    let problem = |message: String| Diagnostic::error("excerpt-invalid", message).at(place);
    if let Some(wrong) = pointers.iter().map(String::as_str).chain([name]).find(|it| !is_variable(it)) {
        return Err(problem(format!("`{}` is not the name of a variable", shorten(wrong)))
            .hint("write `watch=items`, or `watch=\"items[low, high]\"` with the variables that index it; repeat `watch=` for another picture"));
    }
    if pointers.len() > MOST_POINTERS {
        return Err(problem(format!("a picture has at most {MOST_POINTERS} pointers"))
            .hint("watch the variable twice"));
    }
    Ok(Written { value: Watch { name: name.into(), pointers }, place: place.clone() })
}

/// Such as `items` or `this.#items`.
fn is_variable(text: &str) -> bool {
    let is_letter = |it: char| it.is_alphanumeric() || matches!(it, '_' | '$' | '#');
    !text.starts_with(char::is_numeric)
        && text.split('.').all(|name| !name.is_empty() && name.chars().all(is_letter))
}
