//! Follows a page whose chapter is renamed, or whose `base_url` changes, while it is open. Takes each build and the
//! one before it, and returns the new address of a page that has gone.

use std::collections::{HashMap, HashSet};

use super::Snapshot;
use crate::base::site_path;

#[derive(Default)]
pub struct Renames {
    /// Every page that a browser has asked for. Any of them may still be open.
    seen: HashSet<String>,
    /// The paths that `base_url` had earlier.
    old_bases: Vec<String>,
    /// The HTML of open pages that have gone. A rename may come as a removal, and a new file one build later.
    gone: HashMap<String, String>,
    /// From an old output path to the new one.
    renamed: HashMap<String, String>,
}

impl Renames {
    pub fn see(&mut self, page: &str) {
        self.seen.insert(page.into());
    }

    pub fn note(&mut self, before: &Snapshot, after: &Snapshot) {
        self.old_bases.retain(|base| ![&before.base, &after.base].contains(&base));
        self.old_bases.extend((before.base != after.base).then(|| before.base.clone()));
        self.gone.retain(|path, _| !after.has(path));
        self.renamed.retain(|path, _| !after.has(path));
        let vanished = self.seen.iter().filter(|path| !after.has(path));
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

    /// The output path of the page that was at an address, which ends in a file's name.
    pub fn new_path(&self, address: &str, site: &Snapshot) -> Option<String> {
        let bases = [&site.base].into_iter().chain(self.old_bases.iter().rev());
        let old = bases.filter_map(|base| address.strip_prefix(base));
        old.map(|path| self.renamed.get(path).cloned().unwrap_or(path.into())).find(|path| site.has(path))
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
    let main = html.split_once("<main").and_then(|(_, rest)| rest.split_once("</main>"));
    let main = main.map_or(html, |(main, _)| main);
    let pieces = main.split('<').filter_map(|tag| Some(tag.split_once('>')?.1.trim()));
    // The chapter's number changes with its place in the contents, so digits do not count.
    pieces.filter(|piece| !piece.is_empty() && !piece.ends_with(|last: char| last.is_ascii_digit())).collect()
}
