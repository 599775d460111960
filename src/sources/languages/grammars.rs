//! The tree-sitter grammars, each with the query that finds its definitions.

use std::sync::OnceLock;

use tree_sitter::{Language, Query};

pub struct Grammar {
    pub(super) language: fn() -> Language,
    pub flaw: Option<Flaw>,
    query_parts: &'static [&'static str],
    simple_statements: &'static [&'static str],
    definitions: OnceLock<Definitions>,
}

/// What a grammar gets wrong, and `symbols` makes up for.
#[derive(Clone, Copy, PartialEq)]
pub enum Flaw {
    /// Macros and `#if` can make a file unreadable to it.
    Preprocessor,
    /// It takes an unindented comment for the end of the indented block around it.
    MarginComments,
    /// It passes over all that follows an `#else` or `#elif`.
    FirstBranchOnly,
}

/// A compiled query. `docs/symbols.md` explains its captures.
pub struct Definitions {
    pub query: Query,
    /// For each kind of node, by its id: whether some pattern starts with it.
    pub starts_pattern: Vec<bool>,
    /// Kinds of statement that define nothing inside a function, unless they have a `{`, a `=>` or a name in
    /// capitals. Skipping them saves a third of the search for symbols.
    pub simple_kinds: Vec<u16>,
}

macro_rules! grammar {
    ($language:path, $($query:literal),+) => {
        Grammar {
            language: || $language.into(),
            flaw: None,
            query_parts: &[$(include_str!(concat!("queries/", $query, ".scm"))),+],
            simple_statements: &[],
            definitions: OnceLock::new(),
        }
    };
}

pub static C: Grammar = grammar!(tree_sitter_c::LANGUAGE, "c").with(Flaw::Preprocessor);
pub static C_SHARP: Grammar = grammar!(tree_sitter_c_sharp::LANGUAGE, "c_sharp").with(Flaw::FirstBranchOnly);
pub static CPP: Grammar = grammar!(tree_sitter_cpp::LANGUAGE, "cpp", "c").with(Flaw::Preprocessor);
pub static GDSCRIPT: Grammar =
    grammar!(tree_sitter_gdscript::LANGUAGE, "gdscript").with(Flaw::MarginComments);
pub static GO: Grammar = grammar!(tree_sitter_go::LANGUAGE, "go");
pub static JAVA: Grammar = grammar!(tree_sitter_java::LANGUAGE, "java");
pub static JAVASCRIPT: Grammar = grammar!(tree_sitter_javascript::LANGUAGE, "javascript", "ecmascript")
    .with_simple(&["expression_statement", "lexical_declaration", "variable_declaration"]);
pub static LUA: Grammar = grammar!(tree_sitter_lua::LANGUAGE, "lua");
pub static PHP: Grammar = grammar!(tree_sitter_php::LANGUAGE_PHP, "php");
pub static PYTHON: Grammar = grammar!(tree_sitter_python::LANGUAGE, "python");
pub static RUBY: Grammar = grammar!(tree_sitter_ruby::LANGUAGE, "ruby");
pub static RUST: Grammar = grammar!(tree_sitter_rust::LANGUAGE, "rust");
pub static TSX: Grammar = grammar!(tree_sitter_typescript::LANGUAGE_TSX, "typescript", "ecmascript");
pub static TYPESCRIPT: Grammar =
    grammar!(tree_sitter_typescript::LANGUAGE_TYPESCRIPT, "typescript", "ecmascript");

impl Grammar {
    const fn with(mut self, flaw: Flaw) -> Self {
        self.flaw = Some(flaw);
        self
    }

    const fn with_simple(mut self, statements: &'static [&'static str]) -> Self {
        self.simple_statements = statements;
        self
    }

    /// Compiled on first use, because that costs more than parsing most files.
    pub fn definitions(&self) -> &Definitions {
        self.definitions.get_or_init(|| {
            let (language, source) = ((self.language)(), self.query_parts.concat());
            let query =
                Query::new(&language, &source).unwrap_or_else(|error| panic!("in a built-in query: {error}"));
            let mut starts_pattern = vec![false; language.node_kind_count()];
            for pattern in 0..query.pattern_count() {
                let text = source[query.start_byte_for_pattern(pattern)..].trim_start_matches('(');
                let kind = text.split([' ', '\n', ')']).next().unwrap_or_default();
                let id = language.id_for_node_kind(kind, true);
                assert_ne!(id, 0, "a built-in pattern starts with `{kind}`, which is not one kind of node");
                starts_pattern[usize::from(id)] = true;
            }
            let ids = self.simple_statements.iter().map(|kind| language.id_for_node_kind(kind, true));
            Definitions { query, starts_pattern, simple_kinds: ids.collect() }
        })
    }
}
