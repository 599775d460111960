//! Works out what happens while files load. Takes their graph, and returns for each unit the names that it
//! may set or change.
//!
//! It starts from the top-level statements and follows their calls. A call can reveal where a value goes,
//! and that can reveal another call, so it goes round until nothing new turns up.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::facts::{Link, Name, Native, Origin};
use super::graph::{Graph, Node};

/// After following this many edges, the files count as too tangled to judge.
const MOST_WORK: usize = 30_000_000;

/// The index of a file, and that of a body in it.
type Place = (usize, usize);

/// A body that may run while the files load, with a node for each value that it handles.
#[derive(Default)]
struct Running {
    /// Objects, and what is put into them.
    stores: Vec<(Node, Node)>,
    calls: Vec<Call>,
    callees: BTreeSet<usize>,
    affects: BTreeSet<Node>,
}

struct Call {
    callee: Node,
    receiver: Node,
    /// A node for each argument. Empty if their order is not known.
    each_argument: Vec<Node>,
    arguments: Node,
    native: Native,
}

struct Loading<'g, 'a> {
    graph: &'g mut Graph<'a>,
    indexes: FxHashMap<Place, usize>,
    running: Vec<Running>,
    /// For a top-level name, the indexes in `running` of the bodies that set it.
    set_by: FxHashMap<Node, Vec<usize>>,
    /// For each body in `running`, the top-level names that it sets.
    set_together: Vec<Vec<Node>>,
}

/// The names that each unit of each file may set or change. `None` if the files are too tangled.
pub fn effects(graph: &mut Graph) -> Option<Vec<Vec<BTreeSet<Node>>>> {
    let files = graph.files;
    let mut loading = Loading {
        graph,
        indexes: FxHashMap::default(),
        running: Vec::new(),
        set_by: FxHashMap::default(),
        set_together: Vec::new(),
    };
    let starts: Vec<Vec<_>> = (files.iter().enumerate())
        .map(|(index, file)| {
            file.outline.units.iter().map(|unit| loading.start((index, unit.body))).collect()
        })
        .collect();
    loop {
        let edges = loading.graph.edge_count();
        let mut index = 0;
        while index < loading.running.len() {
            loading.follow(index);
            if loading.graph.work.get() > MOST_WORK {
                return None;
            }
            index += 1;
        }
        if edges == loading.graph.edge_count() {
            break;
        }
    }
    Some(
        starts
            .iter()
            .map(|units| units.iter().map(|start| loading.affected_from(*start)).collect())
            .collect(),
    )
}

impl Loading<'_, '_> {
    fn start(&mut self, place @ (file, body): Place) -> usize {
        if let Some(index) = self.indexes.get(&place) {
            return *index;
        }
        let (graph, mut running) = (&mut *self.graph, Running::default());
        let body = &graph.files[file].outline.bodies[body];
        for (name, value) in &body.assignments {
            let node = graph.node(file, name.clone());
            graph.link_all(node, file, value);
            let is_shared = matches!(
                name,
                Name::Top(_) | Name::Export(_) | Name::ExportsObject | Name::Anything | Name::Loaded(_)
            );
            running.affects.extend(is_shared.then_some(node));
        }
        for store in &body.stores {
            running.stores.push((graph.value(file, &store.object), graph.value(file, &store.value)));
        }
        for call in &body.calls {
            let in_order = call.arguments.iter().filter(|_| call.is_in_order);
            running.calls.push(Call {
                callee: graph.value(file, &call.callee),
                receiver: graph.value(file, &call.receiver),
                each_argument: in_order.map(|argument| graph.value(file, argument)).collect(),
                arguments: graph.value(file, &call.arguments.concat()),
                native: call.native,
            });
        }
        for node in &running.affects {
            self.set_by.entry(*node).or_default().push(self.running.len());
        }
        self.set_together.push(running.affects.iter().copied().collect());
        for name in body.uses.intersection(&graph.files[file].outline.presets) {
            running.affects.insert(graph.node(file, Name::Used(name.clone())));
        }
        self.indexes.insert(place, self.running.len());
        self.running.push(running);
        self.running.len() - 1
    }

    fn follow(&mut self, index: usize) {
        let mut running = std::mem::take(&mut self.running[index]);
        for (object, value) in running.stores.clone() {
            self.store(&mut running, object, value);
        }
        let calls = std::mem::take(&mut running.calls);
        calls.iter().for_each(|call| self.call(&mut running, call));
        self.running[index] = Running { calls, ..running };
    }

    fn store(&mut self, running: &mut Running, object: Node, value: Node) {
        for node in self.graph.changed_with(object, false) {
            if self.is_variable(node) {
                self.graph.link(node, Origin::of(value).linked(Link::Contains));
            }
            self.change(running, node);
        }
    }

    fn call(&mut self, running: &mut Running, call: &Call) {
        if call.native == Native::Nothing && self.graph.functions(call.callee, false).is_empty() {
            return;
        }
        let is_host = self.graph.is_host(call.receiver) || self.graph.is_host(call.callee);
        let own = if is_host { Vec::new() } else { self.graph.functions(call.callee, false) };
        for &(file, body) in &own {
            self.enter(running, (file, body), call.receiver, &call.each_argument, &[call.arguments]);
            if self.graph.files[file].outline.bodies[body].is_closure {
                // A closure may change the variables that it captured. Those have no top-level name, so the
                // variable that holds the closure counts as changed.
                for holder in [call.callee, call.receiver] {
                    for node in self.graph.changed_with(holder, false) {
                        self.change(running, node);
                        running.affects.extend(self.closures_beside(node));
                    }
                }
            }
        }
        let is_unknown =
            || own.is_empty() || self.graph.is_foreign(call.callee) || self.graph.is_foreign(call.receiver);
        let is_deep = match call.native {
            Native::Nothing => return,
            Native::Anything if !is_unknown() => return,
            _ if is_host => false,
            Native::Reads => false,
            Native::ChangesReceiver => {
                self.store(running, call.receiver, call.arguments);
                false
            }
            Native::Anything => {
                for node in
                    [call.receiver, call.arguments].map(|it| self.graph.changed_with(it, true)).concat()
                {
                    // A function that is handed over is called, not changed.
                    if !self.graph.is_function(node) {
                        self.change(running, node);
                    }
                }
                true
            }
        };
        for callback in self.graph.functions(call.arguments, is_deep) {
            self.enter(running, callback, call.receiver, &[], &[call.receiver, call.arguments]);
        }
    }

    /// Notes that `running` calls a function, and links the function's parameters to the arguments. If
    /// `each_argument` is empty, a parameter may get any of `given`, or any part of them.
    fn enter(
        &mut self,
        running: &mut Running,
        (file, body): Place,
        this: Node,
        each_argument: &[Node],
        given: &[Node],
    ) {
        running.callees.insert(self.start((file, body)));
        let graph = &mut *self.graph;
        let any = given.iter().flat_map(|node| [Origin::of(*node), Origin::of(*node).part()]);
        let mut give = |name, origins: Vec<Origin<Node>>| {
            let node = graph.node(file, name);
            origins.into_iter().for_each(|origin| graph.link(node, origin));
        };
        give(Name::This(body), vec![Origin::of(this)]);
        give(Name::Arguments(body), given.iter().map(|node| Origin::of(*node)).collect());
        for index in 0..self.parameters((file, body)) {
            let own = each_argument.get(index).map(|node| Origin::of(*node));
            let origins = if each_argument.is_empty() { any.clone().collect() } else { Vec::from_iter(own) };
            let node = self.graph.node(file, Name::Parameter(body, index));
            origins.into_iter().for_each(|origin| self.graph.link(node, origin));
        }
    }

    /// The closures that were set together with `node`. After `const { add, total } = makeCounter()`, a call
    /// of `add` may change what `total` captured.
    fn closures_beside(&self, node: Node) -> impl Iterator<Item = Node> {
        let is_closure = |(file, body): Place| self.graph.files[file].outline.bodies[body].is_closure;
        let beside = self.set_by.get(&node).into_iter().flatten().flat_map(|it| &self.set_together[*it]);
        beside
            .copied()
            .filter(move |it| *it != node && self.graph.functions(*it, true).into_iter().any(is_closure))
    }

    fn parameters(&self, (file, body): Place) -> usize {
        self.graph.files[file].outline.bodies[body].parameters
    }

    fn is_variable(&self, node: Node) -> bool {
        !matches!(self.graph.name(node).1, Name::Fresh | Name::Function(_) | Name::Local(usize::MAX))
    }

    fn change(&self, running: &mut Running, node: Node) {
        if matches!(self.graph.name(node).1, Name::Top(_) | Name::Export(_) | Name::UnnamedExports) {
            running.affects.insert(node);
        }
    }

    fn affected_from(&self, start: usize) -> BTreeSet<Node> {
        let (mut seen, mut pending, mut affected) = (BTreeSet::from([start]), vec![start], BTreeSet::new());
        while let Some(running) = pending.pop().map(|index| &self.running[index]) {
            affected.extend(&running.affects);
            pending.extend(running.callees.iter().filter(|callee| seen.insert(**callee)));
        }
        affected
    }
}
