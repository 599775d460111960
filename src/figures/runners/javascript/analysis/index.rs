//! Files things under places. A *place* is a variable, or one key of one object.

use std::collections::{BTreeMap, BTreeSet};

use super::target::{ANY_KEY, Target, Variable};

pub struct Index<T>(pub rustc_hash::FxHashMap<Variable, BTreeMap<Option<String>, BTreeSet<T>>>);

impl<T> Default for Index<T> {
    fn default() -> Self {
        Self(Default::default())
    }
}

impl<T: Ord> Index<T> {
    pub fn entry(&mut self, mut place: Target) -> &mut BTreeSet<T> {
        self.0.entry(place.variable).or_default().entry(place.path.pop()).or_default()
    }

    pub fn exactly(&self, object: &Variable, key: &str) -> Option<&BTreeSet<T>> {
        self.0.get(object)?.get(&Some(key.into()))
    }

    pub fn has_keys(&self, object: &Variable) -> bool {
        self.0.get(object).is_some_and(|it| it.keys().flatten().any(|key| key != ANY_KEY))
    }

    /// What is filed at the place, and at any other that may be the same.
    pub fn at(&self, place: &Target) -> Vec<&T> {
        let (Some(all), key) = (self.0.get(&place.variable), place.path.first().cloned()) else {
            return vec![];
        };
        match key.as_deref() {
            Some(ANY_KEY) => all.values().flatten().collect(),
            any => {
                all.get(&key).into_iter().chain(any.and(all.get(&Some(ANY_KEY.into())))).flatten().collect()
            }
        }
    }
}
