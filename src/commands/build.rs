//! The `build` and `check` commands.

use std::time::Instant;

use super::arguments::{Build, Check};
use super::summary;
use super::terminal::{Terminal, counted};
use crate::base::diagnostic::{Diagnostic, Report, Severity, print};
use crate::base::disk::Disk;
use crate::chapters::load::LOCK_FILE;
use crate::checks::review::{Plan, Rules, StalePolicy, UPGRADED_LOCK};
use crate::commands::pipeline::{Pipeline, State, open_site};
use crate::commands::write::{self, Workspace};
use crate::pages::render::Purpose;

pub fn build(arguments: &Build, terminal: &Terminal) -> bool {
    let (start, report) = (Instant::now(), Report::default());
    let out = arguments.out.clone().unwrap_or_else(|| arguments.dir.join("public"));
    let published = terminal.with_progress(|progress| {
        let disk = report.keep(open_site(&arguments.dir))?;
        let workspace = Workspace::enter(&disk);
        workspace.report_problem(&report);
        report.keep(write::finish_interrupted_pin(&disk))?;
        let cache = Workspace::stored_cache(&disk);
        let stale = if arguments.allow_stale { StalePolicy::Publish } else { StalePolicy::Stop };
        let may_preprocess = arguments.book.preprocess;
        let pipeline = Pipeline { disk: &disk, cache: &cache, report: &report, may_preprocess };
        // Under `--strict`, a missing pin is a warning that must be able to stop the build.
        let pins_new = !(arguments.locked || arguments.strict && disk.is_file(LOCK_FILE));
        let mut resolved = pipeline.resolve(Rules { stale, is_locked: arguments.locked, pins_new })?;
        let output = match has_pages(&resolved) {
            true => Some(pipeline.render(&resolved.site, Purpose::Publish, progress)?),
            false => None,
        };
        let may_go_on = || (!arguments.strict || !report.has(Severity::Warning)).then_some(());
        may_go_on()?;
        resolved.additions = resolved.additions.filter(|plan| write_additions(plan, &disk, &report));
        may_go_on()?;
        let Some(output) = output else { return Some((0, 0, resolved)) };
        let (written, ()) = rayon::join(|| write::publish(&output, &out, &disk), || workspace.store(&cache));
        let files = output.0.len();
        leave_to_exit((output, cache));
        Some((report.keep(written)?, files, resolved))
    });
    let succeeded = terminal.conclude(&report.into_sorted(), &arguments.dir, arguments.strict);
    if let Some((written, files, resolved)) = published {
        let (out, seconds) = (out.strip_prefix(".").unwrap_or(&out).display(), start.elapsed().as_secs_f64());
        let files = counted(files, "file");
        announce_additions(&resolved, terminal);
        if has_pages(&resolved) {
            let place = format!("into {out} in {seconds:.2} s ({written} of {files} written)");
            terminal.status("Built", &format!("{} {place}", contents(&resolved)));
        }
        remarks(&resolved, terminal);
        leave_to_exit(resolved);
    }
    succeeded
}

/// The process is about to end, and freeing a whole site piece by piece would add a tenth to a rebuild.
fn leave_to_exit<T>(value: T) {
    std::mem::forget(value);
}

/// Returns whether the lock was written. A site on a read-only disk can still be built.
fn write_additions(plan: &Plan, disk: &Disk, report: &Report) -> bool {
    let unguarded = |problem: Diagnostic| {
        problem.into_warning().hint("what is new has no pin, so a change to its code will not be noticed")
    };
    report.keep(write::write_pins(plan, disk).map_err(unguarded)).is_some()
}

fn announce_additions(resolved: &State, terminal: &Terminal) {
    let Some(plan) = &resolved.additions else { return };
    let kinds =
        [(plan.new, "new excerpt"), (plan.new_figures, "new figure")].into_iter().filter(|it| it.0 > 0);
    let kinds: Vec<_> = kinds.map(|(count, kind)| counted(count, kind)).collect();
    let what = if kinds.is_empty() { "what is new".into() } else { kinds.join(" and ") };
    terminal.status("Pinned", &format!("{what} in {LOCK_FILE}; commit it"));
    if resolved.is_lock_outdated {
        terminal.remark(UPGRADED_LOCK);
    }
}

pub fn check(arguments: &Check, terminal: &Terminal) -> bool {
    let report = Report::default();
    let disk = report.keep(open_site(&arguments.dir));
    let resolved = terminal.with_progress(|progress| {
        let disk = disk.as_ref()?;
        report.keep(write::refuse_interrupted_pin(disk))?;
        let (cache, may_preprocess) = (&Workspace::stored_cache(disk), arguments.book.preprocess);
        let pipeline = Pipeline { disk, cache, report: &report, may_preprocess };
        let resolved =
            pipeline.resolve(Rules { is_locked: arguments.locked, ..Rules::new(StalePolicy::Stop) })?;
        if has_pages(&resolved) {
            leave_to_exit(pipeline.render(&resolved.site, Purpose::Check, progress)?);
        }
        Some(resolved)
    });
    let problems = report.into_sorted();
    terminal.hand_over(&problems, &arguments.format, disk.as_ref(), &arguments.dir);
    let succeeded = terminal.conclude(&problems, &arguments.dir, arguments.strict);
    if let Some(resolved) = resolved.filter(|_| succeeded && !arguments.format.json) {
        if has_pages(&resolved) {
            terminal.status("Checked", &contents(&resolved));
        }
        remarks(&resolved, terminal);
        if !resolved.has_lock
            && resolved.site.chapters().any(|it| !it.excerpts.is_empty() || !it.calculators.asked.is_empty())
        {
            let hint = "No kaisetsu.lock yet, so no change of code can be noticed: run `kaisetsu pin`";
            terminal.remark(&print::for_folder(hint, &arguments.dir.to_string_lossy()));
        }
        leave_to_exit(resolved);
    }
    succeeded
}

/// A site may only guard other documents.
fn has_pages(resolved: &State) -> bool {
    resolved.site.chapters().next().is_some()
}

pub fn contents(resolved: &State) -> String {
    let chapters = || resolved.site.chapters();
    let excerpts = counted(chapters().map(|it| it.excerpts.len()).sum(), "excerpt");
    let calculators = counted(chapters().map(|it| it.calculators.figure_count()).sum(), "calculator");
    format!("{}, {excerpts} and {calculators}", counted(chapters().count(), "page"))
}

fn remarks(resolved: &State, terminal: &Terminal) {
    if !resolved.guarded.is_empty() {
        let quotes = counted(resolved.guarded.iter().map(|document| document.excerpts.len()).sum(), "quote");
        let documents = counted(resolved.guarded.len(), "guarded document");
        terminal.status("Checked", &format!("{quotes} in {documents}"));
    }
    summary::published(&resolved.site).iter().for_each(|line| terminal.remark(line));
}
