//! Reads Sphinx's `literalinclude`, in reStructuredText and in MyST, and an `include` that shows code.

use super::document::{Document, Quote, unread};
use super::layout::{Directive, split_margin};
use crate::base::diagnostic::Diagnostic;
use crate::base::site_path;
use crate::base::text::Written;
use crate::chapters::parse::parse_ranges;
use crate::sources::excerpt::{
    Bound, Escape, ExcerptBlock, Form, Include, Literal, Needle, PathStyle, Scope, WrittenRange,
};

/// The options with which docutils' `include` cuts a file. It counts and searches otherwise than Sphinx does.
const CUTS: [&str; 4] = ["start-line", "end-line", "start-after", "end-before"];

pub fn read(document: &Document) -> Vec<Quote> {
    let quotes = |directive: &Directive| {
        // `:diff:` shows two whole files.
        let paths = directive.option("diff").into_iter().chain([&directive.argument]);
        paths
            .map(|path| Quote { lines: directive.lines, reading: excerpt(document, directive, path) })
            .collect::<Vec<_>>()
    };
    document.layout.directives.iter().filter(|it| shows_code(it)).flat_map(quotes).collect()
}

pub fn shows_code(directive: &Directive) -> bool {
    let is_code = || ["code", "literal"].iter().any(|key| directive.option(key).is_some());
    directive.name == "literalinclude" || directive.name == "include" && is_code()
}

fn excerpt(
    document: &Document,
    directive: &Directive,
    path: &Written<String>,
) -> Result<(ExcerptBlock, Form), Diagnostic> {
    let layout = &document.layout;
    let place = layout.place(split_margin(layout.text.line(directive.lines.first)).1.trim_end());
    if let Some(key) = CUTS.iter().find(|key| directive.name == "include" && directive.option(key).is_some())
    {
        return Err(unread(&place, format!("`{key}` is read only in a `literalinclude`")));
    }
    let style = match &*path.value {
        "" => return Err(unread(&place, "it names no file")),
        path if path.starts_with('/') => {
            let missing = || {
                unread(
                    &place,
                    "its path starts at Sphinx's source folder, and no conf.py shows where that is",
                )
            };
            let config = document.nearest(&["conf.py"]).ok_or_else(missing)?;
            PathStyle::from_folder(site_path::folder(&config), "/", Escape::Nothing)
        }
        path => {
            let prefix = if path.starts_with("./") { "./" } else { "" };
            PathStyle::from_folder(document.folder(), prefix, Escape::Nothing)
        }
    };
    Ok(document.reference(place, &layout.text.body[path.place.span.clone()], style, scope(directive)?))
}

fn scope(directive: &Directive) -> Result<Scope, Diagnostic> {
    let option = |key: &str| match directive.option(key) {
        Some(Written { value, place }) if ["", "|", ">"].contains(&&**value) => {
            Err(unread(place, format!("`{key}` has no value on its line")))
        }
        value => Ok(value.cloned()),
    };
    let bound = |shown: &str, hidden: &str| {
        let (shown, hidden) = (option(shown)?, option(hidden)?);
        let is_shown = shown.is_some();
        let needle = |Written { value, place }| Needle { text: value, occurrence: None, place };
        Ok::<_, Diagnostic>(shown.or(hidden).map(|it| Bound { needle: needle(it), is_shown }))
    };
    let lines = option("lines")?.map(|it| parse_ranges(&it.place)).transpose()?.unwrap_or_default();
    let literal = Literal {
        object: option("pyobject")?,
        start: bound("start-at", "start-after")?,
        end: bound("end-at", "end-before")?,
        lines: lines.into_iter().map(|range| WrittenRange { may_overrun: true, ..range }).collect(),
    };
    Ok(match literal {
        Literal { object: None, start: None, end: None, lines } if lines.is_empty() => Scope::File,
        Literal { object: None, start: None, end: None, lines } => Scope::Lines(lines),
        literal => Scope::Include(Include::Literal(Box::new(literal))),
    })
}
