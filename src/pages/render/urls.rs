//! Where things are published, and the URLs that lead there from a page.

use std::collections::HashSet;

use crate::base::site_path;
pub use crate::base::site_path::source_page;
use crate::base::text::LineRange;
use crate::chapters::load::Settings;
use crate::pages::resolve::Site;

pub const NOT_FOUND: &str = "404.html";

/// The page being written.
pub struct Here<'a> {
    pub path: String,
    /// Set for the 404 page, which is served at any depth and so cannot use relative URLs.
    base: Option<&'a str>,
}

impl<'a> Here<'a> {
    pub fn new(path: String, settings: &'a Settings) -> Self {
        let base = settings.base_path().filter(|_| path == NOT_FOUND);
        Self { path, base }
    }

    /// The URL of an output path.
    pub fn url(&self, path: &str) -> String {
        match self.base {
            Some(base) => format!("{base}{}", site_path::encode(path)),
            None => site_path::page_url(&self.path, path),
        }
    }
}

/// The full URL of an output path, when `base_url` names a host.
pub fn absolute(settings: &Settings, path: &str) -> Option<String> {
    let base = settings.base_url.as_ref().filter(|base| !base.starts_with('/'))?;
    let path = if site_path::file_name(path) == "index.html" { &path[..path.len() - 10] } else { path };
    Some(format!("{base}{}", site_path::encode(path)))
}

/// `L2-L5,L7`, as it stands after `#`.
pub fn lines_fragment(ranges: &[LineRange]) -> String {
    let part = |&LineRange { first, last }: &LineRange| {
        if first == last { format!("L{first}") } else { format!("L{first}-L{last}") }
    };
    ranges.iter().map(part).collect::<Vec<_>>().join(",")
}

/// `L2–5, 7`, as a reader sees it.
pub fn lines_label(ranges: &[LineRange]) -> String {
    let parts: Vec<_> = ranges.iter().map(|range| range.to_string().replace('-', "–")).collect();
    format!("L{}", parts.join(", "))
}

/// The output paths that the site's own files take, such as a chapter `print.md`. Generated pages give way to
/// them.
pub struct AuthorsPaths(HashSet<String>);

impl AuthorsPaths {
    pub fn new(site: &Site) -> Self {
        let mut paths: HashSet<_> = site.copied_files.iter().map(|file| file.path.to_lowercase()).collect();
        for edition in &site.editions {
            let chapters = edition.chapters.iter().map(|chapter| chapter.path.clone());
            let sources = site.published_sources.keys().map(|path| source_page(path));
            paths.extend(chapters.chain(sources).map(|path| (edition.prefix.clone() + &path).to_lowercase()));
        }
        let redirects = site.settings.redirects.iter().map(|(from, _)| &from.value);
        paths.extend(redirects.filter(|from| !from.contains('#')).map(|from| from.to_lowercase()));
        Self(paths)
    }

    pub fn has(&self, path: &str) -> bool {
        self.0.contains(&path.to_lowercase())
    }

    /// `STEM.html`, or else `STEM-1.html` and so on, below `prefix`. The result leaves the prefix off.
    pub fn free_page(&self, prefix: &str, stem: &str) -> String {
        let mut path = format!("{stem}.html");
        for number in 1.. {
            if !self.has(&format!("{prefix}{path}")) {
                break;
            }
            path = format!("{stem}-{number}.html");
        }
        path
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_read_one_way_in_a_url_and_another_in_a_caption() {
        let ranges = [LineRange::new(2, 5), LineRange::new(7, 7)];
        assert_eq!(lines_fragment(&ranges), "L2-L5,L7");
        assert_eq!(lines_label(&ranges), "L2–5, 7");
    }
}
