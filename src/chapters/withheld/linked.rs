//! Takes a chapter, and returns the files of the chapters' folder that it may mean by its links.

use crate::base::site_path;
use crate::chapters::load::LoadedSite;
use crate::chapters::parse::ParsedChapter;

/// Each is relative to the chapters' folder, and need not exist.
pub fn linked_files(chapter: &ParsedChapter, site: &LoadedSite) -> Vec<String> {
    let base = &site_path::decode(site.settings.base_path().unwrap_or("/"));
    let paths = chapter.links.iter().map(|link| site_path::decode(site_path::split_url(&link.value).0));
    let paths = paths.filter(|path| !path.is_empty()).map(|path| match path.strip_prefix(base) {
        Some(rest) => format!("/{rest}"),
        None => path,
    });
    let forms = |path: String| {
        let chapters = ["index.html", "index.md", "README.md"].map(|name| site_path::join(&path, name));
        let chapter = path.strip_suffix(".html").map(|stem| format!("{stem}.md"));
        chapters.into_iter().chain(chapter).chain([path])
    };
    paths.flat_map(|path| seen_from(chapter, &path, site)).flat_map(forms).collect()
}

/// The two files that a path in a chapter may mean: the translation's own, and the original's.
pub fn seen_from(chapter: &ParsedChapter, path: &str, site: &LoadedSite) -> [String; 2] {
    let inside = chapter.name.strip_prefix(&site.folder).unwrap_or(&chapter.name);
    let language = inside.strip_suffix(&chapter.path).unwrap_or_default();
    let folder = if path.starts_with('/') { "" } else { site_path::folder(&chapter.path) };
    [language, ""].map(|top| site_path::composed(&site_path::join(&site_path::join(top, folder), path)))
}
