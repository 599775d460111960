//! The `compile` command. It builds each Rust function under `[code]` whose wasm is missing or stale.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::terminal::{Terminal, counted};
use crate::base::diagnostic::{Report, Severity};
use crate::base::limits;
use crate::commands::pipeline::{Pipeline, open_site};
use crate::commands::write::{Workspace, compiled};
use crate::figures::calculators;
use crate::figures::runners::rust::{self, FOLDER};

#[derive(clap::Args)]
pub struct Arguments {
    /// The site's folder
    #[arg(default_value = ".")]
    dir: PathBuf,
}

pub fn compile(arguments: &Arguments, terminal: &Terminal) -> bool {
    let report = Report::default();
    let summary = run(arguments, terminal, &report);
    let succeeded = terminal.conclude(&report.into_sorted(), &arguments.dir, false);
    if let Some(summary) = summary.filter(|_| succeeded) {
        terminal.status("Compiled", &summary);
    }
    succeeded
}

fn run(arguments: &Arguments, terminal: &Terminal, report: &Report) -> Option<String> {
    let disk = &report.keep(open_site(&arguments.dir))?;
    let (_workspace, cache) = (Workspace::enter(disk), &Workspace::stored_cache(disk));
    let (loaded_site, parsed_editions) = Pipeline { disk, cache, report, may_preprocess: false }.read()?;
    let root = &loaded_site.settings.source_root;
    let sources = &loaded_site.settings.sources(disk, cache);
    let functions = calculators::compiled_code(&parsed_editions, &loaded_site.settings, sources, report);
    let functions: BTreeMap<_, _> = functions.into_iter().map(|it| (it.stored_name(), it)).collect();

    let save = |name: &str, bytes: &[u8]| compiled::save(name, bytes, disk);
    let mut built = 0;
    for (name, function) in functions.iter().filter(|(_, it)| rust::prepare(it, root, sources).is_err()) {
        terminal.status("Compiling", &format!("`{}` of {}", function.symbol.value, function.source.path));
        let saved = rust::compile(function, root, sources, &save).and_then(|module| save(name, &module));
        built += usize::from(report.keep(saved).is_some());
    }
    // Delete wasm that nothing uses, but not after an error, when a function may only seem unused.
    if !report.has(Severity::Error) {
        for name in disk.names_in(FOLDER).iter().map(|file| format!("{FOLDER}/{file}")) {
            let is_ours =
                || disk.bytes(&name, limits::TEXT_BYTES).is_ok_and(|bytes| rust::is_compiled(&bytes));
            if !functions.contains_key(&name) && is_ours() {
                report.keep(compiled::remove(&name, disk));
            }
        }
    }
    Some(match (built, functions.len()) {
        (_, 0) => "nothing: no calculator names a Rust function under [code]".into(),
        (0, all) => format!("nothing: the wasm of {} is up to date", counted(all, "function")),
        _ => format!("{} into {FOLDER}/; commit that folder", counted(built, "function")),
    })
}
