//! Answers "who may change this target, and when?".
//!
//! A change in a function happens wherever that function may be called. So the search starts at the change,
//! and goes back from each function to the code that calls it or hands it over, until it reaches the top
//! level.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::effects::Effect;
use super::outline::{Context, Form, How, Shape, Target, Timing, Variable};
use super::program::{Occurrence, Program};
use crate::figures::runners::javascript::globals;

#[derive(Clone, Copy)]
pub struct Change {
    /// The unit and offset of the change itself.
    pub origin: (usize, usize),
    /// The top-level code that leads to it.
    pub unit: usize,
    pub offset: usize,
    pub when: When,
    pub effect: Effect,
    /// A function on the way is handed to other code, which may call it again.
    pub is_handed: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum When {
    Loading,
    Later,
    /// Someone else may call the function that the unit defines.
    Exposed,
}

impl Program {
    /// Who may change the value at a target or, if `is_deep`, anything inside it.
    pub fn changes(&self, target: &Target, is_deep: bool) -> Vec<Change> {
        let trusted = self.values.trusted(target);
        let is_deep = is_deep || trusted != *target;
        let mut occurrences = self.unnamed_changes(&target.variable, is_deep);
        if !self.is_foreign(&target.variable) {
            // To hand over an object cannot put another in its place.
            let only_at = trusted.path.len();
            let counts = |(it, depth): &(&Occurrence, usize)| {
                is_deep || it.effect == Effect::Assigns || *depth < only_at
            };
            occurrences
                .extend(self.changes.around(&trusted, is_deep).into_iter().filter(counts).map(|(it, _)| *it));
        }
        let mut changes = self.traced_back(occurrences);

        // A file that changes another's value does so only if something loads it.
        let own =
            if let Variable::Top(it, _) | Variable::Exports(it) = target.variable { Some(it) } else { None };
        let others = changes.iter().map(|it| self.files[it.unit]).filter(|it| Some(*it) != own);
        let loads =
            self.with_importers(others).into_iter().flat_map(|it| self.occurrences(Variable::Loaded(it)));
        changes.extend(self.traced_back(loads.collect()));
        changes
    }

    pub fn occurrences(&self, variable: Variable) -> Vec<Occurrence> {
        self.changes.around(&Target::of(variable), true).into_iter().map(|(it, _)| *it).collect()
    }

    /// The code that may reach a variable without naming it, as `eval` does.
    fn unnamed_changes(&self, variable: &Variable, is_deep: bool) -> Vec<Occurrence> {
        let shape = self.values.shape(&Target::of(variable.clone()));
        let form = self.declarations.get(variable).and_then(|it| it.first()).map(|it| &self.units[*it].form);
        let keyword = if let Some(Form::Variable(keyword)) = form { keyword.as_str() } else { "" };
        let is_function = matches!(shape, Shape::Function | Shape::Method);
        let is_constant = shape == Shape::Plain && !matches!(keyword, "let" | "var");
        let is_open = !is_function && !is_constant && !variable.is_built_in();
        let is_on_window = matches!(variable, Variable::Global(it) if !globals::is_in("console module", it))
            && (form.is_none() || keyword == "var");
        let mut occurrences = Vec::new();
        let mut add = |route, leads_here: bool, effect| {
            occurrences.extend(
                self.occurrences(route)
                    .into_iter()
                    .filter(|_| leads_here)
                    .map(|it| Occurrence { effect, ..it }),
            );
        };
        let is_foreign = self.is_foreign(variable);
        add(Variable::Anything, is_open && !is_foreign, Effect::HandsOver);
        add(Variable::AnyGlobal, is_open && is_on_window && !is_foreign, Effect::HandsOver);
        add(Variable::AnyGlobal, is_on_window && is_foreign, Effect::Unlikely);
        add(Variable::AnyImport, variable.is_exports(), Effect::Unlikely);
        add(Variable::AnyClass, is_function && is_deep, Effect::Unlikely);
        occurrences
    }

    /// Whether any of these units may use a variable's value while the files load.
    pub fn is_used_in_loading(&self, variable: &Variable, units: &BTreeSet<usize>) -> bool {
        let users = self.traced_back(self.mentions.get(variable).cloned().unwrap_or_default());
        users.iter().any(|it| it.when == When::Loading && units.contains(&it.unit))
    }

    fn traced_back(&self, occurrences: Vec<Occurrence>) -> Vec<Change> {
        // One way to each unit is enough to judge by. A message is more help if it can list each line.
        let is_few = occurrences.len() <= 50;
        let mut pending: Vec<_> =
            occurrences.into_iter().rev().map(|it| (it, (it.unit, it.offset))).collect();
        let (mut changes, mut seen) = (Vec::new(), FxHashSet::default());
        while let Some((Occurrence { unit, offset, context, effect }, origin)) = pending.pop() {
            let Context { timing, is_defined, is_handed } = context;
            let counts = timing == Timing::Now || effect != Effect::Unlikely;
            if !counts || !seen.insert((is_few.then_some(origin), unit, context, effect)) {
                continue;
            }
            let mut found =
                |unit, when| changes.push(Change { origin, unit, offset, when, effect, is_handed });
            if !is_defined && timing == Timing::Later {
                found(unit, When::Later);
            } else if !is_defined {
                found(unit, When::Loading);
                // A `return` above a statement decides whether that runs.
                let is_statement = self.units[unit].form == Form::Statement;
                let is_above =
                    |it: &&usize| is_statement && **it < unit && self.files[**it] == self.files[unit];
                self.returners.iter().filter(is_above).for_each(|it| found(*it, When::Loading));
            }
            for holder in self.holders(unit, context) {
                if effect != Effect::Unlikely && !self.exposed.around(&holder, false).is_empty() {
                    found(unit, When::Exposed);
                }
                for (&caller, _) in self.runs.around(&self.values.trusted(&holder), true) {
                    let mut context = caller.context;
                    context.timing = context.timing.max(timing);
                    context.is_handed |= is_handed;
                    pending.push((Occurrence { context, effect, ..caller }, origin));
                }
            }
        }
        changes
    }

    /// The targets through which some code of a unit can be called. One that was handed over may end up in
    /// any value that the unit computes.
    fn holders(&self, unit: usize, context: Context) -> FxHashSet<Target> {
        let sets = self.units[unit].uses.iter().filter(|it| match it.how {
            _ if !it.is_now() => false,
            How::Set(Shape::Function | Shape::Method) => context.is_defined,
            How::Set(Shape::Unknown) => context.is_handed && context.timing == Timing::Now,
            _ => false,
        });
        sets.flat_map(|it| self.values.slots(&it.target)).collect()
    }
}
