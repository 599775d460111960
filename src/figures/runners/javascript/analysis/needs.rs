//! Works out what one function needs. Takes the program, the function's own uses, and the units that are known
//! not to run. Returns the units to keep, and each variable whose value is in doubt.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use rustc_hash::FxHashSet;

use super::changes::{Change, When};
use super::outline::{ANY_KEY, Form, How, Shape, Target, Timing, Use, Variable};
use super::program::Program;
use super::values::is_built_in;

pub struct Question<'a> {
    pub program: &'a Program,
    pub uses: &'a [Use],
    /// What the figure's `run` sets before it reads anything.
    pub presets: &'a [Target],
    /// Whether the author has listed a target under `initial`.
    pub is_initial: &'a dyn Fn(&Target) -> bool,
    /// The units that were tried, and cannot run.
    pub failed: &'a BTreeSet<usize>,
    /// Whether the text of a unit, or else of the function, has `.key`.
    pub has_key: &'a dyn Fn(Option<usize>, &str) -> bool,
}

#[derive(Default)]
pub struct Needs {
    pub kept: BTreeSet<usize>,
    pub variables: BTreeSet<Variable>,
    /// Changes that run later or cannot run, by the target that they may change.
    pub doubts: BTreeMap<Target, Vec<Change>>,
    /// The variables that have no value here, such as a canvas, and whether the function is sure to need each.
    /// One that only a method names may never be read, so it stops the figure only then.
    pub lacking: BTreeMap<Variable, bool>,
    /// How the function may use the variables, for as long as it runs.
    pub watched: Vec<(Target, How)>,
}

struct Search<'a> {
    question: &'a Question<'a>,
    /// The presets that kept code also uses while the files load, when `run` has not set them yet.
    loaded: Vec<Target>,
    needs: Needs,
    seen: FxHashSet<(Target, bool)>,
    pending: Vec<usize>,
}

impl Question<'_> {
    pub fn answer(&self) -> Needs {
        let mut loaded = Vec::new();
        loop {
            let (needs, seen, pending) = Default::default();
            let mut search = Search { question: self, loaded: loaded.clone(), needs, seen, pending };
            search.keep_all();
            let is_used = |it: &&Target| {
                !loaded.contains(*it)
                    && self
                        .program
                        .loading_users(&it.variable)
                        .iter()
                        .any(|it| search.needs.kept.contains(it))
            };
            let more: Vec<_> = self.presets.iter().filter(is_used).cloned().collect();
            if more.is_empty() {
                search.watch();
                return search.needs;
            }
            loaded.extend(more);
        }
    }

    /// The targets whose values a use depends on, each with whether their insides count too.
    fn wanted_by(&self, each: &Use) -> Vec<(Target, bool)> {
        let (values, mut wanted) = (&self.program.values, Vec::new());
        let uses = self.program.spelled_out(&each.target, &each.how);
        for (target, how) in uses.into_iter().filter(|_| each.context.timing == Timing::Now) {
            let (target, is_deep) = match how {
                // What it is set to may be an object that is needed under another name.
                How::Set(Shape::Unknown) | How::Read | How::Pass | How::New => (target, true),
                How::Set(_) | How::Name => match target.split() {
                    Some((object, _)) => (object, false),
                    None => continue,
                },
                How::Call => {
                    (target.clone(), !matches!(values.full_shape(&target), Shape::Function | Shape::Plain))
                }
                How::Test => (target, false),
            };
            let names = values.names(&target, is_deep, &|unit| !self.failed.contains(&unit));
            wanted.extend(names.into_iter().map(|name| (name, is_deep)));
        }
        wanted
    }

    fn is_lacking(&self, variable: &Variable) -> bool {
        let units = self.program.declarations.get(variable);
        units.is_some_and(|units| !units.is_empty() && units.iter().all(|unit| self.failed.contains(unit)))
    }
}

fn covers(presets: &[Target], target: &Target) -> bool {
    presets.iter().any(|it| it.variable == target.variable && target.path.starts_with(&it.path))
}

impl Search<'_> {
    /// Whether all that matters of the target is what `run` sets it to.
    fn is_preset(&self, target: &Target) -> bool {
        covers(self.question.presets, target) && !covers(&self.loaded, target)
    }

    fn keep_all(&mut self) {
        let (question, program) = (self.question, self.question.program);
        question.uses.iter().for_each(|each| self.follow(each));
        // `({}).__proto__.size = 1` names nothing that is needed. It is run if it can be.
        let hidden = program.changes(&Target::of(Variable::AnyClass), true);
        self.pending.extend(
            hidden.iter().filter(|it| it.when == When::Loading && it.origin.0 == it.unit).map(|it| it.unit),
        );
        loop {
            while let Some(unit) = self.pending.pop() {
                if !question.failed.contains(&unit) && self.needs.kept.insert(unit) {
                    self.pending.extend(if let Form::Member(parent) = program.units[unit].form {
                        Some(parent)
                    } else {
                        None
                    });
                    program.units[unit].uses.iter().for_each(|each| self.follow(each));
                }
            }
            self.unnamed().iter().for_each(|target| self.need(target, true));
            if self.pending.is_empty() {
                return;
            }
        }
    }

    /// What is needed without being named: `Array.prototype.sum` for `list.sum()`, or a global for `root.speed`.
    fn unnamed(&self) -> Vec<Target> {
        let is_used = |key: &str| {
            self.needs
                .kept
                .iter()
                .map(Some)
                .chain([None])
                .any(|unit| (self.question.has_key)(unit.copied(), key))
        };
        let is_seen = |target: Target| self.seen.contains(&(target, true));
        let global = Target::of(Variable::AnyGlobal);
        let (any_key, whole) = (is_seen(global.with(ANY_KEY)), is_seen(global));
        let is_reached = |target: &&Target| match (&target.variable, &target.path[..]) {
            (variable, [first, ..]) => is_built_in(variable) && first == "prototype",
            (Variable::Global(name), []) => any_key || whole && is_used(name),
            _ => false,
        };
        self.question.program.changed_globals.iter().filter(is_reached).cloned().collect()
    }

    fn follow(&mut self, each: &Use) {
        if each.context.timing == Timing::Now {
            self.declare(&each.target.variable);
            self.question.wanted_by(each).iter().for_each(|(target, is_deep)| self.need(target, *is_deep));
        }
    }

    fn declare(&mut self, variable: &Variable) {
        if self.needs.variables.insert(variable.clone()) && !self.is_preset(&Target::of(variable.clone())) {
            self.pending.extend(self.question.program.declarations.get(variable).into_iter().flatten());
        }
    }

    fn need(&mut self, target: &Target, is_deep: bool) {
        self.declare(&target.variable);
        let (question, is_whole_preset) = (self.question, self.is_preset(&target.cut(0)));
        if is_whole_preset || !self.seen.insert((target.clone(), is_deep)) || !is_value(&target.variable) {
            return;
        }
        for change in
            question.program.changes(target, is_deep).into_iter().filter(|it| it.when == When::Loading)
        {
            if !question.failed.contains(&change.unit) {
                self.pending.push(change.unit);
            } else if !self.is_preset(target)
                && !(question.is_initial)(target)
                && (!question.is_lacking(&target.variable) || covers(&self.loaded, target))
            {
                self.needs.doubts.entry(target.clone()).or_default().push(change);
            }
        }
    }

    /// Finds the changes that run later. They matter for what the function can reach while it runs, and not for
    /// what only goes into a plain value while the files load.
    fn watch(&mut self) {
        let (question, program) = (self.question, self.question.program);
        let mut pending: VecDeque<_> = question.uses.iter().map(|each| (each, true)).collect();
        let unnamed = self.unnamed().into_iter().filter(|it| is_built_in(&it.variable));
        let unnamed: Vec<_> = unnamed
            .map(|target| Use { target, how: How::Read, offset: 0, context: Default::default() })
            .collect();
        pending.extend(unnamed.iter().map(|each| (each, false)));
        let mut seen = FxHashSet::default();
        while let Some((each, is_sure)) = pending.pop_front() {
            self.needs.watched.extend(
                (each.context.timing == Timing::Now).then(|| (each.target.clone(), each.how.clone())),
            );
            let wanted = question.wanted_by(each);
            for (target, is_deep) in
                wanted.into_iter().filter(|(it, _)| is_value(&it.variable) && !covers(question.presets, it))
            {
                if !seen.insert((target.clone(), is_deep, is_sure)) {
                    continue;
                }
                if question.is_lacking(&target.variable) || program.is_foreign(&target.variable) {
                    let is_sure = is_sure && question.is_lacking(&target.variable);
                    *self.needs.lacking.entry(target.variable).or_default() |= is_sure;
                    continue;
                }
                let (loading, mut later): (Vec<_>, Vec<_>) =
                    program.changes(&target, is_deep).into_iter().partition(|it| it.when == When::Loading);
                later.retain(|it| it.when == When::Later || !self.needs.kept.contains(&it.unit));
                let is_initial = (question.is_initial)(&target);
                let is_settled = is_initial || !later.is_empty() || self.needs.doubts.contains_key(&target);
                let is_plain = program.values.shape(&target) == Shape::Plain;
                for change in loading.iter().filter(|it| {
                    self.needs.kept.contains(&it.unit) && (it.is_handed || !it.is_set || !is_plain)
                }) {
                    let unit = &program.units[change.unit];
                    let is_own = |it: &Use| it.target == target && !it.context.is_defined;
                    let is_function =
                        unit.uses.iter().any(|it| is_own(it) && it.how == How::Set(Shape::Function));
                    let defines = program
                        .declarations
                        .get(&target.variable)
                        .is_some_and(|it| it.contains(&change.unit));
                    let counts =
                        |it: &&Use| defines || !is_settled || it.context.is_defined || it.context.is_handed;
                    pending.extend(unit.uses.iter().filter(counts).map(|it| (it, is_sure && is_function)));
                }
                if !is_initial && !later.is_empty() {
                    self.needs.doubts.entry(target).or_default().extend(later);
                }
            }
        }
    }
}

fn is_value(variable: &Variable) -> bool {
    matches!(variable, Variable::Top(..) | Variable::Global(_) | Variable::Exports(_))
}
