//! The notations of a book with `mathjax-support`.
//!
//! MathJax reads the finished page, after Markdown has taken its share of the backslashes. So authors write
//! `\\(` for `\(`, `\\\\` for a line break, and `\_` for a subscript that must not start emphasis.

use crate::parse::MathNotation;

pub const NOTATIONS: [MathNotation; 3] = [
    MathNotation { open: r"\\(", close: r"\\)", is_block: false, latex: unescaped },
    MathNotation { open: r"\\[", close: r"\\]", is_block: true, latex: unescaped },
    MathNotation { open: "$$", close: "$$", is_block: true, latex: unescaped },
];

/// Markdown would also strip the backslash of `\,` or `\{`. Nobody writes those for its sake, so they stay.
fn unescaped(written: &str) -> String {
    let mut latex = String::with_capacity(written.len());
    let mut characters = written.chars().peekable();
    while let Some(character) = characters.next() {
        let escaped = characters.next_if(|next| character == '\\' && r"\_*[]<>`~+-=.()".contains(*next));
        latex.push(escaped.unwrap_or(character));
    }
    latex.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")
}
