//! A fence's word or a file's name in; a grammar out.

use std::sync::LazyLock;

use syntect::parsing::{SyntaxReference, SyntaxSet};

use super::grammar::Grammars;
use super::mend::mend;
use crate::languages::{Facts, LANGUAGES, PLAIN_TEXT, SESSION, SHELL};

static DEFAULT_SET: LazyLock<Grammars> =
    LazyLock::new(|| Grammars::new(SyntaxSet::load_defaults_newlines(), mend));
static EXTRA_SET: LazyLock<Grammars> =
    LazyLock::new(|| Grammars::new(two_face::syntax::extra_newlines(), |_, _, _| ()));

/// two-face's JavaScript derails on `for (type in types)`, so these come from syntect's own set.
const FROM_DEFAULT_SET: [&str; 2] = ["JavaScript", "HTML"];

/// How much of a first line is searched for a `#!` or the like.
const FIRST_LINE_BYTES: usize = 200;

/// A grammar, or plain text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Language(Option<&'static str>);

impl Language {
    /// By a fence's word: `js`, `Rust`, `toml`, `text`.
    pub fn named(word: &str) -> Option<Self> {
        Self::common(word).or_else(|| EXTRA_SET.set.find_syntax_by_token(word).map(Self::of_syntax))
    }

    /// By a file's name, or else its first line. Plain text when neither is known.
    pub fn of_file(path: &str, text: &str) -> Self {
        let name = path.rsplit('/').next().unwrap_or(path);
        let extension = name.rsplit('.').next().unwrap_or(name);
        // A `.txt` may be a `CMakeLists.txt`.
        Self::common(extension).filter(|&language| language != Self::default()).unwrap_or_else(|| {
            let set = &EXTRA_SET.set;
            let first_line =
                text[..text.floor_char_boundary(FIRST_LINE_BYTES)].lines().next().unwrap_or_default();
            let by_name = [name, extension].into_iter().find_map(|key| set.find_syntax_by_extension(key));
            let syntax = by_name.or_else(|| set.find_syntax_by_first_line(first_line));
            syntax.map(Self::of_syntax).unwrap_or_default()
        })
    }

    /// Every word that `named` knows, for suggestions.
    pub fn words() -> Vec<&'static str> {
        let common = LANGUAGES.iter().flat_map(|facts| facts.words());
        let syntaxes = EXTRA_SET.set.syntaxes().iter().filter(|syntax| !syntax.hidden);
        let others = syntaxes.flat_map(|syntax| syntax.file_extensions.iter().chain([&syntax.name]));
        common.chain(others.map(String::as_str).filter(|word| !word.contains(' '))).collect()
    }

    pub(super) fn is_session(self) -> bool {
        self.0 == Some(SESSION.colours)
    }

    /// The set that holds the grammar, and its name there.
    pub(super) fn grammar(self) -> Option<(&'static Grammars, &'static str)> {
        let name = if self.is_session() { SHELL.colours } else { self.0? };
        Some((if FROM_DEFAULT_SET.contains(&name) { &DEFAULT_SET } else { &EXTRA_SET }, name))
    }

    fn common(word: &str) -> Option<Self> {
        Facts::named(word).map(|facts| Self::of_name(facts.colours))
    }

    fn of_syntax(syntax: &'static SyntaxReference) -> Self {
        // This one, which two-face picks for `#!/usr/bin/env node`, is the JavaScript that derails.
        Self::of_name(if syntax.name == "JavaScript (Babel)" { "JavaScript" } else { &syntax.name })
    }

    fn of_name(name: &'static str) -> Self {
        Self((name != PLAIN_TEXT.colours).then_some(name))
    }
}
