//! Catches an unfinished merge. Takes a chapter's Markdown, and returns an error if it has git's conflict
//! markers.

use std::sync::Arc;

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

use crate::base::diagnostic::Diagnostic;
use crate::base::text::Text;

const OPENING: &str = "<<<<<<<";
const CLOSING: &str = ">>>>>>>";

/// Markers inside a block of code pass, since a chapter may teach what they are.
pub fn check_conflict_markers(text: &Arc<Text>) -> Result<(), Diagnostic> {
    if !text.body.contains(OPENING) && !text.body.contains(CLOSING) {
        return Ok(());
    }
    let is_opened = text.body.lines().any(|line| is_marker(line, OPENING));
    let is_left_over = |line: &str| {
        // Seven `>` can also be nested quotes. Without an opening marker, they count only with the label that
        // git adds.
        let is_git_label = line.split_whitespace().count() == 2 || line.ends_with(')');
        is_marker(line, OPENING) || is_marker(line, CLOSING) && (is_opened || is_git_label)
    };
    let code: Vec<_> = Parser::new(&text.body)
        .into_offset_iter()
        .filter(|(event, span)| match event {
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(_))) => true,
            Event::Start(Tag::HtmlBlock) => text.body[span.clone()].contains("<pre"),
            _ => false,
        })
        .map(|(_, span)| span)
        .collect();
    let is_in_code =
        |at: usize| code.get(code.partition_point(|span| span.end <= at)).is_some_and(|it| it.contains(&at));
    let mut lines = (1..=text.line_count()).map(|number| text.line_span(number));
    match lines.find(|line| is_left_over(&text.body[line.clone()]) && !is_in_code(line.start)) {
        None => Ok(()),
        Some(line) => Err(Diagnostic::error("conflict-markers", "a merge left its conflict markers here")
            .at(&text.place(line))
            .hint("keep the text that you want, and delete the lines `<<<<<<<`, `=======` and `>>>>>>>`")),
    }
}

fn is_marker(line: &str, marker: &str) -> bool {
    line.strip_prefix(marker).is_some_and(|label| label.is_empty() || label.starts_with(' '))
}
