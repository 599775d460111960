//! Spots characters that only look like ASCII, such as a full-width space from a Japanese keyboard. Takes the
//! place of a syntax error, and returns a sentence about such a character on its line.

use crate::base::text::Place;

/// For a line of Markdown. Full-width signs are fine in prose, so only spaces are checked.
pub fn odd_space(place: &Place) -> Option<String> {
    let name = line_of(place).chars().find_map(name_of_space)?;
    Some(format!("the line holds {name}, which does not count as a plain one"))
}

pub fn toml_lookalike(place: &Place) -> Option<String> {
    let mut outside_quotes = line_of(place).split('"').step_by(2).flat_map(str::chars);
    outside_quotes.find_map(|character| match name_of_space(character) {
        Some(name) => Some(format!("the line holds {name}; outside quotes, TOML needs a plain one")),
        None => "＝，、｛｝［］“”＂"
            .contains(character)
            .then(|| format!("the line holds `{character}`; outside quotes, TOML needs its ASCII form")),
    })
}

fn line_of(place: &Place) -> &str {
    place.text.line(place.line())
}

fn name_of_space(character: char) -> Option<&'static str> {
    match character {
        '\u{3000}' => Some("a full-width space"),
        '\u{a0}' | '\u{202f}' => Some("a no-break space"),
        _ => None,
    }
}
