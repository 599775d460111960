//! Small helpers for writing HTML, with text escaped.

use std::fmt;

use pulldown_cmark_escape::{FmtWriter, escape_html};

/// Displays as HTML, in an element or a quoted attribute.
pub struct Escaped<'a>(pub &'a str);

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        escape_html(FmtWriter(f), self.0)
    }
}

/// `write!` for a `String`, where it cannot fail.
macro_rules! put {
    ($html:expr, $($format:tt)*) => {{
        use std::fmt::Write as _;
        let _ = write!($html, $($format)*);
    }};
}
pub(super) use put;

/// Appends each text without formatting. Use it for each line of code, where `put!` is too slow.
macro_rules! push {
    ($html:expr, $($text:expr),+) => {{ $($html.push_str($text);)+ }};
}
pub(super) use push;

/// ` name="value"`, or nothing for an empty value.
pub fn attribute(name: &str, value: &str) -> String {
    if value.is_empty() { String::new() } else { format!(" {name}=\"{}\"", Escaped(value)) }
}
