//! Some files in, the first ending with the function to call; the units that it needs out.
//!
//! A unit is kept if it sets or changes a name which a kept unit mentions.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::facts::Name;
use super::files::File;
use super::graph::{Graph, Node};
use super::loading;

/// For each file, the indexes of its kept units. Nothing if the files are too tangled to tell.
pub fn keep(files: &[File]) -> Option<Vec<BTreeSet<usize>>> {
    let mut graph = Graph::new(files);
    let mut affecting: FxHashMap<Node, Vec<(usize, usize)>> = FxHashMap::default();
    for (file, units) in loading::effects(&mut graph)?.into_iter().enumerate() {
        for (unit, nodes) in units.into_iter().enumerate() {
            nodes.into_iter().for_each(|node| affecting.entry(node).or_default().push((file, unit)));
        }
    }
    let units = files
        .iter()
        .enumerate()
        .flat_map(|(index, file)| (0..file.outline.units.len()).map(move |unit| (index, unit)));
    let patchers: Vec<_> =
        units.filter(|&(file, unit)| !files[file].outline.units[unit].patches.is_empty()).collect();

    let (mut kept, mut needed) = (vec![BTreeSet::new(); files.len()], FxHashSet::default());
    let mut pending = vec![(0, files[0].outline.units.len() - 1)];
    while let Some((file, index)) = pending.pop() {
        if !kept[file].insert(index) {
            continue;
        }
        let unit = &files[file].outline.units[index];
        for name in &unit.mentions {
            for node in needs(&mut graph, file, name).into_iter().filter(|node| needed.insert(*node)) {
                pending.extend(affecting.get(&node).into_iter().flatten());
            }
        }
        // Nothing ties `x.mod(3)` to `Number.prototype.mod = …` but the name.
        let text = &files[file].script.text[unit.span.clone()];
        let is_used = |&&(file, unit): &&(usize, usize)| {
            files[file].outline.units[unit].patches.iter().any(|name| text.contains(name))
        };
        pending.extend(patchers.iter().filter(is_used));
    }
    Some(kept)
}

/// Any export also needs what sets up the object of exports as a whole.
fn needs(graph: &mut Graph, file: usize, name: &Name) -> Vec<Node> {
    let mut nodes = graph.resolve(file, name);
    for node in nodes.clone() {
        if let &(file, Name::Export(_) | Name::UnnamedExports) = graph.name(node) {
            let shared = [Name::ExportsObject, Name::UnnamedExports, Name::Export(Some("__esModule".into()))];
            nodes.extend(shared.map(|name| graph.node(file, name)));
        }
    }
    nodes
}
