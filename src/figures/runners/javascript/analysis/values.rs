//! What is known of the value at a target, from every assignment to it in all the files. Takes the units, and
//! answers "what kind of value is this?" and "which other names has it?".

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::index::Index;
use super::outline::{ANY_KEY, How, Shape, Target, Unit, Use, Variable};

#[derive(Default)]
pub struct Values {
    /// Each assignment, and each one of a `Shape::Same`, with its unit.
    shapes: Index<(Shape, usize)>,
    links: Index<(Target, usize)>,
    /// The records and lists that are handed to other code.
    passed: Index<()>,
    /// The variables whose values may come from a unit that `keeps_state`, or that `has_getters`.
    pub with_state: FxHashSet<Variable>,
    pub with_getters: FxHashSet<Variable>,
}

impl Values {
    pub fn of(units: &[Unit]) -> Self {
        let with_state = made_by(units, |it| it.keeps_state);
        let mut values =
            Self { with_state, with_getters: made_by(units, |it| it.has_getters), ..Self::default() };
        let uses = units.iter().enumerate().flat_map(|(unit, it)| it.uses.iter().map(move |it| (unit, it)));
        for (unit, each) in uses.clone() {
            if let How::Set(Shape::Same(other)) = &each.how {
                values.links.add(&each.target, (other.clone(), unit));
            }
        }
        for (unit, Use { target, how, context, .. }) in uses.clone() {
            let How::Set(shape) = how else { continue };
            for (index, slot) in values.slots(target).iter().enumerate() {
                values.shapes.add(slot, (shape.clone(), unit));
                if let (Shape::Same(other), 1..) = (shape, index) {
                    values.links.add(slot, (other.clone(), unit));
                }
            }
            // A function may store any closure that it was given.
            if *shape == Shape::Unknown && (context.is_defined || context.is_handed) {
                values.with_state.insert(target.variable.clone());
            }
        }
        for (_, each) in uses.filter(|(_, it)| it.how == How::Pass) {
            for name in values.names(&each.target, false) {
                if matches!(values.shape(&name), Shape::Record | Shape::List) {
                    values.passed.add(&name, ());
                }
            }
        }
        values
    }

    /// The target itself, then each other name of its value. With `is_deep`, also the names of what is inside
    /// it.
    pub fn names(&self, target: &Target, is_deep: bool) -> Vec<Target> {
        self.names_without(target, is_deep, &BTreeSet::new())
    }

    /// Like `names`, if these units do not run.
    pub fn names_without(&self, target: &Target, is_deep: bool, units: &BTreeSet<usize>) -> Vec<Target> {
        let (mut names, mut next) = (vec![target.clone()], 0);
        let (mut seen, mut followed) = (FxHashSet::default(), FxHashSet::default());
        while let Some(name) = names.get(next).cloned() {
            for (link @ (other, unit), depth) in self.links.around(&name, is_deep) {
                let mut found = other.joined(name.path.get(depth..).unwrap_or_default());
                // `node = node.next` would lead on for ever.
                if !seen.contains(&found) && !followed.insert(std::ptr::from_ref(link)) {
                    found = other.with(ANY_KEY);
                }
                if !units.contains(unit) && found != *target && seen.insert(found.clone()) {
                    names.push(found);
                }
            }
            next += 1;
        }
        names
    }

    /// What assigning to the target sets: its key in each name of the object that holds it.
    pub fn slots(&self, target: &Target) -> Vec<Target> {
        let Some((object, key)) = target.split() else { return vec![target.clone()] };
        self.names(&object, false).iter().map(|name| name.with(key)).collect()
    }

    fn assigned(&self, target: &Target) -> impl Iterator<Item = &(Shape, usize)> {
        let around = self.shapes.around(target, false).into_iter();
        around.filter(|(_, depth)| *depth == target.path.len()).map(|(it, _)| it)
    }

    /// Whether the target, or an object that holds it, is built in or is another name for something.
    fn is_given(&self, target: &Target) -> bool {
        target.variable.is_built_in() || !self.links.around(target, false).is_empty()
    }

    /// The shape of what is assigned at this very name. A link counts as `Plain`, since `names` leads on from
    /// it.
    pub fn shape(&self, target: &Target) -> Shape {
        let assigned =
            self.assigned(target).map(|(it, _)| it.clone()).reduce(joined).map(|it| joined(Shape::Plain, it));
        let Some((object, key)) = target.split() else {
            let starts_as_record = target.variable.is_exports() || target.variable.is_built_in();
            return match assigned {
                None | Some(Shape::Plain) if starts_as_record => Shape::Record,
                shape => shape.unwrap_or(Shape::Unknown),
            };
        };
        match (self.shape(&object), assigned) {
            (shape @ (Shape::Plain | Shape::Unknown), _) => shape,
            (Shape::List | Shape::Function | Shape::Method, _) if key == "length" => Shape::Plain,
            (Shape::List, _) if key != ANY_KEY && key.parse::<usize>().is_err() => Shape::Unknown,
            (Shape::Function | Shape::Method, _) if key == ANY_KEY => Shape::Unknown,
            (_, Some(shape)) => shape,
            (_, None) if key == "prototype" => Shape::Record,
            (_, None) if self.is_given(&object) => Shape::Plain,
            (_, None) => Shape::Unknown,
        }
    }

    /// Like `shape`, over all the names of the value.
    pub fn full_shape(&self, target: &Target) -> Shape {
        self.names(target, false).iter().map(|it| self.shape(it)).fold(Shape::Plain, joined)
    }

    pub fn is_function(&self, target: &Target) -> bool {
        matches!(self.full_shape(target), Shape::Function | Shape::Method)
    }

    /// Whether the target is sure to be plain so long as only these units run.
    pub fn is_plain_in(&self, target: &Target, units: &BTreeSet<usize>) -> bool {
        let mut assigned = self.assigned(target).filter(|(_, unit)| units.contains(unit)).peekable();
        let is_fixed = self.trusted(target) == *target && !target.path.iter().any(|it| it == ANY_KEY);
        is_fixed && assigned.peek().is_some() && assigned.all(|(shape, _)| *shape == Shape::Plain)
    }

    /// Whether code that was handed its holder may have put an object in place of this plain value.
    pub fn may_be_replaced(&self, target: &Target) -> bool {
        let Some((holder, _)) = target.split().filter(|(_, key)| *key != "length") else { return false };
        !target.variable.is_exports()
            && !self.is_given(target)
            && !self.passed.around(&holder, false).is_empty()
    }

    /// Whether a constructor's objects share data through its prototype.
    pub fn shares_data(&self, constructor: &Target) -> bool {
        let inside = constructor.with("prototype").with(ANY_KEY);
        self.assigned(&inside).any(|(it, _)| matches!(it, Shape::List | Shape::Record))
    }

    /// The part of a path that can be trusted. Only the keys of a record are known to be independent of each
    /// other, so a path into anything else stands for any key of that.
    pub fn trusted(&self, target: &Target) -> Target {
        let length = (0..target.path.len()).find(|length| self.shape(&target.cut(*length)) != Shape::Record);
        length.map_or_else(|| target.clone(), |length| target.cut(length).with(ANY_KEY))
    }
}

fn joined(known: Shape, other: Shape) -> Shape {
    match (known, other) {
        (known, Shape::Plain | Shape::Same(_)) => known,
        (Shape::Plain | Shape::Same(_), other) => other,
        (known, other) if known == other => known,
        (Shape::Function | Shape::Method, Shape::Function | Shape::Method) => Shape::Method,
        _ => Shape::Unknown,
    }
}

/// The variables that some units set, then those set by the units that name any of them, and so on.
fn made_by(units: &[Unit], is_first: fn(&Unit) -> bool) -> FxHashSet<Variable> {
    let mut naming: FxHashMap<&Variable, Vec<usize>> = FxHashMap::default();
    for (index, unit) in units.iter().enumerate() {
        let named = unit.uses.iter().filter(|it| !it.is_set());
        named.for_each(|it| naming.entry(&it.target.variable).or_default().push(index));
    }
    let (mut variables, mut seen) = (FxHashSet::default(), FxHashSet::default());
    let mut pending: Vec<_> = (0..units.len()).filter(|it| is_first(&units[*it])).collect();
    while let Some(unit) = pending.pop() {
        for each in if seen.insert(unit) { &units[unit].uses[..] } else { &[] } {
            if matches!(&each.how, How::Set(shape) if *shape != Shape::Plain)
                && !each.target.variable.is_built_in()
            {
                variables.insert(each.target.variable.clone());
                pending.extend(naming.remove(&each.target.variable).unwrap_or_default());
            }
        }
    }
    variables
}
