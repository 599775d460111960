//! The tree-sitter grammars, each with the query that finds its definitions.

use std::sync::OnceLock;

use tree_sitter::{Language, Query};

pub struct Grammar {
    pub(super) language: fn() -> Language,
    /// Macros and `#if` can make its files unreadable to the grammar, so `symbols::c` simplifies them first.
    pub has_preprocessor: bool,
    /// The grammar takes an unindented comment for the end of the indented block around it.
    pub misreads_margin_comments: bool,
    /// The grammar passes over all that follows an `#else` or `#elif`.
    pub reads_first_branch_only: bool,
    query_parts: &'static [&'static str],
    definitions: OnceLock<Definitions>,
}

/// A compiled query. `docs/symbols.md` explains its captures.
pub struct Definitions {
    pub query: Query,
    /// For each kind of node, by its id: whether some pattern starts with it.
    pub starts_pattern: Vec<bool>,
}

macro_rules! grammar {
    ($language:path, $($query:literal),+) => {
        Grammar {
            language: || $language.into(),
            has_preprocessor: false,
            misreads_margin_comments: false,
            reads_first_branch_only: false,
            query_parts: &[$(include_str!(concat!("queries/", $query, ".scm"))),+],
            definitions: OnceLock::new(),
        }
    };
}

pub static C: Grammar = grammar!(tree_sitter_c::LANGUAGE, "c").preprocessed();
pub static C_SHARP: Grammar = grammar!(tree_sitter_c_sharp::LANGUAGE, "c_sharp").reading_first_branch_only();
pub static CPP: Grammar = grammar!(tree_sitter_cpp::LANGUAGE, "cpp", "c").preprocessed();
pub static GDSCRIPT: Grammar =
    grammar!(tree_sitter_gdscript::LANGUAGE, "gdscript").misreading_margin_comments();
pub static GO: Grammar = grammar!(tree_sitter_go::LANGUAGE, "go");
pub static JAVA: Grammar = grammar!(tree_sitter_java::LANGUAGE, "java");
pub static JAVASCRIPT: Grammar = grammar!(tree_sitter_javascript::LANGUAGE, "javascript", "ecmascript");
pub static LUA: Grammar = grammar!(tree_sitter_lua::LANGUAGE, "lua");
pub static PHP: Grammar = grammar!(tree_sitter_php::LANGUAGE_PHP, "php");
pub static PYTHON: Grammar = grammar!(tree_sitter_python::LANGUAGE, "python");
pub static RUBY: Grammar = grammar!(tree_sitter_ruby::LANGUAGE, "ruby");
pub static RUST: Grammar = grammar!(tree_sitter_rust::LANGUAGE, "rust");
pub static TSX: Grammar = grammar!(tree_sitter_typescript::LANGUAGE_TSX, "typescript", "ecmascript");
pub static TYPESCRIPT: Grammar =
    grammar!(tree_sitter_typescript::LANGUAGE_TYPESCRIPT, "typescript", "ecmascript");

impl Grammar {
    const fn preprocessed(mut self) -> Self {
        self.has_preprocessor = true;
        self
    }

    const fn misreading_margin_comments(mut self) -> Self {
        self.misreads_margin_comments = true;
        self
    }

    const fn reading_first_branch_only(mut self) -> Self {
        self.reads_first_branch_only = true;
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
            Definitions { query, starts_pattern }
        })
    }
}
