//! Files things under targets, and finds those whose target may overlap a given one.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::outline::{ANY_KEY, Target, Variable};

pub struct Index<T>(FxHashMap<Variable, Tree<T>>);

struct Tree<T> {
    here: Vec<T>,
    below: BTreeMap<String, Tree<T>>,
}

impl<T> Default for Index<T> {
    fn default() -> Self {
        Self(FxHashMap::default())
    }
}

impl<T> Index<T> {
    pub fn add(&mut self, target: &Target, item: T) {
        let empty = || Tree { here: Vec::new(), below: BTreeMap::new() };
        let root = self.0.entry(target.variable.clone()).or_insert_with(empty);
        target
            .path
            .iter()
            .fold(root, |tree, key| tree.below.entry(key.clone()).or_insert_with(empty))
            .here
            .push(item);
    }

    /// What is filed at the target, at the objects that hold it and, if `is_deep`, inside it. Each item comes
    /// with the length of its own path.
    pub fn around(&self, target: &Target, is_deep: bool) -> Vec<(&T, usize)> {
        let (mut found, mut level, mut depth) = (Vec::new(), Vec::from_iter(self.0.get(&target.variable)), 0);
        while !level.is_empty() {
            found.extend(level.iter().flat_map(|tree| &tree.here).map(|item| (item, depth)));
            level = match target.path.get(depth).map(String::as_str) {
                None if !is_deep => break,
                None | Some(ANY_KEY) => level.iter().flat_map(|tree| tree.below.values()).collect(),
                Some(key) => {
                    level.iter().flat_map(|it| [it.below.get(key), it.below.get(ANY_KEY)]).flatten().collect()
                }
            };
            depth += 1;
        }
        found
    }
}
