//! Understands fences that were written for other generators, such as `js:app.js`. Takes the first line of one, and
//! returns where it names the language.

use std::ops::Range;

use crate::sources::highlight::Language;

/// Words that other generators put where a language would stand, with the language after them.
const INTRODUCERS: [&str; 7] = ["code", "code-block", "code-cell", "sourcecode", "lang", "language", "diff"];

/// The bytes of the first line's `info` that name the language: `js` in `js:app.js`, `js=`, `{.js}`, `js[1-3]`,
/// `{code-block} js` and `language-js`. If no known language is found, those that were most likely meant to.
pub fn language_span(info: &str, word: &str) -> Range<usize> {
    if info.is_empty() || !word.is_empty() && Language::named(word).is_some() {
        return 0..word.len();
    }
    let is_in_name = |letter: char| letter.is_alphanumeric() || "+#".contains(letter);
    let name_from = |at: usize| {
        let start = info.len()
            - info[at..].trim_start_matches(['{', '}', '.', ' ', '=', '"', '\'', '-', '_', ':']).len();
        start..info.len() - info[start..].trim_start_matches(is_in_name).len()
    };
    let first = name_from(0);
    let is_introducer = |it: &&&str| {
        info[first.start..].strip_prefix(**it).is_some_and(|rest| {
            !rest.starts_with(is_in_name) && (**it != "diff" || rest.starts_with(['-', '_']))
        })
    };
    let name =
        INTRODUCERS.iter().rfind(is_introducer).map_or(first.clone(), |it| name_from(first.start + it.len()));
    // `title="a.js"` and `{1,3}` name no language, and neither does the `c` of `c-like`.
    let after = &info[name.end..];
    let is_option =
        after.starts_with('=') && after[1..].starts_with(['"', '\'']) || after.starts_with(['-', '_', '.']);
    match info[first.clone()].chars().next() {
        Some(digit) if digit.is_numeric() => 0..word.len(),
        _ if info.starts_with("diff") && name != first => first,
        _ if !is_option && !name.is_empty() && Language::named(&info[name.clone()]).is_some() => name,
        Some(letter) if info.starts_with('{') && letter.is_alphabetic() && !after.starts_with('=') => name,
        _ => 0..word.len(),
    }
}
