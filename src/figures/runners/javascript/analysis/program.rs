//! Joins the outlines of all the files, and files each use under the targets that it may change or run.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::effects::Effect;
use super::index::Index;
use super::linked::Linked;
use super::outline::{Context, How, Shape, Target, Unit, Use, Variable};
use super::values::Values;

#[derive(Default)]
pub struct Program {
    /// The units of all the files, in order, and the file of each.
    pub units: Vec<Unit>,
    pub files: Vec<usize>,
    /// For each file, those that load it.
    importers: Vec<Vec<usize>>,
    pub values: Values,
    pub declarations: FxHashMap<Variable, Vec<usize>>,
    /// Whether listeners for a user's events count like any other code.
    pub fires_events: bool,
    pub changes: Index<Occurrence>,
    /// The globals and the parts of built-in objects that are among `changes`.
    pub changed_globals: BTreeSet<Target>,
    /// The code that may call a function which is at a target.
    pub runs: Index<Occurrence>,
    pub mentions: FxHashMap<Variable, Vec<Occurrence>>,
    /// The units that have a top-level `return` or `throw`.
    pub returners: Vec<usize>,
    /// The targets whose functions someone else may call.
    pub exposed: Index<()>,
    /// The units that export functions by handing them over, as a bundler's `__export(all, { f: () => f })`
    /// does.
    pub exporters: BTreeSet<usize>,
}

#[derive(Clone, Copy)]
pub struct Occurrence {
    pub unit: usize,
    pub offset: usize,
    pub context: Context,
    pub effect: Effect,
}

impl Program {
    pub fn of(linked: &[Linked]) -> Self {
        let fires_events = linked.iter().any(|file| file.outline.fires_events);
        let mut program = Self { fires_events, importers: vec![Vec::new(); linked.len()], ..Self::default() };
        let mut units = Vec::new();
        for (index, file) in linked.iter().enumerate() {
            file.targets.iter().flatten().for_each(|target| program.importers[*target].push(index));
            for name in &file.outline.declared {
                program.declarations.entry(file.variable(index, name)).or_default();
            }
            for unit in &file.outline.units {
                for name in &unit.declares {
                    program.declarations.entry(file.variable(index, name)).or_default().push(units.len());
                }
                program.returners.extend(unit.returns.then_some(units.len()));
                program.files.push(index);
                units.push(file.unit(index, unit, linked, fires_events));
            }
        }
        program.values = Values::of(&units);
        for (index, unit) in units.iter_mut().enumerate() {
            unit.uses.extend(program.handed_by_storing(unit));
            let is_strict = linked[program.files[index]].outline.is_strict;
            unit.uses.iter().for_each(|each| program.add(index, each, is_strict));
        }
        program.units = units;
        program.expose_exports(linked);
        program.expose_globals(linked.iter().any(|file| file.is_exposed && file.is_global));
        program
    }

    /// What is stored in an object that we know nothing of, as in `image.onload = start`, is handed over.
    fn handed_by_storing(&self, unit: &Unit) -> Vec<Use> {
        let is_own = |object: &Target| unit.uses.iter().any(|it| it.target == *object && it.is_set());
        let handed = |each: &Use| {
            let value = match &each.how {
                How::Set(Shape::Same(value)) => value,
                How::Set(Shape::Function | Shape::Method) => &each.target,
                _ => return None,
            };
            let (object, _) = each.target.split()?;
            let is_unknown = self.values.full_shape(&object) == Shape::Unknown && !is_own(&object);
            is_unknown.then(|| Use { target: value.clone(), how: How::Pass, ..*each })
        };
        unit.uses.iter().filter_map(handed).collect()
    }

    fn add(&mut self, unit: usize, each: &Use, is_strict: bool) {
        let (values, Use { target, how, offset, context }) = (&self.values, each);
        let occurrence = Occurrence { unit, offset: *offset, context: *context, effect: Effect::HandsOver };
        if !each.is_set() {
            self.mentions.entry(target.variable.clone()).or_default().push(occurrence);
        }
        // Outside strict mode, `this` in a plain call is the global object.
        if *how == How::Call && !is_strict && target.path.is_empty() && values.shape(target) == Shape::Method
        {
            self.changes.add(&Target::of(Variable::AnyGlobal), occurrence);
        }
        for (target, how) in values.spelled_out(target, how) {
            let is_set = matches!(how, How::Set(_));
            for name in if is_set { values.slots(&target) } else { values.names(&target, how == How::Pass) } {
                let ((effect, runs), trusted) = (values.effect(&name, &how), values.trusted(&name));
                if runs {
                    let is_handed = context.is_handed || how != How::Call;
                    self.runs.add(
                        &trusted,
                        Occurrence { context: Context { is_handed, ..*context }, ..occurrence },
                    );
                }
                let Some(effect) = effect else { continue };
                self.changes.add(&trusted, Occurrence { effect, ..occurrence });
                if is_set && matches!(name.variable, Variable::Global(_)) || name.variable.is_built_in() {
                    self.changed_globals.insert(trusted);
                }
            }
        }
    }

    fn expose_exports(&mut self, linked: &[Linked]) {
        let Self { units, values, exposed, exporters, .. } = self;
        let files = (0..linked.len()).filter(|it| linked[*it].is_exposed && !linked[*it].is_global);
        let mut pending: Vec<_> = files.map(|it| Target::of(Variable::Exports(it))).collect();
        let mut seen = BTreeSet::new();
        while !pending.is_empty() {
            pending.drain(..).flat_map(|it| values.names(&it, true)).for_each(|it| exposed.add(&it, ()));
            // A statement that computes an export, or fills an exported record, may put in it what it hands
            // over.
            let fills = |it: &Use| {
                it.how == How::Pass && it.target.path.is_empty() && values.shape(&it.target) == Shape::Record
            };
            for (index, unit) in units.iter().enumerate() {
                let uses = unit.uses.iter().filter(|it| it.is_now() && !it.context.is_defined);
                let mut made = uses.clone().filter(|it| it.how == How::Set(Shape::Unknown) || fills(it));
                if made.any(|it| !exposed.around(&it.target, false).is_empty()) && seen.insert(index) {
                    let passed = uses.filter(|it| it.how == How::Pass).map(|it| &it.target);
                    exporters.extend(
                        (unit.has_getters || passed.clone().any(|it| values.is_function(it)))
                            .then_some(index),
                    );
                    pending.extend(passed.cloned());
                }
            }
        }
    }

    /// A global is there for other code if it is put on `window`, or nothing here names it. With `is_open`,
    /// the page has scripts that we cannot read, and those may call any function.
    fn expose_globals(&mut self, is_open: bool) {
        for target in
            self.changed_globals.iter().filter(|it| it.path.is_empty() && !it.variable.is_built_in())
        {
            let mut mentions = self.mentions.get(&target.variable).into_iter().flatten();
            let declared = self.declarations.get(&target.variable);
            let is_named = declared.is_some_and(|own| mentions.any(|it| !own.contains(&it.unit)));
            if !is_named || is_open && self.values.is_function(target) {
                self.values.names(target, true).iter().for_each(|name| self.exposed.add(name, ()));
            }
        }
    }

    /// Whether it is a global that no code here gives a value, such as `document`.
    pub fn is_foreign(&self, variable: &Variable) -> bool {
        matches!(variable, Variable::Global(_))
            && !variable.is_built_in()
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
