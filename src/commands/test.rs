//! The `test` command.

use std::collections::HashSet;
use std::path::Path;

use super::arguments::Test;
use super::terminal::{Terminal, counted};
use crate::base::diagnostic::{Report, Severity};
use crate::base::disk::Disk;
use crate::base::site_path;
use crate::chapters::parse::{self, Transcript};
use crate::checks::review::Mend;
use crate::checks::transcripts;
use crate::commands::pipeline::{Pipeline, open_site};
use crate::commands::write::{self, Workspace};

#[derive(Default)]
struct Tally {
    transcripts: usize,
    commands: usize,
    accepted: usize,
}

pub fn test(arguments: &Test, terminal: &Terminal) -> bool {
    let report = Report::default();
    let file = arguments.dir.file_name().map(|name| name.to_string_lossy());
    let file = file.filter(|name| site_path::is_markdown(name) && !arguments.dir.is_dir());
    let folder = match arguments.dir.parent().filter(|_| file.is_some()) {
        Some(parent) if parent.as_os_str().is_empty() => Path::new("."),
        parent => parent.unwrap_or(&arguments.dir),
    };
    let disk = report.keep(if file.is_some() { Disk::open(folder) } else { open_site(folder) });
    let tally = disk.as_ref().and_then(|disk| {
        let (transcripts, root) = match &file {
            Some(name) => (parse::transcripts_of(&report.keep(disk.text(name))?), String::new()),
            None => of_site(disk, &report)?,
        };
        Some(run(&transcripts, &disk.root().join(root), arguments.accept, disk, &report))
    });
    let problems = report.into_sorted();
    terminal.hand_over(&problems, &arguments.format, disk.as_ref(), folder);
    let succeeded = terminal.conclude(&problems, folder, false);
    match tally.filter(|tally| !arguments.format.json && (succeeded || tally.accepted > 0)) {
        Some(Tally { transcripts: 0, .. }) => {
            terminal.remark("Nothing to test: a transcript is a fence that starts with ```console test")
        }
        Some(Tally { transcripts, commands, accepted }) => {
            let changes =
                if accepted > 0 { format!("; accepted the new output of {accepted}") } else { String::new() };
            let (commands, transcripts) = (counted(commands, "command"), counted(transcripts, "transcript"));
            terminal.status("Tested", &format!("{commands} in {transcripts}{changes}"));
        }
        None => {}
    }
    succeeded
}

/// A site's transcripts and its `source_root`. `None` if a chapter cannot be read.
fn of_site(disk: &Disk, report: &Report) -> Option<(Vec<Transcript>, String)> {
    let own = Report::default();
    let read =
        Pipeline { disk, cache: &Workspace::stored_cache(disk), report: &own, may_preprocess: false }.read();
    // Warnings are for `check` to give.
    own.into_sorted().into_iter().filter(|it| it.severity == Severity::Error).for_each(|it| report.add(it));
    let (loaded_site, parsed_editions) = read.filter(|_| !report.has(Severity::Error))?;
    let all =
        parsed_editions.iter().flat_map(|edition| &edition.chapters).flat_map(|chapter| &chapter.transcripts);
    // Several chapters of a book may include one file.
    let mut seen = HashSet::new();
    let transcripts = all.filter(|it| seen.insert(it.place.to_string())).cloned().collect();
    Some((transcripts, loaded_site.settings.source_root))
}

/// Runs the transcripts one after the other, since they share a folder.
fn run(transcripts: &[Transcript], folder: &Path, may_accept: bool, disk: &Disk, report: &Report) -> Tally {
    let (mut tally, mut mends) = (Tally::default(), Vec::new());
    for outcome in
        transcripts.iter().filter_map(|transcript| report.keep(transcripts::run(transcript, folder)))
    {
        tally.transcripts += 1;
        tally.commands += outcome.command_count;
        for change in outcome.changes {
            if may_accept {
                tally.accepted += 1;
                mends.extend(change.edits.into_iter().map(|it| Mend { place: it.place, spelling: it.text }));
            } else {
                report.add(change.problem);
            }
        }
    }
    if report.keep(write::write_mends(&mends, disk)).is_none() {
        tally.accepted = 0;
    }
    tally
}
