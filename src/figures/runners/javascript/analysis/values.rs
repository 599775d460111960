//! What is known of the value at a target, from every assignment to it in all the files. Takes the units, and
//! answers "what kind of value is this?" and "which other names has it?".

use rustc_hash::{FxHashMap, FxHashSet};

use super::index::Index;
use super::outline::{ANY_KEY, How, Shape, Target, Timing, Unit, Variable};
use crate::figures::runners::javascript::globals;

pub struct Values {
    shapes: Index<Shape>,
    /// Each `Shape::Same`, with the unit that it is in.
    links: Index<(Target, usize)>,
    /// The objects that are handed to other code.
    passed: Index<()>,
    /// The `Unit::traits` of all the code that each variable's value may come from.
    traits: FxHashMap<Variable, u8>,
}

impl Values {
    pub fn of(units: &[Unit]) -> Self {
        let mut values =
            Self { shapes: Index::new(), links: Index::new(), passed: Index::new(), traits: traits(units) };
        let uses = units.iter().enumerate().flat_map(|(unit, it)| it.uses.iter().map(move |it| (unit, it)));
        let sets = uses.clone().filter(|(_, it)| it.context.timing != Timing::User).filter_map(
            |(unit, it)| match &it.how {
                How::Set(shape) => Some((unit, &it.target, shape)),
                _ => None,
            },
        );
        for (unit, target, shape) in sets.clone() {
            if let Shape::Same(other) = shape {
                values.links.add(target, (other.clone(), unit));
            }
        }
        for (unit, target, shape) in sets {
            for (index, name) in values.slots(target).into_iter().enumerate() {
                values.shapes.add(&name, shape.clone());
                if let (Shape::Same(other), 1..) = (shape, index) {
                    values.links.add(&name, (other.clone(), unit));
                }
            }
        }
        for (_, each) in uses.filter(|(_, it)| it.how == How::Pass && it.context.timing != Timing::User) {
            for name in values.names(&each.target, false, &|_| true) {
                if matches!(values.shape(&name), Shape::Record | Shape::List) {
                    values.passed.add(&name, ());
                }
            }
        }
        values
    }

    /// Whether code that was handed its holder may have put an object in place of this plain value.
    pub fn may_be_replaced(&self, target: &Target) -> bool {
        let is_own = !matches!(target.variable, Variable::Exports(_)) && !is_built_in(&target.variable);
        let is_passed =
            |(holder, key): (Target, &str)| key != "length" && !self.passed.around(&holder, false).is_empty();
        is_own && !self.is_linked(target) && target.split().is_some_and(is_passed)
    }

    pub fn traits(&self, target: &Target) -> u8 {
        self.traits.get(&target.variable).copied().unwrap_or_default()
    }

    /// The target itself, then each other name of its value. With `is_deep`, also the names of what is inside
    /// it. Only links in units for which `counts` holds are followed.
    pub fn names(&self, target: &Target, is_deep: bool, counts: &dyn Fn(usize) -> bool) -> Vec<Target> {
        let (mut names, mut next) = (vec![target.clone()], 0);
        let (mut seen, mut followed) = (FxHashSet::default(), FxHashSet::default());
        while let Some(name) = names.get(next).cloned() {
            for (link @ (other, _), depth) in
                self.links.around(&name, is_deep).into_iter().filter(|(it, _)| counts(it.1))
            {
                let mut found = other.joined(name.path.get(depth..).unwrap_or_default());
                // `node = node.next` would lead on for ever.
                if !seen.contains(&found) && !followed.insert(std::ptr::from_ref(link)) {
                    found = other.with(ANY_KEY);
                }
                if seen.insert(found.clone()) && found != *target {
                    names.push(on_global_object(found));
                }
            }
            next += 1;
        }
        names
    }

    /// What assigning to the target sets: its key in each name of the object that holds it.
    pub fn slots(&self, target: &Target) -> Vec<Target> {
        let Some((object, key)) = target.split() else { return vec![target.clone()] };
        self.names(&object, false, &|_| true).iter().map(|name| on_global_object(name.with(key))).collect()
    }

    /// The shape of what is assigned at this very name. A link counts as `Plain`, since `names` leads on from it.
    pub fn shape(&self, target: &Target) -> Shape {
        let assigned =
            self.shapes.around(target, false).into_iter().filter(|(_, depth)| *depth == target.path.len());
        let is_export = matches!(target.variable, Variable::Exports(_));
        let (mut shape, mut is_unset) = (None, true);
        for (each, _) in
            assigned.filter(|(it, _)| **it != Shape::Unset || target.path.is_empty() || is_export)
        {
            (shape, is_unset) = (Some(joined(shape.unwrap_or(Shape::Plain), each)), false);
        }
        let built_in = is_built_in(&target.variable);
        let Some((object, key)) = target.split() else {
            return match shape {
                None | Some(Shape::Plain) if is_export || built_in => Shape::Record,
                shape => shape.unwrap_or(Shape::Unknown),
            };
        };
        match self.shape(&object) {
            Shape::Plain => Shape::Plain,
            Shape::Unknown => Shape::Unknown,
            Shape::List | Shape::Function | Shape::Method if key == "length" => Shape::Plain,
            Shape::List if key != ANY_KEY && key.parse::<usize>().is_err() => Shape::Unknown,
            Shape::Function | Shape::Method | Shape::Record if key == "prototype" && is_unset => {
                Shape::Record
            }
            Shape::Function | Shape::Method if key == ANY_KEY => Shape::Unknown,
            // A link, or a built-in object, may give it a value.
            _ if is_unset && (built_in || self.is_linked(&object)) => Shape::Plain,
            _ => shape.unwrap_or(Shape::Unknown),
        }
    }

    /// Whether the target, or an object that holds it, is another name for something.
    pub fn is_linked(&self, target: &Target) -> bool {
        !self.links.around(target, false).is_empty()
    }

    /// Like `shape`, over all the names of the value.
    pub fn full_shape(&self, target: &Target) -> Shape {
        self.names(target, false, &|_| true)
            .iter()
            .fold(Shape::Plain, |all, name| joined(all, &self.shape(name)))
    }

    /// The part of a path that can be trusted. Only the keys of a record are known to be independent of each
    /// other, so a path into anything else stands for any key of that.
    pub fn trusted(&self, target: &Target) -> Target {
        let length = (0..target.path.len()).find(|length| self.shape(&target.cut(*length)) != Shape::Record);
        length.map_or_else(|| target.clone(), |length| target.cut(length).with(ANY_KEY))
    }

    /// Whether a constructor's objects share data through its prototype.
    pub fn shares_data(&self, constructor: &Target) -> bool {
        let inside = self.shapes.around(&constructor.with("prototype"), true);
        inside.iter().any(|(it, depth)| {
            *depth > constructor.path.len() + 1 && matches!(it, Shape::List | Shape::Record)
        })
    }
}

pub fn is_built_in(variable: &Variable) -> bool {
    matches!(variable, Variable::Global(name) if globals::is_built_in(name))
}

/// `window.speed` is the global `speed`.
pub fn on_global_object(mut target: Target) -> Target {
    if target.variable == Variable::AnyGlobal && target.path.first().is_some_and(|key| key != ANY_KEY) {
        target.variable = Variable::Global(target.path.remove(0));
    }
    target
}

fn joined(known: Shape, other: &Shape) -> Shape {
    match (known, other) {
        (known, Shape::Plain | Shape::Unset | Shape::Same(_)) => known,
        (Shape::Plain, other) => other.clone(),
        (known, other) if known == *other => known,
        (Shape::Function | Shape::Method, Shape::Function | Shape::Method) => Shape::Method,
        _ => Shape::Unknown,
    }
}

/// Traits pass from a unit to the variables that it sets, and from a variable to the units that name it.
fn traits(units: &[Unit]) -> FxHashMap<Variable, u8> {
    let mut naming: FxHashMap<&Variable, Vec<usize>> = FxHashMap::default();
    for (index, unit) in units.iter().enumerate() {
        let named = unit.uses.iter().filter(|it| !matches!(it.how, How::Set(_)));
        named.for_each(|it| naming.entry(&it.target.variable).or_default().push(index));
    }
    let (mut of_variables, mut of_units) = (FxHashMap::<Variable, u8>::default(), vec![0; units.len()]);
    let mut pending: Vec<_> = units.iter().map(|unit| unit.traits).enumerate().collect();
    while let Some((unit, traits)) = pending.pop() {
        if traits & !of_units[unit] == 0 {
            continue;
        }
        of_units[unit] |= traits;
        for set in
            units[unit].uses.iter().filter(|it| matches!(&it.how, How::Set(shape) if *shape != Shape::Plain))
        {
            let known = of_variables.entry(set.target.variable.clone()).or_default();
            if traits & !std::mem::replace(known, *known | traits) != 0 {
                pending
                    .extend(naming.get(&set.target.variable).into_iter().flatten().map(|it| (*it, traits)));
            }
        }
    }
    of_variables
}
