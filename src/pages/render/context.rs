//! What every page of a site (`SiteContext`) or of one edition (`EditionContext`) needs, worked out once.

use std::collections::HashMap;

use tera::Value;

use super::highlights::Highlighter;
use super::html::Escaped;
use super::print_parts::{self, PrintPart};
use super::purpose::Purpose;
use super::redirects::Redirects;
use super::theme::{self, Assets, Templates};
use super::urls::{AuthorsPaths, Here};
use crate::base::cache::Cache;
use crate::base::progress::Progress;
use crate::chapters::load::has_right_to_left;
use crate::pages::resolve::{Chapter, Edition, Entry, Site};

pub struct SiteContext<'a> {
    pub site: &'a Site,
    pub purpose: Purpose<'a>,
    pub cache: &'a Cache,
    pub progress: &'a Progress,
    pub templates: Templates<'a>,
    pub assets: Assets,
    pub highlighter: Highlighter<'a>,
    pub redirects: Redirects<'a>,
    pub authors_paths: AuthorsPaths,
}

pub struct EditionContext<'a> {
    pub shared: &'a SiteContext<'a>,
    pub edition: &'a Edition,
    /// The edition's words, as templates see them.
    pub words: Value,
    /// How many top-level chapters have a number.
    pub total: usize,
    /// The generated pages, relative to the edition.
    pub contents_path: String,
    pub sources_path: String,
    /// One, unless the edition is too long to print at once.
    pub print_parts: Vec<PrintPart>,
    chapter_indexes: HashMap<&'a str, usize>,
    is_right_to_left: bool,
}

impl<'a> EditionContext<'a> {
    pub fn new(shared: &'a SiteContext<'a>, edition: &'a Edition) -> Self {
        let is_top =
            |entry: &&Entry| matches!(entry, Entry::Chapter { number: Some(it), .. } if !it.contains('.'));
        let free = |stem: &str| shared.authors_paths.free_page(&edition.prefix, stem);
        Self {
            shared,
            edition,
            words: theme::nested(&edition.words),
            total: edition.contents.iter().filter(is_top).count(),
            print_parts: print_parts::divide(&edition.chapters, free),
            contents_path: free("contents"),
            sources_path: free("source/index"),
            chapter_indexes: edition
                .chapters
                .iter()
                .enumerate()
                .map(|(index, chapter)| (&*chapter.path, index))
                .collect(),
            is_right_to_left: edition.words.is_right_to_left(),
        }
    }

    pub fn word(&self, key: &'a str) -> &'a str {
        self.edition.words.get(key)
    }

    /// The output path for a path relative to the edition.
    pub fn path(&self, path: &str) -> String {
        [&self.edition.prefix, path].concat()
    }

    /// Whether to render the page at a path relative to the edition.
    pub fn wants(&self, path: &str) -> bool {
        match self.shared.purpose {
            Purpose::Draft(pages) => pages.contains(&self.path(path)),
            Purpose::Publish | Purpose::Check => true,
        }
    }

    pub fn here(&self, path: &str) -> Here<'a> {
        Here::new(self.path(path), &self.shared.site.settings)
    }

    /// The URL of a path relative to the edition.
    pub fn url(&self, here: &Here, path: &str) -> String {
        here.url(&self.path(path))
    }

    /// The URL of the print page that holds a listed chapter, as seen from a print page. Empty for that page itself.
    pub fn print_url(&self, here: &Here, chapter: usize) -> String {
        let part = self.print_parts.iter().find(|part| part.chapters.contains(&chapter));
        let path = part.map(|part| self.path(&part.path)).filter(|path| *path != here.path);
        path.map(|path| here.url(&path)).unwrap_or_default()
    }

    /// The chapter at a path relative to the edition, and its index.
    pub fn chapter(&self, path: &str) -> Option<(usize, &'a Chapter)> {
        self.chapter_indexes.get(path).map(|&index| (index, &self.edition.chapters[index]))
    }

    /// The language that a page's own text is in, if not the edition's.
    pub fn foreign_language(&self, chapter: &Chapter) -> Option<&'a str> {
        chapter.is_fallback.then_some(&self.shared.site.settings.language)
    }

    /// `ltr` or `rtl`, if a page's own text runs the other way from the edition's.
    pub fn foreign_direction(&self, chapter: &Chapter) -> Option<&'static str> {
        let is_right_to_left = self.shared.site.editions[0].words.is_right_to_left();
        let differs = chapter.is_fallback && is_right_to_left != self.is_right_to_left;
        differs.then_some(if is_right_to_left { "rtl" } else { "ltr" })
    }

    /// A title as HTML. One that may run the other way is kept apart, or `Why C++?` would read `?++Why C`.
    pub fn label(&self, title: &str) -> String {
        if has_right_to_left(title) == self.is_right_to_left {
            return Escaped(title).to_string();
        }
        format!("<bdi>{}</bdi>", Escaped(title))
    }
}
