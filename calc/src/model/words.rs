//! The words of one calculator. The interface's whole table in; only those that this figure can show out.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Words(Vec<(String, String)>);

impl Words {
    /// The keys under `calculator.SECTION.` and `calculator.common.`, without those prefixes.
    pub fn pick(table: &BTreeMap<String, String>, section: &str) -> Self {
        let under = |section: &str| {
            let prefix = format!("calculator.{section}.");
            table
                .range(prefix.clone()..)
                .map_while(move |(key, text)| Some((key.strip_prefix(&prefix)?.to_owned(), text.clone())))
        };
        Self(under(section).chain(under("common")).collect())
    }

    /// A missing key shows as itself.
    pub fn get<'a>(&'a self, key: &'a str) -> &'a str {
        self.0.iter().find(|(name, _)| name == key).map_or(key, |(_, text)| text)
    }

    /// Puts `values` in place of `{0}`, `{1}` and so on, up to `{9}`.
    pub fn fill(&self, key: &str, values: &[&str]) -> String {
        let mut filled = String::new();
        let mut rest = self.get(key).chars();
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
}
