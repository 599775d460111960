//! Follows a chapter that is renamed while it is open. Takes each build and the one before it, and returns
//! the new address of a page that has gone.

use std::collections::{HashMap, HashSet};

use super::Snapshot;
use crate::base::site_path;

#[derive(Default)]
pub struct Renames {
    /// The HTML of open pages that have gone. A rename may come as a removal, and a new file one build later.
    gone: HashMap<String, String>,
    /// From an old output path to the new one.
    renamed: HashMap<String, String>,
}

impl Renames {
    pub fn note(&mut self, before: &Snapshot, after: &Snapshot, open_pages: &[String]) {
        self.gone.retain(|path, _| !after.has(path));
        self.renamed.retain(|path, _| !after.has(path));
        let vanished = open_pages.iter().filter(|path| !after.has(path));
        self.gone.extend(vanished.filter_map(|path| Some((path.clone(), before.page(path)?.into()))));
        if self.gone.is_empty() {
            return;
        }
        let added: Vec<_> = after.pages().filter(|(path, _)| !before.has(path)).collect();
        self.gone.retain(|old, html| {
            let Some(new) = most_alike(old, html, &added) else { return true };
            self.renamed.values_mut().filter(|path| *path == old).for_each(|path| *path = new.into());
            self.renamed.insert(old.clone(), new.into());
            false
        });
    }

    pub fn new_path(&self, old: &str) -> Option<&str> {
        self.renamed.get(old).map(String::as_str)
    }
}

/// The page that has most of the old one's text, if any has over half. An untranslated chapter has the same
/// text in each language, so the nearest path settles a tie.
fn most_alike<'a>(old: &str, html: &str, added: &[(&'a str, &str)]) -> Option<&'a str> {
    let lines = text_lines(html);
    let rank = |(path, other): &(&'a str, &str)| {
        let shared = text_lines(other).intersection(&lines).count();
        let distance = site_path::between(old, path).matches('/').count();
        (shared * 2 > lines.len()).then_some((shared, std::cmp::Reverse(distance), *path))
    };
    added.iter().filter_map(rank).max().map(|(_, _, path)| path)
}

/// The pieces of text between the tags of `<main>`. The tags themselves change with a page's folder.
fn text_lines(html: &str) -> HashSet<&str> {
    let main = html
        .split_once("<main")
        .and_then(|(_, rest)| rest.split_once("</main>"))
        .map_or(html, |(main, _)| main);
    let pieces = main.split('<').filter_map(|tag| Some(tag.split_once('>')?.1.trim()));
    // The chapter's number changes with its place in the contents, so digits do not count.
    pieces.filter(|piece| !piece.is_empty() && !piece.ends_with(|last: char| last.is_ascii_digit())).collect()
}
