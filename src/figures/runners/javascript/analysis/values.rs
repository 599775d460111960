//! What is known of the value at a target, from every assignment to it in all the files. Takes the uses, and
//! answers "what kind of value is this?" and "which other names has it?".

use rustc_hash::FxHashSet;

use super::index::{Index, add, around};
use super::outline::How::{Link, Set};
use super::outline::{ANY_KEY, Shape, Target, Use, Variable};

#[derive(Default)]
pub struct Values {
    pub shapes: Index<Shape>,
    /// At each second name, the target that it stands for.
    pub links: Index<Target>,
    /// The links that were not made. Their values count as handed over.
    pub unlinked: FxHashSet<(Target, Target)>,
    pub has_getters: bool,
    pub has_changing_getters: bool,
}

impl Values {
    pub fn learn<'a>(&mut self, uses: impl Iterator<Item = &'a Use> + Clone) {
        let link = |it: &'a Use| if let Link(at) = &it.how { Some((at, &it.target)) } else { None };
        let mut links: Vec<_> = uses.clone().filter_map(link).collect();
        links.sort_by_key(|(at, to)| (at.path.len(), to.path.len()));
        // A link is made in each name of the object that holds it, and each round may find more of those.
        let mut seen = FxHashSet::default();
        for round in 0..3 {
            for &(holder, to) in &links {
                for at in self.slots(holder).into_iter().take(if round == 0 { 1 } else { usize::MAX }) {
                    let link = (holder.clone(), to.clone());
                    match seen.insert((at.clone(), to)) {
                        false => {}
                        _ if round == 2 || self.unlinked.contains(&link) || self.is_endless(&at, to) => {
                            add(&mut self.shapes, &at, Shape::Unknown);
                            self.unlinked.insert(link);
                        }
                        _ => add(&mut self.links, &at, link.1),
                    }
                }
            }
        }
        for (target, shape) in
            uses.filter_map(|it| if let Set(shape) = it.how { Some((&it.target, shape)) } else { None })
        {
            self.slots(target).iter().for_each(|at| add(&mut self.shapes, at, shape));
        }
    }

    /// Whether a link would give a value names without end, as `node = node.next` does, or very many.
    fn is_endless(&self, at: &Target, to: &Target) -> bool {
        let is_same = |(a, b): (&String, &String)| a == b || a == ANY_KEY || b == ANY_KEY;
        let is_inside = |name: &Target| match name.variable {
            Variable::AnyGlobal => at.path.len() + to.path.len() > 0,
            _ if name.variable != at.variable || name.path.len() <= at.path.len() => false,
            _ => name.path.iter().zip(&at.path).all(is_same),
        };
        let own = |it| {
            self.names(it, false)
                .iter()
                .filter(|it| matches!(it.variable, Variable::Top(..) | Variable::Global(_)))
                .count()
        };
        own(at) + own(to) > 16 || self.names(to, true).iter().any(is_inside)
    }

    /// The target, then each other name of its value. With `is_deep`, also the names of what is inside it.
    pub fn names(&self, target: &Target, is_deep: bool) -> Vec<Target> {
        let (mut names, mut next, mut seen) = (vec![target.clone()], 0, FxHashSet::default());
        while let Some(name) = names.get(next).cloned() {
            for (at, value) in around(&self.links, &name, is_deep) {
                let found = name.path.iter().skip(at.path.len()).fold(value.clone(), |it, key| it.with(key));
                names.extend((found != *target && seen.insert(found.clone())).then_some(found));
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

    /// The shape of the value under this one name. Its other names have shapes of their own.
    pub fn shape(&self, target: &Target) -> Shape {
        let all = around(&self.shapes, target, false).into_iter();
        let assigned = all.filter(|it| it.0.path.len() == target.path.len()).map(|it| it.1).reduce(joined);
        let is_given = matches!(target.variable, Variable::Exports(_)) || target.variable.is_built_in();
        match (target.split().map(|(object, key)| (self.shape(&object), key)), assigned) {
            (None, None | Some(Shape::Plain | Shape::Linked)) if is_given => Shape::Record,
            (Some((Shape::Unknown, _) | (Shape::Function | Shape::Method, ANY_KEY)), _) => Shape::Unknown,
            (Some((Shape::Linked, _)), _) => joined(Shape::Linked, assigned.unwrap_or(Shape::Plain)),
            (_, Some(shape)) => shape,
            (Some((_, "prototype")), None) => Shape::Record,
            (None | Some((Shape::Function | Shape::Method, _)), None) => Shape::Unknown,
            _ => Shape::Plain,
        }
    }

    /// Whether it is a part of a built-in object that the program does not set.
    pub fn is_native(&self, target: &Target) -> bool {
        target.variable.is_built_in() && around(&self.shapes, target, false).is_empty()
    }

    /// Whether the program sets this very key, under any of its names.
    pub fn is_set(&self, target: &Target) -> bool {
        self.names(target, false)
            .iter()
            .any(|name| around(&self.shapes, name, false).iter().any(|it| it.0 == *name))
    }

    /// Whether the program sets any key of it, as it may of a function.
    pub fn has_keys(&self, target: &Target) -> bool {
        around(&self.shapes, &target.with(ANY_KEY), false)
            .iter()
            .any(|it| it.0.path.len() > target.path.len())
    }

    /// Like `shape`, over all the names of the value.
    pub fn full_shape(&self, target: &Target) -> Shape {
        self.names(target, false).iter().map(|it| self.shape(it)).fold(Shape::Plain, joined)
    }

    /// The part of a path that can be trusted. Only the keys of a record are known to be independent of each
    /// other, so a path into anything else stands for any key of that.
    pub fn trusted(&self, target: &Target) -> Target {
        let mut known = Target::of(target.variable.clone());
        for (depth, key) in target.path.iter().enumerate() {
            known = match self.shape(&Target { path: target.path[..depth].into(), ..known.clone() }) {
                Shape::Record | Shape::Linked => known.with(key),
                // Whoever holds the buffer of a typed array holds all of it.
                Shape::List if key == "buffer" => break,
                Shape::List => known.with(ANY_KEY),
                _ => return known.with(ANY_KEY),
            };
        }
        known
    }
}

/// The shape of a target that is given both.
fn joined(one: Shape, other: Shape) -> Shape {
    let (least, most) = (one.min(other), one.max(other));
    if least <= Shape::Linked || least == most || least >= Shape::Function { most } else { Shape::Unknown }
}
