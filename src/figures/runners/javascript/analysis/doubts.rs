//! The second half of the rule. Takes what a function needs, and returns each change to that which runs later
//! or cannot run.

use std::collections::{BTreeMap, VecDeque};

use rustc_hash::FxHashSet;

use super::changes::{Change, When};
use super::effects::Effect;
use super::needs::{Needs, Question};
use super::outline::{Context, How, Shape, Target, Use, Variable};

#[derive(Default)]
pub struct Doubts {
    pub changes: BTreeMap<Target, Vec<Change>>,
    /// The variables that have no value here, such as a canvas, and whether the function is sure to need
    /// each. One that only a method names may never be read, so it stops the figure only then.
    pub lacking: BTreeMap<Variable, bool>,
    /// What the function may do while it runs.
    pub uses: Vec<Use>,
}

impl Question<'_> {
    pub fn doubts(&self, needs: &Needs, is_initial: &dyn Fn(&Target) -> bool) -> Doubts {
        let mut doubts = Doubts::default();
        for (target, is_deep) in needs.targets.iter().filter(|_| !self.failed.is_empty()) {
            let is_settled = is_initial(target) || needs.overwritten.iter().any(|it| it.holds(target));
            if target.variable.is_real() && !is_settled && !self.is_lacking(&target.variable) {
                let has_failed = |it: &Change| it.when == When::Loading && self.failed.contains(&it.unit);
                doubts.add(target, self.changes(target, *is_deep, needs).into_iter().filter(has_failed));
            }
        }
        self.add_later(needs, is_initial, &mut doubts);
        doubts
    }

    fn is_lacking(&self, variable: &Variable) -> bool {
        let units = self.program.declarations.get(variable);
        units.is_some_and(|units| !units.is_empty() && units.iter().all(|unit| self.failed.contains(unit)))
    }

    /// To hand over a number changes nothing, even if code that is left out could put an object in its place.
    fn changes(&self, target: &Target, is_deep: bool, needs: &Needs) -> Vec<Change> {
        self.program.changes(target, is_deep && !self.program.values.is_plain_in(target, &needs.kept))
    }

    /// A later change matters for what the function can reach while it runs, and not for what only goes into
    /// a plain value while the files load.
    fn add_later(&self, needs: &Needs, is_initial: &dyn Fn(&Target) -> bool, doubts: &mut Doubts) {
        let read = |target| Use { target, how: How::Read, offset: 0, context: Context::default() };
        let built_in = self.unnamed(needs).into_iter().filter(|it| it.variable.is_built_in()).map(read);
        let mut pending: VecDeque<_> = self.uses.iter().map(|it| (it.clone(), true)).collect();
        pending.extend(built_in.map(|it| (it, false)));
        let mut seen = FxHashSet::default();
        while let Some((each, is_sure)) = pending.pop_front() {
            for (target, is_deep) in self.wanted_by(&each) {
                let (variable, is_lacking) = (&target.variable, self.is_lacking(&target.variable));
                let is_preset = self.presets.iter().any(|it| it.holds(&target));
                if !variable.is_real() || is_preset || !seen.insert((target.clone(), is_deep, is_sure)) {
                    continue;
                }
                if is_lacking || self.program.is_foreign(variable) {
                    *doubts.lacking.entry(variable.clone()).or_default() |= is_sure && is_lacking;
                    continue;
                }
                let changes = self.changes(&target, is_deep, needs);
                let is_used = |it: &Change| needs.used.contains(&it.unit);
                let is_later =
                    |it: &Change| it.when == When::Later || it.when == When::Exposed && !is_used(it);
                doubts
                    .add(&target, changes.iter().copied().filter(|it| is_later(it) && !is_initial(&target)));
                let is_settled = is_initial(&target) || doubts.changes.contains_key(&target);
                for change in changes.iter().filter(|it| it.when == When::Loading && is_used(it)) {
                    let reached = self.reached_through(&target, change, is_settled);
                    pending.extend(reached.map(|(it, is_body)| (it.clone(), is_sure && is_body)));
                }
            }
            doubts.uses.push(each);
        }
    }

    /// The code that made a value may have put other objects and functions in it, or it in them. So its uses
    /// count too. Each comes with whether it is the very body of the target.
    fn reached_through(
        &self,
        target: &Target,
        change: &Change,
        is_settled: bool,
    ) -> impl Iterator<Item = (&Use, bool)> {
        let (program, assigns) = (self.program, change.effect == Effect::Assigns && !change.is_handed);
        let shape = program.values.shape(target);
        let uses = if assigns && shape == Shape::Plain { &[] } else { &program.units[change.unit].uses[..] };
        // Once a value is in doubt, or the author has settled it, it is no news who else may hold it.
        let declares = program.declarations.get(&target.variable).is_some_and(|it| it.contains(&change.unit));
        let counts =
            move |it: &&Use| declares || !is_settled || it.context.is_defined || it.context.is_handed;
        let is_body = assigns && shape == Shape::Function && change.origin.0 == change.unit;
        uses.iter().filter(|it| it.is_now()).filter(counts).map(move |it| (it, is_body))
    }
}

impl Doubts {
    fn add(&mut self, target: &Target, changes: impl Iterator<Item = Change>) {
        changes.for_each(|change| self.changes.entry(target.clone()).or_default().push(change));
    }
}
