//! The maths notations of a book with `mathjax-support`.
//!
//! In mdBook, MathJax reads the finished page, after Markdown has removed some backslashes. So authors write
//! `\\(` for `\(`, `\\\\` for a line break, and `\_` for a subscript that must not start emphasis.

use crate::chapters::parse::MathNotation;

pub const NOTATIONS: [MathNotation; 3] = [
    MathNotation { open: r"\\(", close: r"\\)", is_block: false, latex: unescaped },
    MathNotation { open: r"\\[", close: r"\\]", is_block: true, latex: unescaped },
    MathNotation { open: "$$", close: "$$", is_block: true, latex: unescaped },
];

/// Undoes Markdown's escapes. `\,` and `\{` stay, although Markdown would strip them too: an author means
/// them as LaTeX.
fn unescaped(written: &str) -> String {
    let mut latex = String::with_capacity(written.len());
    let mut characters = written.chars().peekable();
    while let Some(character) = characters.next() {
        let escaped = characters.next_if(|next| character == '\\' && r"\_*[]<>`~+-=.()".contains(*next));
        latex.push(escaped.unwrap_or(character));
    }
    latex.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")
}
