//! Joins the outlines of all the files into one program, in which a name means the same everywhere.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::effects::{Change, Origin};
use super::heap::Heap;
use super::index::Index;
use super::outline::{Form, How, Outline, Site, Timing, Unit, Use};
use super::target::{Target, Variable};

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
    pub heap: Heap,
    pub declarations: FxHashMap<Variable, Vec<usize>>,
    /// The variables that are read outside their own declarations, and those that are assigned.
    pub named: FxHashSet<Variable>,
    pub assigned: BTreeSet<Variable>,
    /// Whether listeners for a user's events count like any other code.
    pub fires_events: bool,
    /// Whether any `require` may or may not run.
    pub is_lazy: bool,
    /// Whether any code may freeze or seal an object.
    pub may_freeze: bool,
    pub changes: Index<Origin>,
    /// The built-in prototypes that are among `changes`.
    pub prototypes: Vec<Target>,
    /// Who may run a unit's code: as its body, or (`true`) as a function that it has handed over.
    pub callers: FxHashMap<(usize, bool), BTreeSet<Site>>,
    /// The changes that were traced back so far. The parts of one object often have the same.
    pub known: std::sync::Mutex<FxHashMap<Vec<Origin>, Vec<Change>>>,
}

impl Linked<'_> {
    /// A target of this file as the whole program knows it, given the indexes of the file and of its first unit.
    fn target(&self, indexes @ (file, first): (usize, usize), target: &Target) -> Target {
        let other = |number: usize| if number == 0 { Some(file) } else { self.targets[number - 1] };
        let variable = match &target.variable {
            Variable::Top(_, name) if self.is_global => Variable::Global(name.clone()),
            Variable::Top(_, name) => Variable::Top(file, name.clone()),
            Variable::Made(unit, shape, it) => {
                Variable::Made(first + unit, *shape, self.target(indexes, it).into())
            }
            Variable::Exports(0) if self.is_global => Variable::Window,
            Variable::Exports(number) => other(*number).map_or(Variable::Unnamed, Variable::Exports),
            Variable::Loaded(number) => other(*number).map_or(Variable::Unnamed, Variable::Loaded),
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
        program.heap.globals = program.keys_of_window();
        let units = std::mem::take(&mut program.units);
        program.heap.fill(&units);
        units.iter().flat_map(|it| &it.uses).for_each(|it| program.add_use(it));
        program.expose(linked, &units);
        let changed = program.changes.0.keys().filter(|it| matches!(it, Variable::Prototype(_)));
        let is_lazy = program.named.iter().any(|it| matches!(it, Variable::Loaded(_)));
        Self { units, is_lazy, prototypes: changed.cloned().map(Target::of).collect(), ..program }
    }

    fn add_file(&mut self, index: usize, file: &Linked) {
        let indexes = (index, self.units.len());
        let variable = |name: &String| file.target(indexes, &Target::top(name)).variable;
        file.targets.iter().flatten().for_each(|target| self.importers[*target].push(index));
        file.outline.declared.iter().for_each(|it| _ = self.declarations.entry(variable(it)).or_default());
        self.heap.getters = self.heap.getters.max(file.outline.getters);
        for mut unit in file.outline.units.iter().cloned() {
            let whole = self.units.len() - unit.distance;
            let own: Vec<_> = self.units.get(whole).unwrap_or(&unit).declares.iter().map(variable).collect();
            own.iter()
                .filter(|_| unit.distance == 0)
                .for_each(|it| self.declarations.entry(it.clone()).or_default().push(whole));
            for Use { target, how, site } in &mut unit.uses {
                (*target, site.unit) = (file.target(indexes, target), self.units.len());
                match how {
                    How::Set if target.path.is_empty() => _ = self.assigned.insert(target.variable.clone()),
                    _ => self.named.extend(Some(target.variable.clone()).filter(|it| !own.contains(it))),
                }
                if let How::Link(holder) = how {
                    *holder = file.target(indexes, holder);
                }
                if self.fires_events && site.timing == Timing::User {
                    site.timing = Timing::Now;
                }
            }
            unit.uses.retain(|it| it.site.timing != Timing::User);
            self.may_freeze |= unit.may_freeze();
            self.files.push(index);
            self.units.push(unit);
        }
        // The default export of a CommonJS file may be all its exports.
        let (all, site) = (Target::of(Variable::Exports(index)), Site { unit: indexes.1, ..Site::default() });
        if let Some(unit) = self.units.get_mut(site.unit).filter(|_| file.outline.is_common_js) {
            unit.uses.push(Use { how: How::Link(all.with("default")), target: all, site });
        }
    }

    /// Code that holds the window may reach a global whose name is written as a key, as in `root.speed`.
    fn keys_of_window(&self) -> BTreeSet<Target> {
        let is_computed = |it: &Use| it.target.variable == Variable::Window && !it.target.path.is_empty();
        let has_computed = self.units.iter().flat_map(|it| &it.uses).any(is_computed);
        let keys: FxHashSet<_> = self.units.iter().flat_map(|it| &it.keys).collect();
        let is_key =
            |it: &&Variable| matches!(it, Variable::Global(name) if has_computed || keys.contains(name));
        let properties = self.assigned.iter().filter(|it| self.is_property(it));
        properties.filter(is_key).cloned().map(Target::of).collect()
    }

    /// `let`, `const` or `var`, if the variable is declared with one.
    pub fn keyword(&self, variable: &Variable) -> Option<&str> {
        let unit = &self.units[*self.declarations.get(variable)?.first()?];
        if let Form::Variable(keyword) = &unit.form { Some(keyword) } else { None }
    }

    /// Whether it is a global that is also a key of the window.
    pub fn is_property(&self, variable: &Variable) -> bool {
        let is_own = matches!(variable, Variable::Global(_)) && !variable.is_built_in();
        is_own && !matches!(self.keyword(variable), Some("let" | "const"))
    }

    /// Whether it is a global that no code here gives a value, such as `document`.
    pub fn is_foreign(&self, variable: &Variable) -> bool {
        let is_known = self.declarations.contains_key(variable) || self.assigned.contains(variable);
        self.is_property(variable) && !is_known
    }

    /// The top-level unit that holds this one.
    pub fn whole(&self, unit: usize) -> usize {
        if self.units[unit].distance == 0 { unit } else { self.whole(unit - self.units[unit].distance) }
    }

    pub fn with_importers(&self, files: impl Iterator<Item = usize>) -> BTreeSet<usize> {
        let (mut all, mut pending) = (BTreeSet::new(), files.collect::<Vec<_>>());
        while let Some(file) = pending.pop() {
            pending.extend(all.insert(file).then(|| &self.importers[file]).into_iter().flatten());
        }
        all
    }
}
