//! A whole site with every excerpt, link and number worked out: all that rendering needs.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Tour;
use crate::base::text::LineRange;
use crate::chapters::load::{CopiedFile, Settings, Theme, Words};
use crate::chapters::parse::ParsedChapter;
use crate::figures::calculators::{CountedValue, PageCalculators};
use crate::sources::excerpt::Excerpt;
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
    pub fn counted_values(&self) -> Vec<&CountedValue> {
        self.editions
            .iter()
            .flat_map(|edition| &edition.chapters)
            .flat_map(|chapter| &chapter.calculators.counted)
            .collect()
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
    pub tour: Tour,
}

/// Where a link leads.
#[derive(Debug)]
pub enum Target {
    /// Another host, or something unknown: the URL as written.
    Verbatim(String),
    /// A file of the output. `path` includes the edition's prefix; `query` is empty or starts with `?`.
    /// Only the query is percent-encoded.
    Internal { path: String, query: String, fragment: Option<String> },
    /// A symbol's definition.
    Source { source: Arc<Source>, lines: LineRange },
}
