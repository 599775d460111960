//! A trial run that finds what reading the code missed. Takes some files and their kept units, and returns
//! the other units that turn out to change a value which the kept ones use.
//!
//! Reading the code cannot find every change: `[...list]` may run a generator, and `+point` a `valueOf`. So
//! all of the files run once, in an engine of their own, with stand-ins for the page and for packages.
//! `runtime/rehearsal/` compares the needed values before and after each unit that was left out. Reading is
//! still needed, for the branches that a stand-in does not take, and it stands alone where a rehearsal cannot
//! finish.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use serde::Deserialize;
use serde_json::json;

use super::emit::{self, Order};
use super::facts::Name;
use super::files::File;
use super::globals;
use super::keep::{Kept, UnitId};
use crate::base::cache::Cache;
use crate::figures::runners::machine::{Machine, with_stack};
use crate::figures::runners::{Position, runtime};

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Report {
    changers: Vec<usize>,
    used_stand_ins: bool,
}

pub fn changers(files: &[File], kept: &Kept, cache: &Cache) -> Vec<UnitId> {
    static SCRIPT: LazyLock<String> = LazyLock::new(|| runtime::script("rehearsal/main.js"));
    let modules: Vec<_> = (0..files.len()).map(|index| module(files, index, cache)).collect();
    let plan = plan(files, kept);
    let rehearse = |is_contrary: bool, one_by_one: bool| {
        let machine = Machine::new().ok()?;
        machine.run(&SCRIPT).ok()?;
        machine.run("globalThis.modules=[];").ok()?;
        for module in &modules {
            // A file that the engine cannot read, such as one with decorators, counts as empty.
            machine
                .run(&format!("void modules.push({module})"))
                .or_else(|_| machine.run("void modules.push(()=>()=>{})"))
                .ok()?;
        }
        let found =
            machine.text(&format!("kaisetsuRehearse(modules,{plan},{is_contrary},{one_by_one})")).ok()?;
        serde_json::from_str::<Report>(&found).ok()
    };
    // Comparing takes time, so it is first done around whole runs of units. Only if that finds a change is it
    // done unit by unit.
    let report = |is_contrary| {
        let runs = rehearse(is_contrary, false).unwrap_or_default();
        if runs.changers.is_empty() { runs } else { rehearse(is_contrary, true).unwrap_or(runs) }
    };
    let found = with_stack(|| match report(false) {
        // A real page may answer otherwise than its stand-in. So if one was used and nothing was found, try
        // the other branches too.
        Report { changers, used_stand_ins: true } if changers.is_empty() => report(true).changers,
        report => report.changers,
    });
    found.into_iter().map(|unit| (unit / Position::PER_FILE, unit % Position::PER_FILE)).collect()
}

/// One file with all its units.
fn module(files: &[File], index: usize, cache: &Cache) -> String {
    let file = &files[index];
    let order = Order {
        script: &file.script,
        file: index,
        kept: &(0..file.outline.units.len()).collect(),
        targets: file.targets.iter().map(|it| Some(it.as_ref().copied().map_err(String::as_str))).collect(),
        traced: Vec::new(),
        presets: BTreeSet::new(),
        shared: BTreeSet::new(),
        borrowed: BTreeSet::new(),
        is_rehearsal: true,
    };
    cache.remember(("script", &order), || emit::emit(&order)).map_or("()=>()=>{}".into(), |it| it.code)
}

/// Tells the rehearsal what is kept and what to watch. The result is a `Plan` of `runtime/rehearsal/main.js`.
fn plan(files: &[File], kept: &Kept) -> serde_json::Value {
    let units = kept
        .units
        .iter()
        .enumerate()
        .flat_map(|(file, units)| units.iter().map(move |it| file * Position::PER_FILE + it));
    let texts = kept.each(files).map(|(file, unit)| &files[file].script.text[unit.span.clone()]);
    let words = texts.flat_map(|text| text.split(|c: char| !c.is_alphanumeric() && !"_$".contains(c)));
    let each_file =
        files.iter().zip(&kept.variables).zip(&kept.exports).map(|((file, variables), exports)| {
            let assigned = file.outline.bodies.iter().flat_map(|body| &body.assignments);
            let spare = assigned.filter_map(|(name, _)| match name {
                Name::Export(Some(name)) if !exports.contains(name) => Some(name),
                _ => None,
            });
            json!({
                "variables": variables,
                "globals": Vec::from_iter(variables.difference(&file.outline.declared)),
                "isImported": !exports.is_empty(),
                "spareExports": spare.collect::<BTreeSet<_>>(),
            })
        });
    json!({
        "units": units.collect::<Vec<_>>(),
        "files": each_file.collect::<Vec<_>>(),
        "words": words.collect::<BTreeSet<_>>(),
        "builtIns": globals::built_in_objects(),
        "deferring": globals::DEFERRING.split(' ').collect::<Vec<_>>(),
    })
}
