//! Renders one line of code. Takes its text and colours, and writes flat `<span>`s. Excerpts, fences and
//! source pages share it.

use pulldown_cmark_escape::escape_html_body_text;

use super::html::push;
use crate::sources::highlight::{ESCAPE, HIDDEN, Highlights};

/// Writes `line`, which has that `number` in `highlights`, without its first `indent` bytes.
pub fn write_line(html: &mut String, line: &str, highlights: &Highlights, number: usize, indent: usize) {
    // Few lines need escapes. Checking the whole line once is faster than checking each run.
    let has_signs =
        line.bytes().fold(false, |has, byte| has | matches!(char::from(byte), '&' | '<' | '>' | ESCAPE));
    let write_text =
        |html: &mut String, text| if has_signs { write_escaped(html, text) } else { html.push_str(text) };
    let mut written = indent;
    for (run, class) in highlights.line(number) {
        let start = run.start.max(written);
        let Some(text) = line.get(start..run.end.min(line.len())).filter(|text| !text.is_empty()) else {
            continue;
        };
        write_text(html, &line[written..start]);
        written = start + text.len();
        if class == HIDDEN {
            continue;
        }
        push!(html, "<span class=\"", class, "\">");
        write_text(html, text);
        html.push_str("</span>");
    }
    write_text(html, &line[written..]);
}

fn write_escaped(html: &mut String, text: &str) {
    // HTML may not hold the escape character, but in a program it is part of the code, so show a symbol for
    // it.
    if text.contains(ESCAPE) {
        return write_escaped(html, &text.replace(ESCAPE, "␛"));
    }
    // Writing to a `String` cannot fail.
    let _ = escape_html_body_text(html, text);
}

/// How many columns line numbers up to `last` need.
pub fn digits(last: usize) -> u32 {
    last.max(1).ilog10() + 1
}
