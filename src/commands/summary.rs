//! The lines that end a build. Takes the site, and says what it publishes beyond the lines that a reader sees.

use std::collections::BTreeSet;

use super::terminal::counted;
use crate::base::diagnostic::list_some;
use crate::pages::resolve::Site;
use crate::pages::resolve::publishing::{Unseen, unseen};

pub fn published(site: &Site) -> Vec<String> {
    let Unseen { source_pages, copied, hidden_lines, figures } = unseen(site);
    let names = |paths: &BTreeSet<&str>| list_some(paths.iter().map(|path| path.to_string()));
    let mut lines = Vec::new();
    if !source_pages.is_empty() {
        let files = counted(source_pages.len(), "file");
        lines.push(format!("Source pages publish {files} whole: {}", names(&source_pages)));
    }
    if !copied.is_empty() {
        let files = counted(copied.len(), "quoted file");
        lines.push(format!("Copying the site's own files publishes {files} whole: {}", names(&copied)));
    }
    if !hidden_lines.is_empty() {
        let each =
            hidden_lines.iter().map(|(path, numbers)| format!("{path} ({})", counted(numbers.len(), "line")));
        let files = counted(hidden_lines.len(), "file");
        lines.push(format!("Listings publish hidden lines of {files}: {}", list_some(each)));
    }
    for (path, names) in figures {
        lines.push(format!("Figures publish these parts of {path}: {}", names.join(", ")));
    }
    lines
}
