//! Compares code without its comments and layout, for `review = "code"`. Takes a source's text, and returns a
//! hash of the code on any run of lines.
//!
//! Two runs of lines have the same hash if they differ only in comments and in white space that means
//! nothing. Where we cannot tell whether white space means something, it counts. So does a comment that a
//! tool obeys.

mod by_colour;
mod by_tree;
mod obeyed;
#[cfg(test)]
mod tests;
mod token;

use std::fmt;

pub use obeyed::Obeyed;
use serde::{Deserialize, Serialize};
use token::{Token, is_macro_name};

use super::line_index::roll;
use crate::base::text::{LineRange, Text};
use crate::sources::highlight::Highlights;

#[derive(Debug)]
pub struct Tokens {
    tokens: Vec<Token>,
    /// `prefixes[n]` is the rolling hash of the first `n` tokens.
    prefixes: Vec<u64>,
}

/// The lock stores it as the count and the hash: `14:9c1d0e2f3a4b5c6d`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct CodeHash {
    count: usize,
    hash: u64,
}

impl Tokens {
    /// `colours` is called only if no syntax tree covers the whole text.
    pub fn of(path: &str, text: &Text, colours: impl FnOnce() -> Highlights) -> Self {
        let tokens = match by_tree::read(path, text) {
            Some(trees) if trees.is_whole => trees.tokens,
            Some(scripts) => scripts.among(by_colour::read(path, text, &colours())),
            None => by_colour::read(path, text, &colours()),
        };
        let mut prefixes = vec![0];
        for (index, token) in tokens.iter().enumerate() {
            prefixes.push(roll(prefixes[index], token.text ^ token.joint.rotate_left(1)));
        }
        Self { tokens, prefixes }
    }

    /// `None` if the lines hold no code.
    pub fn hash(&self, lines: LineRange) -> Option<CodeHash> {
        let start = self.tokens.partition_point(|token| token.line < lines.first);
        let count = self.tokens.partition_point(|token| token.line <= lines.last).saturating_sub(start);
        (count > 0).then(|| CodeHash { count, hash: self.hash_from(start, count, power(count)) })
    }

    /// Every run of whole lines that holds this code and no more. Each starts and ends with code.
    pub fn places_of(&self, code: CodeHash) -> impl Iterator<Item = LineRange> + '_ {
        let (tokens, shift) = (&self.tokens, power(code.count));
        let starts_line =
            |at: usize| at == 0 || tokens.get(at).is_none_or(|it| it.line > tokens[at - 1].line);
        (0..(tokens.len() + 1).saturating_sub(code.count))
            .filter(move |&start| starts_line(start) && starts_line(start + code.count))
            .filter(move |&start| self.hash_from(start, code.count, shift) == code.hash)
            .map(move |start| LineRange::new(tokens[start].line, tokens[start + code.count - 1].line))
    }

    /// The first token's joint belongs to the lines above, so it is left out.
    fn hash_from(&self, start: usize, count: usize, shift: u64) -> u64 {
        let rest = self.prefixes[start + count].wrapping_sub(self.prefixes[start + 1].wrapping_mul(shift));
        roll(rest, self.tokens[start].text)
    }
}

fn power(count: usize) -> u64 {
    super::line_index::BASE.wrapping_pow(count as u32 - 1)
}

impl fmt::Display for CodeHash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{:016x}", self.count, self.hash)
    }
}

impl From<CodeHash> for String {
    fn from(code: CodeHash) -> Self {
        code.to_string()
    }
}

impl TryFrom<String> for CodeHash {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let read = |(count, hash): (&str, &str)| {
            let count = count.parse::<std::num::NonZeroU32>().ok()?.get() as usize;
            Some(Self { count, hash: u64::from_str_radix(hash, 16).ok()? })
        };
        text.split_once(':').and_then(read).ok_or("this is not a hash of code")
    }
}
