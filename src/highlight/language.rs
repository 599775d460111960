//! A fence's word or a file's name in; a grammar out.

use std::sync::LazyLock;

use syntect::parsing::{SyntaxReference, SyntaxSet};

static DEFAULT_SET: LazyLock<SyntaxSet> = LazyLock::new(SyntaxSet::load_defaults_newlines);
static EXTRA_SET: LazyLock<SyntaxSet> = LazyLock::new(two_face::syntax::extra_newlines);

/// two-face's JavaScript derails on `for (type in types)`, so these come from syntect's own set.
const FROM_DEFAULT_SET: [&str; 2] = ["JavaScript", "HTML"];

const PLAIN_TEXT: &str = "Plain Text";

/// Grammars with the fence words and file extensions that mean them. These are answered without loading any
/// grammar, and they overrule the grammars' own lists.
const COMMON: &[(&str, &str)] = &[
    (PLAIN_TEXT, "text txt plain plaintext none nohighlight no-highlight output log mermaid"),
    ("Bourne Again Shell (bash)", "sh bash zsh ksh shell shellscript console shell-session terminal"),
    ("Batch File", "bat batch cmd dos"),
    ("C", "c"),
    ("C#", "cs c# csharp"),
    ("C++", "cpp c++ cc cxx h hh hpp hxx ino cu cuda"),
    ("CSS", "css"),
    ("Diff", "diff patch"),
    ("Dockerfile", "dockerfile docker containerfile"),
    ("Go", "go golang"),
    ("HTML", "html htm xhtml"),
    ("Java", "java"),
    ("JavaScript", "js javascript mjs cjs node"),
    ("JSON", "json jsonc json5 jsonl ndjson"),
    ("Markdown", "md markdown"),
    ("PowerShell", "powershell pwsh ps1"),
    ("Python", "py python python3 py3"),
    ("Rust", "rs rust"),
    ("TOML", "toml"),
    ("TypeScript", "ts typescript mts cts"),
    ("TypeScriptReact", "tsx jsx"),
    ("XML", "xml svg"),
    ("YAML", "yaml yml"),
];

/// A grammar, or plain text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Language(Option<&'static str>);

impl Language {
    /// By a fence's word: `js`, `Rust`, `toml`, `text`.
    pub fn named(word: &str) -> Option<Self> {
        Self::common(word).or_else(|| EXTRA_SET.find_syntax_by_token(word).map(Self::of_syntax))
    }

    /// By a file's name, or else its first line. Plain text when neither is known.
    pub fn of_file(path: &str, text: &str) -> Self {
        let name = path.rsplit('/').next().unwrap_or(path);
        let extension = name.rsplit('.').next().unwrap_or(name);
        let first_line = &text[..text.floor_char_boundary(200)].lines().next().unwrap_or_default();
        Self::common(extension).unwrap_or_else(|| {
            let by_name =
                [name, extension].into_iter().find_map(|key| EXTRA_SET.find_syntax_by_extension(key));
            by_name
                .or_else(|| EXTRA_SET.find_syntax_by_first_line(first_line))
                .map(Self::of_syntax)
                .unwrap_or_default()
        })
    }

    /// Every word that `named` knows, for suggestions.
    pub fn words() -> Vec<&'static str> {
        let common = COMMON.iter().flat_map(|(_, words)| words.split(' '));
        let extensions = EXTRA_SET.syntaxes().iter().flat_map(|syntax| &syntax.file_extensions);
        common.chain(extensions.map(String::as_str)).collect()
    }

    pub(super) fn syntax(self) -> Option<(&'static SyntaxSet, &'static SyntaxReference)> {
        let name = self.0?;
        let set = if FROM_DEFAULT_SET.contains(&name) { &*DEFAULT_SET } else { &*EXTRA_SET };
        Some((set, set.find_syntax_by_name(name)?))
    }

    fn common(word: &str) -> Option<Self> {
        let means = |words: &str| words.split(' ').any(|known| known.eq_ignore_ascii_case(word));
        COMMON.iter().find(|(_, words)| means(words)).map(|(name, _)| Self::of_name(name))
    }

    fn of_syntax(syntax: &'static SyntaxReference) -> Self {
        Self::of_name(&syntax.name)
    }

    fn of_name(name: &'static str) -> Self {
        Self((name != PLAIN_TEXT).then_some(name))
    }
}
