//! Takes a variable before and after a line, and returns the parts to name: `d[2][3] = 1`, not the whole grid.

use super::datum::{Datum, Kind};
use super::spelling::{Speller, is_name, width};
use crate::prelude::*;

/// If a line changes more parts of one value than this, it shows the value.
const MOST_PARTS: usize = 4;
/// A list or map that fits in this many characters is clearer whole: `out = [1, 2]`, not `out[1] = 2`.
const SHORT: usize = 28;

pub struct Change {
    pub name: Datum,
    pub old: Option<Datum>,
    pub new: Datum,
    /// The `wrote` events that led to it.
    pub wrote: Vec<Datum>,
}

pub struct Part<'a> {
    /// Such as `tokens[2].kind`.
    pub label: String,
    /// The label up to its first index. Parts of the same family are listed together.
    pub family: String,
    pub value: &'a Datum,
}

/// A value with its past, so that a walk through it can tell at each item whether that just changed.
#[derive(Clone, Copy)]
pub struct Changed<'a> {
    pub new: &'a Datum,
    pub old: Option<&'a Datum>,
    /// One bit for each of `wrote` whose keys lead here.
    on_path: u32,
    wrote: &'a [Datum],
    depth: usize,
}

impl<'a> Changed<'a> {
    pub fn of(change: &'a Change) -> Self {
        Self { old: change.old.as_ref(), on_path: u32::MAX, wrote: &change.wrote, ..Self::still(&change.new) }
    }

    pub fn still(value: &'a Datum) -> Self {
        Self { new: value, old: Some(value), on_path: 0, wrote: &[], depth: 0 }
    }

    /// Each key of a group, with its item.
    pub fn items(self) -> Vec<(&'a Datum, Self)> {
        let mut items = Vec::new();
        let Some(group) = self.new.as_group() else { return items };
        for (index, (key, new)) in group.entries.iter().enumerate() {
            let old = self.old.and_then(Datum::as_group).and_then(|old| match group.is_set() {
                true => old.entries.iter().map(|entry| &entry.1).find(|item| *item == new),
                false => old.find(key, index),
            });
            let on_path = self.paths(&|next| next.is_some_and(|next| next.is_key(key, group.kind)));
            items.push((key, Self { new, old, on_path, wrote: self.wrote, depth: self.depth + 1 }));
        }
        items
    }

    /// If this is the variable `root`, the part of it that a dotted `name` stands for.
    pub fn named(self, root: &str, name: &str) -> Option<Self> {
        let rest = name.strip_prefix(root)?;
        let Some(rest) = rest.strip_prefix(".") else { return rest.is_empty().then_some(self) };
        self.items().into_iter().find_map(|(key, field)| field.named(key.as_str(), rest))
    }

    /// Of the paths that lead here, those whose next key passes a test.
    fn paths(self, test: &dyn Fn(Option<&Datum>) -> bool) -> u32 {
        let passes = |index: &usize| test(self.wrote[*index].at(self.depth + 2));
        (0..self.wrote.len().min(32)).filter(passes).fold(0, |bits, index| bits | 1 << index) & self.on_path
    }

    fn was_assigned(self) -> bool {
        self.paths(&|next| next.is_none()) != 0
    }

    /// Whether it differs, or was given the value that it had.
    pub fn is_fresh(self) -> bool {
        self.old != Some(self.new) || self.paths(&|_| true) != 0
    }
}

pub fn parts<'a>(change: &'a Change, speller: &Speller) -> Vec<Part<'a>> {
    let (mut parts, name) = (Vec::new(), change.name.as_str());
    let whole = || Part { label: name.into(), family: name.into(), value: &change.new };
    collect(Changed::of(change), whole(), speller, &mut parts);
    if parts.is_empty() && change.wrote.is_empty() {
        parts.push(whole());
    }
    parts
}

fn collect<'a>(value: Changed<'a>, whole: Part<'a>, speller: &Speller, parts: &mut Vec<Part<'a>>) {
    let (Some(new), Some(old)) = (value.new.as_group(), value.old.and_then(Datum::as_group)) else {
        return parts.push(whole);
    };
    // An item that was removed or moved has no place to name.
    let only_grew = old.entries.len() <= new.entries.len()
        && (old.kind, old.has_more, &old.name) == (new.kind, new.has_more, &new.name)
        && old.entries.iter().zip(&new.entries).all(|(old, new)| old.0 == new.0);
    let is_short = || {
        let is_flat = new.entries.iter().all(|(_, item)| item.as_group().is_none());
        is_flat && new.kind != Kind::Record && width(&speller.aside().spell(value.new)) <= SHORT
    };
    let is_grown_whole = new.entries.len() > old.entries.len() && !whole.label.ends_with("]") && is_short();
    // What Rust's `Some(4)` holds has no index to name it by.
    let is_wrapper = new.kind == Kind::List && !new.name.is_empty() && new.entries.len() == 1;
    if value.was_assigned() || !only_grew || new.is_set() || is_grown_whole || is_wrapper {
        return parts.push(whole);
    }
    let before = parts.len();
    for (key, item) in value.items().into_iter().filter(|(_, item)| item.is_fresh()) {
        let is_field = new.kind == Kind::Record && is_name(key.as_str());
        let label = match is_field {
            true => [&whole.label, ".", key.as_str()].concat(),
            false => [&whole.label, "[", &speller.spell(key), "]"].concat(),
        };
        let family = if is_field && whole.label == whole.family { &label } else { &whole.family }.clone();
        collect(item, Part { label, family, value: item.new }, speller, parts);
    }
    // The fields of `this` are as good as variables, however many change.
    if parts.len() > before + MOST_PARTS && !matches!(whole.label.as_str(), "this" | "self") {
        parts.truncate(before);
        parts.push(whole);
    }
}
