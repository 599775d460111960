//! Resolves a chapter's diagrams, file trees and mentions. Takes them as parsed, and returns drawings and
//! checked links.

mod all_files;
mod mentions;
mod outside;
mod quoted;
mod resolved;
mod trees;

use rayon::prelude::*;
pub use resolved::{Mention, Tour};

use crate::base::diagnostic::Report;
use crate::chapters::parse::Scope;
use crate::figures::diagrams;
use crate::pages::resolve::{Chapter, Site, Target};
use crate::sources::files::Sources;
use quoted::Quoted;
pub use resolved::Branch;

/// Resolves the tour of each chapter in `scope`. It also points each symbol link at a page that shows the symbol,
/// or reports that none does.
pub fn resolve(site: &mut Site, scope: Scope, sources: &Sources, report: &Report) {
    for index in 0..site.editions.len() {
        let edition = &site.editions[index];
        let quoted = Quoted::of(site, edition);
        let resolve_chapter = |chapter: &Chapter| {
            let parsed = &chapter.parsed;
            let tour = Tour {
                diagrams: parsed
                    .diagrams
                    .par_iter()
                    .map(|it| diagrams::draw(&it.diagram, sources.cache, report))
                    .collect(),
                trees: parsed
                    .trees
                    .iter()
                    .map(|tree| trees::resolve(tree, chapter, &quoted, sources, report))
                    .collect(),
                mentions: parsed
                    .mentions
                    .iter()
                    .map(|name| mentions::resolve(name, chapter, &quoted, sources, report))
                    .collect(),
            };
            let lead = |(link, target): (usize, &Target)| {
                let Target::Source { source, lines } = target else { return None };
                Some((
                    link,
                    report.keep(quoted.definition(source, *lines, chapter, &parsed.links[link].place))?,
                ))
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
