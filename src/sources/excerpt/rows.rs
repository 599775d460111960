//! Lays out quoted lines. Takes their numbers, and returns rows without the common indentation, with a gap
//! where lines were skipped.

use super::{Line, Quote, Row};

use crate::base::text::{Lines, Text};

/// The lines as a reader sees them, each with its line break.
pub fn dedented(text: &Text, lines: &Lines) -> String {
    let mut shown_lines: Vec<_> = plain_lines(text, lines).map(|line| shown(text, &line)).collect();
    shown_lines.push("");
    shown_lines.join("\n")
}

/// Whether `dedented` would give `quoted`.
pub fn reads_as(text: &Text, lines: &Lines, quoted: &str) -> bool {
    let rest = plain_lines(text, lines)
        .try_fold(quoted, |rest, line| rest.strip_prefix(shown(text, &line))?.strip_prefix('\n'));
    rest == Some("")
}

pub fn rows(quote: &Quote, marked: &Lines) -> Vec<Row> {
    let text = &quote.source.text;
    let mut rows = Vec::with_capacity(quote.lines.count() + quote.lines.ranges().len());
    let mut previous = None;
    for line in plain_lines(text, &quote.lines) {
        let mut skipped = previous.map_or(0..0, |previous| previous + 1..line.number);
        if skipped.any(|number| !quote.source.regions(false).is_marker(number)) {
            rows.push(Row::Gap);
        }
        previous = Some(line.number);
        rows.push(Row::Line(Line { is_marked: marked.contains(line.number), ..line }));
    }
    rows
}

fn shown<'a>(text: &'a Text, line: &Line) -> &'a str {
    &text.line(line.number)[line.indent..]
}

/// How many bytes of indentation all the lines share, apart from blank ones.
pub fn indentation(text: &Text, lines: &Lines) -> usize {
    let filled = lines.numbers().map(|number| text.line(number)).filter(|line| lead(line) < line.len());
    let common = filled.map(|line| &line[..lead(line)]).reduce(|common, next| {
        &common[..common.bytes().zip(next.bytes()).take_while(|(a, b)| a == b).count()]
    });
    common.map_or(0, str::len)
}

fn plain_lines(text: &Text, lines: &Lines) -> impl Iterator<Item = Line> {
    let common = indentation(text, lines);
    let line = move |number| {
        let line = text.line(number);
        let indent = if lead(line) == line.len() { line.len() } else { common };
        Line::new(number, indent)
    };
    lines.numbers().map(line)
}

fn lead(line: &str) -> usize {
    line.bytes().take_while(|byte| matches!(byte, b' ' | b'\t')).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_indentation_that_all_filled_lines_share_is_removed() {
        let text = Text::new("g", "\t  a\n \n\t\tb\nc\n");
        assert_eq!(dedented(&text, &(1..=3).collect()), "  a\n\n\tb\n");
    }
}
