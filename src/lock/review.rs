//! Every excerpt of the site and the lock in; for each, where its code stands now and its state out.

use std::num::NonZeroUsize;
use std::sync::Arc;

use rayon::prelude::*;

use super::acceptance::Acceptance;
use super::claims::{Claim, Claims};
use super::file::{Key, Lock, Pin, key_of};
use super::follow::{Followed, follow};
use super::marks::carry_marks;
use super::occurrences::{Recount, recount};
use super::problems;
use crate::cache::Cache;
use crate::diagnostic::{Diagnostic, Report};
use crate::excerpt::{ExcerptBlock, Found, Request, Scope, Selector, WrittenRange, indentation, select};
use crate::limits;
use crate::parse::{Chapter, Volume};
use crate::source::{Source, Sources};
use crate::text::{LineRange, Lines};

/// An excerpt, without the findings for sides whose problem is reported.
pub struct Reviewed<'a> {
    pub chapter: &'a Chapter,
    pub block: &'a ExcerptBlock,
    pub quote: Option<Finding<'a>>,
    pub before: Option<Finding<'a>>,
    /// A side has a problem, and which pin it owns is not known.
    pub is_in_doubt: bool,
}

impl<'a> Reviewed<'a> {
    pub fn findings(&self) -> impl Iterator<Item = &Finding<'a>> {
        self.before.iter().chain(&self.quote)
    }

    pub fn failed(&self) -> impl Iterator<Item = &'a Request> {
        let before = self.block.before.as_ref().filter(|_| self.before.is_none());
        before.into_iter().chain(self.quote.is_none().then_some(&self.block.quote))
    }
}

pub struct Finding<'a> {
    pub request: &'a Request,
    pub marks: Vec<&'a WrittenRange>,
    pub key: Key,
    pub pin: Option<&'a Pin>,
    pub found: Found,
    /// The pinned text is now another occurrence.
    pub recount: Option<Recount>,
    /// It was ambiguous, and the author has said that its numbers stand.
    pub is_answer: bool,
}

impl Finding<'_> {
    /// Each range that the chapter holds, and what it should say now.
    pub fn numbers(&self) -> impl Iterator<Item = (&WrittenRange, WrittenRange)> {
        let marks = self.marks.iter().zip(&self.found.marks).map(|(&mark, &now)| (mark, mark.moved_to(now)));
        self.selected_numbers().chain(marks)
    }

    pub fn selected_numbers(&self) -> impl Iterator<Item = (&WrittenRange, WrittenRange)> {
        let ranges = if let Scope::Lines(ranges) = &self.request.selector.scope { &ranges[..] } else { &[] };
        ranges.iter().zip(&self.found.parts).filter_map(|(written, part)| {
            let now = part.extent()?;
            let is_unmoved =
                written.within(self.found.source.text.line_count(), "").is_ok_and(|range| range == now);
            Some((written, if is_unmoved { written.clone() } else { written.moved_to(now) }))
        })
    }
}

/// In the order of the volumes, their chapters and their excerpts.
pub fn review<'a>(
    volumes: &'a [Volume],
    lock: Option<&'a Lock>,
    acceptance: &Acceptance,
    sources: &Sources,
    report: &Report,
) -> Vec<Reviewed<'a>> {
    let chapters: Vec<&Chapter> =
        volumes.iter().flat_map(|volume| &volume.chapters).map(Arc::as_ref).collect();
    let requests_of = |&chapter: &&'a Chapter| {
        chapter.excerpts.iter().flat_map(ExcerptBlock::requests).map(move |request| (chapter, request))
    };
    let requests: Vec<_> = chapters.iter().flat_map(requests_of).collect();
    let claims = lock.map(|lock| Claims::new(&requests, lock, sources));
    let review_chapter = |chapter: &'a Chapter| {
        let mut reviewed = Vec::new();
        let (mut lines, mut bytes) = (0, 0);
        for block in &chapter.excerpts {
            let mut is_in_doubt = false;
            let mut side = |request, marks| {
                let claim = claims.as_ref().and_then(|claims| claims.of(request));
                let key = key_of(request);
                let pin = lock.and_then(|lock| lock.0.get(&key));
                let finding = report.keep(examine(request, marks, key, pin, claim, acceptance, sources));
                is_in_doubt |= finding.is_none() && (pin.is_none() || claim.is_some());
                finding
            };
            let quote = side(&block.quote, block.numbered_marks().collect());
            let before = block.before.as_ref().and_then(|before| side(before, Vec::new()));
            let excerpt = Reviewed { chapter, block, quote, before, is_in_doubt };
            for Finding { found, .. } in excerpt.findings() {
                for range in found.parts.iter().flat_map(Lines::ranges) {
                    lines += range.count();
                    bytes += found.source.text.line_span(range.last).end
                        - found.source.text.line_span(range.first).start;
                }
            }
            if lines > limits::QUOTED_LINES || bytes > limits::QUOTED_BYTES {
                report.add(problems::quotes_too_much().at(&block.quote.place));
                return vec![Reviewed { chapter, block, quote: None, before: None, is_in_doubt: true }];
            }
            reviewed.push(excerpt);
        }
        reviewed
    };
    chapters.into_par_iter().flat_map_iter(review_chapter).collect()
}

fn examine<'a>(
    request: &'a Request,
    marks: Vec<&'a WrittenRange>,
    key: Key,
    pin: Option<&'a Pin>,
    claim: Option<Claim>,
    acceptance: &Acceptance,
    sources: &Sources,
) -> Result<Finding<'a>, Diagnostic> {
    let source = sources.get(&request.path.value, &request.path.place)?;
    let (selector, cache) = (&request.selector, sources.cache);
    let pin = pin.filter(|_| !matches!(claim, Some(Claim::Renumbered)));
    let followed = pin.and_then(|pin| follow_pin(request, pin, claim, &source));
    let is_answer = matches!(&followed, Some(Err(problem)) if problem.code == problems::AMBIGUOUS)
        && acceptance.answers(request);
    // An answer makes it a new excerpt, at the numbers that are written.
    let (pin, followed) = if is_answer { (None, None) } else { (pin, followed) };
    let (parts, recount) = match followed {
        Some(parts) => (parts?, None),
        None => select_or_recount(selector, pin, &source, cache)?,
    };
    let found = Found {
        marks: carry_marks(&marks, request, pin, &parts, &source.text),
        is_stale: pin.is_some_and(|pin| !is_same(pin, selector, &parts, &source)),
        source,
        parts,
    };
    Ok(Finding { request, marks, key, pin, found, recount, is_answer })
}

/// Nothing where the selector finds its code without the pin's help.
fn follow_pin(
    request: &Request,
    pin: &Pin,
    claim: Option<Claim>,
    source: &Source,
) -> Option<Result<Vec<Lines>, Diagnostic>> {
    if let Some(Claim::Doubtful(other)) = claim {
        return Some(Err(problems::doubtful(request, pin, Some(other))));
    }
    let Scope::Lines(ranges) = &request.selector.scope else { return None };
    let is_newcomer = matches!(claim, Some(Claim::Newcomer));
    (ranges.len() == pin.parts.len()).then(|| {
        let parts = follow_ranges(request, ranges, pin, source)?;
        // Changed code stops the build anyway, and its diff says more.
        if is_newcomer && pin.has_text_of(&parts, &source.text) {
            return Err(problems::doubtful(request, pin, None));
        }
        Ok(parts)
    })
}

fn select_or_recount(
    selector: &Selector,
    pin: Option<&Pin>,
    source: &Source,
    cache: &Cache,
) -> Result<(Vec<Lines>, Option<Recount>), Diagnostic> {
    let as_written = select(selector, source, cache);
    if let Some(pin) = pin
        && !as_written.as_ref().is_ok_and(|parts| is_same(pin, selector, parts, source))
        && let Some(recount) = recount(selector, pin, source, cache)
        && let Ok(parts) = select(&recount.selector, source, cache)
    {
        return Ok((parts, Some(recount)));
    }
    Ok((as_written?, None))
}

fn follow_ranges(
    request: &Request,
    ranges: &[WrittenRange],
    pin: &Pin,
    source: &Source,
) -> Result<Vec<Lines>, Diagnostic> {
    let line_count = source.text.line_count();
    let follow_one = |(written, part): (&WrittenRange, _)| {
        match follow(part, written.first.unwrap_or(1), source) {
            // An open end reaches the end of the file, whatever was added there.
            Followed::At(range) | Followed::Changed(range) => {
                let is_open = written.last.is_none() || written.overran(part.text.lines().count());
                let first = written.first.map_or(1, |_| range.first);
                Ok(Lines::from_iter([LineRange::new(first, if is_open { line_count } else { range.last })]))
            }
            Followed::Unsure(places) => Err(problems::unsure(request, written, &places, source)),
            Followed::Gone => Err(problems::gone(written, &part.text, source)),
        }
    };
    ranges.iter().zip(&pin.parts).map(follow_one).collect()
}

/// Ranges are pieces of one text, so how they are indented against each other is part of it.
pub fn indents(selector: &Selector, parts: &[Lines], source: &Source) -> Vec<Option<NonZeroUsize>> {
    if parts.len() == 1 || !matches!(selector.scope, Scope::Lines(_)) {
        return vec![None; parts.len()];
    }
    let common = indentation(&source.text, &Lines::union(parts));
    parts
        .iter()
        .map(|part| NonZeroUsize::new(indentation(&source.text, part).saturating_sub(common)))
        .collect()
}

fn is_same(pin: &Pin, selector: &Selector, parts: &[Lines], source: &Source) -> bool {
    pin.parts.iter().map(|part| part.indent).eq(indents(selector, parts, source))
        && pin.has_text_of(parts, &source.text)
}
