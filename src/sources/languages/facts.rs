//! What kaisetsu knows about one programming language.

use super::grammars::Grammar;
use super::numbers::Numbers;

/// One row of the table. Its lists are written as words with a space between them.
pub struct Facts {
    pub name: &'static str,
    /// The name of the highlighter's grammar.
    pub colours: &'static str,
    /// File extensions, and whole names such as `Rakefile`, in lower case. Each names the language in a fence too.
    pub(super) extensions: &'static str,
    /// Further words that name it in a fence.
    pub(super) aliases: &'static str,
    /// With a tree-sitter grammar, its files have syntax trees and symbols.
    pub grammar: Option<&'static Grammar>,
    pub(super) line_comments: &'static str,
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
    /// Every word that names the language in a fence.
    pub fn words(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.extensions.split_whitespace().chain(self.aliases.split_whitespace())
    }

    /// The signs that start a comment which ends with its line.
    pub fn line_comments(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.line_comments.split_whitespace()
    }
}
