//! The `pin` command.

use super::arguments::Pin;
use super::terminal::{Terminal, counted};
use crate::diagnostic::{Diagnostic, Report};
use crate::load::Disk;
use crate::lock::Acceptance;
use crate::write::{self, Workspace};
use crate::{Stages, site_path};

pub fn pin(arguments: &Pin, terminal: &Terminal) -> bool {
    let report = Report::default();
    let plan = report.keep(open_site(arguments)).and_then(|disk| {
        let acceptance = acceptance(arguments, &disk);
        let _workspace = Workspace::enter(&disk);
        report.keep(write::finish_interrupted_pin(&disk))?;
        let (cache, may_preprocess) = (&Workspace::stored_cache(&disk), arguments.book.preprocess);
        let plan = Stages { disk: &disk, cache, report: &report, may_preprocess }.plan_pins(&acceptance)?;
        report.keep(write::write_pins(&plan, &disk)).map(|()| plan)
    });
    let succeeded = terminal.conclude(&report.into_sorted(), &arguments.dir, false);
    let Some(plan) = plan else { return succeeded };
    let counts =
        [(plan.new, "new"), (plan.moved, "moved"), (plan.accepted, "accepted"), (plan.dropped, "dropped")];
    let changes: Vec<_> = counts
        .iter()
        .filter(|(count, _)| *count > 0)
        .map(|(count, what)| format!("{count} {what}"))
        .collect();
    if succeeded {
        let changes = if changes.is_empty() { "no change".into() } else { changes.join(", ") };
        terminal.status("Pinned", &format!("{}: {changes}", counted(plan.lock.0.len(), "excerpt")));
    } else if !changes.is_empty() {
        terminal.status("Pinned", &format!("{}; the problems above remain", changes.join(", ")));
    }
    succeeded
}

fn open_site(arguments: &Pin) -> Result<Disk, Diagnostic> {
    crate::open_site(&arguments.dir).map_err(|problem| {
        if arguments.accepts_all() && !arguments.dir.is_dir() {
            problem.hint(format!("to accept only that, write `--accept={}`", arguments.dir.display()))
        } else {
            problem
        }
    })
}

fn acceptance(arguments: &Pin, disk: &Disk) -> Acceptance {
    if arguments.accepts_all() {
        return Acceptance::All;
    }
    // Messages show names with the site's folder in front and a column behind, so those are taken too.
    let folder = format!("{}/", site_path::join("", &arguments.dir.to_string_lossy()));
    let spellings = |name: &String| {
        let name = without_number(name).filter(|rest| without_number(rest).is_some()).unwrap_or(name);
        let joined = site_path::join("", name);
        [joined.strip_prefix(&folder).map_or_else(|| disk.name_of(name), str::to_owned), joined]
    };
    Acceptance::Only(arguments.accept.iter().map(spellings).collect())
}

/// `a.md` for `a.md:3`.
fn without_number(name: &str) -> Option<&str> {
    name.rsplit_once(':').filter(|(_, number)| number.parse::<usize>().is_ok()).map(|(rest, _)| rest)
}
