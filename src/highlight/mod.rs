//! Syntax colours. A whole text and its language in; classed runs for each line out.

mod class;
mod language;
mod runs;

use syntect::parsing::{ParseState, ScopeStack};

pub use language::Language;
pub use runs::Highlights;

use crate::limits;
use class::Style;

/// A line longer than `limits::HIGHLIGHTED_LINE_BYTES` stays plain.
pub fn highlight(text: &str, language: Language) -> Highlights {
    let mut runs = runs::Writer::default();
    let Some((set, syntax)) = language.syntax() else { return runs.finish() };
    let (mut state, mut stack) = (ParseState::new(syntax), ScopeStack::new());
    let class =
        |stack: &ScopeStack| stack.scopes.iter().fold(None, |outer, &scope| Style::of(scope).over(outer));
    for line in text.lines() {
        runs.start_line(line.len());
        if line.len() <= limits::HIGHLIGHTED_LINE_BYTES {
            for (at, change) in state.parse_line(&format!("{line}\n"), set).unwrap_or_default() {
                runs.extend_to(at, class(&stack));
                stack.apply(&change).ok();
            }
            runs.extend_to(line.len(), class(&stack));
        }
    }
    runs.finish()
}
