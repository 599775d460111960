//! Joins the outlines of all the files, and files each use under the targets that it may change or run.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::index::Index;
use super::linked::Linked;
use super::outline::{self, ANY_KEY, Context, Form, How, Shape, Target, Timing, Unit, Use, Variable};
use super::values::{Values, is_built_in};
use crate::figures::runners::javascript::globals;

pub struct Program {
    /// The units of all the files, in order, with their targets as the program knows them.
    pub units: Vec<Unit>,
    /// For each unit, its file.
    pub files: Vec<usize>,
    pub values: Values,
    pub declarations: FxHashMap<Variable, Vec<usize>>,
    /// Whether listeners for a user's events count like any other code.
    pub fires_events: bool,
    /// The parts of built-in objects and the globals that any code changes.
    pub changed_globals: BTreeSet<Target>,
    pub changes: Index<Site>,
    /// The code that may call a function which is at a target.
    pub runs: Index<Site>,
    pub mentions: FxHashMap<Variable, Vec<Site>>,
    /// The targets whose functions someone else may call.
    pub exposed: Index<()>,
    /// For each file, those that load it.
    pub importers: Vec<Vec<usize>>,
    pub returners: Vec<usize>,
}

#[derive(Clone, Copy)]
pub struct Site {
    pub unit: usize,
    pub offset: usize,
    pub context: Context,
    pub is_set: bool,
    /// It changes the object only by a far-fetched route, as when a function is handed over and gets a
    /// property. That is reason to run a statement, and no reason to stop for code that runs later.
    pub is_faint: bool,
}

impl Program {
    pub fn of(linked: &[Linked]) -> Self {
        let fires_events = linked.iter().any(|file| file.outline.fires_events);
        let (mut units, mut files, mut importers) = (Vec::new(), Vec::new(), vec![Vec::new(); linked.len()]);
        let mut declarations: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for (index, file) in linked.iter().enumerate() {
            file.targets.iter().flatten().for_each(|target| importers[*target].push(index));
            for name in &file.outline.declared {
                declarations.entry(file.variable(index, name)).or_default();
            }
            let first = units.len();
            for unit in &file.outline.units {
                for name in &unit.declares {
                    declarations.entry(file.variable(index, name)).or_default().push(units.len());
                }
                let unit = file.unit(index, unit, linked, fires_events);
                let form = if let Form::Member(parent) = unit.form {
                    Form::Member(first + parent)
                } else {
                    unit.form.clone()
                };
                units.push(Unit { form, ..unit });
                files.push(index);
            }
        }
        let (values, returners) =
            (Values::of(&units), (0..units.len()).filter(|it| units[*it].returns).collect());
        let (changes, runs, exposed) = (Index::new(), Index::new(), Index::new());
        let (changed_globals, mentions) = Default::default();
        let mut program = Self {
            units: Vec::new(),
            files,
            values,
            declarations,
            fires_events,
            changed_globals,
            changes,
            runs,
            mentions,
            exposed,
            importers,
            returners,
        };
        for (index, unit) in units.iter_mut().enumerate() {
            program.hand_over_stored(unit);
            let is_strict = linked[program.files[index]].outline.is_strict;
            unit.uses.iter().for_each(|each| program.add(index, each, is_strict));
        }
        program.units = units;
        program.expose(linked);
        program
    }

    /// What is stored in an object that we know nothing of, as in `image.onload = start`, is handed over.
    fn hand_over_stored(&self, unit: &mut Unit) {
        let mut passed = Vec::new();
        for each in unit.uses.iter().filter(|it| !it.context.is_defined) {
            let How::Set(shape @ (Shape::Same(_) | Shape::Function | Shape::Method)) = &each.how else {
                continue;
            };
            let is_own_literal = |object: &Target| {
                unit.uses.iter().any(|it| it.target == *object && matches!(it.how, How::Set(_)))
            };
            if each
                .target
                .split()
                .is_some_and(|(it, _)| self.values.full_shape(&it) == Shape::Unknown && !is_own_literal(&it))
            {
                passed.push(if let Shape::Same(other) = shape {
                    Some(Use { target: other.clone(), how: How::Pass, ..*each })
                } else {
                    None
                });
            }
        }
        if passed.iter().any(Option::is_none) {
            let defined = unit.uses.iter_mut().filter(|it| it.context.is_defined);
            defined.for_each(|it| it.context = Context { is_defined: false, is_handed: true, ..it.context });
        }
        unit.uses.extend(passed.into_iter().flatten());
    }

    /// What a use comes to: a method that is called may also do anything with its object.
    pub fn spelled_out(&self, target: &Target, how: &How) -> Vec<(Target, How)> {
        let Some((object, key)) = target.split().filter(|_| *how == How::Call) else {
            return vec![(target.clone(), how.clone())];
        };
        let is_built_in =
            self.values.names(&object, false, &|_| true).iter().any(|it| is_built_in(&it.variable));
        let more = match self.values.full_shape(&object) {
            _ if is_built_in || object.variable == Variable::AnyImport => None,
            Shape::Function | Shape::Method | Shape::Unknown if matches!(key, "call" | "apply") => {
                return vec![(object, How::Call)];
            }
            Shape::Plain if self.values.may_be_replaced(&object) => return vec![(object, How::Pass)],
            Shape::Plain => return vec![(object, How::Read)],
            Shape::Pattern => return vec![(object.with("lastIndex"), How::Set(Shape::Unknown))],
            Shape::List if globals::only_reads(key) => {
                return vec![(object.with(ANY_KEY), How::Pass), (object, How::Read)];
            }
            _ if self.values.full_shape(target) == Shape::Function => None,
            _ => Some((object, How::Pass)),
        };
        [(target.clone(), How::Call)].into_iter().chain(more).collect()
    }

    fn add(&mut self, unit: usize, each: &Use, is_strict: bool) {
        let site = Site { unit, offset: each.offset, context: each.context, is_set: false, is_faint: false };
        if !matches!(each.how, How::Set(_)) {
            self.mentions.entry(each.target.variable.clone()).or_default().push(site);
        }
        if each.context.timing == Timing::User {
            return;
        }
        for (target, how) in self.spelled_out(&each.target, &each.how) {
            let is_property = !target.path.is_empty() && !matches!(target.variable, Variable::Exports(_));
            let how = if how == How::Name && is_property { How::Read } else { how };
            let names = match how {
                How::Name | How::Test => continue,
                How::Set(_) => self.values.slots(&target),
                _ => self.values.names(&target, how == How::Pass, &|_| true),
            };
            names.iter().for_each(|name| self.add_at(name, &how, site));
            if how == How::Call
                && !is_strict
                && target.path.is_empty()
                && self.values.shape(&target) == Shape::Method
                && each.target == target
            {
                self.changes.add(&Target::of(Variable::AnyGlobal), site);
            }
        }
    }

    fn add_at(&mut self, target: &Target, how: &How, site: Site) {
        let (values, is_set) = (&self.values, matches!(how, How::Set(_)));
        let shape =
            if is_set { target.split().map(|(it, _)| values.shape(&it)) } else { Some(values.shape(target)) };
        let has = |wanted: u8| values.traits(target) & wanted != 0;
        let is_namespace =
            matches!(&target.variable, Variable::Global(it) if globals::is_in("Math JSON Reflect", it));
        // Whether it may change the target, and if so whether faintly. Then whether it may run a function there.
        let (change, runs) = match (how, shape) {
            (How::Read, _) if matches!(target.variable, Variable::AnyGlobal | Variable::AnyImport) => return,
            (How::Call, _) if target.variable == Variable::AnyImport && !target.path.is_empty() => return,
            (How::Pass, Some(Shape::Plain)) if values.may_be_replaced(target) => (Some(true), false),
            // A plain value has no keys to set. But one inside an object may have been replaced through another name.
            (_, Some(Shape::Plain))
                if !is_set
                    || !is_built_in(&target.variable)
                        && (target.path.len() == 1 || values.is_linked(target)) =>
            {
                return;
            }
            (How::Set(_), object) => {
                (Some(false), object == Some(Shape::Unknown) && has(outline::RUNS_ON_READ))
            }
            _ if !matches!(
                target.variable,
                Variable::Top(..) | Variable::Global(_) | Variable::Exports(_)
            ) =>
            {
                (Some(false), false)
            }
            (How::Pass, _) if is_built_in(&target.variable) && (is_namespace || !target.path.is_empty()) => {
                (Some(true), true)
            }
            _ if is_built_in(&target.variable) => (None, !target.path.is_empty()),
            (How::Read, _) => (has(outline::RUNS_ON_READ).then_some(true), has(outline::RUNS_ON_READ)),
            (How::Call | How::New, Some(Shape::Unknown)) if has(outline::KEEPS_STATE) => (Some(false), true),
            (How::Call | How::New, Some(Shape::Unknown)) => {
                (has(outline::SHARES_STATE).then_some(true), true)
            }
            (How::New, _) => (values.shares_data(target).then_some(true), true),
            (How::Call, _) => (None, true),
            (_, shape) => (Some(matches!(shape, Some(Shape::Function | Shape::Pattern))), true),
        };
        let trusted = values.trusted(target);
        if runs {
            let is_handed = site.context.is_handed || *how != How::Call;
            self.runs.add(&trusted, Site { context: Context { is_handed, ..site.context }, ..site });
        }
        if let Some(is_faint) = change {
            self.changes.add(&trusted, Site { is_set, is_faint, ..site });
            if matches!(target.variable, Variable::Global(_)) && (is_set || is_built_in(&target.variable)) {
                self.changed_globals.insert(trusted);
            }
        }
    }

    /// Notes the exports of the named file, and the globals that something else in the page may call.
    fn expose(&mut self, linked: &[Linked]) {
        let exporters = linked.iter().enumerate().filter(|(_, file)| file.is_exposed && !file.is_global);
        let mut targets: Vec<_> = exporters.map(|(index, _)| Target::of(Variable::Exports(index))).collect();
        let is_open = linked.iter().any(|file| file.is_exposed && file.is_global);
        for target in
            self.changed_globals.iter().filter(|it| it.path.is_empty() && !is_built_in(&it.variable))
        {
            let declared = self.declarations.get(&target.variable);
            let is_outside = |site: &Site| !declared.is_some_and(|units| units.contains(&site.unit));
            let is_named =
                self.mentions.get(&target.variable).is_some_and(|sites| sites.iter().any(is_outside));
            let is_function = matches!(self.values.full_shape(target), Shape::Function | Shape::Method);
            if declared.is_none() || !is_named || is_open && is_function {
                targets.push(target.clone());
            }
        }
        for name in targets.iter().flat_map(|target| self.values.names(target, true, &|_| true)) {
            self.exposed.add(&name, ());
        }
    }

    /// Whether it is a global that no code here gives a value, such as `document`.
    pub fn is_foreign(&self, variable: &Variable) -> bool {
        matches!(variable, Variable::Global(_))
            && !is_built_in(variable)
            && !self.declarations.contains_key(variable)
            && !self.changed_globals.contains(&Target::of(variable.clone()))
    }

    /// Whether any code names the variable.
    pub fn knows(&self, variable: &Variable) -> bool {
        self.mentions.contains_key(variable) || !self.is_foreign(variable)
    }

    pub fn with_importers(&self, files: impl Iterator<Item = usize>) -> BTreeSet<usize> {
        let (mut all, mut pending) = (BTreeSet::new(), files.collect::<Vec<_>>());
        while let Some(file) = pending.pop() {
            pending.extend(all.insert(file).then(|| &self.importers[file]).into_iter().flatten());
        }
        all
    }
}
