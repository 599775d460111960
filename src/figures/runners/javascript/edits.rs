//! Collects insertions and replacements by their offset in a text, then applies them all at once.

use oxc_span::Span;

/// Edits at one offset apply in the order in which they were added. So a walk adds what opens a node
/// before it visits the children, and what closes it after.
#[derive(Default)]
pub struct Edits(Vec<(Span, String)>);

impl Edits {
    pub fn insert(&mut self, offset: u32, text: impl Into<String>) {
        self.replace(Span::empty(offset), text);
    }

    pub fn replace(&mut self, span: Span, text: impl Into<String>) {
        self.0.push((span, text.into()));
    }

    /// Makes all the edits, which must lie within `span`, and forgets them.
    pub fn apply(&mut self, text: &str, span: Span) -> String {
        self.0.sort_by_key(|(span, _)| span.start);
        let (mut edited, mut at) = (String::new(), span.start as usize);
        for (span, new) in self.0.drain(..) {
            edited.push_str(&text[at..at.max(span.start as usize)]);
            edited.push_str(&new);
            at = at.max(span.end as usize);
        }
        edited + &text[at..span.end as usize]
    }
}

/// `text` as a JavaScript string literal.
pub fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}
