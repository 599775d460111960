//! What a page shows for a missing include or chapter, which mdBook passes over.
//!
//! Both stop a build. With `--allow-stale` they are warnings, and the page has a mark where the text belongs.

use super::fenced::literal;
use crate::base::diagnostic::Report;
use crate::base::site_path;
use crate::base::text::Text;
use crate::chapters::load::{LoadedChapter, LoadedEdition, Words};
use crate::chapters::parse::{SummaryEntry, chapter_missing, parse_summary};

/// Markdown that tells a reader that `what` is missing.
pub fn mark(what: &str, words: &Words) -> String {
    let (text, what) = (literal(words.get("listing.missing")), literal(what));
    format!("<strong class=\"excerpt-stale\" data-stale>{text} <code>{what}</code></strong>")
}

/// Reports each chapter that the summary lists and the disk lacks, and gives it a page with a mark.
pub fn stand_in_for_missing_chapters(edition: &mut LoadedEdition, src: &str, words: &Words, report: &Report) {
    let Some(summary) = &edition.summary else { return };
    // An entry that is wrong in another way is shown as a draft, or left out if it is a repeat.
    report.allow_stale_at(&summary.place(0..summary.body.len()));
    let page_of = |path: &str| site_path::composed(&site_path::page_of(path));
    let mut pages: std::collections::HashSet<_> =
        edition.chapters.iter().map(|it| page_of(&it.path)).collect();
    for entry in parse_summary(summary, report).entries {
        let SummaryEntry::Chapter { label, path: Some(path), .. } = entry else { continue };
        if !pages.insert(page_of(&path.value)) {
            continue;
        }
        report.add(chapter_missing(&path, edition.chapters.iter().map(|it| &*it.path)));
        let name = site_path::join(src, &path.value);
        let text = Text::new(&name, &format!("# {}\n\n{}\n", literal(&label), mark(&path.value, words)));
        edition.chapters.push(LoadedChapter::new(&path.value, &text));
    }
}
