//! The first half of the rule. Takes one use of a target, and says whether that may change it, and whether it
//! may run a function that is there.

use super::outline::{ANY_KEY, How, Shape, Target, Variable};
use super::values::Values;
use crate::figures::runners::javascript::globals;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Effect {
    Assigns,
    /// Other code gets hold of the object, and may do anything with it.
    HandsOver,
    /// It changes the object only by a far-fetched route, as when a callback is given a property. That is
    /// reason to run a statement, but no reason to stop for code that runs later.
    Unlikely,
}

impl Values {
    /// What a use comes to. For the call of a method, that includes what the method may do with its object.
    pub fn spelled_out(&self, target: &Target, how: &How) -> Vec<(Target, How)> {
        let itself = (target.clone(), how.clone());
        let Some((object, key)) = target.split().filter(|_| *how == How::Call) else { return vec![itself] };
        if self.names(&object, false).iter().any(|it| it.variable.is_built_in()) {
            return vec![itself];
        }
        match self.full_shape(&object) {
            _ if object.variable == Variable::AnyImport => Vec::new(),
            Shape::Function | Shape::Method | Shape::Unknown if matches!(key, "call" | "apply") => {
                vec![(object, How::Call)]
            }
            Shape::Plain => vec![(object, How::Pass)],
            Shape::Pattern => vec![(object.with("lastIndex"), How::Set(Shape::Unknown))],
            Shape::List if globals::only_reads(key) => {
                vec![(object.with(ANY_KEY), How::Pass), (object, How::Read)]
            }
            _ if self.full_shape(target) == Shape::Function => vec![itself],
            _ => vec![itself, (object, How::Pass)],
        }
    }

    /// The change that a use may make to one name of a value, and whether it may run a function there.
    pub fn effect(&self, target: &Target, how: &How) -> (Option<Effect>, bool) {
        let Target { variable, path } = target;
        let has_getters = self.with_getters.contains(variable);
        if let How::Set(_) = how {
            let has_setter =
                has_getters && target.split().is_some_and(|(it, _)| self.shape(&it) == Shape::Unknown);
            // A library that adds methods by the handful does not replace those that a figure calls.
            let is_extension = variable.is_built_in() && path == &["prototype", ANY_KEY];
            return (Some(if is_extension { Effect::Unlikely } else { Effect::Assigns }), has_setter);
        }
        // To give a property a second name may run its getter.
        let only_reads = matches!(how, How::Read | How::Name);
        let is_namespace =
            matches!(variable, Variable::Global(it) if globals::is_in("Math JSON Reflect", it));
        match (how, self.shape(target)) {
            (How::Test, _) => (None, false),
            (How::Name, _) if path.is_empty() || variable.is_exports() => (None, false),
            _ if !variable.is_real() => ((!only_reads).then_some(Effect::HandsOver), false),
            (How::Pass, Shape::Plain) if self.may_be_replaced(target) => (Some(Effect::Unlikely), false),
            (_, Shape::Plain) => (None, false),
            (How::Pass, _) if variable.is_built_in() && (is_namespace || !path.is_empty()) => {
                (Some(Effect::Unlikely), true)
            }
            _ if variable.is_built_in() => (None, !path.is_empty()),
            _ if only_reads => (has_getters.then_some(Effect::Unlikely), has_getters),
            (How::Call | How::New, Shape::Unknown) if self.with_state.contains(variable) => {
                (Some(Effect::HandsOver), true)
            }
            (How::New, _) if self.shares_data(target) => (Some(Effect::Unlikely), true),
            (How::Call | How::New, _) => (None, true),
            (_, Shape::Function | Shape::Pattern) => (Some(Effect::Unlikely), true),
            _ => (Some(Effect::HandsOver), true),
        }
    }
}
