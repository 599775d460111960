//! Syntax colours. A whole text and its language in; classed runs for each line out.

use std::ops::Range;

use serde::{Deserialize, Serialize};

/// A grammar, or plain text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Language(usize);

impl Language {
    /// By a fence's word: `js`, `Rust`, `toml`, `text`.
    pub fn named(_word: &str) -> Option<Self> {
        Some(Self::default())
    }

    /// By a file's name, or else its first line. Plain text when neither is known.
    pub fn of_file(_path: &str, _text: &str) -> Self {
        Self::default()
    }

    /// Every word that `named` knows, for suggestions.
    pub fn words() -> Vec<&'static str> {
        Vec::new()
    }
}

/// The default value colours nothing.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Highlights {}

impl Highlights {
    /// The coloured runs of a line counted from 1: byte ranges within the line, in order, with their CSS class.
    /// What no run covers is plain. The classes are `k` keyword, `s` string, `c` comment, `n` number or other
    /// literal, `f` function, `t` type, `g` tag, `a` attribute or property, `e` escape or regular expression,
    /// `i` inserted, `d` deleted, `h` heading.
    pub fn line(&self, _number: usize) -> impl Iterator<Item = (Range<usize>, &'static str)> + '_ {
        std::iter::empty()
    }
}

/// A line longer than `limits::HIGHLIGHTED_LINE_BYTES` stays plain.
pub fn highlight(_text: &str, _language: Language) -> Highlights {
    Highlights::default()
}
