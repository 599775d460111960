//! The messages and labels that one calculator can show, in the page's language. They travel in the page, so each
//! calculator takes only its own part of `templates/words/`.

use alloc::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::prelude::*;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Words(Vec<(String, String)>);

impl Words {
    /// The keys under `calculator.SECTION.` and `calculator.common.`, without those prefixes.
    ///
    /// The common words come first. A page embeds them once for each figure, and if each copy starts at the same
    /// offset then the copies are alike in base64 too, and gzip stores only one.
    pub fn pick(table: &BTreeMap<String, String>, section: &str) -> Self {
        let under = |section: &str| {
            let prefix = format!("calculator.{section}.");
            table
                .range(prefix.clone()..)
                .map_while(move |(key, text)| Some((key.strip_prefix(&prefix)?.to_owned(), text.clone())))
        };
        Self(under("common").chain(under(section)).collect())
    }

    /// With the keys of one more section.
    pub fn with(mut self, table: &BTreeMap<String, String>, section: &str) -> Self {
        let common = Self::pick(table, "").0.len();
        self.0.extend(Self::pick(table, section).0.into_iter().skip(common));
        self
    }

    /// The common word under `key`, even if the calculator has a word of its own with that key.
    pub fn fill_common(&self, key: &str, values: &[&str]) -> String {
        filled(self.0.iter().find(|(name, _)| name == key).map_or(key, |(_, text)| text), values)
    }

    /// A missing key shows as itself.
    pub fn get<'a>(&'a self, key: &'a str) -> &'a str {
        self.0.iter().rfind(|(name, _)| name == key).map_or(key, |(_, text)| text)
    }

    /// Puts `values` in place of `{0}`, `{1}` and so on, up to `{9}`.
    pub fn fill(&self, key: &str, values: &[&str]) -> String {
        filled(self.get(key), values)
    }
}

pub(crate) fn filled(text: &str, values: &[&str]) -> String {
    let mut filled = String::new();
    let mut rest = text.chars();
    while let Some(character) = rest.next() {
        match (character, rest.as_str().as_bytes()) {
            ('{', [digit @ b'0'..=b'9', b'}', ..]) if usize::from(digit - b'0') < values.len() => {
                filled.push_str(values[usize::from(digit - b'0')]);
                rest.nth(1);
            }
            _ => filled.push(character),
        }
    }
    filled
}
