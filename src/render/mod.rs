//! The render stage. It turns a `Site` into every file of the output, in memory.
//!
//! `theme` prepares templates and assets, `body` writes a chapter's own HTML, and `pages` puts that and
//! everything around it into templates.

mod body;
mod code;
mod context;
mod highlights;
mod html;
mod pages;
mod print_parts;
mod purpose;
mod redirects;
mod theme;
mod unread;
mod urls;

use rayon::prelude::*;

use crate::cache::Cache;
use crate::diagnostic::Report;
use crate::output::{Content, Output, OutputFile, generated};
use crate::progress::Progress;
use crate::resolve::Site;
use crate::search;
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
    let mut files = Vec::new();
    let highlight = || Highlighter::new(site, purpose, cache, progress);
    let index = || indexed.flat_map_iter(|edition| search::index(edition, cache)).collect::<Vec<_>>();
    let (assets, (highlighter, index_files)) =
        rayon::join(|| Assets::new(site, &mut files, cache, report), || rayon::join(highlight, index));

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
    files.extend(pages::all(&editions, report));

    files.extend(index_files.into_iter().map(|(path, bytes)| generated(path, bytes, "the search index")));
    files.extend(site.copied_files.iter().map(|file| OutputFile {
        path: file.path.clone(),
        content: Content::CopyOf(file.name.clone()),
        origin: file.name.clone(),
    }));
    files.extend(site.theme.made_files.iter().map(|file| generated(&file.path, &*file.bytes, &file.origin)));
    Output::new(files, report)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::review::{Rules, StalePolicy};

    #[test]
    fn a_draft_of_any_page_of_the_shipped_site_is_as_published() {
        let disk = crate::stages::open_site(env!("CARGO_MANIFEST_DIR").as_ref()).unwrap();
        let stages = crate::stages::Stages {
            disk: &disk,
            cache: &Cache::default(),
            report: &Report::default(),
            may_preprocess: false,
        };
        let site = stages.resolve(Rules::new(StalePolicy::Stop)).unwrap().site;
        let files = |purpose: Purpose| stages.render(&site, purpose, &Progress::default()).unwrap().0;
        let published = files(Purpose::Publish);
        for page in published.keys().filter(|path| path.ends_with(".html")) {
            let draft = files(Purpose::Draft(std::slice::from_ref(page)));
            assert!(draft.contains_key(page), "{page}");
            assert_eq!(draft.contains_key("ja/tour.html"), page == "ja/tour.html");
            assert!(draft.iter().all(|(path, content)| published.get(path) == Some(content)), "{page}");
        }
    }
}
