//! Makes the pages that only send the reader on to another address.

use tera::Context;

use crate::base::diagnostic::{Diagnostic, Report, shorten};
use crate::base::site_path;
use crate::pages::output::{OutputFile, generated};
use crate::pages::render::context::EditionContext;
use crate::pages::render::theme::record;
use crate::pages::render::urls::{self, Here};

pub fn pages(editions: &[EditionContext], report: &Report) -> Vec<OutputFile> {
    let mut files = Vec::new();
    for (path, from) in &editions[0].shared.redirects.0 {
        let context = editions
            .iter()
            .rfind(|context| path.starts_with(&context.edition.prefix))
            .unwrap_or(&editions[0]);
        let own_path = &path[context.edition.prefix.len()..];
        match (from.whole, context.chapter(own_path)) {
            (Some((place, _)), Some((_, chapter))) => report.add(hides(path, &chapter.parsed.name).at(place)),
            (Some((place, url)), None) => files.push(page(context, path, url, &place.text.name)),
            // With only its fragments redirected, a page that is gone leads where the first of them does.
            (None, _) if own_path != "index.html" && !context.shared.authors_paths.has(path) => {
                files.extend(
                    from.fragments.values().next().map(|url| page(context, path, url, "the redirect")),
                );
            }
            (None, _) => {}
        }
    }
    files
}

/// The `index.html` of an edition that has none.
pub fn to_first_chapter(context: &EditionContext) -> OutputFile {
    let first = context.edition.chapters.first().map_or(&context.contents_path, |chapter| &chapter.path);
    page(context, &context.path("index.html"), &site_path::url("index.html", first), "the home page")
}

fn page(context: &EditionContext, path: &str, url: &str, origin: &str) -> OutputFile {
    let (shared, language) = (context.shared, context.edition.language.as_str());
    let here = Here::new(path.into(), &shared.site.settings);
    let mut variables = Context::new();
    variables.insert_value("words", context.words.clone());
    variables.insert_value(
        "redirect",
        record([
            ("url", from_any_address(path, url).into()),
            ("canonical_url", canonical(context, path, url).into()),
            ("fragments", shared.redirects.of_fragments(path).into()),
            ("language", language.into()),
            ("title", shared.site.settings.title.get(language).into()),
            ("style", here.url(&shared.assets.style).into()),
            ("script", here.url(&shared.assets.script).into()),
            ("favicon", here.url(&shared.assets.favicon).into()),
        ]),
    );
    generated(path, shared.templates.render("redirect.html", &variables, 0), origin)
}

/// Rewrites a redirect's relative URL so that it works from both `/old` and `/old/`; see
/// `site_path::page_url`.
fn from_any_address(path: &str, url: &str) -> String {
    let (target, rest) = site_path::split_url(url);
    let is_relative = !target.is_empty() && !target.starts_with('/') && !target.contains(':');
    if !is_relative || site_path::file_name(path) != "index.html" || !path.contains('/') {
        return url.into();
    }
    let joined = site_path::join(site_path::folder(path), &site_path::decode(target));
    let slash = if target.ends_with('/') && !joined.is_empty() { "/" } else { "" };
    format!("{}{slash}{rest}", site_path::page_url(path, &joined))
}

fn canonical(context: &EditionContext, path: &str, url: &str) -> Option<String> {
    let (chapter, _) = site_path::split_url(url);
    if chapter.contains("://") {
        return Some(chapter.into());
    }
    let chapter =
        percent_encoding::percent_decode_str(chapter).decode_utf8().ok().filter(|it| !it.starts_with('/'))?;
    urls::absolute(&context.shared.site.settings, &site_path::join(site_path::folder(path), &chapter))
}

fn hides(path: &str, chapter: &str) -> Diagnostic {
    let message = format!("a redirect from `{}` would replace the page of {chapter}", shorten(path));
    Diagnostic::error("output-collision", message).hint("remove the redirect, or the chapter")
}
