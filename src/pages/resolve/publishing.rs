//! The one door by which a source's text reaches the output beyond the lines that a page shows. Takes a resolved
//! site, lets through what `source_pages` covers, and lists all that is published unseen for the build's summary.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::site::{Chapter, Site};
use crate::chapters::parse::{Listing, Node};
use crate::sources::excerpt::{Excerpt, Quote, Row};
use crate::sources::files::Source;

/// What the output holds of the sources that a reader does not see at first. Each source goes by its path.
#[derive(Default)]
pub struct Unseen<'a> {
    /// Whole, in a source page and in the folds of its diffs.
    pub source_pages: BTreeSet<&'a str>,
    /// Whole, because it is among the site's own files.
    pub copied: BTreeSet<&'a str>,
    /// The numbers of the lines that a listing hides.
    pub hidden_lines: BTreeMap<&'a str, BTreeSet<usize>>,
    /// The definitions that a figure runs in the reader's browser, and the columns that it reads of its data.
    pub figures: BTreeMap<&'a str, Vec<&'a str>>,
}

/// Gives a page to each quoted source that `source_pages` covers, and lets its folds open.
pub fn let_through(site: &mut Site) {
    let covers = |source: &Source| site.settings.source_pages.is_match(&source.path);
    let mut quoted: Vec<_> = site.chapters().flat_map(quoted_sources).collect();
    quoted.dedup_by(|a, b| Arc::ptr_eq(a, b));
    site.published_sources =
        quoted.into_iter().filter(|it| covers(it)).map(|it| (it.address(), it)).collect();
    let chapters = site.editions.iter_mut().flat_map(|edition| &mut edition.chapters);
    for Excerpt { quote, rows, .. } in chapters.flat_map(|chapter| &mut chapter.excerpts) {
        for row in rows {
            if let Row::Fold(fold) = row {
                fold.opens = is_named(quote) && covers(&quote.source);
            }
        }
    }
}

pub fn unseen(site: &Site) -> Unseen<'_> {
    let mut unseen = Unseen::default();
    unseen.source_pages.extend(site.published_sources.keys().map(String::as_str));
    let copied: BTreeSet<_> = site.copied_files.iter().map(|file| &file.name).collect();
    for chapter in site.chapters() {
        let sources = chapter.excerpts.iter().flat_map(Excerpt::quotes).map(|quote| &quote.source);
        let sources = sources
            .filter(|it| copied.contains(&it.text.name) && !site.published_sources.contains_key(&it.path));
        unseen.copied.extend(sources.map(|source| &*source.path));
        for (path, number) in listings(chapter).flat_map(|listing| hidden_lines(listing, chapter)) {
            unseen.hidden_lines.entry(path).or_default().insert(number);
        }
        let definitions = chapter.calculators.definitions.iter().map(|(path, name)| (path, name));
        let data = chapter.calculators.data_files.iter();
        for (path, name) in
            definitions.chain(data.flat_map(|(path, names)| names.iter().map(move |name| (path, name))))
        {
            let names = unseen.figures.entry(path).or_default();
            names.extend((!names.contains(&&**name)).then_some(&**name));
        }
    }
    unseen.hidden_lines.retain(|path, _| !unseen.source_pages.contains(path));
    unseen.figures.retain(|path, _| !unseen.source_pages.contains(path));
    unseen
}

/// Code that was followed to another file is not named by the chapter yet, so the rest of that file stays out.
fn is_named(quote: &Quote) -> bool {
    !quote.is_followed_here && !quote.source.is_stand_in
}

/// The sources that may get a source page. A file that only a symbol link names does not.
fn quoted_sources(chapter: &Chapter) -> impl Iterator<Item = Arc<Source>> {
    let is_stand_in = |excerpt: &&Excerpt| excerpt.is_stale && excerpt.rows.is_empty();
    let quotes =
        chapter.excerpts.iter().filter(move |excerpt| !is_stand_in(excerpt)).flat_map(Excerpt::quotes);
    let constants =
        (0..chapter.parsed.calculators.len()).flat_map(|index| chapter.calculators.constants(index));
    let quoted = quotes.filter(|quote| is_named(quote)).map(|quote| Arc::clone(&quote.source));
    quoted.chain(constants.map(|(source, _)| source))
}

fn listings(chapter: &Chapter) -> impl Iterator<Item = &Listing> {
    let footnotes = chapter.parsed.footnotes.iter().flat_map(|footnote| &footnote.content);
    let nodes = chapter.parsed.body.iter().chain(footnotes).chain(chapter.parsed.notes.iter().flatten());
    nodes.filter_map(|node| if let Node::Listing(listing) = node { Some(&**listing) } else { None })
}

fn hidden_lines<'a>(listing: &'a Listing, chapter: &'a Chapter) -> impl Iterator<Item = (&'a str, usize)> {
    listing.insertions.iter().flat_map(|insertion| {
        let quote = &chapter.excerpts[insertion.excerpt].quote;
        let shown = listing.shown(insertion, quote);
        let hidden = insertion.published(quote).filter(move |number| !shown.contains(*number));
        hidden.map(|number| (&*quote.source.path, number))
    })
}
