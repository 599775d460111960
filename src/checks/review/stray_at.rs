//! Forgives front matter such as `at: home`, which a chapter may have for a purpose of its own. Takes the
//! chapters and the lock, and removes, with a warning, each `at` that was evidently never a revision.
//!
//! Any other `at` that names no revision stays, and is an error: the files on the disk would be the wrong
//! code.

use std::sync::Arc;

use super::Lock;
use crate::base::diagnostic::{Diagnostic, Report, shorten};
use crate::base::text::Written;
use crate::chapters::parse::{ParsedChapter, ParsedEdition};
use crate::sources::files::Sources;

pub fn drop_stray_at(editions: &mut [ParsedEdition], lock: &Lock, sources: &Sources, report: &Report) {
    for chapter in editions.iter_mut().flat_map(|edition| &mut edition.chapters) {
        let Some(at) = chapter.at.clone().filter(|at| is_stray(at, chapter, lock, sources)) else { continue };
        let Some(chapter) = Arc::get_mut(chapter) else { continue };
        let message =
            format!("`{}` is no revision, so this chapter quotes the files on the disk", shorten(&at.value));
        let problem = Diagnostic::warning("revision-missing", message).at(&at.place);
        report.add(
            problem.hint("in front matter, `at` names a git tag, branch or commit; mend it or remove it"),
        );
        chapter.at = None;
        for block in &mut chapter.excerpts {
            for request in block.before.iter_mut().chain([&mut block.quote]) {
                request.at.take_if(|own| own.place.span == at.place.span && own.value == at.value);
            }
        }
    }
}

fn is_stray(at: &Written<String>, chapter: &ParsedChapter, lock: &Lock, sources: &Sources) -> bool {
    if sources.at(Some(at)).is_ok() {
        return false;
    }
    let pins: Vec<_> = lock.pins.iter().filter(|pin| pin.chapter == chapter.name).collect();
    // The pins show that the author last reviewed the files on the disk, not a revision. A version 1 lock has
    // no other kind.
    let is_pinned_on_disk = !lock.shared_pins.is_empty()
        || !pins.is_empty()
            && !pins.iter().any(|pin| pin.selector.split(' ').any(|it| it.starts_with("at=")));
    let is_plain_words = at.value.chars().all(|letter| letter.is_alphabetic() || letter == ' ');
    is_pinned_on_disk || pins.is_empty() && is_plain_words && sources.history().is_err()
}
