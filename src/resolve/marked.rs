//! Two kinds of excerpt that a `Dialect` adds: one that may be missing, and one that is on the page as text.

use super::Page;
use crate::diagnostic::{Diagnostic, Report};
use crate::excerpt::{Excerpt, ExcerptBlock, Quote};
use crate::parse::Node;
use crate::source::{Source, Sources};
use crate::text::{Lines, Text};

/// An empty excerpt for one whose code was not found, so that its page can be shown with a mark.
pub fn stand_in(block: &ExcerptBlock, sources: &Sources) -> Excerpt {
    let path = &block.quote.path;
    let source = sources.get(&path.value, &path.place);
    let source = source.unwrap_or_else(|_| Source::new(&path.value, Text::new(&path.value, "")));
    let quote =
        Quote { source, language: Default::default(), lines: Lines::default(), is_followed_here: false };
    let (rows, notes, unread) = Default::default();
    Excerpt { quote, before: None, title: None, trace: None, rows, notes, is_stale: true, unread }
}

/// Text was pasted before the review, so it is wrong if the review then found the code elsewhere.
pub fn check_pasted(page: &Page, report: &Report) {
    if page.excerpts.len() != page.chapter.excerpts.len() {
        return;
    }
    for node in &page.chapter.body {
        let Node::Pasted { excerpt, lines } = node else { continue };
        let (request, found) = (&page.chapter.excerpts[*excerpt].quote, &page.excerpts[*excerpt]);
        let Quote { source, lines: now, .. } = &found.quote;
        if !found.is_stale && (now != lines || source.path != request.path.value) {
            let message =
                format!("this code has moved to lines {now} of `{}`, and cannot be followed", source.path);
            let hint = "it reaches the page as text, so the include itself must change: run `kaisetsu pin`";
            report.add(Diagnostic::error("include-moved", message).at(&request.place).hint(hint));
        }
    }
}
