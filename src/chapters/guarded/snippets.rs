//! Reads MkDocs' `--8<-- "a.py:10:20"`, as its extension `pymdownx.snippets` does. That runs before the Markdown
//! is parsed, so a snippet counts on any line, inside a fence or not.

use super::document::{Document, Quote, unread};
use super::layout::{Syntax, split_margin};
use super::mkdocs;
use crate::base::diagnostic::Diagnostic;
use crate::base::text::{Written, pattern};
use crate::sources::excerpt::{ExcerptBlock, Form, Include, PathStyle, Scope, WrittenRange};

pub fn read(document: &Document) -> Vec<Quote> {
    let layout = &document.layout;
    if !layout.text.body.contains("8<-") || Syntax::of(&layout.text.name) == Some(Syntax::Rst) {
        return Vec::new();
    }
    let (style, mut quotes, mut is_in_block) = (mkdocs::path_style(document), Vec::new(), false);
    for (number, line) in layout.lines() {
        let content = line.trim_start();
        let inline =
            pattern!(r#"^-+8<-+[ \t]+(?:"(.+)"|'(.+)')$"#).captures(content).map(|it| it.extract::<1>().1);
        let reading = match inline {
            // A line of scissors alone opens or closes a list of paths.
            _ if pattern!("^-+8<-+$").is_match(content) => {
                is_in_block = !is_in_block;
                None
            }
            Some(_) if is_in_block => None,
            Some([target]) => snippet(document, content, target.trim(), &style),
            None if is_in_block => snippet(document, content, content.trim(), &style),
            None if pattern!(r"^-+8<-+\s*([^-\[\s]|$)").is_match(split_margin(line).1) => {
                let why =
                    "MkDocs reads a snippet only alone on its line, in quotes, and with no space after it";
                Some(Err(unread(&layout.place(content), why)))
            }
            None => None,
        };
        quotes.extend(reading.map(|reading| Quote { lines: layout.block_at(number), reading }));
    }
    quotes
}

/// `None` for a snippet that is commented out or is no code.
fn snippet(
    document: &Document,
    line: &str,
    target: &str,
    style: &Result<PathStyle, String>,
) -> Option<Result<(ExcerptBlock, Form), Diagnostic>> {
    let (layout, disk) = (&document.layout, document.sources.disk);
    let place = layout.place(line);
    let style = match style {
        _ if target.is_empty() || target.starts_with(';') => return None,
        _ if target.contains("://") => return Some(Err(unread(&place, "it comes from the web"))),
        Err(why) => return Some(Err(unread(&place, why))),
        Ok(style) => style,
    };
    let parts = pattern!(
        r"^(.*?)(?::(-?[0-9]*(?::-?[0-9]*)?(?:,-?[0-9]*(?::-?[0-9]*)?)*)|:([A-Za-z][-[:word:]]*))?$"
    )
    .captures(target)?;
    let path = parts.get(1)?.as_str().trim();
    let is_prose = || {
        let is_document = Syntax::of(path).is_some() || !path.contains('.');
        is_document && layout.fence_around(place.line()).is_none() && disk.is_file(&style.read(path, disk))
    };
    let scope = match (parts.get(2).filter(|it| !it.as_str().trim_matches(':').is_empty()), parts.get(3)) {
        (Some(ranges), _) => lines(document, ranges.as_str()),
        (_, Some(name)) => Scope::Include(Include::Section(layout.written(name.as_str()))),
        // A whole document, such as the changelog, becomes the page's own text. Nothing describes it.
        _ if is_prose() => return None,
        _ => Scope::File,
    };
    Some(Ok(document.reference(place, path, style.clone(), scope)))
}

/// `10:20,30:40`. A single number is the first line of a range that runs to the file's end.
fn lines(document: &Document, list: &str) -> Scope {
    let ends = |range: &str| {
        let (first, last) = range.split_once(':').unwrap_or((range, ""));
        [first, last].map(|it| it.parse::<i32>().ok().map(i64::from))
    };
    if list.contains('-') {
        let value = list.split(',').map(ends).collect();
        return Scope::Include(Include::FromEnd(Written { value, place: document.layout.place(list) }));
    }
    let range = |text: &str| {
        let [first, last] = ends(text);
        WrittenRange {
            first: first.map(|it| it.max(1) as usize),
            last: last.map(|it| it as usize),
            separator: if text.contains(':') { ":" } else { "" }.into(),
            is_single: false,
            may_overrun: true,
            place: document.layout.place(text),
        }
    };
    Scope::Lines(list.split(',').map(range).collect())
}
