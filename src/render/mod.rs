//! The fourth stage. A `Site` in; every file of the output out.
//!
//! `theme` prepares templates and assets, `body` writes a chapter's own HTML, and `pages` puts that and
//! everything around it into templates.

mod body;
mod book;
mod code;
mod highlights;
mod html;
mod pages;
mod theme;
mod urls;

use rayon::prelude::*;

use crate::cache::Cache;
use crate::diagnostic::Report;
use crate::output::{Content, Output, OutputFile};
use crate::progress::Progress;
use crate::resolve::Site;
use crate::search;
use book::{Book, Shared};
use highlights::Highlighter;
use pages::Redirects;
use theme::{Assets, Templates};
use urls::AuthorsPaths;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Publish,
    /// Finds the same problems, but neither highlights nor indexes.
    Check,
}

pub fn render(site: &Site, purpose: Purpose, cache: &Cache, progress: &Progress, report: &Report) -> Output {
    let Some(templates) = Templates::new(&site.theme, report) else { return Output::default() };
    let pages_of_editions = site.editions.iter().map(|edition| edition.pages.len());
    progress.expect(pages_of_editions.map(|chapters| chapters + site.published_sources.len()).sum());

    let is_indexed = site.settings.search && purpose == Purpose::Publish;
    let index = |edition| is_indexed.then(|| search::index(edition));
    let (highlighter, indexes): (_, Vec<_>) = rayon::join(
        || Highlighter::new(site, purpose, cache, progress),
        || site.editions.par_iter().map(index).collect(),
    );

    let mut files = Vec::new();
    let shared = Shared {
        site,
        cache,
        progress,
        templates,
        highlighter,
        assets: Assets::new(site, &mut files),
        redirects: Redirects::new(site, report),
        authors_paths: AuthorsPaths::new(site),
    };
    let entries = indexes.iter().map(|index| index.as_ref().map(|index| index.entry.clone()));
    let books: Vec<_> = site
        .editions
        .iter()
        .zip(entries)
        .map(|(edition, entry)| Book::new(&shared, edition, entry))
        .collect();
    files.extend(pages::all(&books, report));

    let index_files = indexes.into_iter().flatten().flat_map(|index| index.files);
    files.extend(index_files.map(|(path, bytes)| generated(path, bytes, "the search index")));
    files.extend(site.copied_files.iter().map(|file| OutputFile {
        path: file.path.clone(),
        content: Content::CopyOf(file.name.clone()),
        origin: file.name.clone(),
    }));
    files.extend(site.theme.made_files.iter().map(|file| generated(&file.path, &*file.bytes, &file.origin)));
    Output::new(files, report)
}

fn generated(path: impl Into<String>, bytes: impl Into<Vec<u8>>, origin: &str) -> OutputFile {
    OutputFile { path: path.into(), content: Content::Bytes(bytes.into()), origin: origin.into() }
}
