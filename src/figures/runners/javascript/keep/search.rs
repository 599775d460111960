//! Follows what a function needs. Takes the names that each unit affects, and starts from the first file's
//! last unit, which holds the function. Returns the units that this needs, those that they need, and so on.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashSet;

use super::{Cause, Effects, UnitId, is_authors};
use crate::figures::runners::javascript::facts::{Name, Unit};
use crate::figures::runners::javascript::graph::{Graph, Node};

#[derive(Default)]
pub struct Found {
    pub units: Vec<BTreeSet<usize>>,
    pub needed: FxHashSet<Node>,
    pub causes: BTreeMap<UnitId, Cause>,
    pub is_patching: bool,
}

/// The units in `changers` are kept in any case. The variables in `presets` are set by the figure, so no unit
/// is kept just to set them.
pub(super) fn search(effects: &mut Effects, changers: &[UnitId], presets: &BTreeSet<String>) -> Found {
    let files = effects.graph.files;
    let entry = (0, files[0].outline.units.len() - 1);
    let found = Found {
        units: vec![BTreeSet::new(); files.len()],
        is_patching: !changers.is_empty(),
        ..Found::default()
    };
    let pending = changers.iter().map(|&statement| (Some(Cause { statement, variable: None }), statement));
    let pending = pending.chain([(None, entry)]).collect();
    let reaching_out = changers.iter().map(|(file, _)| *file).collect();
    let mut search = Search { effects, presets, found, pending, reaching_out };
    search.run(entry);
    search.found
}

struct Search<'e, 'f> {
    effects: &'e mut Effects<'f>,
    presets: &'e BTreeSet<String>,
    found: Found,
    /// Units that are still to be kept. Those with no cause sort first, so a unit gets a cause only if the
    /// function does not plainly need it.
    pending: BTreeSet<(Option<Cause>, UnitId)>,
    /// The files that change something needed in another file. A `require` that loads one must be kept.
    reaching_out: BTreeSet<usize>,
}

impl<'f> Search<'_, 'f> {
    fn unit(&self, (file, index): UnitId) -> &'f Unit {
        &self.effects.graph.files[file].outline.units[index]
    }

    fn run(&mut self, entry: UnitId) {
        let files = self.effects.graph.files;
        let all = (0..files.len())
            .flat_map(|file| (0..files[file].outline.units.len()).map(move |unit| (file, unit)));
        let patchers: Vec<_> = all.clone().filter(|id| !self.unit(*id).patches.is_empty()).collect();
        let returners: Vec<_> = all.filter(|id| self.unit(*id).returns).collect();
        self.need(0, &Name::Anything, None);
        while !self.pending.is_empty() {
            while let Some((cause, id @ (file, index))) = self.pending.pop_first() {
                if !self.found.units[file].insert(index) {
                    continue;
                }
                let unit = self.unit(id);
                unit.mentions.iter().for_each(|name| self.need(file, name, cause.as_ref()));
                self.found.is_patching |= !unit.patches.is_empty();
                // Nothing ties `x.mod(3)` to `Number.prototype.mod = …` but the name.
                let text = &files[file].script.text[unit.span.clone()];
                for &patcher in &patchers {
                    if self.unit(patcher).patches.iter().any(|name| text.contains(name)) {
                        self.add(patcher, cause.as_ref(), None);
                        self.reaching_out.insert(patcher.0);
                    }
                }
                // Whether a statement runs depends on each `return` above it.
                if unit.is_statement && id != entry {
                    let above = returners.iter().filter(|it| it.0 == file && it.1 < index);
                    above.for_each(|returner| self.add(*returner, None, None));
                }
                self.found.causes.extend(cause.map(|cause| (id, cause)));
            }
            self.need_loads();
        }
    }

    fn add(&mut self, id: UnitId, cause: Option<&Cause>, variable: Option<&String>) {
        let unit = self.unit(id);
        let own = || Cause { statement: id, variable: variable.cloned() };
        let assigned = &self.effects.graph.files[id.0].outline.bodies[unit.body].assignments;
        let defines =
            |name: &String| assigned.iter().any(|(target, _)| matches!(target, Name::Top(it) if it == name));
        let is_definition =
            if unit.is_statement { unit.label.is_some() } else { variable.is_none_or(defines) };
        let cause = cause.cloned().or_else(|| (!is_definition).then(own));
        self.pending.insert((cause, id));
    }

    /// Keeps each `require` inside a branch or a function, if it leads to a file in `reaching_out`.
    fn need_loads(&mut self) {
        let (files, mut leading) = (self.effects.graph.files, self.reaching_out.clone());
        loop {
            let count = leading.len();
            for (file, targets) in files.iter().map(|it| &it.targets).enumerate() {
                for (request, target) in targets.iter().enumerate() {
                    if target.as_ref().is_ok_and(|target| leading.contains(target)) {
                        leading.insert(file);
                        self.need(file, &Name::Loaded(request), None);
                    }
                }
            }
            if leading.len() == count {
                return;
            }
        }
    }

    fn need(&mut self, file: usize, name: &Name, cause: Option<&Cause>) {
        let variable = if let Name::Top(name) = name { Some(name) } else { None };
        if file == 0 && variable.is_some_and(|name| self.presets.contains(name)) {
            return;
        }
        for node in nodes_for(&mut self.effects.graph, file, name) {
            if !self.found.needed.insert(node) {
                continue;
            }
            let owner = self.effects.graph.name(node).0;
            for unit in self.effects.affecting.get(&node).cloned().unwrap_or_default() {
                self.add(unit, cause, variable);
                self.reaching_out.extend((unit.0 != owner).then_some(unit.0));
            }
        }
    }
}

/// The nodes that are needed when `name` is. An export also needs whatever sets up the object of exports as a
/// whole. A global is needed in every file, since any of them may set it.
fn nodes_for(graph: &mut Graph, file: usize, name: &Name) -> Vec<Node> {
    let (files, mut nodes) = (graph.files, graph.resolve(file, name));
    for node in nodes.clone() {
        if let &(file, Name::Export(_) | Name::UnnamedExports) = graph.name(node) {
            let shared = [Name::ExportsObject, Name::UnnamedExports, Name::Export(Some("__esModule".into()))];
            nodes.extend(shared.map(|name| graph.node(file, name)));
        }
    }
    if let Name::Top(global) = name
        && is_authors(global)
    {
        let is_global_in = |file: &usize| !files[*file].outline.declared.contains(global);
        if is_global_in(&file) {
            nodes.extend((0..files.len()).filter(is_global_in).map(|file| graph.node(file, name.clone())));
        }
    }
    nodes
}
