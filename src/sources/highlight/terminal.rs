//! Colours output that was saved from a terminal. Takes its lines, and writes runs that hide its escape codes
//! and show their colours.

use std::sync::LazyLock;

use regex::Regex;

use super::class::Class;
use super::runs::Writer;

pub const ESCAPE: char = '\u{1b}';

/// The colour and weight that the codes so far have chosen. They last from line to line.
#[derive(Default)]
pub struct Pen {
    colour: Option<Class>,
    is_bold: bool,
    is_dim: bool,
}

impl Pen {
    pub fn colour(&mut self, line: &str, runs: &mut Writer) {
        // A control sequence, a window title or link, or a choice of character set.
        static CODE: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"\x1b(?:\[([0-?]*)[ -/]*([@-~])|\][^\x07\x1b]*(?:\x07|\x1b\\)|[ -/]*[0-~])")
                .expect("a valid expression")
        });
        for code in CODE.captures_iter(line) {
            let span = code.get(0).map(|whole| whole.range()).unwrap_or_default();
            runs.extend_to(span.start, self.class());
            runs.extend_to(span.end, Some(Class::Hidden));
            if code.get(2).is_some_and(|command| command.as_str() == "m") {
                self.select(&code[1]);
            }
        }
        runs.extend_to(line.len(), self.class());
    }

    fn class(&self) -> Option<Class> {
        self.colour.or(self.is_dim.then_some(Class::Comment)).or(self.is_bold.then_some(Class::Bold))
    }

    /// Applies the numbers of a colour code such as `1;31`. Backgrounds are ignored, since the page's own
    /// keeps the text legible.
    fn select(&mut self, parameters: &str) {
        let numbers = parameters.replace("::", ":");
        let mut numbers = numbers.split([';', ':']).map(|number| number.parse::<u8>().unwrap_or(0));
        while let Some(number) = numbers.next() {
            let mut next = || numbers.next().unwrap_or(0);
            match number {
                0 => *self = Self::default(),
                1 => self.is_bold = true,
                2 => self.is_dim = true,
                22 => (self.is_bold, self.is_dim) = (false, false),
                30..=37 => self.colour = indexed(number - 30),
                90..=97 => self.colour = indexed(number - 90 + 8),
                39 => self.colour = None,
                38 | 48 => {
                    let colour =
                        if next() == 5 { indexed(next()) } else { nearest([next(), next(), next()]) };
                    self.colour = if number == 38 { colour } else { self.colour };
                }
                _ => {}
            }
        }
    }
}

/// The class for one of a terminal's 256 colours. Black and white get none, and so the colour of the page's
/// text.
fn indexed(index: u8) -> Option<Class> {
    use Class::{Comment, Cyan, Deleted, Function, Inserted, Keyword, Literal};
    match index {
        8 | 236..=249 => Some(Comment),
        0..16 => [Deleted, Inserted, Literal, Function, Keyword, Cyan]
            .get(usize::from(index % 8).checked_sub(1)?)
            .copied(),
        16..232 => nearest([36, 6, 1].map(|place| (index - 16) / place % 6 * 51)),
        _ => None,
    }
}

/// The class for an RGB colour. The bits of a basic colour's number say which of red, green and blue it has.
fn nearest(parts: [u8; 3]) -> Option<Class> {
    let middle = parts.into_iter().min()?.midpoint(parts.into_iter().max()?);
    indexed((0..3).map(|part| u8::from(parts[part] > middle) << part).sum())
}
