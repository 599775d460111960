//! Ids within a page. Takes a heading's text, and returns a readable id that no other element has.

use std::collections::HashMap;

#[derive(Default)]
pub struct Ids {
    /// For each id in use, the last suffix tried for a repeat of it.
    used: HashMap<String, usize>,
}

impl Ids {
    /// Takes an id that the author chose, and says whether it was still free.
    pub fn reserve(&mut self, id: &str) -> bool {
        !self.used.contains_key(id) && self.used.insert(id.into(), 0).is_none()
    }

    /// `wanted`, or else the first free one of `wanted-1`, `wanted-2`, …
    pub fn unique(&mut self, wanted: &str) -> String {
        let mut id = wanted.to_owned();
        while !self.reserve(&id) {
            let suffix = self.used.entry(wanted.into()).or_default();
            *suffix += 1;
            id = format!("{wanted}-{suffix}");
        }
        id
    }

    pub fn into_sorted(self) -> Vec<String> {
        let mut ids: Vec<_> = self.used.into_keys().collect();
        ids.sort_unstable();
        ids
    }
}

/// Lower case, with spaces as `-` and only the letters and digits of any script, `_` and `-` kept.
pub fn slug(text: &str) -> String {
    dashed(&text.to_lowercase())
}

/// A slug in the text's own letter case.
pub fn dashed(text: &str) -> String {
    let dashed = text.trim().replace(char::is_whitespace, "-");
    dashed.replace(|character: char| !character.is_alphanumeric() && !matches!(character, '_' | '-'), "")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn repeats_skip_ids_that_are_taken() {
        let mut ids = Ids::default();
        let made = ["判定 (A)", "判定-a-1", "判定　A", "判定 a", "::"].map(|text| ids.unique(&slug(text)));
        assert_eq!(made, ["判定-a", "判定-a-1", "判定-a-2", "判定-a-3", ""]);
    }
}
