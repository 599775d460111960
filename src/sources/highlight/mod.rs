//! Syntax colours. Takes a whole text and its language, and returns each line's runs: the stretches of it
//! that have one CSS class.
//!
//! The grammars are syntect's, apart from JavaScript's, but the loop that applies them is our own, for speed.
//! `docs/colours.md` says why.

mod class;
mod grammar;
mod language;
mod matter;
mod mend;
mod nesting;
mod own;
mod regex;
mod runs;
mod scanner;
mod scopes;
mod terminal;
#[cfg(test)]
mod tests;

pub use class::HIDDEN;
pub use language::Language;
pub use matter::{Literals, Matter};
pub use runs::Highlights;
pub use terminal::ESCAPE;

use crate::base::cache::Cache;

/// As `highlight`, but worked out only once for each text.
pub fn cached(text: &str, language: Language, cache: &Cache) -> Highlights {
    cache.remember(("highlight", text, language), || highlight(text, language))
}

/// A line longer than `limits::HIGHLIGHTED_LINE_BYTES` stays plain.
pub fn highlight(text: &str, language: Language) -> Highlights {
    let start = language.grammar(text).and_then(|(grammars, name)| grammars.start(name));
    if start.is_none() && !text.contains(ESCAPE) {
        return Highlights::default();
    }
    colour(text, start, language.is_session())
}

/// Lines that the grammar does not cover may be a terminal's output, and get the colours of their escape
/// codes.
fn colour(text: &str, start: Option<&'static grammar::Context>, is_session: bool) -> Highlights {
    let (mut scanner, mut pen) = (start.map(scanner::Scanner::new), terminal::Pen::default());
    let mut runs = runs::Writer::default();
    let mut with_break = String::new();
    for line in text.lines() {
        runs.start_line(line);
        // In a shell session only the commands are code: a line that starts with `$ `, and its continuations
        // after `\`. The prompt becomes two spaces, which keeps the columns right.
        let code = match line.strip_prefix("$ ") {
            Some(command) if is_session => Some(("  ", command)),
            None if is_session && !with_break.ends_with("\\\n") => None,
            _ => Some(("", line)),
        };
        let is_output = is_session && line.contains(ESCAPE);
        let (Some(scanner), Some((prompt, code)), false) = (&mut scanner, code, is_output) else {
            pen.colour(line, &mut runs);
            continue;
        };
        with_break.clear();
        with_break.extend([prompt, code, "\n"]);
        scanner.colour(&with_break, &mut runs);
    }
    runs.finish()
}
