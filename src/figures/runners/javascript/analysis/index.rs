//! Files things under targets, and finds those whose target may overlap a given one.

use std::collections::BTreeMap;

use super::outline::{ANY_KEY, Target, Variable};

pub type Index<T> = rustc_hash::FxHashMap<Variable, Tree<T>>;

/// What is filed at one path, and the trees of its keys.
pub struct Tree<T>(Vec<(Target, T)>, BTreeMap<String, Tree<T>>);

pub fn add<T>(index: &mut Index<T>, target: &Target, item: T) {
    let empty = || Tree(Vec::new(), BTreeMap::new());
    let root = index.entry(target.variable.clone()).or_insert_with(empty);
    let tree = target.path.iter().fold(root, |tree, key| tree.1.entry(key.clone()).or_insert_with(empty));
    tree.0.push((target.clone(), item));
}

/// What is filed at the target, at the objects that hold it and, if `is_deep`, inside it.
pub fn around<'a, T>(index: &'a Index<T>, target: &Target, is_deep: bool) -> Vec<&'a (Target, T)> {
    let (mut found, mut keys) = (Vec::new(), target.path.iter());
    let mut level = Vec::from_iter(index.get(&target.variable));
    while !level.is_empty() {
        found.extend(level.iter().flat_map(|tree| &tree.0));
        level = match keys.next().map(String::as_str) {
            None if !is_deep => break,
            None | Some(ANY_KEY) => level.iter().flat_map(|tree| tree.1.values()).collect(),
            Some(key) => level.iter().flat_map(|it| [it.1.get(key), it.1.get(ANY_KEY)]).flatten().collect(),
        };
    }
    found
}
