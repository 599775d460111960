//! Sorts the lines of reStructuredText. Takes a layout and the lines to read, and fills those in.

use std::ops::Range;

use super::lines::{Directive, Kind, Layout, indentation, split_margin, width};
use crate::base::text::{LineRange, Written, pattern};

/// Whether a directive's content is code, in which no other directive is read.
pub fn is_verbatim(directive: &str) -> bool {
    pattern!(r"^(code|code-block|code-cell|code-tab|sourcecode|parsed-literal|raw|math|doctest|testcode|testoutput|ipython|graphviz|mermaid|python|bash|julia)$")
        .is_match(directive)
}

pub fn scan(layout: &mut Layout, lines: Range<usize>) {
    let text = layout.text.clone();
    let is_blank = |number: usize| text.line(number).trim().is_empty();
    let is_rule = |number: usize| {
        let line = text.line(number).trim();
        line.len() > 2 && line.bytes().all(|sign| sign.is_ascii_punctuation() && sign == line.as_bytes()[0])
    };
    let mut number = lines.start;
    while number < lines.end {
        let (margin, rest) = split_margin(text.line(number).trim_end());
        let is_inside = |it: &usize| is_blank(*it) || indentation(text.line(*it)) > width(margin);
        let block_end = || (number + 1..lines.end).take_while(is_inside).last().unwrap_or(number);
        let head = pattern!(r"^\.\.\s+([[:word:]:.+-]+?) ?::(?:\s+|$)(.*)$").captures(rest);
        let mut last = number;
        let kind = match head.map(|it| it.extract::<2>().1) {
            Some([name, argument]) => {
                let end = (number + 1..lines.end).take_while(|it| !is_blank(*it) && is_inside(it)).last();
                let name = name.to_lowercase();
                let directive =
                    directive(layout, LineRange::new(number, end.unwrap_or(number)), &name, argument);
                last = if is_verbatim(&name) { block_end() } else { directive.lines.last };
                layout.directives.push(directive);
                Kind::Markup
            }
            None if rest.is_empty() => Kind::Blank,
            None if is_rule(number) || pattern!(r"^(\.\.\s+[_\[|]|__ )").is_match(rest) => Kind::Markup,
            None if rest == ".." || rest.starts_with(".. ") => {
                // A bare `..` before an empty line only ends the block above it.
                let is_bare = rest == ".." && (number + 1 == lines.end || is_blank(number + 1));
                last = if is_bare { number } else { block_end() };
                Kind::Comment
            }
            None if number + 1 < lines.end && is_rule(number + 1) => Kind::Heading,
            None => {
                last = if rest.ends_with("::") { block_end() } else { number };
                Kind::Prose
            }
        };
        layout.set(LineRange::new(number, last), Kind::Verbatim);
        layout.set(LineRange::new(number, number), kind);
        number = last + 1;
    }
}

/// `block` runs from a directive's first line to the next empty one. The result ends with its last option.
fn directive(layout: &Layout, block: LineRange, name: &str, argument: &str) -> Directive {
    let (mut argument, mut last) = (layout.written(argument), block.first);
    let mut options: Vec<(String, Written<String>)> = Vec::new();
    for number in block.numbers().skip(1) {
        let line = layout.text.line(number).trim();
        let option =
            pattern!(r"^:([[:word:]-]+):(?:\s+|$)(.*)$").captures(line).map(|it| it.extract::<2>().1);
        match (option, options.last_mut()) {
            (Some([key, value]), _) => options.push((key.to_lowercase(), layout.written(value))),
            (None, Some((_, value))) if value.value.is_empty() => *value = layout.written(line),
            (None, Some((_, value))) => {
                let span = value.place.span.start..layout.place(line).span.end;
                *value =
                    Written { value: format!("{}\n{line}", value.value), place: layout.text.place(span) };
            }
            (None, None) if name.ends_with("include") && argument.value.is_empty() => {
                argument = layout.written(line)
            }
            (None, None) => break,
        }
        last = number;
    }
    Directive { lines: LineRange::new(block.first, last), name: name.into(), argument, options }
}
