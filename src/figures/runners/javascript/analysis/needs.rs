//! Takes the program, a function's own uses, and the units that are known not to run. Keeps each unit that may
//! change what the function or other kept code names, and returns each change that runs later or cannot run.

use std::collections::{BTreeMap, BTreeSet};

use super::effects::{Change, Effect};
use super::outline::{Form, How, Shape, Target, Timing, Use, Variable};
use super::program::Program;

pub struct Question<'a> {
    pub program: &'a Program,
    pub uses: &'a [Use],
    /// What the figure's `run` sets before it reads anything.
    pub presets: &'a [Target],
    pub is_initial: &'a dyn Fn(&Target) -> bool,
    /// Whether any code may read the name of this global as a key of some object, or may set it as one.
    pub is_read_key: &'a dyn Fn(&Target) -> bool,
    pub is_set_key: &'a dyn Fn(&Target) -> bool,
    /// The units that were tried, and cannot run.
    pub failed: &'a BTreeSet<usize>,
}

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
    /// The units that the figure uses itself. It is no reason to stop that someone else may call these too.
    used: BTreeSet<usize>,
    /// What was needed already, with `is_deep` and `is_given`.
    targets: BTreeSet<(Target, bool, bool, Purpose)>,
    pending: Vec<(usize, Purpose)>,
}

/// Why a unit is kept, from the weakest reason to the strongest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Purpose {
    /// It must be there, but none of its functions is called.
    Existing,
    /// It is only handed over while the files load, as by a bundler's list of exports.
    Offered,
    Loading,
    /// The figure's call may reach it, or is sure to. Only then does a later change matter.
    MaybeCall,
    Call,
}

impl Question<'_> {
    /// `used` starts empty. The search is repeated if the figure turns out to use an export that is in doubt.
    pub fn needs(&self, used: BTreeSet<usize>) -> Needs {
        let (program, mut needs) = (self.program, Needs { used, ..Needs::default() });
        self.uses.iter().for_each(|each| self.follow(each, Purpose::Call, &mut needs));
        // Nothing names `Array.prototype.sum` in `list.sum()`, or what `({}).__proto__.size = 1` changes.
        let methods = program.changed_globals.iter().filter(|it| it.is_on_built_in_prototype());
        methods.for_each(|it| self.need(it.clone(), true, Purpose::MaybeCall, &mut needs));
        let unnamed = program.sites(Variable::Anything).filter(|it| !it.is_defined && !it.is_handed);
        needs.pending.extend(unnamed.map(|it| (it.unit, Purpose::Existing)));
        let mut seen = BTreeSet::new();
        while let Some((unit, purpose)) = needs.pending.pop() {
            if self.failed.contains(&unit) || !seen.insert((unit, purpose)) {
                continue;
            }
            needs.kept.insert(unit);
            if let Form::Member(distance) = program.units[unit].form {
                needs.pending.push((unit - distance, Purpose::Existing));
            }
            for each in program.units[unit].uses.iter().filter(|it| it.site.timing == Timing::Now) {
                (!each.site.is_defined).then(|| self.follow(each, Purpose::Loading, &mut needs));
                (purpose > Purpose::Existing).then(|| self.follow(each, purpose, &mut needs));
            }
        }
        let used: BTreeSet<_> = seen.iter().filter(|it| it.1 >= Purpose::Loading).map(|it| it.0).collect();
        let is_excused = |it: &Change| it.cause.timing == Timing::Exposed && used.contains(&it.cause.unit);
        if needs.doubts.values().flatten().any(is_excused) { self.needs(&used | &needs.used) } else { needs }
    }

    /// Needs the targets whose values a use depends on.
    fn follow(&self, each: &Use, purpose: Purpose, needs: &mut Needs) {
        let values = &self.program.values;
        let handing = if purpose == Purpose::Loading { Purpose::Offered } else { purpose };
        needs.variables.insert(each.target.variable.clone());
        needs.uses.extend((purpose > Purpose::Loading).then(|| each.clone()));
        for (target, how) in values.spelled_out(each) {
            let (target, is_deep, purpose) = match how {
                // What it is set to may be an object that is needed under another name.
                How::Set(Shape::Unknown) | How::Pass => (target, true, handing),
                How::Read | How::New => (target, true, purpose),
                How::Set(_) if let Some((object, _)) = target.split() => (object, false, purpose),
                How::Set(_) => continue,
                How::Call => (target.clone(), values.full_shape(&target) != Shape::Function, purpose),
                How::Test => (target, false, purpose),
                How::Link(_) => (target, false, Purpose::Existing),
            };
            values.names(&target, is_deep).into_iter().for_each(|it| self.need(it, is_deep, purpose, needs));
        }
    }

    fn need(&self, target: Target, is_deep: bool, purpose: Purpose, needs: &mut Needs) {
        let (program, variable, is_call) = (self.program, &target.variable, purpose > Purpose::Loading);
        let preset = self.presets.iter().find(|it| is_call && it.holds(&target));
        needs.variables.insert(variable.clone());
        let is_overwritten = preset.is_some_and(|it| it.path.is_empty());
        let is_given = preset.is_some() || (self.is_initial)(&target);
        let trusted = if variable.is_real() { program.values.trusted(&target) } else { target.clone() };
        let is_deep = is_deep || trusted != target;
        if is_overwritten || !needs.targets.insert((trusted.clone(), is_deep, is_given, purpose)) {
            return;
        } else if is_deep && *variable == Variable::AnyGlobal {
            // Code that holds the global object may read any global, as in `root.speed`.
            let is_reached = |it: &Target| !target.path.is_empty() || (self.is_read_key)(it);
            let foreign = program.changes.keys().filter(|it| program.is_foreign(it)).cloned().map(Target::of);
            let all = program.changed_globals.iter().cloned().chain(foreign.filter(self.is_set_key));

            return all.filter(is_reached).for_each(|it| self.need(it, true, purpose, needs));
        } else if !variable.is_real() {
            return;
        }
        let declarations = program.declarations.get(variable).map_or(&[][..], |it| it);
        let is_lacking = !declarations.is_empty() && declarations.iter().all(|it| self.failed.contains(it));
        if is_call && preset.is_none() && (is_lacking || program.is_foreign(variable)) {
            *needs.lacking.entry(variable.clone()).or_default() |= purpose == Purpose::Call && is_lacking;
        }
        // `(function (root) { root.Lib = … })(window)` makes a global that no code sets by its name.
        let is_put = || {
            program.sites(Variable::AnyGlobal).next().is_some() && (!is_deep || (self.is_set_key)(&target))
        };
        let has_none = is_lacking || program.is_foreign(variable) && !is_put();
        let changes = if has_none { Vec::new() } else { program.changes(&trusted, is_deep) };
        let is_doubt = |Change { cause, .. }: &Change| match cause.timing {
            Timing::Now => self.failed.contains(&cause.unit),
            timing => is_call && (timing == Timing::Later || !needs.used.contains(&cause.unit)),
        };
        let doubts: Vec<_> = changes.iter().copied().filter(|it| !is_given && is_doubt(it)).collect();

        // Once a value is in doubt or given, the other code that holds it need not raise doubts of its own.
        let is_settled = is_call && (is_given || !doubts.is_empty()) && !declarations.is_empty();
        for Change { origin, effect, cause } in changes.iter().filter(|it| it.cause.timing == Timing::Now) {
            let is_direct = matches!(effect, Effect::Sets(_)) && origin == cause && !cause.is_handed;
            // The code that made a value may have tied it to other objects, so later changes to those matter.
            let purpose = match effect {
                Effect::Sets(Shape::Function) if is_direct => purpose,
                Effect::Sets(Shape::Plain | Shape::Linked) if !cause.is_handed => Purpose::Existing,
                _ if is_settled && !is_direct => Purpose::Existing,
                _ => purpose.min(Purpose::MaybeCall),
            };
            needs.pending.push((cause.unit, purpose));
        }
        doubts.into_iter().for_each(|it| needs.doubts.entry(target.clone()).or_default().push(it));
    }
}
