//! What a site asks for, with every default filled in.

use std::collections::BTreeMap;

use globset::GlobSet;

use super::Repository;
use super::guard::Guard;
use crate::base::cache::Cache;
use crate::base::disk::Disk;
use crate::base::site_path;
use crate::base::text::Written;
use crate::sources::files::Sources;

/// Where the chapters are, unless the setting `content` names another folder.
pub const CONTENT_FOLDER: &str = "content";

#[derive(Debug)]
pub struct Settings {
    pub title: Localized,
    pub description: Localized,
    /// An absolute URL, or a path from the domain's root. It ends with `/`.
    pub base_url: Option<String>,
    pub language: String,
    pub translations: Vec<String>,
    /// The folder of the chapters. This and `source_root` are relative to the site's folder, and empty for that
    /// folder itself.
    pub content: String,
    pub source_root: String,
    /// Which quoted sources are published whole.
    pub source_pages: GlobSet,
    pub review: Review,
    pub guard: Guard,
    /// The revision among whose ancestors a commit is looked for by its subject.
    pub history: String,
    /// `start..end`, as revisions or as folders.
    pub tutorial: Option<Written<String>>,
    /// The files whose changes a tutorial need not show.
    pub tutorial_exempt: GlobSet,
    pub repository: Option<Repository>,
    /// The URL of a chapter's editor, with `{path}` for its name relative to the site's folder.
    pub edit_url: Option<String>,
    pub search: bool,
    /// Whether each page is also published as Markdown, with `llms.txt`.
    pub markdown_pages: bool,
    /// How many levels of the contents start unfolded. Without it, they do not fold.
    pub fold: Option<usize>,
    pub math: bool,
    pub smart_punctuation: bool,
    /// Red, green and blue.
    pub accent: Option<[u8; 3]>,
    /// From an output path, which may have a `#fragment`, to a URL relative to that path.
    pub redirects: Vec<(Written<String>, String)>,
    pub theme_files: ThemeFiles,
    /// Where the Run button sends code. It does not end with `/`.
    pub playground_url: String,
    /// For how many seconds a preprocessor may print nothing.
    pub preprocess_timeout: u64,
    /// The Python that `compile` starts: a program, a path from the site's folder, or a command line.
    pub python: String,
}

impl Settings {
    /// The files that this site may quote.
    pub fn sources<'a>(&self, disk: &'a Disk, cache: &'a Cache) -> Sources<'a> {
        Sources::below(disk, cache, &self.source_root, &self.history)
    }

    /// Where a chapter, named relative to the site's folder, can be edited.
    pub fn edit_link(&self, name: &str) -> Option<String> {
        match &self.edit_url {
            Some(pattern) => Some(pattern.replace("{path}", &site_path::encode(name))),
            None => self.repository.as_ref()?.edit_link(name),
        }
    }

    /// `base_url` without its host.
    pub fn base_path(&self) -> Option<&str> {
        let url = self.base_url.as_deref()?;
        let Some((_, rest)) = url.split_once("://") else { return Some(url) };
        Some(rest.find('/').map_or("/", |slash| &rest[slash..]))
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            title: Localized::everywhere("Walkthrough"),
            description: Localized::default(),
            base_url: None,
            language: "en".into(),
            translations: Vec::new(),
            content: CONTENT_FOLDER.into(),
            source_root: String::new(),
            source_pages: GlobSet::empty(),
            review: Review::Text,
            guard: Guard::default(),
            history: "HEAD".into(),
            tutorial: None,
            tutorial_exempt: GlobSet::empty(),
            repository: None,
            edit_url: None,
            search: true,
            markdown_pages: true,
            fold: None,
            math: false,
            smart_punctuation: false,
            accent: None,
            redirects: Vec::new(),
            theme_files: ThemeFiles::default(),
            playground_url: "https://play.rust-lang.org".into(),
            preprocess_timeout: 60,
            python: if cfg!(windows) { "python" } else { "python3" }.into(),
        }
    }
}

/// Which differences between an excerpt and its pin the author wants to see.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Review {
    Text,
    /// Only differences in the code, not those in layout and comments.
    Code,
}

/// Names relative to the site's folder.
#[derive(Debug, Default)]
pub struct ThemeFiles {
    pub extra_css: Vec<Written<String>>,
    pub extra_js: Vec<Written<String>>,
    pub logo: Option<Written<String>>,
    pub favicon: Option<Written<String>>,
}

impl ThemeFiles {
    pub fn all(&self) -> impl Iterator<Item = &Written<String>> {
        self.extra_css.iter().chain(&self.extra_js).chain(&self.logo).chain(&self.favicon)
    }
}

/// One text, or one for each language.
#[derive(Clone, Debug, Default)]
pub struct Localized {
    pub fallback: String,
    pub by_language: BTreeMap<String, String>,
}

impl Localized {
    pub fn everywhere(text: impl Into<String>) -> Self {
        Self { fallback: text.into(), by_language: BTreeMap::new() }
    }

    pub fn get(&self, language: &str) -> &str {
        self.by_language.get(language).unwrap_or(&self.fallback)
    }
}
