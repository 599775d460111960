//! Reads `<!-- excerpt PATH SELECTOR -->` above a fence, and MDX's `{/* excerpt … */}`.

use super::document::{Document, Quote, unread};
use super::layout::{Kind, Layout, split_margin};
use crate::base::diagnostic::{Diagnostic, Report};
use crate::base::text::{LineRange, Passage, pattern};
use crate::chapters::parse::{RawFence, excerpt};
use crate::sources::excerpt::{Form, MarkedFence};

pub fn read(Document { layout, .. }: &Document) -> Vec<Quote> {
    markers(layout).map(|(number, marker, words)| quote(layout, number, marker, words)).collect()
}

/// The line of each marker, its whole comment, and the words in that.
pub fn markers(layout: &Layout) -> impl Iterator<Item = (usize, &str, &str)> {
    let comments = layout.lines().filter(|(number, _)| layout.kind(*number) == Kind::Comment);
    comments.filter_map(|(number, line)| {
        let comment = split_margin(line).1.trim_end();
        let parts =
            pattern!(r"^(?:<!--|\{/\*)\s*((?i-u:excerpt)\s+(.*?))\s*(?:-->|\*/\s*\}|$)").captures(comment)?;
        let [words, options] = parts.extract().1;
        // Blogs mark their teaser with `<!-- excerpt -->` or `<!-- excerpt end -->`.
        (!pattern!(r"^(|start|end|begin)$").is_match(options)).then_some((number, comment, words))
    })
}

fn quote(layout: &Layout, number: usize, marker: &str, words: &str) -> Quote {
    let place = layout.place(marker);
    let below = number + 1..=layout.kinds.len();
    let is_between = |line: usize| match layout.kind(line) {
        Kind::Comment => !layout.content(line).contains("excerpt "),
        kind => kind == Kind::Blank,
    };
    let fence = below.into_iter().find(|&line| !is_between(line)).and_then(|line| layout.fence_around(line));
    let lines = LineRange::new(number, fence.map_or(number, |fence| fence.lines.last));
    let invalid =
        |message: &str, hint: &str| Diagnostic::error("excerpt-invalid", message).at(&place).hint(hint);
    let read = || {
        if !marker.ends_with(['>', '}']) {
            return Err(unread(&place, "its comment must stand on one line, with nothing after it"));
        }
        let fence = fence.ok_or_else(|| {
            invalid(
                "no fence follows this excerpt",
                "put an empty one below it, and `kaisetsu pin` fills that",
            )
        })?;
        let closing = fence.closing.clone().ok_or_else(|| {
            invalid("the fence of this excerpt is never closed", "end it with the marks that open it")
        })?;
        let (text, info) = (&layout.text, Passage::at(&layout.place(words), words));
        let raw = RawFence { place: place.clone(), info, body: Passage::at(&place, "") };
        // The only warning is about `lang`, which the other tool does not read.
        let (block, _) = excerpt(&raw, &Report::default())?;
        let (first, last) = (text.line_span(fence.lines.first), text.line_span(fence.lines.last));
        let margin = text.body[first.start..fence.opening.start].replace(|it| !matches!(it, '\t' | '>'), " ");
        let marks = [text.place(fence.opening.clone()), text.place(closing)];
        Ok((block, Form::Copy(MarkedFence { marks, body: text.place(first.end + 1..last.start), margin })))
    };
    Quote { lines, reading: read() }
}
