//! Answers questions about all the quoted files at once. Each file is read once, and not once for each mention.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, OnceLock};

use crate::sources::files::{Source, Sources};
use crate::sources::symbols;

const IMPORTS: [&str; 7] = ["use ", "pub use ", "import ", "from ", "using ", "require ", "#include"];

pub struct AllFiles {
    files: Vec<Arc<Source>>,
    /// For the last segment of a name, such as the `tick` of `Clock.tick`, the files that define one.
    by_last_segment: HashMap<String, Vec<usize>>,
    /// Only a mention that nothing defines needs them.
    words: OnceLock<HashMap<String, Use>>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Use {
    Written,
    /// It stands in a line that imports a package, or in a file whose symbols are not known.
    MaybeImported,
}

impl AllFiles {
    pub fn new(files: Vec<Arc<Source>>, sources: &Sources) -> Self {
        let mut by_last_segment: HashMap<_, Vec<_>> = HashMap::new();
        for (index, file) in files.iter().enumerate() {
            let defined = file.symbols(sources.cache).unwrap_or_default();
            let names = defined.iter().map(|it| symbols::last_segment(&it.name));
            for segment in names.collect::<HashSet<_>>() {
                by_last_segment.entry(segment.to_owned()).or_default().push(index);
            }
        }
        Self { files, by_last_segment, words: OnceLock::new() }
    }

    /// The files in which `name` may mean a symbol, in their order.
    pub fn that_may_define(&self, name: &str) -> Vec<Arc<Source>> {
        let segments = [name, name.trim_end_matches('!')].into_iter().flat_map(symbols::last_segments_meant);
        let mut found: Vec<_> = segments.filter_map(|it| self.by_last_segment.get(&it)).flatten().collect();
        found.sort_unstable();
        found.dedup();
        found.into_iter().map(|&index| Arc::clone(&self.files[index])).collect()
    }

    pub fn use_of(&self, word: &str, sources: &Sources) -> Option<Use> {
        let gather = || {
            let mut uses: HashMap<&str, Use> = HashMap::new();
            for file in &self.files {
                let is_unknown = file.symbols(sources.cache).is_none();
                for line in file.text.body.lines() {
                    let this = if is_unknown || is_import(line) { Use::MaybeImported } else { Use::Written };
                    words(line).for_each(|word| {
                        _ = uses.entry(word).and_modify(|it| *it = this.max(*it)).or_insert(this)
                    });
                }
            }
            uses.into_iter().map(|(word, it)| (word.to_owned(), it)).collect()
        };
        self.words.get_or_init(gather).get(word).copied()
    }
}

pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_').filter(|word| !word.is_empty())
}

/// Whether the line imports a package, and not a neighbouring file.
fn is_import(line: &str) -> bool {
    let is_own = ["./", "crate::", "super::", "from ."].iter().any(|sign| line.contains(sign));
    !is_own && (IMPORTS.iter().any(|start| line.trim_start().starts_with(start)) || line.contains("require("))
}
