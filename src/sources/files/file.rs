//! One quoted file. Takes its text, and offers what can be worked out from it, such as its symbols and
//! regions. Each is computed once, when it is first needed.

use std::sync::{Arc, OnceLock};

use super::conditions::Conditions;
use super::history::Commit;
use super::line_index::LineIndex;
use super::liveness::{self, Liveness};
use super::nesting::Nesting;
use super::regions::Regions;
use super::tokens::Tokens;
use crate::base::cache::Cache;
use crate::base::text::{Conflict, Text};
use crate::sources::highlight::{self, Highlights, Language};
use crate::sources::symbols::{self, Symbol};

/// What tells one source from another: one path has a different text at each revision.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SourceId<'a> {
    pub path: &'a str,
    /// The commit's hash, or `None` for the disk.
    pub commit: Option<&'a str>,
}

#[derive(Debug)]
pub struct Source {
    /// Relative to `source_root`.
    pub path: String,
    /// `None` for a file on the disk.
    pub commit: Option<Arc<Commit>>,
    pub text: Arc<Text>,
    /// This is an empty placeholder for a file that is missing or cannot be shown, so there is nothing to
    /// link to.
    pub is_stand_in: bool,
    known: Known,
}

/// What has been worked out from the text so far.
#[derive(Debug, Default)]
struct Known {
    symbols: OnceLock<Option<Vec<Symbol>>>,
    /// The regions as we read them, and as mdBook does; see `Regions::of`.
    regions: [OnceLock<Regions>; 2],
    line_index: OnceLock<LineIndex>,
    nesting: OnceLock<Nesting>,
    liveness: OnceLock<Vec<Liveness>>,
    conditions: OnceLock<Conditions>,
    tokens: OnceLock<Tokens>,
    conflicts: OnceLock<Vec<Conflict>>,
}

impl Source {
    pub fn new(path: impl Into<String>, text: Arc<Text>) -> Arc<Self> {
        Self::at(path.into(), None, Some(text))
    }

    /// Without a text it is a stand-in.
    pub(super) fn at(path: String, commit: Option<Arc<Commit>>, text: Option<Arc<Text>>) -> Arc<Self> {
        let (is_stand_in, text) = (text.is_none(), text.unwrap_or_else(|| Text::new(&path, "")));
        Arc::new(Self { path, commit, text, is_stand_in, known: Known::default() })
    }

    pub fn id(&self) -> SourceId<'_> {
        SourceId { path: &self.path, commit: self.commit.as_ref().map(|commit| &*commit.hash) }
    }

    /// Where its page is below `source/`: the path, after a folder such as `@1f3a9c27e0` for a revision.
    pub fn address(&self) -> String {
        let Some(commit) = &self.commit else { return self.path.clone() };
        format!("@{}/{}", commit.short_hash(), self.path)
    }

    /// Whether two sources have one path and one text.
    pub fn is_same(&self, other: &Self) -> bool {
        self.path == other.path && self.text.body == other.text.body
    }

    pub fn regions(&self, is_lenient: bool) -> &Regions {
        self.known.regions[usize::from(is_lenient)].get_or_init(|| Regions::of(&self.text, is_lenient))
    }

    pub fn line_index(&self) -> &LineIndex {
        self.known.line_index.get_or_init(|| LineIndex::of(&self.text))
    }

    pub fn nesting(&self) -> &Nesting {
        self.known.nesting.get_or_init(|| Nesting::of(&self.text))
    }

    pub fn conflicts(&self) -> &[Conflict] {
        self.known.conflicts.get_or_init(|| self.text.conflicts())
    }

    /// Whether each line can run. Index 0 is line 1.
    pub fn liveness(&self, cache: &Cache) -> &[Liveness] {
        let of_lines = || liveness::of_lines(&self.text, &self.colours(cache));
        self.known
            .liveness
            .get_or_init(|| cache.remember(("liveness", &self.path, &self.text.body), of_lines))
    }

    pub fn conditions(&self, cache: &Cache) -> &Conditions {
        let of_lines = || Conditions::of(&self.text, &self.colours(cache), self.liveness(cache));
        self.known
            .conditions
            .get_or_init(|| cache.remember(("conditions", &self.path, &self.text.body), of_lines))
    }

    pub fn tokens(&self, cache: &Cache) -> &Tokens {
        self.known.tokens.get_or_init(|| Tokens::of(&self.path, &self.text, || self.colours(cache)))
    }

    /// Rendering needs the same colours and finds them in the cache, so asking here adds no work.
    pub fn colours(&self, cache: &Cache) -> Highlights {
        highlight::cached(&self.text.body, Language::of_file(&self.path, &self.text.body), cache)
    }

    /// The definitions in file order. `None` if the language has no symbols, or the file cannot be parsed.
    pub fn symbols(&self, cache: &Cache) -> Option<&[Symbol]> {
        let (path, body) = (&self.path, &self.text.body);
        let outline = || cache.remember(("symbols", path, body), || symbols::outline(path, body));
        self.known.symbols.get_or_init(outline).as_deref()
    }
}
