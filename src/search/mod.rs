//! The search index. One edition's pages in; the files that the browser loads on its first query out.

use crate::cache::Cache;
use crate::resolve::Edition;

pub struct Index {
    /// Output paths and their bytes.
    pub files: Vec<(String, Vec<u8>)>,
    /// The output path of the file to load first.
    pub entry: String,
}

pub fn index(_edition: &Edition, _cache: &Cache) -> Index {
    Index { files: Vec::new(), entry: String::new() }
}
