//! Finds and rewrites fences in Markdown that is not parsed yet. Takes a chapter's text, and returns its
//! fences, or the text with other bodies in them.
//!
//! The *margin* of a line is what keeps it inside its containers: `> ` in a quote, spaces in a list item.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag};

use crate::base::text::{Passage, pattern};

/// Fences whose body is not code to show, but input from which something else is made.
const INPUT_FENCES: [&str; 5] = ["calc", "excerpt", "excerpt-diff", "excerpt-tree", "mermaid"];

pub struct Fenced {
    /// The whole lines between the opening and the closing one.
    pub lines: Range<usize>,
    /// Those lines without their margin.
    pub body: Passage,
    pub margin: String,
    pub shows_code: bool,
}

/// The fences of a text, in order. Empty ones are left out.
pub fn fences(text: &Passage) -> Vec<Fenced> {
    let markdown = text.as_str();
    let mut fences = Vec::new();
    let mut events = Parser::new_ext(markdown, Options::ENABLE_FOOTNOTES).into_offset_iter();
    while let Some((event, span)) = events.next() {
        let Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) = event else { continue };
        let start = markdown[span.start..].find('\n').map_or(markdown.len(), |at| span.start + at + 1);
        let (mut body, mut end) = (text.slice(start..start), start);
        while let Some((Event::Text(line), span)) = events.next() {
            end = span.end;
            body.push_read(text, span, &line);
        }
        let word = info.split([' ', '\t', ',', '{']).next().unwrap_or_default().to_lowercase();
        let (margin, shows_code) = (margin_at(markdown, span.start), !INPUT_FENCES.contains(&&*word));
        fences.extend((start < end).then_some(Fenced { lines: start..end, body, margin, shows_code }));
    }
    fences
}

/// The margin that continues the line which holds `at`: `>   ` for `> - See this`.
pub fn margin_at(markdown: &str, at: usize) -> String {
    let line = &markdown[markdown[..at].rfind('\n').map_or(0, |found| found + 1)..at];
    let containers = pattern!(r"^(?:[ \t>]|[-+*][ \t]|[0-9]{1,9}[.)][ \t])*").find(line);
    containers.map_or("", |found| found.as_str()).replace(|sign| !matches!(sign, '>' | '\t'), " ")
}

/// The text with other bodies in some of its fences, which are given in order.
pub fn with_bodies<'a>(
    text: &Passage,
    bodies: impl IntoIterator<Item = (&'a Fenced, &'a Passage)>,
) -> Passage {
    let (mut changed, mut done) = (text.slice(0..0), 0);
    for (fence, body) in bodies {
        changed.push(text, done..fence.lines.start);
        let mut start = 0;
        for line in body.as_str().split_inclusive('\n') {
            changed.push_at(&body.place(start..start), &fence.margin);
            changed.push(body, start..start + line.len());
            start += line.len();
        }
        done = fence.lines.end;
    }
    changed.push(text, done..text.as_str().len());
    changed
}

/// Markdown that shows exactly this text, in a paragraph or as a link's label.
pub fn literal(text: &str) -> String {
    let shown = |sign: char| match sign {
        '\n' | '\r' => " ".into(),
        _ if sign.is_ascii_punctuation() => format!("&#{};", u32::from(sign)),
        _ => sign.to_string(),
    };
    text.chars().map(shown).collect()
}

/// Where a chapter's HTML comments are. A `<!--` inside code starts none.
pub fn comments(markdown: &str) -> Vec<Range<usize>> {
    let events =
        markdown.contains("<!--").then(|| Parser::new(markdown).into_offset_iter()).into_iter().flatten();
    let html = events.filter(|(it, _)| matches!(it, Event::Start(Tag::HtmlBlock) | Event::InlineHtml(_)));
    let in_html = |(_, span): (_, Range<usize>)| {
        let found = pattern!(r"(?s)<!--.*?(-->|$)").find_iter(&markdown[span.clone()]);
        found.map(move |it| span.start + it.start()..span.start + it.end())
    };
    html.flat_map(in_html).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::text::Text;

    #[test]
    fn a_new_body_stays_in_the_containers_of_its_fence() {
        let text = Passage::whole(&Text::new("a.md", "> 1. ```c\n>    a\n>\n>    b\n>    ```\n\nEnd\n"));
        let (found, body) = (fences(&text), Passage::whole(&Text::new("b", "x\n  y\n")));
        assert_eq!(found[0].body.as_str(), "a\n\nb\n");
        let changed = with_bodies(&text, [(&found[0], &body)]);
        assert_eq!(changed.as_str(), "> 1. ```c\n>    x\n>      y\n>    ```\n\nEnd\n");
    }
}
