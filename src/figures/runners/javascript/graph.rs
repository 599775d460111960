//! A graph of where each value may come from, across files. Takes the files' outlines, and answers questions
//! such as "which functions may this be?" and "what else changes if this does?".

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::facts::{Link, Name, Origin};
use super::files::File;
use super::globals;

/// How many edges deep a question such as `is_primitive` looks. Past that, it gives the safe answer, which
/// keeps more code.
const MOST_LOOKED_THROUGH: usize = 5;

/// A name in one file, or an unnamed value.
pub type Node = usize;

pub struct Graph<'a> {
    pub files: &'a [File],
    nodes: FxHashMap<(usize, Name), Node>,
    names: Vec<(usize, Name)>,
    edges: Vec<Vec<Origin<Node>>>,
    known_edges: FxHashSet<(Node, Origin<Node>)>,
    exports: Vec<BTreeSet<&'a str>>,
    /// The number of the current search, and for each node and way of reaching it, that of the latest search
    /// that got there. It serves as a set of visited nodes that never needs clearing.
    searches: RefCell<(u32, Vec<u32>)>,
    /// How many edges have been followed so far, so that `loading` can give up.
    pub work: Cell<usize>,
}

impl<'a> Graph<'a> {
    pub fn new(files: &'a [File]) -> Self {
        let exports_of = |file: &'a File| {
            let assigned = file.outline.bodies.iter().flat_map(|body| &body.assignments);
            assigned
                .filter_map(|(name, _)| if let Name::Export(name) = name { name.as_deref() } else { None })
                .collect()
        };
        let (nodes, names, edges, known_edges, searches, work) = Default::default();
        Self {
            files,
            nodes,
            names,
            edges,
            known_edges,
            searches,
            exports: files.iter().map(exports_of).collect(),
            work,
        }
    }

    pub fn node(&mut self, file: usize, name: Name) -> Node {
        let key = (
            if matches!(name, Name::Property(_) | Name::Thrown | Name::Fresh | Name::Anything) {
                0
            } else {
                file
            },
            name,
        );
        if let Some(node) = self.nodes.get(&key) {
            return *node;
        }
        self.nodes.insert(key.clone(), self.names.len());
        self.names.push(key);
        self.edges.push(Vec::new());
        self.names.len() - 1
    }

    pub fn name(&self, node: Node) -> &(usize, Name) {
        &self.names[node]
    }

    pub fn edge_count(&self) -> usize {
        self.known_edges.len()
    }

    pub fn link(&mut self, node: Node, origin: Origin<Node>) {
        if self.known_edges.insert((node, origin.clone())) {
            self.edges[node].push(origin);
        }
    }

    pub fn link_all(&mut self, node: Node, file: usize, origins: &[Origin]) {
        for &Origin { ref name, link, is_part, is_result } in origins {
            for name in self.resolve(file, name) {
                self.link(node, Origin { name, link, is_part, is_result });
            }
        }
    }

    /// A node for the value of an expression.
    pub fn value(&mut self, file: usize, origins: &[Origin]) -> Node {
        self.names.push((file, Name::Local(usize::MAX)));
        self.edges.push(Vec::new());
        let node = self.names.len() - 1;
        self.link_all(node, file, origins);
        node
    }

    /// The nodes that a name stands for in a file. An import leads to the exports of the file that it names.
    pub fn resolve(&mut self, file: usize, name: &Name) -> Vec<Node> {
        match name {
            Name::Imported(request, export) => match self.files[file].targets[*request] {
                Ok(target) => {
                    let is_whole =
                        export.as_deref() == Some("default") && !self.exports[target].contains("default");
                    self.resolve(target, &Name::Export(export.clone().filter(|_| !is_whole)))
                }
                Err(_) => vec![self.node(file, Name::Imported(*request, None))],
            },
            Name::Export(wanted) => {
                let mut nodes = Vec::new();
                for holder in self.with_stars(file) {
                    let names = self.exports[holder]
                        .iter()
                        .filter(|name| wanted.as_deref().is_none_or(|it| it == **name));
                    let names: Vec<_> = names.map(|name| Name::Export(Some((*name).into()))).collect();
                    nodes.extend(names.into_iter().map(|name| self.node(holder, name)));
                }
                if wanted.is_none() || nodes.is_empty() {
                    let [unnamed, object, fresh] = [Name::UnnamedExports, Name::ExportsObject, Name::Fresh]
                        .map(|it| self.node(file, it));
                    self.link(unnamed, Origin::of(fresh));
                    self.link(unnamed, Origin::of(object).linked(Link::Either));
                    nodes.push(unnamed);
                }
                nodes
            }
            _ => vec![self.node(file, name.clone())],
        }
    }

    /// A file, and all those whose exports it passes on with `export *`.
    fn with_stars(&self, file: usize) -> Vec<usize> {
        let (mut found, mut next) = (vec![file], 0);
        while let Some(file) = found.get(next).map(|index| &self.files[*index]) {
            let targets =
                file.outline.stars.iter().filter_map(|request| file.targets[*request].as_ref().ok());
            let new: Vec<_> = targets.filter(|target| !found.contains(target)).collect();
            found.extend(new);
            next += 1;
        }
        found
    }

    /// The names whose objects may change when the value of `start` is changed. With `is_deep`, the change
    /// may be to anything inside that value too.
    pub fn changed_with(&self, start: Node, is_deep: bool) -> Vec<Node> {
        let mut reached = self.reach(start, is_deep, false);
        reached.retain(|node| !self.is_primitive(&Origin::of(*node), 0));
        reached
    }

    /// The functions that `start` may be. With `is_deep`, also those that it may hold. Each is given as the
    /// indexes of a file and a body.
    pub fn functions(&self, start: Node, is_deep: bool) -> Vec<(usize, usize)> {
        let function = |node: Node| match self.names[node] {
            (file, Name::Function(body)) => Some((file, body)),
            _ => None,
        };
        self.reach(start, is_deep, true).into_iter().filter_map(function).collect()
    }

    /// The nodes that the value of `start` may come from. Functions are also found by the property that they
    /// were stored under. Objects are not, since that would tie together all objects that have a property of
    /// the same name.
    fn reach(&self, start: Node, is_deep: bool, seeks_functions: bool) -> Vec<Node> {
        let (search, seen) = &mut *self.searches.borrow_mut();
        *search += 1;
        seen.resize(4 * self.names.len(), 0);
        let (mut pending, mut reached) = (vec![(start, is_deep, false)], Vec::new());
        while let Some((node, is_deep, is_called)) = pending.pop() {
            let way = 4 * node + 2 * usize::from(is_deep) + usize::from(is_called);
            if std::mem::replace(&mut seen[way], *search) == *search {
                continue;
            }
            match self.names[node] {
                (file, Name::Function(body)) if is_called => {
                    let returned = self.nodes.get(&(file, Name::Returned(body)));
                    pending.extend(returned.map(|returned| (*returned, is_deep, false)));
                }
                _ if !is_called => reached.push(node),
                _ => {}
            }
            if !seeks_functions && !is_called && node != start && self.is_host(node) {
                continue;
            }
            self.work.set(self.work.get() + self.edges[node].len() + 1);
            for edge in &self.edges[node] {
                let is_called = is_called || edge.is_result;
                let is_dead_end = edge.link == Link::Contains && !is_deep
                    || !seeks_functions && !is_called && self.is_property(edge.name)
                    || !is_called && edge.is_part && self.is_flat(edge.name, 0);
                if !is_dead_end {
                    pending.push((
                        edge.name,
                        is_deep || edge.is_part || edge.link == Link::Either,
                        is_called,
                    ));
                }
            }
        }
        reached
    }

    fn is_property(&self, node: Node) -> bool {
        matches!(self.names[node].1, Name::Property(_))
    }

    /// Whether the value is surely no object.
    fn is_primitive(&self, origin: &Origin<Node>, depth: usize) -> bool {
        match self.names[origin.name].1 {
            Name::Property(_) => !origin.is_result,
            Name::Fresh | Name::Function(_) => false,
            _ if origin.is_result || depth > MOST_LOOKED_THROUGH => false,
            _ if origin.is_part => self.is_flat(origin.name, depth + 1),
            _ => self.edges[origin.name].iter().all(|edge| self.is_primitive(edge, depth + 1)),
        }
    }

    /// Whether the value surely holds no object, like `{ speed: 120 }`.
    fn is_flat(&self, node: Node, depth: usize) -> bool {
        let holds_none =
            |edge: &Origin<Node>| match *edge == Origin::of(edge.name) && !self.is_property(edge.name) {
                true => self.is_flat(edge.name, depth + 1),
                false => self.is_primitive(edge, depth + 1),
            };
        depth <= MOST_LOOKED_THROUGH
            && !matches!(self.names[node].1, Name::Function(_))
            && self.edges[node].iter().all(holds_none)
    }

    /// Whether the value is surely a function.
    pub fn is_function(&self, node: Node) -> bool {
        self.edges[node].iter().all(|edge| !edge.is_result)
            && self.all_sources(node, 0, &|node| matches!(self.names[node].1, Name::Function(_)))
    }

    /// Whether the value surely belongs to the browser or to Node, like a canvas.
    pub fn is_host(&self, node: Node) -> bool {
        self.gives_host(node, false, 0)
    }

    /// Like `is_host`. With `is_called`, it asks about what calling the value returns, as for
    /// `const find = (id) => document.getElementById(id)`.
    fn gives_host(&self, node: Node, is_called: bool, depth: usize) -> bool {
        if let (file, Name::Function(body)) = self.names[node] {
            let returned = self.nodes.get(&(file, Name::Returned(body)));
            return is_called && returned.is_some_and(|it| self.gives_host(*it, false, depth + 1));
        }
        // Any function counts as returning its `this`, in case it is called with `new`.
        let is_own_this = |edge: &Origin<Node>| matches!((&self.names[node].1, &self.names[edge.name].1), (Name::Returned(a), Name::This(b)) if a == b && !edge.is_part && !edge.is_result);
        let mut sources = self.edges[node]
            .iter()
            .filter(|it| it.link == Link::Same && !self.is_property(it.name) && !is_own_this(it))
            .peekable();
        self.global(node).is_some_and(|name| globals::is_host(name) || globals::is_global_object(name))
            || depth < 2 * MOST_LOOKED_THROUGH
                && sources.peek().is_some()
                && sources.all(|edge| self.gives_host(edge.name, is_called || edge.is_result, depth + 1))
    }

    /// Whether the value may come from a package, or from a script that we have not read.
    pub fn is_foreign(&self, node: Node) -> bool {
        let is_foreign = |node: &Node| {
            matches!(self.names[*node].1, Name::Imported(..))
                || self.global(*node).is_some_and(|name| !globals::is_host(name))
        };
        let (mut seen, mut pending) = (FxHashSet::default(), vec![node]);
        while let Some(node) = pending.pop() {
            if is_foreign(&node) {
                return true;
            }
            self.work.set(self.work.get() + self.edges[node].len());
            pending.extend(self.sources(node).filter(|source| seen.insert(*source)));
        }
        false
    }

    fn global(&self, node: Node) -> Option<&str> {
        let (file, Name::Top(name)) = &self.names[node] else { return None };
        (self.sources(node).next().is_none() && !self.files[*file].outline.declared.contains(name))
            .then_some(name)
    }

    /// The nodes that the value itself was taken from: `b` after `a = b`, but not after `a = [b]`.
    fn sources(&self, node: Node) -> impl Iterator<Item = Node> {
        self.edges[node]
            .iter()
            .filter(|edge| edge.link == Link::Same && !self.is_property(edge.name))
            .map(|edge| edge.name)
    }

    fn all_sources(&self, node: Node, depth: usize, test: &dyn Fn(Node) -> bool) -> bool {
        test(node)
            || depth < 2 * MOST_LOOKED_THROUGH
                && self.sources(node).next().is_some()
                && self.sources(node).all(|source| self.all_sources(source, depth + 1, test))
    }
}
