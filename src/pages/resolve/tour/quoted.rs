//! Finds where a reader can see some code. Takes an edition's excerpts, and returns a link's target for a
//! file or some of its lines.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use super::all_files::AllFiles;
use crate::base::diagnostic::Diagnostic;
use crate::base::text::{LineRange, Place};
use crate::pages::resolve::{Chapter, Edition, Site, Target};
use crate::sources::excerpt::{Excerpt, Quote};
use crate::sources::files::{Memory, Source, Sources};

pub struct Quoted<'a> {
    pub site: &'a Site,
    edition: &'a Edition,
    /// Each excerpt's chapter and index, by the source's path and in reading order. Many chapters never ask, so it
    /// is gathered on first use.
    excerpts: OnceLock<BTreeMap<&'a str, Vec<(&'a Chapter, usize)>>>,
    /// By commit.
    all_files: Memory<Arc<AllFiles>>,
}

impl<'a> Quoted<'a> {
    pub fn of(site: &'a Site, edition: &'a Edition) -> Self {
        Self { site, edition, excerpts: OnceLock::new(), all_files: Memory::default() }
    }

    fn excerpts(&self) -> &BTreeMap<&'a str, Vec<(&'a Chapter, usize)>> {
        self.excerpts.get_or_init(|| {
            let mut excerpts: BTreeMap<_, Vec<_>> = BTreeMap::new();
            for chapter in &self.edition.chapters {
                for (index, excerpt) in chapter.excerpts.iter().enumerate() {
                    excerpts.entry(excerpt.quote.source.path.as_str()).or_default().push((chapter, index));
                }
            }
            excerpts
        })
    }

    /// Every quoted file, as it is at the revision of `sources`.
    pub fn all_files(&self, sources: &Sources, place: &Place) -> Arc<AllFiles> {
        self.all_files.get(sources.commit.as_ref().map_or("", |commit| &commit.hash), || {
            let files = self.excerpts().keys().filter_map(|path| sources.get(path, place).ok());
            Arc::new(AllFiles::new(files.collect(), sources))
        })
    }

    /// Where a link to a definition leads: a source page, an excerpt of this chapter or the repository, or
    /// failing those an excerpt of another chapter.
    pub fn definition(
        &self,
        source: &Arc<Source>,
        lines: LineRange,
        chapter: &Chapter,
        place: &Place,
    ) -> Result<Target, Diagnostic> {
        let repository = self.site.settings.repository.as_ref();
        if self.site.published_sources.contains_key(&source.address())
            || repository.is_some_and(|it| it.file_url(&source.text.name, source.id().commit, None).is_some())
            || shows(chapter, source, lines)
        {
            return Ok(Target::Source { source: Arc::clone(source), lines });
        }
        self.excerpt(&source.path, chapter, |quote| overlaps(quote, source, lines)).ok_or_else(|| {
            let unit = if lines.count() == 1 { "line" } else { "lines" };
            let message = format!("this is shown without a link, since no page shows {unit} {lines} of `{}`", source.path);
            Diagnostic::notice("link-nowhere", message)
                .at(place)
                .hint("quote that code, or set `repository` in kaisetsu.toml; `source_pages` publishes each quoted file whole")
        })
    }

    /// Where a file in a file tree leads. `name` is its path from the site's folder.
    pub fn file(&self, file: &Source, name: &str, chapter: &Chapter) -> Option<Target> {
        if self.site.published_sources.contains_key(&file.address()) {
            return Some(self.internal(&crate::base::site_path::source_page(&file.address()), None));
        }
        let repository = self.site.settings.repository.as_ref();
        // At a revision, the file may be quite unlike an excerpt of today's.
        let is_this_file = |quote: &Quote| file.id().commit.is_none() || quote.source.id() == file.id();
        repository
            .and_then(|it| it.file_url(name, file.id().commit, None))
            .map(Target::Verbatim)
            .or_else(|| self.excerpt(&file.path, chapter, is_this_file))
    }

    /// A link to the first excerpt of the file that `is_wanted` picks, preferring one in this chapter.
    fn excerpt(&self, path: &str, chapter: &Chapter, is_wanted: impl Fn(&Quote) -> bool) -> Option<Target> {
        let is_own = |excerpt: &Excerpt| excerpt.quote.source.path == path && is_wanted(&excerpt.quote);
        let is_shown_by = |(chapter, index): &(&Chapter, usize)| is_own(&chapter.excerpts[*index]);
        let elsewhere = || self.excerpts().get(path)?.iter().copied().find(is_shown_by);
        let (chapter, index) =
            chapter.excerpts.iter().position(is_own).map(|index| (chapter, index)).or_else(elsewhere)?;
        Some(self.internal(&chapter.path, Some(format!("excerpt.{}", index + 1))))
    }

    fn internal(&self, path: &str, fragment: Option<String>) -> Target {
        Target::Internal { path: format!("{}{path}", self.edition.prefix), query: String::new(), fragment }
    }
}

/// Whether an excerpt of the page has one of those lines.
pub fn shows(chapter: &Chapter, source: &Arc<Source>, lines: LineRange) -> bool {
    chapter.excerpts.iter().any(|excerpt| overlaps(&excerpt.quote, source, lines))
}

fn overlaps(quote: &Quote, source: &Arc<Source>, lines: LineRange) -> bool {
    quote.source.id() == source.id() && quote.lines.clipped(lines).count() > 0
}
