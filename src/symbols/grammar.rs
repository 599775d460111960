//! The languages that have symbols. A file's path in; its grammar and query out.

use std::path::Path;
use std::sync::OnceLock;

use tree_sitter::Language;

use super::c;
use super::patterns::Patterns;

pub struct Grammar {
    extensions: &'static [&'static str],
    pub language: fn() -> Language,
    /// Masks what the grammar would misread.
    pub simplify: Option<fn(&str) -> String>,
    queries: &'static [&'static str],
    patterns: OnceLock<Patterns>,
}

/// For messages.
pub const LANGUAGE_NAMES: &str = "JavaScript (also in HTML), TypeScript, Rust, Python, C, C++ and Go";

const C_FAMILY_QUERY: &str = include_str!("queries/c.scm");
const ECMASCRIPT_QUERY: &str = include_str!("queries/ecmascript.scm");
const TYPESCRIPT_QUERIES: &[&str] = &[include_str!("queries/typescript.scm"), ECMASCRIPT_QUERY];

pub static JAVASCRIPT: Grammar = Grammar::new(
    &["js", "mjs", "cjs", "jsx"],
    || tree_sitter_javascript::LANGUAGE.into(),
    &[include_str!("queries/javascript.scm"), ECMASCRIPT_QUERY],
);

static OTHERS: [Grammar; 7] = [
    Grammar::new(
        &["ts", "mts", "cts"],
        || tree_sitter_typescript::LANGUAGE_TYPESCRIPT.into(),
        TYPESCRIPT_QUERIES,
    ),
    Grammar::new(&["tsx"], || tree_sitter_typescript::LANGUAGE_TSX.into(), TYPESCRIPT_QUERIES),
    Grammar::new(&["rs"], || tree_sitter_rust::LANGUAGE.into(), &[include_str!("queries/rust.scm")]),
    Grammar::new(
        &["py", "pyi", "pyw"],
        || tree_sitter_python::LANGUAGE.into(),
        &[include_str!("queries/python.scm")],
    ),
    Grammar::new(&["go"], || tree_sitter_go::LANGUAGE.into(), &[include_str!("queries/go.scm")]),
    Grammar::new(&["c"], || tree_sitter_c::LANGUAGE.into(), &[C_FAMILY_QUERY]).preprocessed(),
    // A `.h` file may hold either language, and the C++ grammar reads both.
    Grammar::new(
        &["cc", "cpp", "cxx", "c++", "h", "hh", "hpp", "hxx", "h++", "inl", "ipp", "tpp", "ino"],
        || tree_sitter_cpp::LANGUAGE.into(),
        &[include_str!("queries/cpp.scm"), C_FAMILY_QUERY],
    )
    .preprocessed(),
];

impl Grammar {
    const fn new(
        extensions: &'static [&'static str],
        language: fn() -> Language,
        queries: &'static [&'static str],
    ) -> Self {
        Self { extensions, language, simplify: None, queries, patterns: OnceLock::new() }
    }

    const fn preprocessed(mut self) -> Self {
        self.simplify = Some(c::simplify);
        self
    }

    pub fn all() -> impl Iterator<Item = &'static Self> {
        std::iter::once(&JAVASCRIPT).chain(&OTHERS)
    }

    /// Compiled on first use, because that costs more than parsing most files.
    pub fn patterns(&self) -> &Patterns {
        self.patterns.get_or_init(|| Patterns::compile(&(self.language)(), &self.queries.concat()))
    }
}

pub enum Format {
    Code(&'static Grammar),
    Html,
}

impl Format {
    pub fn of(path: &str) -> Option<Self> {
        let extension = Path::new(path).extension()?.to_str()?.to_ascii_lowercase();
        match extension.as_str() {
            "html" | "htm" | "xhtml" => Some(Self::Html),
            other => Grammar::all().find(|grammar| grammar.extensions.contains(&other)).map(Self::Code),
        }
    }
}
