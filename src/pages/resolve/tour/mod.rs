//! Resolves a chapter's diagrams, file trees and mentions. Takes them as parsed, and returns drawings and
//! checked links.

mod all_files;
mod mentions;
mod outside;
mod quoted;
mod resolved;
mod trees;

use rayon::prelude::*;
pub use resolved::{Branch, Mention, Tour};

use crate::base::diagnostic::Report;
use crate::chapters::parse::Scope;
use crate::figures::diagrams;
use crate::pages::resolve::{Chapter, Site, Target};
use crate::sources::files::Sources;
use quoted::Quoted;

/// Resolves the tour of each chapter in `scope`. It also points each symbol link at a page that shows the symbol,
/// or reports that none does.
pub fn resolve(site: &mut Site, scope: Scope, sources: &Sources, report: &Report) {
    for index in 0..site.editions.len() {
        let edition = &site.editions[index];
        let quoted = Quoted::of(site, edition);
        let resolve_chapter = |chapter: &Chapter| {
            let parsed = &chapter.parsed;
            let diagrams =
                parsed.diagrams.par_iter().map(|it| diagrams::draw(&it.diagram, sources.cache, report));
            let trees = parsed.trees.iter().map(|it| trees::resolve(it, chapter, &quoted, sources, report));
            let mentions =
                parsed.mentions.iter().map(|it| mentions::resolve(it, chapter, &quoted, sources, report));
            let tour =
                Tour { diagrams: diagrams.collect(), trees: trees.collect(), mentions: mentions.collect() };
            let lead = |(link, target): (usize, &Target)| {
                let Target::Source { source, lines } = target else { return None };
                let target = quoted.definition(source, *lines, chapter, &parsed.links[link].place);
                Some((link, report.keep(target)?))
            };
            (tour, chapter.links.iter().enumerate().filter_map(lead).collect::<Vec<_>>())
        };
        let chapters = edition.chapters.par_iter().filter(|chapter| scope.includes(&chapter.parsed));
        let resolved: Vec<_> = chapters.map(resolve_chapter).collect();
        let chapters =
            site.editions[index].chapters.iter_mut().filter(|chapter| scope.includes(&chapter.parsed));
        for (chapter, (tour, links)) in chapters.zip(resolved) {
            chapter.tour = tour;
            links.into_iter().for_each(|(link, target)| chapter.links[link] = target);
        }
    }
}
