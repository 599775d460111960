//! Keeps accepted output inside its fence. Takes the fence and its new lines. Returns the margin that those
//! lines need, and the edits that lengthen the fence if one of them would close it.

use crate::base::text::Place;

/// Text for some bytes of a chapter. Its line breaks are `\n`.
pub struct Edit {
    pub place: Place,
    pub text: String,
}

/// What Markdown takes off each line of the fence: its indentation, and the `>` of a quote.
pub fn margin(opening: &Place, command: &Place) -> String {
    // A book may include the commands from another file.
    let Place { text, span } = if opening.text.name == command.text.name { opening } else { command };
    let before = &text.body[text.line_span(text.line_at(span.start)).start..span.start];
    let margin = before.replace(|sign| !matches!(sign, '>' | '\t'), " ");
    // A quote's `>` swallows one space after it, so add one, or the output would lose its own.
    if margin.ends_with('>') { margin + " " } else { margin }
}

/// The edits that give a fence more backticks or tildes than any of `lines` that would close it. `opening` is
/// the fence's first line.
pub fn make_room<'a>(opening: &Place, lines: impl Iterator<Item = &'a str>) -> Vec<Edit> {
    let text = &opening.text;
    let Some(start) = text.body[opening.span.clone()].find(['`', '~']).map(|at| opening.span.start + at)
    else {
        return Vec::new();
    };
    let sign = &text.body[start..=start];
    let length = text.body[start..].len() - text.body[start..].trim_start_matches(sign).len();
    let closes = |line: &&str| line.len() >= length && line.trim_start_matches(sign).is_empty();
    let Some(longest) = lines.map(str::trim).filter(closes).map(str::len).max() else { return Vec::new() };

    // Find the closing line. Backticks that are indented by four more columns are text, and do not close it.
    let before = &text.body[text.line_span(opening.line()).start..start];
    let (furthest, quotes) = (before.len() + 3, before.matches('>').count());
    let margin_of = |line: &str| line.len() - line.trim_start_matches([' ', '\t', '>']).len();
    let closing = (opening.line() + 1..=text.line_count()).find_map(|number| {
        let (line, span) = (text.line(number), text.line_span(number));
        let margin = margin_of(line);
        let is_quoted_alike = line[..margin].matches('>').count() == quotes;
        (margin <= furthest && is_quoted_alike && closes(&line[margin..].trim_end()))
            .then_some(span.start + margin)
    });
    let edit = |at| Edit { place: text.place(at..at), text: sign.repeat(longest + 1 - length) };
    [start].into_iter().chain(closing).map(edit).collect()
}
