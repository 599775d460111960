//! Chooses how to colour a text. Takes a fence's word or a file's name, and returns the grammar.

use std::sync::LazyLock;

use syntect::parsing::{SyntaxReference, SyntaxSet};

use super::grammar::Grammars;
use super::own;
use crate::sources::languages::{Facts, LANGUAGES, PLAIN_TEXT, SESSION, SHELL};

static OWN_SET: LazyLock<Grammars> = LazyLock::new(|| Grammars::new(own::set(), None));
static DEFAULT_SET: LazyLock<Grammars> =
    LazyLock::new(|| Grammars::new(SyntaxSet::load_defaults_newlines(), Some(&OWN_SET)));
static EXTRA_SET: LazyLock<Grammars> =
    LazyLock::new(|| Grammars::new(two_face::syntax::extra_newlines(), Some(&OWN_SET)));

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

    /// Every word that `named` knows, the commonest first.
    pub fn words() -> Vec<&'static str> {
        let common = LANGUAGES.iter().flat_map(|facts| facts.words());
        let syntaxes = EXTRA_SET.set.syntaxes().iter().filter(|syntax| !syntax.hidden);
        let others = syntaxes.flat_map(|syntax| syntax.file_extensions.iter().chain([&syntax.name]));
        common.chain(others.map(String::as_str).filter(|word| !word.contains(' '))).collect()
    }

    pub(super) fn is_session(self) -> bool {
        self.0 == Some(SESSION.colours)
    }

    /// The set that holds the grammar for this text, and its name there.
    pub(super) fn grammar(self, text: &str) -> Option<(&'static Grammars, &'static str)> {
        Some(match self.0? {
            _ if self.is_session() => (&EXTRA_SET, SHELL.colours),
            // This log has a terminal's colour codes, so show those instead.
            "log" if text.contains(super::terminal::ESCAPE) => return None,
            name @ "JavaScript" => (&OWN_SET, name),
            // syntect's own set is quicker to load.
            name @ "HTML" => (&DEFAULT_SET, name),
            // The grammar `PHP` takes all before `<?php` for HTML, and a sample seldom has that tag.
            "PHP" if !text.contains("<?") && !text.trim_start().starts_with('<') => {
                (&EXTRA_SET, "PHP Source")
            }
            name => (&EXTRA_SET, name),
        })
    }

    fn common(word: &str) -> Option<Self> {
        Facts::named(word).map(|facts| Self::of_name(facts.colours))
    }

    fn of_syntax(syntax: &'static SyntaxReference) -> Self {
        // two-face picks this one for `#!/usr/bin/env node`.
        Self::of_name(if syntax.name == "JavaScript (Babel)" { "JavaScript" } else { &syntax.name })
    }

    fn of_name(name: &'static str) -> Self {
        Self((name != PLAIN_TEXT.colours).then_some(name))
    }
}
