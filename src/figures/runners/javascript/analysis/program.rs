//! Joins the outlines of all the files, and files each use under the targets that it may change or run.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::effects::{Change, Effect};
use super::index::{Index, add};
use super::outline::{How, Outline, Shape, Site, Target, Timing, Unit, Use, Variable};
use super::values::Values;

/// A file, as far as the analysis is concerned.
pub struct Linked<'a> {
    pub outline: &'a Outline,
    /// For each request, the index of its file.
    pub targets: Vec<Option<usize>>,
    /// It is a page's script, so its top-level names are globals.
    pub is_global: bool,
    /// Code that we cannot see may use its exports, or its globals.
    pub is_exposed: bool,
}

#[derive(Default)]
pub struct Program {
    /// The units of all the files, in order, and the file of each.
    pub units: Vec<Unit>,
    pub files: Vec<usize>,
    /// For each file, those that load it.
    importers: Vec<Vec<usize>>,
    pub values: Values,
    pub declarations: FxHashMap<Variable, Vec<usize>>,
    /// The variables that are named outside their own declarations.
    pub named: FxHashSet<Variable>,
    /// Whether listeners for a user's events count like any other code.
    pub fires_events: bool,
    pub changes: Index<(Site, Effect)>,
    /// The globals and the parts of built-in objects that are among `changes`.
    pub changed_globals: BTreeSet<Target>,
    /// The code that may call a function which is at a target.
    pub runs: Index<Site>,
    /// The answers of `changes` so far.
    pub known: std::sync::Mutex<FxHashMap<(Target, bool), Vec<Change>>>,
}

impl Linked<'_> {
    /// A target of this file as the whole program knows it.
    fn target(&self, file: usize, target: &Target) -> Target {
        let other = |number: usize| if number == 0 { Some(file) } else { self.targets[number - 1] };
        let variable = match &target.variable {
            Variable::Top(_, name) if self.is_global => Variable::Global(name.clone()),
            Variable::Top(_, name) => Variable::Top(file, name.clone()),
            Variable::Exports(0) if self.is_global => Variable::AnyGlobal,
            Variable::Exports(number) => other(*number).map_or(Variable::Missing, Variable::Exports),
            Variable::Loaded(number) => other(*number).map_or(Variable::Missing, Variable::Loaded),
            variable => variable.clone(),
        };
        target.path.iter().fold(Target::of(variable), |it, key| it.with(key))
    }
}

impl Program {
    pub fn of(linked: &[Linked]) -> Self {
        let fires_events = linked.iter().any(|file| file.outline.fires_events);
        let mut program = Self { fires_events, importers: vec![Vec::new(); linked.len()], ..Self::default() };
        linked.iter().enumerate().for_each(|(index, file)| program.add_file(index, file));
        let units = std::mem::take(&mut program.units);
        let uses = units.iter().flat_map(|it| &it.uses);
        program.values.learn(uses.clone());
        program.values.forget_handed(uses.clone());
        uses.for_each(|it| program.add_use(it, linked[program.files[it.site.unit]].outline.is_strict));

        // A global is there for other code if it is put on `window`, or nothing here names it. If the page
        // has scripts that we cannot read, those may call any function.
        let is_open = linked.iter().any(|file| file.is_exposed && file.is_global);
        let is_exposed = |target @ Target { variable, path }: &Target| {
            let is_private = program.declarations.contains_key(variable) && program.named.contains(variable);
            let is_function = matches!(program.values.full_shape(target), Shape::Function | Shape::Method);
            path.is_empty() && !variable.is_built_in() && (!is_private || is_open && is_function)
        };
        let exports = (0..linked.len()).filter(|it| linked[*it].is_exposed).map(Variable::Exports);
        let globals = program.changed_globals.iter().filter(|it| is_exposed(it)).cloned();
        for name in exports.map(Target::of).chain(globals).flat_map(|it| program.values.names(&it, true)) {
            add(&mut program.runs, &name, Site { timing: Timing::Exposed, ..Site::default() });
        }
        Self { units, ..program }
    }

    fn add_file(&mut self, index: usize, file: &Linked) {
        let variable = |name: &String| file.target(index, &super::names::top(name)).variable;
        file.targets.iter().flatten().for_each(|target| self.importers[*target].push(index));
        file.outline.declared.iter().for_each(|it| _ = self.declarations.entry(variable(it)).or_default());
        self.values.has_getters |= file.outline.has_getters;
        self.values.has_changing_getters |= file.outline.has_changing_getters;
        // The default export of a CommonJS file may be all its exports.
        let all = Some(Target::of(Variable::Exports(index))).filter(|_| file.outline.is_common_js);
        all.into_iter().for_each(|all| add(&mut self.values.links, &all.with("default"), all));
        for mut unit in file.outline.units.iter().cloned() {
            let own: Vec<_> = unit.declares.iter().map(variable).collect();
            own.iter().for_each(|it| self.declarations.entry(it.clone()).or_default().push(self.units.len()));
            for Use { target, how, site } in &mut unit.uses {
                (*target, site.unit) = (file.target(index, target), self.units.len());
                if let How::Link(holder) = how {
                    *holder = file.target(index, holder);
                }
                let is_named = !matches!(how, How::Set(_)) && !own.contains(&target.variable);
                self.named.extend(is_named.then(|| target.variable.clone()));
                if self.fires_events && site.timing == Timing::User {
                    site.timing = Timing::Now;
                }
            }
            unit.uses.retain(|it| it.site.timing != Timing::User);
            self.files.push(index);
            self.units.push(unit);
        }
    }

    fn add_use(&mut self, each @ &Use { site, .. }: &Use, is_strict: bool) {
        let values = &self.values;
        // Outside strict mode, `this` in a plain call is the global object.
        let is_plain_call = each.how == How::Call && each.target.path.is_empty();
        if is_plain_call && !is_strict && values.shape(&each.target) == Shape::Method {
            add(&mut self.changes, &Target::of(Variable::AnyGlobal), (site, Effect::HandsOver));
        }
        for (target, how) in values.spelled_out(each) {
            let (is_set, is_handed) = (matches!(how, How::Set(_)), site.is_handed || how != How::Call);
            for name in if is_set { values.slots(&target) } else { values.names(&target, how == How::Pass) } {
                let ((effect, runs), trusted) = (values.effect(&name, &how), values.trusted(&name));
                runs.then(|| add(&mut self.runs, &trusted, Site { is_handed, ..site }));
                let Some(effect) = effect else { continue };
                add(&mut self.changes, &trusted, (site, effect));
                // Any code may call `Array.prototype.sum` as `list.sum()`, and a promise may call a `then`.
                let is_then = name.path.last().is_some_and(|it| it == "then");
                if is_set && (name.is_on_built_in_prototype() || is_then) {
                    add(&mut self.runs, &trusted, Site { timing: Timing::Later, is_defined: false, ..site });
                }
                let is_global = is_set && matches!(name.variable, Variable::Global(_));
                self.changed_globals.extend((is_global || name.variable.is_built_in()).then_some(trusted));
            }
        }
    }

    /// Whether it is a global that no code here gives a value, such as `document`.
    pub fn is_foreign(&self, variable: &Variable) -> bool {
        let is_known = variable.is_built_in() || self.declarations.contains_key(variable);
        let is_set = || self.changed_globals.contains(&Target::of(variable.clone()));
        matches!(variable, Variable::Global(_)) && !is_known && !is_set()
    }

    pub fn with_importers(&self, files: impl Iterator<Item = usize>) -> BTreeSet<usize> {
        let (mut all, mut pending) = (BTreeSet::new(), files.collect::<Vec<_>>());
        while let Some(file) = pending.pop() {
            pending.extend(all.insert(file).then(|| &self.importers[file]).into_iter().flatten());
        }
        all
    }
}
