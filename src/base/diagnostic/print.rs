//! Prints problems. Takes diagnostics, and returns text for a terminal, JSON, or GitHub Actions annotations.

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use anstyle::{AnsiColor, Style};
use serde_json::json;

use super::{Diagnostic, Quoted, Severity, for_shell};
use crate::base::site_path;
use crate::base::text::{LineRange, Place};

/// Bytes of a long line to show on each side of the place.
const MARGIN: usize = 100;
/// We cut a line ourselves if the place is more than this many bytes into it. `annotate_snippets` would
/// shorten it too, but only after reading all of it for each problem.
const LONGEST_LEAD: usize = 1_000;

impl Severity {
    fn word(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Notice => "notice",
        }
    }
}

/// With ANSI colours, for a stream that strips them where they are not wanted. `folder` goes before each file's name.
pub fn text(diagnostic: &Diagnostic, folder: &str) -> String {
    let level = match diagnostic.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Notice => Level::NOTE.with_name("notice"),
    };
    let mut group = Group::with_title(level.primary_title(&diagnostic.message).id(diagnostic.code));
    let path = diagnostic.file().map(|file| printable(&format!("{folder}{file}")));
    match (path, diagnostic.place()) {
        (Some(path), Some(place)) => group = with_snippet(group, path, place),
        (Some(path), None) => group = group.element(Origin::path(path)),
        _ => {}
    }
    let mut text = Renderer::styled().render(&[group]) + "\n";
    for line in &diagnostic.detail {
        let style = match line.chars().next() {
            Some('+') => AnsiColor::Green.on_default(),
            Some('-') => AnsiColor::Red.on_default(),
            _ => Style::new(),
        };
        text += &format!("    {style}{}{style:#}\n", printable(line));
    }
    let bold = Style::new().bold();
    text.extend(hint(diagnostic, folder).map(|hint| format!("  {bold}hint:{bold:#} {}\n", printable(&hint))));
    text
}

fn with_snippet<'a>(group: Group<'a>, path: String, place: &Place) -> Group<'a> {
    let (body, line) = (&place.text.body, place.text.line_span(place.line()));
    let start = place.span.start;
    let end = body.floor_char_boundary(place.span.end.min(line.end).min(start + MARGIN));
    let from =
        if start - line.start > LONGEST_LEAD { body.ceil_char_boundary(start - MARGIN) } else { line.start };
    let to = body.floor_char_boundary((end + MARGIN).min(line.end));
    let shown = format!("{}{}", &body[from..to], if to < line.end { "…" } else { "" });
    let snippet = Snippet::source(shown)
        .line_start(place.line())
        .annotation(AnnotationKind::Primary.span(start - from..end - from));
    if from == line.start {
        return group.element(snippet.path(path));
    }
    // Give the column ourselves, since the renderer would count it from where we cut the line.
    group.element(Origin::path(path).line(place.line()).char_column(place.column())).element(snippet)
}

/// Adds the site's folder to each `kaisetsu pin` in a text, so that the command works where the user stands.
pub fn for_folder(text: &str, folder: &str) -> String {
    match folder.trim_end_matches('/') {
        "" | "." => text.into(),
        folder => text.replace("`kaisetsu pin", &format!("`kaisetsu pin {}", for_shell(folder))),
    }
}

fn hint(diagnostic: &Diagnostic, folder: &str) -> Option<String> {
    diagnostic.hint.as_ref().map(|hint| for_folder(hint, folder))
}

/// Replaces control characters, so that quoted text cannot steer the terminal.
pub fn printable(text: &str) -> String {
    text.replace('\t', "    ").replace(char::is_control, "\u{fffd}")
}

/// A problem with a whole file is given line 1. A problem with no file has `null` for its file and position.
pub fn json(diagnostics: &[Diagnostic]) -> String {
    let entry = |diagnostic: &Diagnostic| {
        let position = position(diagnostic);
        let mut entry = json!({
            "severity": diagnostic.severity.word(),
            "code": diagnostic.code,
            "file": diagnostic.file(),
            "line": position.map(|(line, _)| line),
            "column": position.map(|(_, column)| column),
            "message": diagnostic.message,
            "detail": diagnostic.detail,
            "hint": diagnostic.hint,
        });
        if let Some(Quoted { source, lines, pinned, current, .. }) = &diagnostic.quoted {
            (entry["source"], entry["source_lines"]) = (json!(source), json!(lines));
            (entry["pinned"], entry["current"]) = (json!(pinned), json!(current));
        }
        entry
    };
    format!("{:#}\n", diagnostics.iter().map(entry).collect::<serde_json::Value>())
}

/// `folder` leads from the top of the repository to the site. A problem with changed code is also shown at that
/// code, since the chapter is not in the diff of a pull request that only changes the source.
pub fn github(diagnostic: &Diagnostic, folder: &str) -> String {
    let data = |text: &str| text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
    let file = |name: &str| data(&site_path::join(folder, name)).replace(':', "%3A").replace(',', "%2C");
    let hint = hint(diagnostic, folder);
    let lines = [&diagnostic.message].into_iter().chain(&diagnostic.detail).chain(&hint);
    let text = lines.map(String::as_str).collect::<Vec<_>>().join("\n");
    let annotation = |location: &str, text: &str| {
        format!("::{} {location}title={}::{}\n", diagnostic.severity.word(), diagnostic.code, data(text))
    };
    let Some((name, (line, column))) = diagnostic.file().zip(position(diagnostic)) else {
        return annotation("", &text);
    };
    let mut annotations = annotation(&format!("file={},line={line},col={column},", file(name)), &text);
    if let Some(Quoted { source, marked: Some(LineRange { first, last }), .. }) = &diagnostic.quoted
        && diagnostic.severity != Severity::Notice
    {
        let text = format!("{}:{line} quotes this code: {text}", site_path::join(folder, name));
        annotations += &annotation(&format!("file={},line={first},endLine={last},", file(source)), &text);
    }
    annotations
}

fn position(diagnostic: &Diagnostic) -> Option<(usize, usize)> {
    diagnostic.file().map(|_| diagnostic.place().map_or((1, 1), |place| (place.line(), place.column())))
}
