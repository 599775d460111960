//! The `compile` command. It builds each Rust function under `[code]` whose wasm is missing or stale, and records
//! the answers of Python and of other programs.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::terminal::{Terminal, counted};
use crate::base::diagnostic::{Report, Severity};
use crate::base::disk::Disk;
use crate::base::limits;
use crate::checks::review::Lock;
use crate::checks::review::figures::pinned_questions;
use crate::commands::pipeline::{Pipeline, TracedChapter, open_site};
use crate::commands::write::{Workspace, compiled};
use crate::figures::calculators::{self, Context, ENGLISH};
use crate::figures::runners::recorded::{self, Recorder};
use crate::figures::runners::rust;

#[derive(clap::Args)]
pub struct Arguments {
    /// The site's folder
    #[arg(default_value = ".")]
    dir: PathBuf,
    /// Also redo what is up to date, as after an upgrade of a package
    #[arg(long)]
    force: bool,
}

/// What became of the files in one folder.
struct Done {
    folder: &'static str,
    /// Whether bytes are those of such a file.
    is_ours: fn(&[u8]) -> bool,
    /// The name of each file that is in use, and whether it was written.
    files: BTreeMap<String, bool>,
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
    let (settings, chapters, lock) =
        &Pipeline { disk, cache, report, may_preprocess: false }.traced_chapters()?;
    let sources = &settings.sources(disk, cache);
    let context = &Context { settings, sources, language: &settings.language, words: &ENGLISH, report };

    let (mut functions, mut recorded) = (Vec::new(), Vec::new());
    for chapter @ (parsed, excerpts) in chapters {
        let (rust, has_recorded) = calculators::compiled_code(parsed, excerpts, context);
        functions.extend(rust);
        recorded.extend(has_recorded.then_some(chapter));
    }
    // Rust comes first, since a formula may pass its answer to recorded code.
    let force = arguments.force;
    let done =
        [build(functions, context, force, terminal), record(&recorded, lock, context, force, terminal)];
    // After an error, a file may only seem unused.
    if !report.has(Severity::Error) {
        done.iter().for_each(|done| remove_unused(done, disk, report));
    }
    Some(summary(&done))
}

fn build(functions: Vec<rust::Wanted>, context: &Context, force: bool, terminal: &Terminal) -> Done {
    let Context { sources, report, .. } = *context;
    let save = |name: &str, bytes: &[u8]| compiled::save(name, bytes, sources.disk);
    let build = |(name, function): (String, rust::Wanted)| {
        let is_due = force || !rust::is_fresh(&function, sources);
        if is_due {
            terminal.status("Compiling", &format!("`{}` of {}", function.title(), function.source.path));
            report.keep(rust::compile(&function, sources).and_then(|module| save(&name, &module)));
        }
        (name, is_due)
    };
    let functions: BTreeMap<_, _> = functions.into_iter().map(|it| (it.stored_name(), it)).collect();
    let files = functions.into_iter().map(build).collect();
    Done { folder: rust::FOLDER, is_ours: rust::is_compiled, files }
}

fn record(
    chapters: &[&TracedChapter],
    lock: &Lock,
    context: &Context,
    force: bool,
    terminal: &Terminal,
) -> Done {
    let Context { settings, sources, report, .. } = *context;
    let announce = |wanted: &recorded::Wanted| {
        terminal.status("Recording", &format!("`{}` of {}", wanted.name, wanted.place))
    };
    let recorder = Recorder::new(&settings.python, force, &announce, report);
    for (parsed, excerpts) in chapters {
        calculators::record(parsed, excerpts, context, &recorder, &|asked| {
            pinned_questions(parsed, asked, lock)
        });
    }
    // Nothing is written before this, so an interruption leaves every recording as it was.
    let save = |(name, text): (String, Option<String>)| {
        let saved = text.map(|text| report.keep(compiled::save(&name, text.as_bytes(), sources.disk)));
        (name, saved.is_some())
    };
    let files = recorder.finish(!report.has(Severity::Error)).into_iter().map(save).collect();
    Done { folder: recorded::FOLDER, is_ours: recorded::is_recording, files }
}

fn remove_unused(Done { folder, is_ours, files }: &Done, disk: &Disk, report: &Report) {
    for name in disk.names_in(folder).iter().map(|file| format!("{folder}/{file}")) {
        if !files.contains_key(&name)
            && disk.bytes(&name, limits::LOCK_BYTES).is_ok_and(|bytes| is_ours(&bytes))
        {
            report.keep(compiled::remove(&name, disk));
        }
    }
}

fn summary(done: &[Done]) -> String {
    let written = |done: &Done| {
        let count = done.files.values().filter(|is_written| **is_written).count();
        (count > 0).then(|| format!("{} into {}/", counted(count, "function"), done.folder))
    };
    let written: Vec<_> = done.iter().filter_map(written).collect();
    match (&written[..], done.iter().map(|it| it.files.len()).sum::<usize>()) {
        (_, 0) => "nothing: no calculator calls Rust, Python or a command".into(),
        ([], 1) => "nothing: 1 function is up to date".into(),
        ([], all) => format!("nothing: {all} functions are up to date"),
        ([one], _) => format!("{one}; commit that folder"),
        (both, _) => format!("{}; commit those folders", both.join(" and ")),
    }
}
