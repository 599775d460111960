//! The render stage. It turns a `Site` into every file of the output, in memory.
//!
//! `theme` prepares templates and assets, `body` writes a chapter's own HTML, and `pages` puts that and
//! everything around it into templates.

mod body;
mod code;
mod context;
mod highlights;
mod html;
mod markdown;
mod pages;
mod print_parts;
mod purpose;
mod redirects;
mod theme;
mod unread;
mod urls;

use rayon::prelude::*;

use crate::base::cache::Cache;
use crate::base::diagnostic::Report;
use crate::base::progress::Progress;
use crate::pages::output::{Content, Output, OutputFile, generated};
use crate::pages::resolve::Site;
use crate::pages::search;
use context::{EditionContext, SiteContext};
use highlights::Highlighter;
pub use purpose::Purpose;
use redirects::Redirects;
use theme::{Assets, Templates};
use urls::AuthorsPaths;

pub fn render(site: &Site, purpose: Purpose, cache: &Cache, progress: &Progress, report: &Report) -> Output {
    let Some(templates) = Templates::new(&site.theme, report) else { return Output::default() };
    let pages_of_editions = site.editions.iter().map(|edition| edition.chapters.len());
    progress.expect(pages_of_editions.map(|chapters| chapters + site.published_sources.len()).sum());

    let is_indexed = site.settings.search && purpose == Purpose::Publish;
    let indexed = site.editions.par_iter().filter(|_| is_indexed);
    let index = || indexed.flat_map_iter(|edition| search::index(edition, cache)).collect::<Vec<_>>();
    let (mut files, index_files) =
        rayon::join(|| pages_and_assets(site, purpose, templates, cache, progress, report), index);
    files.extend(index_files.into_iter().map(|(path, bytes)| generated(path, bytes, "the search index")));
    files.extend(site.copied_files.iter().map(|file| OutputFile {
        path: file.path.clone(),
        content: Content::CopyOf(file.name.clone()),
        origin: file.name.clone(),
    }));
    files.extend(site.theme.made_files.iter().map(|file| generated(&file.path, &*file.bytes, &file.origin)));
    Output::new(files, report)
}

fn pages_and_assets<'a>(
    site: &'a Site,
    purpose: Purpose<'a>,
    templates: Templates<'a>,
    cache: &'a Cache,
    progress: &'a Progress,
    report: &'a Report,
) -> Vec<OutputFile> {
    let mut files = Vec::new();
    let highlight = || Highlighter::new(site, purpose, cache, progress);
    let (assets, highlighter) = rayon::join(|| Assets::new(site, &mut files, cache, report), highlight);
    let shared = SiteContext {
        site,
        purpose,
        cache,
        progress,
        templates,
        highlighter,
        assets,
        redirects: Redirects::new(site, report),
        authors_paths: AuthorsPaths::new(site),
    };
    let editions: Vec<_> =
        site.editions.iter().map(|edition| EditionContext::new(&shared, edition)).collect();
    let has_markdown = site.settings.markdown_pages && purpose == Purpose::Publish;
    let (pages, markdown) =
        rayon::join(|| pages::all(&editions, report), || has_markdown.then(|| markdown::files(&editions)));
    files.extend(pages.into_iter().chain(markdown.unwrap_or_default()));
    files
}
