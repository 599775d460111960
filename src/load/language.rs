//! Which way text runs.

/// Whether a text has a letter of Hebrew, Arabic or another script that runs right to left.
pub fn has_right_to_left(text: &str) -> bool {
    let is_in_such_a_block = |letter| {
        matches!(letter, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}')
            || matches!(letter, '\u{10800}'..='\u{10fff}' | '\u{1e800}'..='\u{1efff}')
    };
    text.chars().any(is_in_such_a_block)
}
