//! The search index. One edition's pages in; the files that the browser loads on its first query out.
//!
//! Shards say which pages hold each gram, a run of a few characters. The browser loads the shards of a
//! query's grams, then the text of the most promising pages, and looks for the query in that text.
//! `static/js/search/` is the other half of every format here.

mod document;
mod fold;
mod grams;
mod postings;
mod raw_html;

use rayon::prelude::*;
use serde::Serialize;
use xxhash_rust::xxh3::xxh3_64;

use crate::resolve::Edition;
use document::Document;
use postings::Postings;

pub struct Index {
    /// Output paths and their bytes.
    pub files: Vec<(String, Vec<u8>)>,
    /// The output path of the file to load first. It has no hash, or any edit would change every page.
    pub entry: String,
}

/// The names of all other files.
#[derive(Serialize)]
struct Entry<'a> {
    pages: Vec<&'a str>,
    shards: Vec<&'a str>,
}

pub fn index(edition: &Edition) -> Index {
    let run_length = edition.pages.len().div_ceil(rayon::current_num_threads()).max(1);
    let runs = edition.pages.par_chunks(run_length).enumerate().map(|(run, pages)| {
        let mut postings = Postings::default();
        let mut texts = Vec::new();
        for (number, page) in (run * run_length..).zip(pages) {
            let document = Document::of(page);
            postings.add(number, &document);
            texts.push(Script::of(&document));
        }
        (postings, texts)
    });
    let (postings, texts): (Vec<Postings>, Vec<Vec<Script>>) = runs.unzip();
    let texts: Vec<Script> = texts.into_iter().flatten().collect();
    let shards: Vec<Script> = postings::shards(&postings).iter().map(Script::of).collect();

    let path = |name: &str| format!("{}search-index/{name}.js", edition.prefix);
    let entry = Script::of(&Entry { pages: names(&texts), shards: names(&shards) });
    let mut files = vec![(path("entry"), entry.bytes)];
    files.extend(texts.into_iter().chain(shards).map(|script| (path(&script.name), script.bytes)));
    Index { files, entry: path("entry") }
}

/// Data as a script that hands it to its own element, since a page on `file://` may not fetch.
struct Script {
    /// A hash of the bytes.
    name: String,
    bytes: Vec<u8>,
}

impl Script {
    fn of(data: &impl Serialize) -> Self {
        let mut bytes = b"document.currentScript.data=".to_vec();
        serde_json::to_writer(&mut bytes, data).expect("strings and lists are always valid JSON");
        bytes.shrink_to_fit();
        Self { name: format!("{:012x}", xxh3_64(&bytes) >> 16), bytes }
    }
}

fn names(scripts: &[Script]) -> Vec<&str> {
    scripts.iter().map(|script| script.name.as_str()).collect()
}
