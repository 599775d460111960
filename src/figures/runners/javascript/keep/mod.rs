//! Chooses the code that a figure needs. Takes some files, the first of which ends with the function to call,
//! and returns the units to keep.
//!
//! A unit is kept if it sets or changes a name which a kept unit mentions.

mod search;

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use self::search::{Found, search};
use super::facts::{Name, Unit};
use super::files::File;
use super::graph::{Graph, Node};
use super::{globals, loading};

/// A rehearsal may find more units to keep, and then another is needed. After this many, the files count as
/// too tangled.
const MOST_REHEARSALS: usize = 20;

/// The index of a file, and that of a unit in it.
pub type UnitId = (usize, usize);

/// The statement for whose sake a unit is kept. If the unit cannot run, this is what the author has to look at.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Cause {
    pub statement: UnitId,
    /// The needed variable that the statement may change, if that is known.
    pub variable: Option<String>,
}

/// What `keep` chose. Each `Vec` has one entry for each file.
#[derive(Serialize, Deserialize)]
pub struct Kept {
    pub units: Vec<BTreeSet<usize>>,
    /// The top-level names and globals that the kept units need.
    pub variables: Vec<BTreeSet<String>>,
    /// The exports that the kept units need. An empty name stands for `Name::UnnamedExports`.
    pub exports: Vec<BTreeSet<String>>,
    /// The first file's variables whose value comes from the figure alone.
    pub presets: BTreeSet<String>,
    /// Why each unit is kept. A definition that the function plainly uses has no entry.
    pub causes: BTreeMap<UnitId, Cause>,
    /// A kept unit may change a built-in object, as `Array.prototype.sum = …` does.
    is_patching: bool,
}

/// The units that the function needs. `rehearse` returns the units that were left out and yet change
/// something needed, which are then kept too. `None` if the files are too tangled to tell.
pub fn keep(files: &[File], rehearse: impl Fn(&Kept) -> Vec<UnitId>) -> Option<Kept> {
    let mut effects = Effects::of(files)?;
    let mut changers = Vec::new();
    for _ in 0..MOST_REHEARSALS {
        let kept = effects.keep(&changers, files[0].outline.presets.clone());
        let more = rehearse(&kept);
        if more.is_empty() {
            return Some(kept);
        }
        changers.extend(more);
    }
    None
}

/// The first file's units that may set or change one of the chosen top-level names.
pub fn changers_of(files: &[File], is_chosen: impl Fn(&String) -> bool) -> BTreeSet<usize> {
    let Some(mut effects) = Effects::of(files) else { return BTreeSet::new() };
    let names = files[0].outline.declared.iter().filter(|name| is_chosen(name));
    let units = names.flat_map(|name| effects.affecting(0, Name::Top(name.clone())));
    units.filter(|(file, _)| *file == 0).map(|(_, unit)| unit).collect()
}

impl Kept {
    /// The globals that more than one file needs.
    pub fn shared_globals(&self, files: &[File]) -> BTreeSet<String> {
        let mut users: BTreeMap<&String, BTreeSet<usize>> = BTreeMap::new();
        for (file, unit) in self.each(files) {
            for name in globals_of(&files[file], unit).filter(|name| is_authors(name)) {
                users.entry(name).or_default().insert(file);
            }
        }
        users.into_iter().filter(|(_, files)| files.len() > 1).map(|(name, _)| name.clone()).collect()
    }

    /// The built-in objects that the kept units may change, which must be restored after each call. `Math`
    /// and `console` are left out, since each call has its own.
    pub fn borrowed(&self, files: &[File]) -> BTreeSet<String> {
        let named = self.each(files).flat_map(|(file, unit)| globals_of(&files[file], unit));
        let is_shared = |name: &&String| {
            (*name == "Function" || globals::built_in_objects().contains(&name.as_str()))
                && !matches!(name.as_str(), "Math" | "console")
        };
        named.filter(|_| self.is_patching).filter(is_shared).cloned().collect()
    }

    pub fn each<'f>(&self, files: &'f [File]) -> impl Iterator<Item = (usize, &'f Unit)> {
        let by_file = self.units.iter().enumerate();
        by_file.flat_map(move |(file, units)| {
            units.iter().map(move |it| (file, &files[file].outline.units[*it]))
        })
    }
}

fn globals_of<'f>(file: &'f File, unit: &'f Unit) -> impl Iterator<Item = &'f String> {
    unit.mentions.iter().filter_map(|name| match name {
        Name::Top(name) if !file.outline.declared.contains(name) => Some(name),
        _ => None,
    })
}

/// Whether a global is one that the author's own files may share.
fn is_authors(name: &str) -> bool {
    let kinds = [
        globals::is_built_in,
        globals::is_per_file,
        globals::is_host,
        globals::is_global_object,
        globals::defers,
    ];
    !kinds.iter().any(|is_of_kind| is_of_kind(name)) && name != super::pieces::DEFAULT
}

/// Which units affect which names.
struct Effects<'f> {
    graph: Graph<'f>,
    affecting: FxHashMap<Node, Vec<UnitId>>,
}

impl<'f> Effects<'f> {
    fn of(files: &'f [File]) -> Option<Self> {
        let mut graph = Graph::new(files);
        let mut affecting: FxHashMap<Node, Vec<UnitId>> = FxHashMap::default();
        for (file, units) in loading::effects(&mut graph)?.into_iter().enumerate() {
            for (unit, nodes) in units.into_iter().enumerate() {
                nodes.into_iter().for_each(|node| affecting.entry(node).or_default().push((file, unit)));
            }
        }
        Some(Self { graph, affecting })
    }

    fn affecting(&mut self, file: usize, name: Name) -> Vec<UnitId> {
        self.affecting.get(&self.graph.node(file, name)).cloned().unwrap_or_default()
    }

    fn keep(&mut self, changers: &[UnitId], presets: BTreeSet<String>) -> Kept {
        let files = self.graph.files;
        let Found { units, needed, causes, is_patching } = search(self, changers, &presets);

        // `run` sets a preset only after loading. If kept code uses it while the file loads, it needs the
        // file's own value after all, so search again without it.
        let mut unused = presets.clone();
        unused.retain(|name| {
            let users = [Name::Used, Name::Top].map(|kind| self.affecting(0, kind(name.clone()))).concat();
            !users.iter().any(|(file, unit)| units[*file].contains(unit))
        });
        if unused != presets {
            return self.keep(changers, unused);
        }
        let (mut variables, mut exports) =
            (vec![BTreeSet::new(); files.len()], vec![BTreeSet::new(); files.len()]);
        for node in needed {
            match self.graph.name(node) {
                (file, Name::Top(name)) => variables[*file].insert(name.clone()),
                (file, Name::Export(Some(name))) => exports[*file].insert(name.clone()),
                (file, Name::UnnamedExports) => exports[*file].insert(String::new()),
                _ => false,
            };
        }
        Kept { units, variables, exports, presets, causes, is_patching }
    }
}
