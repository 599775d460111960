//! Takes the program, a function's own uses, and the units that are known not to run. Keeps each unit that may
//! change what the function or other kept code names, and returns each change that runs later or cannot run.
//!
//! No value is followed through a call. Instead, code that is kept needs all that it names. So if `tie(a, b)`
//! is kept because it may change `a`, then whatever changes `b` is kept too.

use std::collections::{BTreeMap, BTreeSet};

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::effects::{Change, Effect};
use super::outline::{Form, How, Timing, Unit, Use};
use super::program::Program;
use super::target::{ANY_KEY, Shape, Target, Variable};
use crate::figures::runners::javascript::globals::IMPLICIT_METHODS;

#[derive(Default)]
pub struct Needs {
    pub kept: BTreeSet<usize>,
    pub variables: BTreeSet<Variable>,
    /// The changes that stop the build.
    pub doubts: BTreeMap<Target, Vec<Change>>,
    /// The variables that have no value here, such as a canvas, and whether the function is sure to need
    /// each. One that only a method names may never be read, so it stops the figure only then.
    pub lacking: BTreeMap<Variable, bool>,
    /// What the function may do while it runs.
    pub uses: Vec<Use>,
}

pub struct Question<'a> {
    pub program: &'a Program,
    /// What the figure's `run` sets before it reads anything.
    pub presets: &'a [Target],
    pub is_initial: &'a dyn Fn(&Target) -> bool,
    /// The units that were tried, and cannot run.
    pub failed: &'a BTreeSet<usize>,
}

/// Why something is needed, from the weakest reason to the strongest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Purpose {
    /// It is only handed over while the files load, as by a bundler's list of exports.
    Offered,
    Loading,
    /// It goes with a callback that may change what the figure needs. From here on, a later change matters.
    Tied,
    /// The figure's call may reach it, or is sure to.
    MaybeCall,
    Call,
}

/// A target, whether all that is inside it is needed too, and whether the author has chosen its value.
type Need = (Target, bool, bool, Purpose);

struct Search<'a> {
    question: &'a Question<'a>,
    used: &'a BTreeSet<usize>,
    needs: Needs,
    /// The work so far, each item once and in order.
    units: IndexSet<(usize, Purpose), FxBuildHasher>,
    targets: IndexSet<Need, FxBuildHasher>,
}

impl Question<'_> {
    /// `entry` is the figure's own code. `used` starts empty, and gets the exports that the figure uses itself.
    pub fn needs(&self, entry: &Unit, used: &BTreeSet<usize>) -> Needs {
        let (needs, units, targets) = Default::default();
        let mut search = Search { question: self, used, needs, units, targets };
        search.follow(entry, Purpose::Call);
        search.need_methods(IMPLICIT_METHODS.split(' '), Purpose::Call);
        search.units.extend(self.program.unnamed_changes().map(|unit| (unit, Purpose::Tied)));
        let (mut units, mut targets) = (0, 0);
        while units < search.units.len() || targets < search.targets.len() {
            let (new_units, new_targets) = (units..search.units.len(), targets..search.targets.len());
            (units, targets) = (new_units.end, new_targets.end);
            new_units.for_each(|it| search.keep(search.units[it]));
            new_targets.for_each(|it| search.need(search.targets[it].clone()));
        }
        // It is no reason to stop that someone else may call these too.
        let is_called =
            |unit: usize, it| it == Purpose::Loading && self.program.units[unit].form == Form::Body;
        let own = search.units.iter().filter(|(unit, it)| *it > Purpose::Tied || is_called(*unit, *it));
        let own: BTreeSet<_> = own.map(|it| it.0).collect();
        let mut exposed =
            search.needs.doubts.values().flatten().filter(|it| it.cause.timing == Timing::Exposed);
        if exposed.any(|it| own.contains(&it.cause.unit)) {
            self.needs(entry, &(used | &own))
        } else {
            search.needs
        }
    }

    fn is_preset(&self, target: &Target, purpose: Purpose) -> bool {
        purpose > Purpose::Loading && self.presets.iter().any(|it| it.holds(target))
    }

    fn has_failed(&self, unit: usize) -> bool {
        self.failed.contains(&self.program.whole(unit))
    }
}

impl Search<'_> {
    fn keep(&mut self, (index, purpose): (usize, Purpose)) {
        let unit = &self.question.program.units[index];
        if !self.question.has_failed(index) {
            self.needs.kept.insert(index);
            self.units.insert((index - unit.distance, purpose.min(Purpose::Loading)));
            self.follow(unit, purpose);
        }
    }

    /// Needs the targets whose values a unit depends on.
    fn follow(&mut self, unit: &Unit, purpose: Purpose) {
        let (question, heap) = (self.question, &self.question.program.heap);
        self.need_methods(unit.keys.iter().map(String::as_str), purpose);
        for each @ Use { target, .. } in unit.uses.iter().filter(|it| it.site.timing == Timing::Now) {
            self.needs.variables.insert(target.variable.clone());
            self.needs.uses.extend((purpose > Purpose::Loading).then(|| each.clone()));
            // A result that it stores may be an object that is needed under another name.
            let (is_result, name) = (target.variable.is_unknown(), target.named());
            let is_preset = question.is_preset(if is_result { &name } else { target }, purpose);
            let is_given = is_preset || (question.is_initial)(&name);
            let is_overwritten = question.is_preset(&Target::of(target.variable.clone()), purpose);
            for (target, how) in heap.spelled_out(each).into_iter().filter(|_| !is_overwritten) {
                let is_deep = is_result || matches!(how, How::Read | How::New | How::Pass);
                let purpose = match how {
                    How::Pass | How::Link(_) if purpose == Purpose::Loading => Purpose::Offered,
                    How::Link(_) if !is_result => purpose.min(Purpose::Loading),
                    _ => purpose,
                };
                let reached = if is_deep { Vec::new() } else { heap.reached(&target, &how) };
                reached.into_iter().for_each(|it| self.run(it.0, is_given, purpose));
                // Whether a write succeeds depends on what has frozen its object, and on whether the key is there.
                // `Object.freeze(a)` itself counts as a write to every key, but needs none.
                let may_fail = || target.path.last().is_some_and(|it| it != ANY_KEY || !unit.may_freeze());
                if how == How::Set && question.program.may_freeze && may_fail() {
                    self.targets.insert((target.clone(), false, true, purpose.min(Purpose::Loading)));
                }
                let target = if how == How::Set { target.split().map(|it| it.0) } else { Some(target) };
                self.targets.extend(target.map(|it| (it, is_deep, is_given, purpose)));
            }
        }
    }

    /// Nothing names `Array.prototype.sum` in `list.sum()`, so any key may be one of a built-in prototype.
    fn need_methods<'k>(&mut self, keys: impl Iterator<Item = &'k str>, purpose: Purpose) {
        let all = keys.flat_map(|key| self.question.program.prototypes.iter().map(move |it| it.with(key)));
        self.targets.extend(all.map(|it| (it, true, false, purpose.min(Purpose::MaybeCall))));
    }

    /// Needs the code of an object. Of a class, only some may run.
    fn run(&mut self, object: Variable, is_given: bool, purpose: Purpose) {
        let most = if object.shape() == Some(Shape::Method) { Purpose::MaybeCall } else { Purpose::Call };
        self.units.extend(object.body().map(|body| (body, purpose.min(most))));
        self.targets.extend(object.is_unknown().then(|| (object.inside(), false, is_given, purpose)));
    }

    fn need(&mut self, (ref target, is_deep, is_given, purpose): Need) {
        let (question, program) = (self.question, self.question.program);
        self.targets.extend(target.split().map(|it| (it.0, false, is_given, purpose)));
        for object in if is_deep { program.heap.objects(target) } else { Default::default() } {
            self.targets.insert((object.clone().inside(), true, is_given, purpose));
            self.run(object, is_given, purpose);
        }
        for place in program.heap.places(target) {
            let name = place.named();
            let declarations = program.declarations.get(&name.variable).map_or(&[][..], |it| it);
            let is_lacking =
                !declarations.is_empty() && declarations.iter().all(|it| question.has_failed(*it));
            self.needs.variables.insert(place.variable.clone());
            if purpose >= Purpose::Tied && (is_lacking || program.is_foreign(&place.variable)) {
                *self.needs.lacking.entry(name.variable.clone()).or_default() |=
                    purpose == Purpose::Call && is_lacking;
            }
            if !is_lacking {
                let is_given = is_given || (question.is_initial)(&name);
                self.weigh(&program.changes(&place), name, is_given, purpose);
            }
        }
    }

    /// Keeps the code that makes the changes to one place, and notes those that put its value in doubt.
    fn weigh(&mut self, changes: &[Change], name: Target, is_given: bool, purpose: Purpose) {
        let is_doubt = |Change { cause, .. }: &&Change| match cause.timing {
            Timing::Now => self.question.has_failed(cause.unit),
            Timing::Exposed if self.used.contains(&cause.unit) => false,
            _ => purpose >= Purpose::Tied,
        };
        let doubts: Vec<_> = changes.iter().filter(|it| !is_given && is_doubt(it)).collect();
        for Change { effect, cause, .. } in changes.iter().filter(|it| it.cause.timing == Timing::Now) {
            // An import or an export is no copy, so it changes when its source does.
            let unit = &self.question.program.units[cause.unit];
            if let Form::Import(..) | Form::Export(..) | Form::ExportAll(_) = unit.form {
                self.targets.insert((unit.uses[0].target.clone(), false, is_given, purpose));
            }
            // Code may tie a value to other objects, so later changes to those matter, until it is in doubt anyway.
            let most = match effect {
                _ if *effect != Effect::Makes && (is_given || !doubts.is_empty()) => Purpose::Loading,
                Effect::Unlikely => Purpose::Loading,
                _ if cause.is_handed => Purpose::Tied,
                Effect::Sets => Purpose::Loading,
                _ => Purpose::MaybeCall,
            };
            self.units.insert((cause.unit, purpose.min(most)));
        }
        doubts.into_iter().for_each(|it| self.needs.doubts.entry(name.clone()).or_default().push(*it));
    }
}
