//! Finds files by a pattern such as `docs/**/*.md`. Returns their names, sorted.

use globset::{GlobBuilder, GlobMatcher};

use super::spelling::stored_path;
use crate::base::{limits, site_path};

#[derive(Clone, Debug)]
pub struct Glob {
    pub text: String,
    matcher: GlobMatcher,
}

impl Glob {
    pub fn new(pattern: &str) -> Result<Self, globset::Error> {
        let text = site_path::composed(&site_path::join("", pattern));
        let matcher = GlobBuilder::new(&text).literal_separator(true).build()?.compile_matcher();
        Ok(Self { text, matcher })
    }

    pub fn is_match(&self, name: &str) -> bool {
        self.matcher.is_match(site_path::composed(name))
    }

    /// A wildcard passes over what git ignores and over installed packages. `root` is where the pattern starts.
    pub fn files(&self, root: &std::path::Path) -> Vec<String> {
        if stored_path(root, &self.text).is_file() {
            return vec![self.text.clone()];
        }
        let Some(wildcard) = self.text.find(['*', '?', '[', '{']) else { return Vec::new() };
        let folder = site_path::folder(&self.text[..wildcard]);
        let depth = (!self.text.contains("**")).then(|| self.text[wildcard..].split('/').count());
        let is_wanted = |entry: &ignore::DirEntry| {
            let is_venv = || entry.path().join("pyvenv.cfg").exists();
            !(matches!(entry.file_name().to_str(), Some(".git" | "node_modules")) || is_venv())
        };
        let top = stored_path(root, folder);
        let mut walk = ignore::WalkBuilder::new(&top);
        walk.hidden(false).ignore(false).git_global(false).follow_links(true).max_depth(depth);
        let entries = walk.filter_entry(is_wanted).sort_by_file_name(Ord::cmp).build().flatten();
        let names = entries.take(limits::FOLDER_ENTRIES).filter(|entry| entry.path().is_file());
        let names = names.map(|entry| site_path::join(folder, &site_path::relative_name(entry.path(), &top)));
        names.filter(|name| self.is_match(name)).collect()
    }
}
