//! Parses an `excerpt-tree`. Takes the events of its Markdown list, and returns each item's path and the
//! events of its note.

use pulldown_cmark::{Event, Tag, TagEnd};

use super::RawFence;
use super::cjk::Spanned;
use super::options::unknown_option;
use crate::base::diagnostic::{Diagnostic, odd_space};
use crate::base::site_path;
use crate::base::text::{Passage, Written};

#[derive(Debug)]
pub struct Tree {
    pub title: Option<String>,
    pub entries: Vec<TreeEntry>,
}

#[derive(Debug)]
pub struct TreeEntry {
    /// From `source_root`, also for an item of an inner list.
    pub path: Written<String>,
    /// An index into the chapter's `notes`.
    pub note: usize,
}

/// A path, and the events of its note.
type Item = (Written<String>, Vec<Spanned>);

pub fn title(fence: &RawFence) -> Result<Option<String>, Diagnostic> {
    let mut title = None;
    for option in fence.options()? {
        if !option.has_key("title") {
            return Err(unknown_option(option.key.as_ref().unwrap_or(&option.value), &["title", "tab"]));
        }
        title = Some(option.value.value);
    }
    Ok(title)
}

/// In the order in which they are written.
pub fn items(events: Vec<Spanned>, fence: &RawFence) -> Result<Vec<Item>, Diagnostic> {
    let body = &fence.body;
    let mut items: Vec<Item> = Vec::new();
    // The indices of the items that are open, outermost first.
    let mut open: Vec<usize> = Vec::new();
    let mut events = events.into_iter().peekable();
    while let Some((event, span)) = events.next() {
        match (event, open.last()) {
            (Event::Start(Tag::List(_)) | Event::End(TagEnd::List(_)), _) => {}
            (Event::End(TagEnd::Item), _) => drop(open.pop()),
            (Event::Start(Tag::Item), parent) => {
                let mut note = Vec::from_iter(
                    events.next_if(|(event, _)| matches!(event, Event::Start(Tag::Paragraph))),
                );
                let Some((Event::Code(name), name_span)) = events.next() else {
                    return Err(malformed("each item starts with a path in a code span", body, span));
                };
                if let Some((Event::Text(text), span)) =
                    events.next_if(|(event, _)| matches!(event, Event::Text(_)))
                {
                    let text = text.trim_start().trim_start_matches([':', '：']).trim_start();
                    let dashed = text.strip_prefix(['-', '–', '—']).and_then(|rest| rest.strip_prefix(' '));
                    let text = dashed.unwrap_or(text);
                    note.extend((!text.is_empty()).then(|| (Event::Text(text.to_owned().into()), span)));
                }
                let path = inside(parent.map_or("", |&parent| &items[parent].0.value), name.trim());
                open.push(items.len());
                items.push((Written { value: path, place: body.place(name_span) }, note));
            }
            (event, Some(&item)) => items[item].1.push((event, span)),
            (_, None) => return Err(malformed("the body of a file tree is a list", body, span)),
        }
    }
    if items.is_empty() {
        return Err(Diagnostic::error("tree-invalid", "this file tree is empty").at(&fence.place).hint(HINT));
    }
    Ok(items)
}

/// An inner item's path starts at its folder, unless it repeats that folder.
fn inside(folder: &str, written: &str) -> String {
    let whole = site_path::join("", written);
    match whole.strip_prefix(folder) {
        _ if written.starts_with(['/', '\\']) => written.into(),
        Some(rest) if rest.starts_with('/') => whole,
        _ => site_path::join(folder, written),
    }
}

const HINT: &str = "write each file like this: - `src/main.rs`: Starts the program.";

fn malformed(message: &str, body: &Passage, span: std::ops::Range<usize>) -> Diagnostic {
    let place = body.place(span);
    Diagnostic::error("tree-invalid", message).at(&place).detail(odd_space(&place)).hint(HINT)
}
