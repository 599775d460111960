//! Syntax colours. A whole text and its language in; classed runs for each line out.
//!
//! The grammars are syntect's and so are the results, but the loop that applies them is our own, for speed.
//! `docs/performance.md` says why.

mod class;
mod grammar;
mod language;
mod mend;
mod nesting;
mod regex;
mod runs;
mod scanner;
mod scopes;
#[cfg(test)]
mod tests;

pub use language::Language;
pub use runs::Highlights;

/// A line longer than `limits::HIGHLIGHTED_LINE_BYTES` stays plain.
pub fn highlight(text: &str, language: Language) -> Highlights {
    let start = language.grammar().and_then(|(grammars, name)| grammars.start(name));
    let Some(mut scanner) = start.map(scanner::Scanner::new) else { return Highlights::default() };
    let mut runs = runs::Writer::default();
    let mut with_break = String::new();
    for line in text.lines() {
        runs.start_line(line);
        // In a session only commands are code: the lines after a prompt, which is blanked, or after a backslash.
        let (prompt, code) = match line.strip_prefix("$ ") {
            Some(command) if language.is_session() => ("  ", command),
            None if language.is_session() && !with_break.ends_with("\\\n") => continue,
            _ => ("", line),
        };
        with_break.clear();
        with_break.extend([prompt, code, "\n"]);
        scanner.colour(&with_break, &mut runs);
    }
    runs.finish()
}
