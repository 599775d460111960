//! What a site asks for, with every default filled in.

use std::collections::BTreeMap;

use globset::GlobSet;

use crate::site_path;
use crate::text::Written;

#[derive(Debug)]
pub struct Settings {
    pub title: Localized,
    pub description: Localized,
    /// An absolute URL, or a path from the domain's root. It ends with `/`.
    pub base_url: Option<String>,
    pub language: String,
    pub translations: Vec<String>,
    /// Relative to the site's folder; empty for that folder itself.
    pub source_root: String,
    /// Which quoted sources are published whole.
    pub source_pages: GlobSet,
    pub repository: Option<Repository>,
    /// The URL of a chapter's editor, with `{path}` for its name relative to the site's folder.
    pub edit_url: Option<String>,
    pub search: bool,
    pub math: bool,
    pub smart_punctuation: bool,
    /// Red, green and blue.
    pub accent: Option<[u8; 3]>,
    /// From an output path, which may have a `#fragment`, to a URL relative to that path.
    pub redirects: Vec<(Written<String>, String)>,
}

/// One text, or one for each language.
#[derive(Clone, Debug, Default)]
pub struct Localized {
    pub fallback: String,
    pub by_language: BTreeMap<String, String>,
}

impl Localized {
    pub fn get(&self, language: &str) -> &str {
        self.by_language.get(language).unwrap_or(&self.fallback)
    }
}

#[derive(Clone, Debug)]
pub struct Repository {
    pub url: String,
    pub branch: String,
    /// The site's folder, relative to the top of the repository.
    pub site_folder: String,
}

impl Repository {
    /// Where the host shows a file, named relative to the site's folder.
    pub fn file_url(&self, name: &str) -> String {
        let path = site_path::join(&self.site_folder, name);
        format!("{}/blob/{}/{}", self.url, self.branch, site_path::encode(&path))
    }
}
