//! Finds where a block ends, in any language, for `block="def go"`. Takes a file and a line, and returns the
//! last line of the block that starts there.
//!
//! No syntax tree is needed. The highlighter says what is a string or a comment, and in the rest we read
//! brackets, indentation and words such as `end`.

mod code;
mod nested;
mod sections;
#[cfg(test)]
mod tests;

use crate::base::cache::Cache;
use crate::base::diagnostic::Diagnostic;
use crate::base::text::{LineRange, Text};
use code::Code;

/// Where the block that starts on line `first` ends. The caller adds the place to a problem.
pub fn last_line(path: &str, text: &Text, first: usize, cache: &Cache) -> Result<usize, Diagnostic> {
    end_of(&Code::of(path, text, cache), first).ok_or_else(|| {
        let message = format!("cannot tell where the block on line {first} of `{path}` ends");
        Diagnostic::error("block-unclosed", message).hint(
            "it opens a bracket or block that nothing closes; name its last line with `from=\"…\" to=\"…\"`",
        )
    })
}

/// The outermost block that starts within `range` and goes on past its end.
pub fn cut_block(path: &str, text: &Text, range: LineRange, cache: &Cache) -> Option<LineRange> {
    let code = Code::of(path, text, cache);
    let mut first = range.first;
    while first <= range.last {
        let last = if code.line(first).trim().is_empty() { first } else { end_of(&code, first)? };
        if last > range.last {
            return Some(LineRange::new(first, last));
        }
        first = last + 1;
    }
    None
}

fn end_of(code: &Code, first: usize) -> Option<usize> {
    sections::end_of(code, first).or_else(|| nested::end_of(code, first))
}
