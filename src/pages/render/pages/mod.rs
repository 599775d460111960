//! Renders all the pages of every edition, in parallel.

mod article;
mod chapter;
mod contents;
mod layout;
mod mentions;
mod outline;
mod print;
mod redirects;
mod sections;
mod sitemap;
mod source;
mod source_index;

use rayon::prelude::*;

use super::context::EditionContext;
use super::urls::{self, NOT_FOUND};
use crate::base::diagnostic::Report;
use crate::pages::output::{OutputFile, generated};
use contents::Contents;
use layout::Layout;
use mentions::Mentions;

/// The original edition comes first in `editions`.
pub fn all(editions: &[EditionContext], report: &Report) -> Vec<OutputFile> {
    let original = &editions[0];
    let mut files: Vec<_> = editions.iter().flat_map(|context| edition(editions, context)).collect();
    files.extend(redirects::pages(editions, report));

    let sitemap = original.wants("sitemap.xml").then(|| sitemap::file(editions)).flatten();
    let for_hosts = [Some(not_found(editions)), sitemap, Some(generated(".nojekyll", "", "the theme"))];
    files.extend(
        for_hosts.into_iter().flatten().filter(|file| !original.shared.authors_paths.has(&file.path)),
    );
    files
}

fn edition(editions: &[EditionContext], context: &EditionContext) -> Vec<OutputFile> {
    let (shared, contents) = (context.shared, Contents::new(context));
    // A print page holds its chapters twice over for a moment, so these go before the rest fill the memory.
    let parts = context.print_parts.iter().filter(|part| context.wants(&part.path));
    let mut files: Vec<_> = parts.map(|part| print::page(editions, &contents, part)).collect();
    files.extend(context.wants(&context.contents_path).then(|| contents.page(editions)));
    let step = |_: &OutputFile| shared.progress.step();
    let chapters = context.edition.chapters.par_iter().positions(|chapter| context.wants(&chapter.path));
    let chapters = chapters.map(|index| chapter::page(editions, &contents, index)).inspect(step);
    let (chapters, sources) =
        rayon::join(|| chapters.collect::<Vec<_>>(), || source_pages(editions, &contents));
    files.extend(chapters.into_iter().chain(sources));
    if !shared.authors_paths.has(&context.path("index.html")) {
        files.push(redirects::to_first_chapter(context));
    }
    files
}

fn source_pages(editions: &[EditionContext], contents: &Contents) -> Vec<OutputFile> {
    let (context, mut files) = (contents.context, Vec::new());
    let mut sources: Vec<_> = context.shared.site.published_sources.values().collect();
    let wants_index = !sources.is_empty() && context.wants(&context.sources_path);
    sources.retain(|source| context.wants(&urls::source_page(&source.address())));
    if wants_index || !sources.is_empty() {
        let mentions = Mentions::new(context.edition);
        files.extend(wants_index.then(|| source_index::page(editions, contents, &mentions)));
        let pages = sources.par_iter().map(|it| source::page(editions, context, it, &mentions));
        files.par_extend(pages.inspect(|_| context.shared.progress.step()));
    }
    files
}

fn not_found(editions: &[EditionContext]) -> OutputFile {
    let context = &editions[0];
    let mut layout = Layout::new(editions, context, NOT_FOUND, context.word("not_found.title"));
    layout.set("contents", Contents::new(context).sidebar(&layout.here, None));
    layout.is_indexable = false;
    layout.finish("404.html", "the 404 page", 0)
}
