//! The search index. Takes one edition's chapters, and returns the files that the browser loads to search
//! them.
//!
//! A gram is a run of a few characters, and the shards are the pieces of a table that says which pages hold
//! each gram. The browser loads the shards for a query's grams, then the text of the most promising pages,
//! and looks for the query in that text. `static/js/search/` reads every format here.

mod definition;
mod document;
mod fold;
mod grams;
mod postings;

use rayon::prelude::*;
use serde::Serialize;
use xxhash_rust::xxh3::xxh3_64;

use crate::base::cache::Cache;
use crate::pages::resolve::Edition;
use document::Document;

/// The content of `entry.js`: the names of all the other files.
#[derive(Serialize)]
struct Entry<'a> {
    pages: Vec<&'a str>,
    shards: Vec<&'a str>,
}

/// The output path of the file to load first. Every page names it, so a hash in its name would make any edit
/// change every page.
pub fn entry_path(edition: &Edition) -> String {
    path(edition, "entry")
}

/// Output paths and their bytes.
pub fn index(edition: &Edition, cache: &Cache) -> Vec<(String, Vec<u8>)> {
    let pages = edition.chapters.par_iter().map(|chapter| {
        let document = Document::of(chapter);
        let text = IndexFile::of(&document);
        (cache.remember(("grams", &text.bytes), || postings::grams_of(&document)), text)
    });
    let (grams, texts): (Vec<_>, Vec<IndexFile>) = pages.unzip();
    let shards: Vec<IndexFile> = postings::shards(grams).iter().map(IndexFile::of).collect();

    let entry = IndexFile::of(&Entry { pages: names(&texts), shards: names(&shards) });
    let mut files = vec![(entry_path(edition), entry.bytes)];
    files.extend(texts.into_iter().chain(shards).map(|script| (path(edition, &script.name), script.bytes)));
    files
}

fn path(edition: &Edition, name: &str) -> String {
    format!("{}search-index/{name}.js", edition.prefix)
}

/// Data in the form of a script, since a page on `file://` may load scripts but not fetch. Running it sets
/// `data` on its own `<script>` element.
struct IndexFile {
    /// A hash of the bytes.
    name: String,
    bytes: Vec<u8>,
}

impl IndexFile {
    fn of(data: &impl Serialize) -> Self {
        let mut bytes = b"document.currentScript.data=".to_vec();
        serde_json::to_writer(&mut bytes, data).expect("strings and lists are always valid JSON");
        bytes.shrink_to_fit();
        Self { name: format!("{:012x}", xxh3_64(&bytes) >> 16), bytes }
    }
}

fn names(scripts: &[IndexFile]) -> Vec<&str> {
    scripts.iter().map(|script| script.name.as_str()).collect()
}
