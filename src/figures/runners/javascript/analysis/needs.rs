//! Works out which code to run for one function. Takes the program, the function's own uses, and the units
//! that are known not to run. Keeps each unit that may change what the function or other kept code names.

use std::collections::BTreeSet;

use super::changes::When;
use super::outline::{ANY_KEY, Form, How, Shape, Target, Use, Variable};
use super::program::Program;

pub struct Question<'a> {
    pub program: &'a Program,
    pub uses: &'a [Use],
    /// What the figure's `run` sets before it reads anything.
    pub presets: &'a [Target],
    /// The units that were tried, and cannot run.
    pub failed: &'a BTreeSet<usize>,
    /// Whether the text of a unit, or else of the function, has `.key`.
    pub has_key: &'a dyn Fn(Option<usize>, &str) -> bool,
}

#[derive(Default)]
pub struct Needs {
    pub kept: BTreeSet<usize>,
    /// The kept units, without those that are kept only because an export hands them over.
    pub used: BTreeSet<usize>,
    pub variables: BTreeSet<Variable>,
    /// The targets whose values matter, each with whether its insides do too.
    pub targets: BTreeSet<(Target, bool)>,
    /// The presets that no kept code uses while the files load. What the files make of these does not matter.
    pub overwritten: Vec<Target>,
    pending: Vec<usize>,
    pending_exporters: Vec<usize>,
}

impl Question<'_> {
    pub fn needs(&self) -> Needs {
        let mut overwritten = self.presets.to_vec();
        loop {
            let mut needs = Needs { overwritten: overwritten.clone(), ..Needs::default() };
            self.uses.iter().for_each(|each| self.follow(each, &mut needs));
            // `({}).__proto__.size = 1` names nothing that is needed. It is run if it can be.
            let unnamed = self.program.occurrences(Variable::AnyClass).into_iter();
            needs.pending.extend(unnamed.filter(|it| !it.context.is_defined).map(|it| it.unit));
            self.keep_pending(&mut needs);
            needs.used = needs.kept.clone();
            while let Some(unit) = needs.pending_exporters.pop() {
                needs.pending.push(unit);
                self.keep_pending(&mut needs);
            }
            overwritten.retain(|it| !self.program.is_used_in_loading(&it.variable, &needs.kept));
            if overwritten == needs.overwritten {
                return needs;
            }
        }
    }

    fn keep_pending(&self, needs: &mut Needs) {
        while let Some(unit) = needs.pending.pop() {
            if !self.failed.contains(&unit) && needs.kept.insert(unit) {
                if let Form::Member(parent) = self.program.units[unit].form {
                    needs.pending.push(parent);
                }
                self.program.units[unit].uses.iter().for_each(|each| self.follow(each, needs));
            }
        }
        self.unnamed(needs).into_iter().for_each(|target| self.need(target, true, needs));
        if !needs.pending.is_empty() {
            self.keep_pending(needs);
        }
    }

    /// What is needed without being named: `Array.prototype.sum` for `list.sum()`, or a global for
    /// `root.speed`.
    pub fn unnamed(&self, needs: &Needs) -> Vec<Target> {
        let global = Target::of(Variable::AnyGlobal);
        let [any_key, whole] = [global.with(ANY_KEY), global].map(|it| needs.targets.contains(&(it, true)));
        let code = || needs.kept.iter().copied().map(Some).chain([None]);
        let is_reached = |target: &&Target| match (&target.variable, target.path.first()) {
            (variable, Some(first)) => variable.is_built_in() && first == "prototype",
            (Variable::Global(name), None) => any_key || whole && code().any(|it| (self.has_key)(it, name)),
            _ => false,
        };
        self.program.changed_globals.iter().filter(is_reached).cloned().collect()
    }

    fn follow(&self, each: &Use, needs: &mut Needs) {
        if each.is_now() {
            self.declare(&each.target.variable, needs);
            self.wanted_by(each).into_iter().for_each(|(target, is_deep)| self.need(target, is_deep, needs));
        }
    }

    /// The targets whose values a use depends on, each with whether its insides count too.
    pub fn wanted_by(&self, each: &Use) -> Vec<(Target, bool)> {
        let (values, mut wanted) = (&self.program.values, Vec::new());
        for (target, how) in values.spelled_out(&each.target, &each.how) {
            let (target, is_deep) = match how {
                // What it is set to may be an object that is needed under another name.
                How::Set(Shape::Unknown) | How::Read | How::Pass | How::New => (target, true),
                How::Set(_) | How::Name if let Some((object, _)) = target.split() => (object, false),
                How::Set(_) | How::Name => continue,
                How::Call => (target.clone(), values.full_shape(&target) != Shape::Function),
                How::Test => (target, false),
            };
            let names = values.names_without(&target, is_deep, self.failed);
            wanted.extend(names.into_iter().map(|it| (it, is_deep)));
        }
        wanted
    }

    /// False if the variable is overwritten, and so needs nothing from the files.
    fn declare(&self, variable: &Variable, needs: &mut Needs) -> bool {
        let matters = !needs.overwritten.contains(&Target::of(variable.clone()));
        if needs.variables.insert(variable.clone()) && matters {
            needs.pending.extend(self.program.declarations.get(variable).into_iter().flatten());
        }
        matters
    }

    fn need(&self, target: Target, is_deep: bool, needs: &mut Needs) {
        let is_new = self.declare(&target.variable, needs) && needs.targets.insert((target.clone(), is_deep));
        if !is_new || !target.variable.is_real() {
            return;
        }
        for change in self.program.changes(&target, is_deep).iter().filter(|it| it.when == When::Loading) {
            match change.is_handed && self.program.exporters.contains(&change.unit) {
                true => needs.pending_exporters.push(change.unit),
                false => needs.pending.push(change.unit),
            }
        }
    }
}
