//! Takes one use of a target, and says which objects it may change or run.

use super::heap::{Heap, Objects};
use super::outline::How::{self, *};
use super::outline::{Getters, Site, Use};
use super::target::Shape::*;
use super::target::{ANY_KEY, ITEM, Target, Variable};
use crate::figures::runners::javascript::globals::{self, is_in};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Effect {
    Sets,
    /// It makes an object of which nothing is known.
    Makes,
    /// Other code gets hold of the object, and may do anything with it.
    HandsOver,
    /// It changes the object only by a far-fetched route, as when a callback is given a property. That is
    /// reason to run a statement, but no reason to stop for code that runs later.
    Unlikely,
}

pub type Origin = (Site, Effect);

#[derive(Clone, Copy)]
pub struct Change {
    pub origin: Site,
    pub effect: Effect,
    /// The top-level code that leads to it, or the function that someone else may call.
    pub cause: Site,
}

impl Heap {
    /// What a use comes to. For the call of a method, that includes what the method may do with its object.
    pub fn spelled_out(&self, Use { target, how, site }: &Use) -> Vec<(Target, How)> {
        let more = match (how, target.split()) {
            (Link(holder), _) if self.is_opaque(holder) => vec![(target.clone(), Pass)],
            // A method that takes the place of another may use `this`.
            (Set, Some((holder, _)))
                if site.is_inner && self.objects(target).iter().any(Variable::is_function) =>
            {
                vec![(holder, Pass)]
            }
            (Call, Some((holder, key))) => {
                let (objects, methods) = (self.objects(&holder).into_iter(), self.objects(target));
                objects.filter_map(|it| self.called_on(it, key, &methods)).collect()
            }
            _ => Vec::new(),
        };
        [vec![(target.clone(), how.clone())], more].concat()
    }

    /// Whether other code gets what is stored here: an unknown object, as in `image.onload = go`, or a setter.
    fn is_opaque(&self, holder: &Target) -> bool {
        let Some(all) = holder.split().map(|it| self.objects(&it.0)) else { return false };
        let has_setter =
            self.getters != Getters::None && self.objects(holder).iter().any(Variable::is_unknown);
        has_setter || all.is_empty() || all.iter().any(|it| it.is_unknown() || *it == Variable::AnyClass)
    }

    /// Whether `module.exports = …` has put another object in its place.
    fn is_dropped(&self, object: &Variable) -> bool {
        matches!(object, Variable::Exports(_)) && self.objects(&Target::of(object.clone())).len() > 1
    }

    fn called_on(&self, object: Variable, key: &str, methods: &Objects) -> Option<(Target, How)> {
        let (shape, is_own) = (object.shape()?, self.slots.exactly(&object, key).is_some());
        let object = Target::of(object);
        // Such a method has no `this`, or names its literal by that.
        let is_known = |it: &Variable| match (it, &object.variable) {
            (Variable::Made(_, Method, home), Variable::Made(_, Record, _)) => {
                home.variable == object.variable
            }
            _ => it.shape() == Some(Function),
        };
        Some(match shape {
            _ if self.is_dropped(&object.variable) => return None,
            Pattern => (object.with(ANY_KEY), Set),
            Constant if !is_own => return None,
            List if globals::only_reads(key) || key == ITEM => return None,
            List if key.parse::<u32>().is_err() => (object, Pass),
            Function | Method if !is_own && is_in("call apply", key) => (object, Call),
            Function | Method if !is_own || is_in("call apply bind", key) => (object, Pass),
            _ if key == "hasOwnProperty" && !is_own => (object, Read),
            _ if object.variable.is_built_in() && !is_own => return None,
            _ if !methods.is_empty() && methods.iter().all(is_known) => return None,
            _ => (object, Pass),
        })
    }

    /// The objects whose code a use may run, each with the change that it may make to that object.
    pub fn reached(&self, target: &Target, how: &How) -> Vec<(Variable, Option<Effect>)> {
        if self.getters == Getters::None && !matches!(how, Pass | New | Call) {
            return Vec::new();
        }
        let named = self.objects(target);
        let is_static = |it: &Target| {
            let key = |class: Target| it.path.get(class.path.len()).filter(|_| class.holds(it)).cloned();
            let classes = named.iter().filter(|it| it.is_function()).map(|it| Target::of(it.clone()).named());
            classes.filter_map(key).any(|key| !is_in("prototype *", &key))
        };
        let effect = |object: &Variable| match (how, object, object.shape().unwrap_or(Unknown)) {
            _ if self.is_dropped(object) => None,
            (Pass, Variable::Global(name), _) if !globals::is_namespace(name) => None,
            (New, Variable::Made(.., name), _) if is_static(name) => None,
            // A function that was computed may be a closure, and change what it has captured.
            (Pass, ..) | (Call | New, _, Unknown) => Some(Effect::HandsOver),
            // A new object leads to the objects on its prototype, though not to the static ones.
            (New, _, Function | Method) if !self.slots.has_keys(object) || named.contains(object) => None,
            (New, Variable::Made(..), _) => Some(Effect::HandsOver),
            (Call | New, ..) => None,
            (_, Variable::Made(..), Unknown) if self.getters == Getters::Changing => Some(Effect::HandsOver),
            (_, Variable::Made(..), Method | Unknown) => Some(Effect::Unlikely),
            _ => None,
        };
        let is_getter = |it: &&Variable| {
            !target.path.is_empty() && (it.is_unknown() || *how == Test && target.is_prototype())
        };
        let objects = match how {
            Pass | New | Read => self.inside(named.clone()),
            _ => named.iter().filter(|it| *how == Call || is_getter(it)).cloned().collect(),
        };
        objects.into_iter().map(|it| (it.clone(), effect(&it))).collect()
    }
}
