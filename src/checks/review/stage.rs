//! Runs the review over a whole site. Takes its chapters and its lock, and returns each excerpt with its
//! findings.

use std::cmp::Reverse;
use std::sync::Arc;

use rayon::prelude::*;

use super::acceptance::Acceptance;
use super::finding::{Examiner, Failure, Finding};
use super::locate::{Located, Search};
use super::lock::{Lock, Pin};
use super::matching::{Pairing, match_pins, needs_no_other_chapter};
use super::usage::Use;
use crate::base::diagnostic::{Diagnostic, Report, Severity};
use crate::base::limits;
use crate::base::text::Lines;
use crate::chapters::load::Review;
use crate::chapters::parse::{ParsedChapter, ParsedEdition, Scope};
use crate::sources::excerpt::{ExcerptBlock, assemble};
use crate::sources::files::Sources;

pub struct Reviewed<'a> {
    pub chapter: &'a ParsedChapter,
    pub block: &'a ExcerptBlock,
    /// One side for an excerpt, and two for a diff with `before` and `after`.
    pub sides: Vec<Side<'a>>,
}

pub struct Side<'a> {
    pub usage: Use<'a>,
    /// The pin, if there is one, belongs to another excerpt that this one copies.
    pub is_copy: bool,
    pub outcome: Result<Finding<'a>, Failure<'a>>,
    /// The errors of notes and marks that lost their line in changed code. It cannot be accepted with any.
    pub lost_notes: Vec<Diagnostic>,
}

impl<'a> Side<'a> {
    pub fn finding(&self) -> Option<&Finding<'a>> {
        self.outcome.as_ref().ok()
    }

    /// The pin and the finding, if the code is no longer the pinned code.
    pub fn change(&self) -> Option<(&'a Pin, &Finding<'a>)> {
        let finding = self.finding().filter(|it| it.state().is_changed())?;
        Some((finding.pin?, finding))
    }

    pub fn pin(&self) -> Option<&'a Pin> {
        self.outcome.as_ref().map_or_else(|failure| failure.pin, |finding| finding.pin)
    }
}

/// Returns the excerpts by language, then by chapter, then in reading order, with those of guarded documents
/// last. The only problem reported here is a chapter that quotes too much; the others stay in the findings.
pub fn review<'a>(
    (parsed_editions, guarded): (&'a [ParsedEdition], &'a [Arc<ParsedChapter>]),
    scope: Scope,
    lock: &'a Lock,
    (review, acceptance): (Review, &Acceptance),
    sources: &Sources,
    report: &Report,
) -> Vec<Reviewed<'a>> {
    let mut chapters: Vec<&ParsedChapter> =
        parsed_editions.iter().flat_map(|edition| &edition.chapters).chain(guarded).map(|it| &**it).collect();
    let uses_of = |&chapter: &&'a ParsedChapter| -> Vec<_> {
        chapter.excerpts.iter().flat_map(|block| Use::all_of(chapter, block)).collect()
    };
    // Chapters outside the scope matter only if an excerpt may have come from one of them.
    let mut in_scope = chapters.iter().filter(|chapter| scope.includes(chapter));
    if matches!(scope, Scope::Only(_))
        && in_scope.all(|chapter| needs_no_other_chapter(&uses_of(chapter), lock, sources))
    {
        chapters.retain(|chapter| scope.includes(chapter));
    }
    let uses: Vec<Vec<_>> = chapters.par_iter().map(uses_of).collect();
    let pairings = match_pins(&uses, lock, sources);
    let paired = uses.iter().flatten().zip(pairings.iter().flatten());
    let pinned = paired.filter(|(usage, pairing)| scope.includes(usage.chapter) && !pairing.pins.is_empty());
    read_ahead(pinned.map(|(usage, _)| usage).collect(), sources);
    let examiner = Examiner { search: Search::new(lock, sources), sources, review, acceptance };
    let all = chapters.into_par_iter().zip(uses).zip(pairings);
    let in_scope = all.filter(|((chapter, _), _)| scope.includes(chapter));
    let reviewed =
        in_scope.map(|((chapter, uses), pairings)| review_chapter(chapter, uses, pairings, &examiner));
    reviewed.flat_map_iter(|it| report.keep(it).unwrap_or_default()).collect()
}

/// Works out what comparing these excerpts with their pins will ask for, in an order that keeps every core busy.
fn read_ahead(mut uses: Vec<&Use>, sources: &Sources) {
    uses.dedup_by(|a, b| a.file == b.file);
    let mut files: Vec<_> = uses.par_iter().filter_map(|usage| usage.source(sources).ok()).collect();
    files.sort_unstable_by_key(|file| Reverse(file.text.body.len()));
    // The first file of a language compiles its query, and every other file would wait for that.
    rayon::join(
        || files.first().map(|file| file.symbols(sources.cache)),
        || files.par_iter().for_each(|file| _ = file.conditions(sources.cache)),
    );
    files.iter().par_bridge().for_each(|file| _ = file.symbols(sources.cache));
}

/// Fails as soon as the chapter has quoted more than the limit.
fn review_chapter<'a>(
    chapter: &'a ParsedChapter,
    uses: Vec<Use<'a>>,
    pairings: Vec<Pairing<'a>>,
    examiner: &Examiner,
) -> Result<Vec<Reviewed<'a>>, Diagnostic> {
    let mut sides = uses.into_iter().zip(pairings).map(|(usage, pairing)| {
        let outcome = examiner.examine(&usage, &pairing);
        Side { usage, is_copy: pairing.is_copy, outcome, lost_notes: Vec::new() }
    });
    let (mut reviewed, mut lines, mut bytes) = (Vec::new(), 0, 0);
    for block in &chapter.excerpts {
        let mut sides: Vec<_> = sides.by_ref().take(block.requests().count()).collect();
        let lost = lost_notes(block, &sides, examiner.sources).unwrap_or_default();
        sides.iter_mut().for_each(|side| side.lost_notes.clone_from(&lost));
        for Located { source, parts, .. } in sides.iter().filter_map(Side::finding).map(|it| &it.located) {
            for range in parts.iter().flat_map(Lines::ranges) {
                lines += range.count();
                bytes += source.text.line_span(range.last).end - source.text.line_span(range.first).start;
            }
        }
        if lines > limits::QUOTED_LINES || bytes > limits::QUOTED_BYTES {
            let limit = format!("{} lines or {} MiB", limits::QUOTED_LINES, limits::QUOTED_BYTES >> 20);
            let message = format!("with this excerpt the chapter quotes more than the limit of {limit}");
            let problem = Diagnostic::error("excerpt-too-large", message).at(&block.quote.place);
            return Err(problem.hint("select less, or split the chapter"));
        }
        reviewed.push(Reviewed { chapter, block, sides });
    }
    Ok(reviewed)
}

fn lost_notes(block: &ExcerptBlock, sides: &[Side], sources: &Sources) -> Option<Vec<Diagnostic>> {
    let has_changed = sides.iter().filter_map(Side::finding).any(|it| it.state().is_changed());
    (has_changed && block.finished.is_none()).then_some(())?;
    let found: Vec<_> = sides.iter().map(|side| Some(side.finding()?.found())).collect::<Option<_>>()?;
    let ((quote, before), report) = (found.split_last()?, Report::default());
    assemble(block, quote, before.first(), false, sources.cache, &report);
    Some(report.into_sorted().into_iter().filter(|it| it.severity == Severity::Error).collect())
}
