//! The resolve stage. From the parsed chapters and their reviewed excerpts it makes a `Site`, in which every
//! excerpt, link and number is worked out.

mod contents;
mod copies;
mod links;
mod marked;
pub mod publishing;
mod site;
mod symbol_links;
mod target;
mod tour;
mod translations;

use std::collections::HashMap;
use std::sync::Arc;

use rayon::prelude::*;
pub use site::{Chapter, Edition, Entry, Site};
pub use target::Target;
pub use tour::{Branch, Mention, Tour};

use crate::base::cache::Cache;
use crate::base::diagnostic::{Report, Severity};
use crate::chapters::parse::{ParsedEdition, Scope};
use crate::checks::review::{self, Reviewed, StalePolicy};
use crate::checks::tutorial;
use crate::figures::calculators;
use crate::sources::excerpt::{Excerpt, Unread, assemble};
use crate::sources::files::Sources;

/// Works out the chapters in `scope`, and arranges the contents anew. Other chapters keep their excerpts, links and
/// numbers. The site is whole only if no error was reported.
pub fn resolve(
    site: &mut Site,
    parsed_editions: &[ParsedEdition],
    scope: Scope,
    (reviewed, stale): (&[Reviewed], StalePolicy),
    sources: &Sources,
    report: &Report,
) {
    fill_editions(site, parsed_editions, scope, (reviewed, stale), sources, report);
    if scope.is_all() {
        compare_chapters(site, sources, report);
    }
    // Where a link, a mention or a file tree leads depends on which sources get a page.
    publishing::let_through(site);
    links::resolve_links(site, scope, sources, report);
    tour::resolve(site, scope, sources, report);
    if scope.is_all() {
        copies::settle(site, sources, report);
    }
}

/// Takes the chapter's name, the index and the change of each calculator whose answers have changed.
pub fn mark_changed_figures(site: &mut Site, changed: Vec<(String, usize, Unread)>, stale: StalePolicy) {
    for (name, index, change) in changed {
        let chapters = site.editions.iter_mut().flat_map(|edition| &mut edition.chapters);
        for chapter in chapters.filter(|chapter| chapter.parsed.name == name) {
            chapter.changed_figures.push((index, (stale == StalePolicy::Preview).then(|| change.clone())));
        }
    }
}

/// The checks that look at all chapters together.
fn compare_chapters(site: &Site, sources: &Sources, report: &Report) {
    translations::compare(&site.editions, report);
    // Skip the tutorial's check after an error, when a change may only seem unshown.
    if !report.has(Severity::Error) {
        let in_order = site.editions[0].chapters.iter().flat_map(|chapter| {
            let places = chapter.parsed.excerpts.iter().map(|it| &it.quote.place);
            let mut excerpts: Vec<_> = chapter.excerpts.iter().zip(places).collect();
            excerpts.sort_by_key(|(_, place)| place.span.start);
            excerpts
        });
        tutorial::check(&site.settings, &in_order.collect::<Vec<_>>(), sources, report);
    }
}

/// Gives each edition its contents and chapters, and each chapter its excerpts and calculators.
fn fill_editions(
    site: &mut Site,
    parsed_editions: &[ParsedEdition],
    scope: Scope,
    (reviewed, stale): (&[Reviewed], StalePolicy),
    sources: &Sources,
    report: &Report,
) {
    let Site { settings, theme, copied_files, editions, .. } = site;
    let by_chapter = reviewed.chunk_by(|a, b| std::ptr::eq(a.chapter, b.chapter));
    let by_chapter: HashMap<&str, &[Reviewed]> =
        by_chapter.map(|excerpts| (&*excerpts[0].chapter.name, excerpts)).collect();
    let mut earlier_editions = std::mem::take(editions).into_iter();
    for (index, parsed_edition) in parsed_editions.iter().enumerate() {
        let language = &parsed_edition.language;
        let (contents, mut chapters) =
            contents::arrange(parsed_edition, &parsed_editions[0], copied_files, report);
        let words = match earlier_editions.next() {
            Some(earlier) => {
                carry_over(earlier.chapters, &mut chapters);
                earlier.words
            }
            None => theme.words(language, report),
        };
        let context = calculators::Context { settings, sources, language, words: &words, report };
        chapters.par_iter_mut().filter(|chapter| scope.includes(&chapter.parsed)).for_each(|chapter| {
            let reviewed = by_chapter.get(&*chapter.parsed.name).copied().unwrap_or_default();
            chapter.excerpts = reviewed.iter().filter_map(|it| shown(it, stale, sources, report)).collect();
            marked::check_pasted(chapter, report);
            chapter.calculators = calculators::resolve(&chapter.parsed, &chapter.excerpts, &context);
        });
        let prefix = if index == 0 { String::new() } else { format!("{language}/") };
        editions.push(Edition { language: language.clone(), prefix, words, contents, chapters });
    }
}

/// A chapter that was not parsed again takes over what was worked out for it. The order of chapters depends
/// only on their paths and on `SUMMARY.md`, so both lists have the same.
fn carry_over(earlier: Vec<Chapter>, chapters: &mut [Chapter]) {
    for (old, new) in
        earlier.into_iter().zip(chapters).filter(|(old, new)| Arc::ptr_eq(&old.parsed, &new.parsed))
    {
        (new.excerpts, new.calculators) = (old.excerpts, old.calculators);
        (new.links, new.tour, new.changed_figures) = (old.links, old.tour, old.changed_figures);
    }
}

/// Builds an excerpt, and reports the problems of its marks and notes. `None` if the code of a side was not
/// found.
pub fn excerpt(reviewed: &Reviewed, stale: StalePolicy, cache: &Cache, report: &Report) -> Option<Excerpt> {
    if let Some(finished) = &reviewed.block.finished {
        let is_stale =
            reviewed.sides.iter().any(|side| side.finding().is_none_or(|it| it.state().is_changed()));
        return Some(Excerpt { is_stale, ..finished.excerpt.clone()? });
    }
    let found: Vec<_> =
        reviewed.sides.iter().map(|side| Some(side.finding()?.found())).collect::<Option<_>>()?;
    let (quote, before) = found.split_last()?;
    Some(assemble(reviewed.block, quote, before.first(), stale != StalePolicy::Stop, cache, report))
}

fn shown(reviewed: &Reviewed, stale: StalePolicy, sources: &Sources, report: &Report) -> Option<Excerpt> {
    let is_preview = stale == StalePolicy::Preview;
    let may_be_missing = || is_preview || report.allows_stale_at(&reviewed.block.quote.place);
    let stand_in = || may_be_missing().then(|| marked::stand_in(reviewed.block, sources));
    let unread = reviewed
        .sides
        .iter()
        .filter(|_| is_preview)
        .filter_map(|side| Some(review::from_here(review::unread(side)?, sources.disk)))
        .collect();
    Some(Excerpt { unread, ..excerpt(reviewed, stale, sources.cache, report).or_else(stand_in)? })
}
