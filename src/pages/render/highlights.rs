//! Colours for all the code of a site. Each source is highlighted once and whole, so that an excerpt from
//! the middle of a comment or a `<script>` is right.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::OnceLock;

use rayon::prelude::*;

use super::purpose::Purpose;
use crate::base::cache::Cache;
use crate::base::progress::Progress;
use crate::chapters::parse::Fence;
use crate::pages::resolve::{Chapter, Site};
use crate::sources::files::{Source, SourceId};
use crate::sources::highlight::{self, Highlights, Language};

pub struct Highlighter<'a> {
    purpose: Purpose<'a>,
    cache: &'a Cache,
    sources: HashMap<(SourceId<'a>, Language), OnceLock<Highlights>>,
    page_languages: HashMap<SourceId<'a>, Language>,
    plain: Highlights,
}

impl<'a> Highlighter<'a> {
    pub fn new(site: &'a Site, purpose: Purpose<'a>, cache: &'a Cache, progress: &Progress) -> Self {
        let (sources, page_languages, plain) = Default::default();
        let mut highlighter = Self { purpose, cache, sources, page_languages, plain };
        if purpose == Purpose::Check {
            return highlighter;
        }
        let mut wanted: HashMap<(SourceId, Language), &Source> = HashMap::new();
        let (chapters, has_source_pages) = match drafted_chapters(site, purpose) {
            Some(chapters) => (chapters, false),
            None => (site.editions.iter().flat_map(|edition| &edition.chapters).collect(), true),
        };
        let excerpts = chapters.into_iter().flat_map(|chapter| &chapter.excerpts);
        let mut quoted_as = HashMap::new();
        for quote in excerpts.flat_map(|excerpt| excerpt.quotes()) {
            wanted.insert((quote.source.id(), quote.language), &quote.source);
            quoted_as.entry(quote.source.id()).or_insert(quote.language);
        }
        for source in site.published_sources.values().filter(|_| has_source_pages) {
            // A source page has no `lang=` of its own, so for a file of unknown kind it borrows an excerpt's.
            let known = Some(Language::of_file(&source.path, &source.text.body))
                .filter(|it| *it != Language::default());
            let language = known.or_else(|| quoted_as.get(&source.id()).copied()).unwrap_or_default();
            highlighter.page_languages.insert(source.id(), language);
            wanted.insert((source.id(), language), source);
        }

        highlighter.sources = wanted.keys().map(|&key| (key, OnceLock::new())).collect();
        if purpose == Purpose::Publish {
            // The largest first, so that no thread is left alone with one at the end.
            let mut wanted: Vec<_> = wanted.into_iter().collect();
            wanted.sort_unstable_by_key(|(_, source)| Reverse(source.text.body.len()));
            progress.expect(wanted.len());
            wanted.into_iter().par_bridge().for_each(|((_, language), source)| {
                highlighter.source(source, language);
                progress.step();
            });
        }
        highlighter
    }

    pub fn source(&self, source: &'a Source, language: Language) -> &Highlights {
        let slot = self.sources.get(&(source.id(), language));
        slot.map_or(&self.plain, |slot| slot.get_or_init(|| self.text(&source.text.body, language)))
    }

    pub fn source_page(&self, source: &'a Source) -> &Highlights {
        self.source(source, self.page_languages.get(&source.id()).copied().unwrap_or_default())
    }

    pub fn fence(&self, fence: &Fence) -> Highlights {
        self.text(&fence.code, fence.language)
    }

    fn text(&self, text: &str, language: Language) -> Highlights {
        match self.purpose {
            Purpose::Publish | Purpose::Draft(_) => highlight::cached(text, language, self.cache),
            Purpose::Check => Highlights::default(),
        }
    }
}

/// The chapters of a draft that has no other kind of page, and so shows no other code.
fn drafted_chapters<'a>(site: &'a Site, purpose: Purpose) -> Option<Vec<&'a Chapter>> {
    let Purpose::Draft(pages) = purpose else { return None };
    let chapter_at = |page: &String| {
        site.editions.iter().find_map(|edition| {
            let path = page.strip_prefix(&edition.prefix)?;
            edition.chapters.iter().find(|chapter| chapter.path == path)
        })
    };
    pages.iter().map(chapter_at).collect()
}
