//! Handles two special excerpts: one whose code is missing but whose page is still shown, and an mdBook
//! include that is on the page as plain text.

use super::Chapter;
use crate::base::diagnostic::{Diagnostic, Report};
use crate::chapters::parse::Node;
use crate::sources::excerpt::{Excerpt, ExcerptBlock, Quote};
use crate::sources::files::Sources;

/// An empty excerpt for one whose code was not found, so that its page can be shown with a mark.
pub fn stand_in(block: &ExcerptBlock, sources: &Sources) -> Excerpt {
    let path = &block.quote.path;
    let source = sources.at(block.quote.at.as_ref()).and_then(|view| view.get(&path.value, &path.place));
    let source = source.unwrap_or_else(|_| sources.stand_in(&path.value));
    Excerpt { is_stale: true, ..Excerpt::of(Quote::of(&source, block.quote.revision())) }
}

/// Reports pasted code that has moved. It was pasted before the review, so the page has whatever is at its
/// old lines.
pub fn check_pasted(chapter: &Chapter, report: &Report) {
    if chapter.excerpts.len() != chapter.parsed.excerpts.len() {
        return;
    }
    for node in &chapter.parsed.body {
        let Node::Pasted { excerpt, lines } = node else { continue };
        let (request, found) = (&chapter.parsed.excerpts[*excerpt].quote, &chapter.excerpts[*excerpt]);
        let Quote { source, lines: now, .. } = &found.quote;
        if !found.is_stale && (now != lines || source.path != request.path.value) {
            let message =
                format!("this code has moved to lines {now} of `{}`, and cannot be followed", source.path);
            let hint = "it reaches the page as text, so the include itself must change: run `kaisetsu pin`";
            report.add(Diagnostic::error("include-moved", message).at(&request.place).hint(hint));
        }
    }
}
