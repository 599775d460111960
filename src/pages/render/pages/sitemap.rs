//! Makes `sitemap.xml`, if `base_url` names a host.

use crate::pages::output::{OutputFile, generated};
use crate::pages::render::context::EditionContext;
use crate::pages::render::html::{Escaped, put};
use crate::pages::render::urls::{self, NOT_FOUND};

pub fn file(editions: &[EditionContext]) -> Option<OutputFile> {
    let site = editions[0].shared.site;
    let mut xml = String::from("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    xml.push_str("<urlset xmlns=\"http://www.sitemaps.org/schemas/sitemap/0.9\">\n");
    for context in editions {
        let chapters = context
            .edition
            .chapters
            .iter()
            .filter(|chapter| !chapter.is_fallback && chapter.path != NOT_FOUND);
        let mut paths: Vec<_> = chapters.map(|chapter| chapter.path.clone()).collect();
        paths.push(context.contents_path.clone());
        if !site.published_sources.is_empty() {
            paths.push(context.sources_path.clone());
            paths.extend(site.published_sources.keys().map(|path| urls::source_page(path)));
        }
        for path in paths {
            put!(
                xml,
                "<url><loc>{}</loc></url>\n",
                Escaped(&urls::absolute(&site.settings, &context.path(&path))?)
            );
        }
    }
    Some(generated("sitemap.xml", xml + "</urlset>\n", "the sitemap"))
}
