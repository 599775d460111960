//! Takes one use of a target, and says whether that may change it, and whether it may run a function there.

use rustc_hash::FxHashSet;

use super::index::add;
use super::outline::How::{self, *};
use super::outline::Shape::{self, *};
use super::outline::{ANY_KEY, Site, Target, Use};
use super::values::Values;
use crate::figures::runners::javascript::globals;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Effect {
    Sets(Shape),
    /// Other code gets hold of the object, and may do anything with it.
    HandsOver,
    /// It changes the object only by a far-fetched route, as when a callback is given a property. That is
    /// reason to run a statement, but no reason to stop for code that runs later.
    Unlikely,
}

#[derive(Clone, Copy)]
pub struct Change {
    pub origin: Site,
    pub effect: Effect,
    /// The top-level code that leads to it, or the function that someone else may call.
    pub cause: Site,
}

impl Values {
    /// Code that is handed an object may put anything in it, so its keys are no longer known.
    pub fn forget_handed<'a>(&mut self, uses: impl Iterator<Item = &'a Use> + Clone) {
        let passed = uses.clone().flat_map(|it| self.spelled_out(it)).filter(|it| it.1 == Pass);
        let is_open = |it: &Target| {
            if it.variable.is_built_in() {
                it.is_namespace()
            } else {
                matches!(self.shape(it), Record | List | Method)
            }
        };
        let handed: FxHashSet<_> = passed.flat_map(|it| self.names(&it.0, true)).filter(is_open).collect();
        handed.iter().for_each(|it| add(&mut self.shapes, &it.with(ANY_KEY), Unknown));
        // A function counts as such an object only if the program uses a key that functions do not have.
        let is_own = |it: &(Target, &str)| !globals::is_in("call apply bind name length prototype", it.1);
        for (object, key) in uses.filter_map(|it| it.target.split()).filter(is_own) {
            for name in self.names(&object, false) {
                if self.shape(&name) == Function && !self.has_keys(&name) {
                    add(&mut self.shapes, &name.with(key), Unknown);
                }
            }
        }
    }

    /// What a use comes to. For the call of a method, that includes what the method may do with its object.
    pub fn spelled_out(&self, Use { target, how, .. }: &Use) -> Vec<(Target, How)> {
        let (itself, passed) = ((target.clone(), how.clone()), (target.clone(), Pass));
        let (object, key) = target.split().unwrap_or((target.clone(), ""));
        let shape_around = |it: &Target| it.split().map(|(object, _)| self.full_shape(&object));
        let is_opaque = |it| matches!(shape_around(it), Some(Plain | Unknown));
        match (how, shape_around(target)) {
            // What is stored in an object that we know nothing of, as by `image.onload = go`, is handed over.
            (Link(holder), _)
                if is_opaque(holder) || self.unlinked.contains(&(holder.clone(), target.clone())) =>
            {
                vec![passed, (holder.clone(), Set(Unknown))]
            }
            (Set(Function | Method), _) if is_opaque(target) => vec![itself, passed],
            (Link(_), Some(Unknown)) => vec![(target.clone(), Read)],
            (Pass, Some(List)) if key == "length" => vec![(object, Read)],
            // A new object leads to the objects on its prototype.
            (New, _) => {
                let shared = self.names(&target.with("prototype").with(ANY_KEY), false).into_iter();
                let objects = shared.filter(|it| {
                    matches!(self.shape(it), Record | List | Pattern | Unknown) || self.has_keys(it)
                });
                objects.map(|it| (it, Pass)).chain([itself]).collect()
            }
            _ if *how != Call || target.path.is_empty() || self.is_native(target) => vec![itself],

            (_, Some(Function | Method)) if matches!(key, "call" | "apply") && !self.is_set(target) => {
                vec![(object, Call)]
            }
            (_, Some(Pattern)) => vec![(object.with("lastIndex"), Set(Plain)), (object, Read)],
            (_, Some(List)) if globals::only_reads(key) => vec![(object.with(ANY_KEY), Pass)],
            (_, Some(List)) if key.parse::<u32>().is_err() => vec![itself, (object, Pass)],
            _ if self.full_shape(target) == Function => vec![itself],
            _ => vec![itself, (object, if key == "hasOwnProperty" { Read } else { Pass })],
        }
    }

    /// The change that a use may make to one name of a value, and whether it may run a function there.
    pub fn effect(&self, target: &Target, how: &How) -> (Option<Effect>, bool) {
        let (Target { variable, path }, shape) = (target, self.shape(target));
        let unlikely = (Some(Effect::Unlikely), true);
        let may_be_getter = self.has_getters && shape >= Method && variable.is_real();
        let is_open = path.last().is_some_and(|key| key == "prototype" || key == ANY_KEY);
        match (how, shape) {
            (Set(shape), _) => (Some(Effect::Sets(*shape)), may_be_getter && !path.is_empty()),
            (Test | Link(_), _) if shape != Unknown || path.is_empty() => (None, false),
            (Test | Link(_) | Read, Unknown) if may_be_getter && self.has_changing_getters => {
                (Some(Effect::HandsOver), true)
            }
            (Test | Link(_) | Read, _) => (may_be_getter.then_some(Effect::Unlikely), self.has_getters),
            (Pass, _) if self.is_native(target) && is_open => unlikely,
            _ if self.is_native(target) && !target.is_namespace() => (None, !path.is_empty()),
            // A function that was computed may be a closure, and change what it has captured.
            (Call | New, _) if shape != Unknown => (None, true),
            (_, Function | Pattern) if !self.has_keys(target) => unlikely,
            _ => (Some(Effect::HandsOver), true),
        }
    }
}
