//! Recognises mentions, such as ``[`Clock.tick`]``. Takes a code span and what stands around it, and returns
//! the name that it mentions.
//!
//! A link that the chapter defines is no mention: the Markdown parser has made a link of it already.

use std::ops::Range;

use pulldown_cmark::Event;

use super::Node;
use super::cjk::Spanned;
use crate::base::text::{Passage, Written, pattern};

/// If the code span at `span` is a mention, takes its brackets out of the nodes before and the events after it.
pub fn take(
    code: &str,
    span: &Range<usize>,
    text: &Passage,
    nodes: &mut [Node],
    events: &mut [Spanned],
) -> Option<Written<String>> {
    // `[`0, 1`]` and `[`--quiet`]` are only code in brackets.
    let name = || pattern!(r"^[#$~\\]?[\w&&\D][\w.:#$~\\/@-]*(<[\w, ]+>[\w.:]*)?[?!=]?(\(\))?$");
    let before = text.as_str()[..span.start].strip_suffix('[')?;
    // An index, as in row[`i`].
    let is_attached =
        before.ends_with(|last: char| last.is_ascii_alphanumeric() || matches!(last, '\\' | ']'));
    if is_attached || !text.as_str()[span.end..].starts_with(']') || !name().is_match(code) {
        return None;
    }
    let latest_link =
        nodes.iter().rfind(|node| matches!(node, Node::LinkStart { .. } | Node::LinkEnd | Node::Mention(_)));
    if matches!(latest_link, Some(Node::LinkStart { .. })) {
        return None;
    }
    let (Node::Markdown(Event::Text(opening)), (Event::Text(closing), _)) =
        (nodes.last_mut()?, events.first_mut()?)
    else {
        return None;
    };
    let (kept_before, kept_after) =
        (opening.strip_suffix('[')?.to_owned(), closing.strip_prefix(']')?.to_owned());
    (*opening, *closing) = (kept_before.into(), kept_after.into());
    Some(Written { value: code.into(), place: text.place(span.start - 1..span.end + 1) })
}
