//! Sorts items by a key. Takes each with its key, and gives those that share one, in their order.

use std::collections::HashMap;
use std::hash::Hash;

pub struct Groups<K, T>(pub HashMap<K, Vec<T>>);

impl<K: Hash + Eq, T> Groups<K, T> {
    pub fn of(items: impl Iterator<Item = (K, T)>) -> Self {
        let mut groups = HashMap::<K, Vec<T>>::new();
        items.for_each(|(key, item)| groups.entry(key).or_default().push(item));
        Self(groups)
    }

    pub fn get(&self, key: &K) -> &[T] {
        self.0.get(key).map_or(&[], Vec::as_slice)
    }

    /// The groups, in the order of their first items.
    pub fn in_order(items: impl Iterator<Item = (K, T)>) -> Vec<Vec<T>> {
        let numbered = Groups::of(items.enumerate().map(|(index, (key, item))| (key, (index, item))));
        let mut groups: Vec<_> = numbered.0.into_values().collect();
        groups.sort_by_key(|group| group[0].0);
        groups.into_iter().map(|group| group.into_iter().map(|(_, item)| item).collect()).collect()
    }
}
