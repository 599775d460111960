//! The editions in; `sitemap.xml` out, when `base_url` names a host.

use crate::output::OutputFile;
use crate::render::book::Book;
use crate::render::generated;
use crate::render::html::{Escaped, put};
use crate::render::urls::{self, NOT_FOUND};

pub fn file(books: &[Book]) -> Option<OutputFile> {
    let site = books[0].shared.site;
    let mut xml = String::from("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    xml.push_str("<urlset xmlns=\"http://www.sitemaps.org/schemas/sitemap/0.9\">\n");
    for book in books {
        let chapters = book.edition.pages.iter().filter(|page| !page.is_fallback && page.path != NOT_FOUND);
        let mut paths: Vec<_> = chapters.map(|page| page.path.clone()).collect();
        paths.push(book.contents_path.clone());
        if !site.published_sources.is_empty() {
            paths.push(book.sources_path.clone());
            paths.extend(site.published_sources.keys().map(|path| urls::source_page(path)));
        }
        for path in paths {
            put!(
                xml,
                "<url><loc>{}</loc></url>\n",
                Escaped(&urls::absolute(&site.settings, &book.path(&path))?)
            );
        }
    }
    Some(generated("sitemap.xml", xml + "</urlset>\n", "the sitemap"))
}
