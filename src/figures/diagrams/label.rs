//! Measures text. Takes a label, and returns its lines and their size. The widths come from a table and not
//! from a font, so every machine draws the same picture.

use unicode_width::UnicodeWidthChar;

use super::geometry::Point;
use super::wrap::wrapped;

pub const LINE_HEIGHT: f32 = 19.0;
/// The text is 14 pixels high. Measuring it as larger leaves room for a wide font.
const EM: f32 = 15.0;

#[derive(Clone, Default)]
pub struct Label {
    pub lines: Vec<String>,
    pub size: Point,
}

impl Label {
    /// Wrapped at about that many characters. Lines that the author broke may be longer.
    pub fn new(text: &str, characters: usize) -> Self {
        let characters = if text.contains('\n') { characters * 3 / 2 } else { characters };
        let lines: Vec<String> = wrapped(text, characters).lines().map(Into::into).collect();
        let widest = lines.iter().map(|line| width(line)).fold(0.0, f32::max);
        Self { size: (widest, lines.len() as f32 * LINE_HEIGHT), lines }
    }
}

pub fn width(line: &str) -> f32 {
    let ems = |letter: char| match letter {
        ' ' | '!' | '\'' | ',' | '.' | ':' | ';' | '|' | 'I' | 'i' | 'j' | 'l' => 0.28,
        '"' | '(' | ')' | '-' | '/' | '[' | '\\' | ']' | '`' | 'f' | 'r' | 't' | '{' | '}' => 0.37,
        '%' | '@' | 'M' | 'W' | 'm' | 'w' | '\u{2010}'..='\u{2bff}' => 0.92,
        'a'..='z' | '0'..='9' | '_' => 0.57,
        '\u{1f000}'..='\u{1faff}' => 1.2,
        _ => [0.0, 0.68, 0.96][letter.width().unwrap_or_default().min(2)],
    };
    line.chars().map(ems).sum::<f32>() * EM
}

/// Whether its first letter is of a script such as Hebrew or Arabic.
pub fn is_right_to_left(text: &str) -> bool {
    let first = text.chars().find(|letter| letter.is_alphabetic());
    matches!(first, Some('\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}'))
}
