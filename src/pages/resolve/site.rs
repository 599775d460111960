//! A whole site with every excerpt, link and number worked out: all that rendering needs.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Mention, Target, Tour};
use crate::chapters::load::{CopiedFile, LoadedSite, Settings, Theme, Words};
use crate::chapters::parse::ParsedChapter;
use crate::figures::calculators::PageCalculators;
use crate::sources::excerpt::{Excerpt, Unread};
use crate::sources::files::Source;

pub struct Site {
    pub settings: Settings,
    pub theme: Theme,
    /// The original language first.
    pub editions: Vec<Edition>,
    /// The sources that get a page, by their address. Every edition has all of them, at `source/ADDRESS.html`.
    pub published_sources: BTreeMap<String, Arc<Source>>,
    pub copied_files: Vec<CopiedFile>,
}

impl Site {
    /// A site whose chapters are still to be resolved.
    pub fn new(LoadedSite { settings, theme, copied_files, .. }: LoadedSite) -> Self {
        Self { settings, theme, copied_files, editions: Vec::new(), published_sources: BTreeMap::new() }
    }

    /// The chapters of every edition.
    pub fn chapters(&self) -> impl Iterator<Item = &Chapter> {
        self.editions.iter().flat_map(|edition| &edition.chapters)
    }
}

/// The site in one language.
pub struct Edition {
    pub language: String,
    /// What its output paths start with: nothing for the original, else `ja/`.
    pub prefix: String,
    pub words: Words,
    /// Flat and in order; `depth` gives the nesting.
    pub contents: Vec<Entry>,
    /// Those in the contents in reading order, then the unlisted ones.
    pub chapters: Vec<Chapter>,
}

pub enum Entry {
    /// `chapter` is an index into the edition's `chapters`, or `None` for a draft.
    Chapter {
        label: String,
        number: Option<String>,
        depth: usize,
        chapter: Option<usize>,
    },
    Part(String),
    Separator,
}

#[derive(Default)]
pub struct Chapter {
    /// Relative to the edition's prefix, and so the same in every language: `x/a.html`.
    pub path: String,
    pub title: String,
    /// Such as `2` or `2.1`. Chapters before and after the numbered list have none.
    pub number: Option<String>,
    pub is_listed: bool,
    /// The translation is missing, and `parsed` is the original.
    pub is_fallback: bool,
    pub parsed: Arc<ParsedChapter>,
    pub links: Vec<Target>,
    pub excerpts: Vec<Excerpt>,
    pub calculators: PageCalculators,
    /// The index of each calculator whose answers have changed, with the change itself for the preview.
    pub changed_figures: Vec<(usize, Option<Unread>)>,
    pub tour: Tour,
}

impl Chapter {
    /// The name that a mention shows. The file of `game.js#frame` is only there to say which `frame`.
    pub fn mention_text(&self, index: usize) -> &str {
        let written = &self.parsed.mentions[index].value;
        let is_known = !matches!(self.tour.mentions[index], Mention::Unknown);
        let parts =
            written.split_once('#').filter(|(file, _)| file.trim_end_matches('.').contains(['.', '/']));
        parts.filter(|_| is_known).map_or(written, |(_, name)| name)
    }
}
