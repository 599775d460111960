//! The `pin` command.

use super::arguments::Pin;
use super::terminal::{Terminal, counted};
use crate::diagnostic::Report;
use crate::lock::Acceptance;
use crate::write::{self, Workspace};
use crate::{Stages, site_path};

pub fn pin(arguments: &Pin, terminal: &Terminal) -> bool {
    let report = Report::default();
    // Messages show names with the site's folder in front, so those are taken too.
    let folder = format!("{}/", site_path::join("", &arguments.dir.to_string_lossy()));
    let spellings = |name: &String| {
        let name = site_path::join("", name);
        [name.strip_prefix(&folder).unwrap_or(&name).to_owned(), name]
    };
    let accepts_all = arguments.accept.iter().any(String::is_empty);
    let acceptance = if accepts_all {
        Acceptance::All
    } else {
        Acceptance::Only(arguments.accept.iter().map(spellings).collect())
    };
    let plan = report.keep(crate::open_site(&arguments.dir)).and_then(|disk| {
        let _workspace = Workspace::enter(&disk);
        report.keep(write::finish_interrupted_pin(&disk))?;
        let plan = Stages { disk: &disk, cache: &Workspace::stored_cache(&disk), report: &report }
            .plan_pins(&acceptance)?;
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
        terminal.status("Pinned", &format!("the others: {}", changes.join(", ")));
    }
    succeeded
}
