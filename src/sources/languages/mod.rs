//! The one table of languages. Takes a file's path or a fence's word, and returns what we know of the
//! language: its grammars, how it writes comments, what its layout means and how it computes with numbers.

mod grammars;
mod numbers;
mod scripts;
mod table;
mod trees;

pub use grammars::{Definitions, Grammar};
pub use numbers::{Division, LeadingZero, Numbers, Power};
pub use scripts::scripts;
pub use table::{LANGUAGES, PLAIN_TEXT, SESSION, SHELL};
pub use trees::read_trees;

/// One row of the table. Its lists are written as words with a space between them.
pub struct Facts {
    pub name: &'static str,
    /// The name of the highlighter's grammar.
    pub colours: &'static str,
    /// File extensions, and whole names such as `Rakefile`, in lower case. Each names the language in a fence too.
    extensions: &'static str,
    /// Further words that name it in a fence.
    aliases: &'static str,
    /// With a tree-sitter grammar, its files have syntax trees and symbols.
    pub grammar: Option<&'static Grammar>,
    line_comments: &'static str,
    pub layout: Layout,
    pub blocks: Blocks,
    pub numbers: Numbers,
}

/// How much the white space between tokens means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// It means nothing, as in Rust. A directive of C's or C#'s preprocessor still ends with its line.
    Free,
    /// A line break can end a statement, as in Go.
    Lines,
    /// Line breaks end statements and indentation nests them, as in Python.
    Indented,
    /// Every byte counts, as in Markdown. This is also what we assume of a language that we do not know.
    Exact,
}

/// What else makes a block in this language, beside brackets, indentation and words such as `end`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blocks {
    Nested,
    /// A `# Heading` holds all up to the next heading of its level.
    Headings,
    /// A `[section]` holds all up to the next one.
    Sections,
    /// A `<tag>` holds all up to its end tag.
    Tags,
    /// A `key:` holds the `- items` below it, even at its own indentation.
    Keys,
    /// A function is several equations that start with its name.
    Equations,
    /// A statement goes on until a line ends with this character.
    EndedBy(char),
}

impl Facts {
    /// By the file's name, in any letter case. A language that is not in the table has the facts of plain text.
    pub fn of_path(path: &str) -> &'static Self {
        let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
        let extension = match name.rsplit_once('.') {
            Some((_, extension)) => extension,
            // A script named `go` or `c` is not in that language, but a `Makefile` is.
            None if name.to_ascii_lowercase().ends_with("file") => name,
            None => return &PLAIN_TEXT,
        };
        let is_its = |facts: &&Self| facts.extensions.split(' ').any(|it| it.eq_ignore_ascii_case(extension));
        LANGUAGES.iter().copied().find(is_its).unwrap_or(&PLAIN_TEXT)
    }

    /// By a fence's word, in any letter case.
    pub fn named(word: &str) -> Option<&'static Self> {
        LANGUAGES.iter().copied().find(|facts| facts.words().any(|it| it.eq_ignore_ascii_case(word)))
    }

    /// Every word that names the language in a fence.
    pub fn words(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.extensions.split_whitespace().chain(self.aliases.split_whitespace())
    }

    /// The signs that start a comment which ends with its line.
    pub fn line_comments(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.line_comments.split_whitespace()
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn no_word_names_two_languages() {
        let mut seen = HashSet::new();
        for word in LANGUAGES.iter().flat_map(|facts| facts.words()) {
            assert!(seen.insert(word), "{word}");
        }
    }

    #[test]
    fn a_file_is_known_by_its_extension_or_its_whole_name() {
        for (path, name, layout) in [
            ("a.b/Blink.INO", "C++", Layout::Free),
            ("lib/Rakefile", "Ruby", Layout::Lines),
            ("player.gd", "GDScript", Layout::Indented),
            ("bin/go", "Plain Text", Layout::Exact),
            ("a.unheard-of", "Plain Text", Layout::Exact),
        ] {
            let facts = Facts::of_path(path);
            assert_eq!((facts.name, facts.layout), (name, layout), "{path}");
        }
    }
}
