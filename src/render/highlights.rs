//! Colours for all the code of a site. Each source is highlighted once and whole, so that an excerpt from
//! the middle of a comment or a `<script>` is right.

use std::cmp::Reverse;
use std::collections::HashMap;

use rayon::prelude::*;

use super::Purpose;
use crate::cache::Cache;
use crate::highlight::{Highlights, Language, highlight};
use crate::parse::Fence;
use crate::progress::Progress;
use crate::resolve::Site;
use crate::source::Source;

pub struct Highlighter<'a> {
    purpose: Purpose,
    cache: &'a Cache,
    sources: HashMap<(&'a str, Language), Highlights>,
    page_languages: HashMap<&'a str, Language>,
    plain: Highlights,
}

impl<'a> Highlighter<'a> {
    pub fn new(site: &'a Site, purpose: Purpose, cache: &'a Cache, progress: &Progress) -> Self {
        let (sources, page_languages, plain) = Default::default();
        let mut highlighter = Self { purpose, cache, sources, page_languages, plain };
        if purpose == Purpose::Check {
            return highlighter;
        }
        let mut wanted: HashMap<(&str, Language), &Source> = HashMap::new();
        let excerpts =
            site.editions.iter().flat_map(|edition| &edition.pages).flat_map(|page| &page.excerpts);
        let mut quoted_as = HashMap::new();
        for quote in excerpts.flat_map(|excerpt| excerpt.before.iter().chain([&excerpt.quote])) {
            wanted.insert((&quote.source.path, quote.language), &quote.source);
            quoted_as.entry(&quote.source.path).or_insert(quote.language);
        }
        for (path, source) in &site.published_sources {
            // For a file of unknown kind, an excerpt's `lang=` is the only clue.
            let known =
                Some(Language::of_file(path, &source.text.body)).filter(|it| *it != Language::default());
            let language = known.or_else(|| quoted_as.get(path).copied()).unwrap_or_default();
            highlighter.page_languages.insert(path, language);
            wanted.insert((path, language), source);
        }

        // The largest first, so that no thread is left alone with one at the end.
        let mut wanted: Vec<_> = wanted.into_iter().collect();
        wanted.sort_unstable_by_key(|(_, source)| Reverse(source.text.body.len()));
        progress.expect(wanted.len());
        let sources = wanted.into_iter().par_bridge().map(|(key, source)| {
            let highlights = highlighter.text(&source.text.body, key.1);
            progress.step();
            (key, highlights)
        });
        highlighter.sources = sources.collect();
        highlighter
    }

    pub fn source(&self, source: &'a Source, language: Language) -> &Highlights {
        self.sources.get(&(&source.path, language)).unwrap_or(&self.plain)
    }

    pub fn source_page(&self, source: &'a Source) -> &Highlights {
        self.source(source, self.page_languages.get(source.path.as_str()).copied().unwrap_or_default())
    }

    pub fn fence(&self, fence: &Fence) -> Highlights {
        self.text(&fence.code, fence.language)
    }

    fn text(&self, text: &str, language: Language) -> Highlights {
        match self.purpose {
            Purpose::Publish => {
                self.cache.remember(("highlight", text, language), || highlight(text, language))
            }
            Purpose::Check => Highlights::default(),
        }
    }
}
