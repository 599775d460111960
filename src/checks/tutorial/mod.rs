//! Checks that a tutorial leaves nothing out. Takes its steps and the site's excerpts. Warns of each change
//! that no chapter shows, and of each step that is shown too late.
//!
//! ```text
//! steps      Which commits or folders are the steps?
//! ledger     Which lines does each step add and remove?
//! coverage   Which of those do the excerpts show?
//! ```

mod coverage;
mod ledger;
mod steps;

use crate::base::diagnostic::{Diagnostic, Report, shorten};
use crate::base::site_path;
use crate::base::text::{Lines, Place};
use crate::chapters::load::{LOCK_FILE, SETTINGS_FILE, Settings};
use crate::sources::excerpt::Excerpt;
use crate::sources::files::Sources;
use coverage::Coverage;
use ledger::{Edit, Ledger};
use steps::Steps;

const MOST_LISTED_LINES: usize = 8;

/// `excerpts` are those of the original language in reading order, each with the place of its fence.
pub fn check(settings: &Settings, excerpts: &[(&Excerpt, &Place)], sources: &Sources, report: &Report) {
    let Some(range) = &settings.tutorial else { return };
    let quoted = excerpts.iter().filter_map(|(excerpt, _)| excerpt.quote.source.id().commit).collect();
    let Some(steps) = report.keep(Steps::of(range, &quoted, sources)) else { return };
    // The site's own files may be committed along with the steps, and need no explaining.
    let own = [
        format!("{}/", sources.path_of(&settings.content)),
        sources.path_of(SETTINGS_FILE),
        sources.path_of(LOCK_FILE),
    ];
    let is_own = |name: &str| {
        steps.are_commits() && own.iter().any(|it| name == it || it.ends_with('/') && name.starts_with(it))
    };
    // A hidden file may hold secrets, so no warning asks the author to show it.
    let is_wanted =
        |name: &str| !settings.tutorial_exempt.is_match(name) && !is_own(name) && !site_path::is_hidden(name);
    let Some(ledger) = report.keep(Ledger::of(&steps, &is_wanted, &range.place)) else { return };

    let mut coverage = Coverage::new(&ledger);
    // Diffs go first. Otherwise a preview of the finished code would count as the first showing of every
    // step.
    let mut order: Vec<_> = excerpts.iter().enumerate().collect();
    order.sort_by_key(|(_, (excerpt, _))| excerpt.before.is_none());
    let mut first_showings: Vec<_> = order
        .into_iter()
        .filter_map(|(position, (excerpt, place))| Some((position, coverage.add(excerpt, &steps)?, *place)))
        .collect();
    first_showings.sort_by_key(|(position, ..)| *position);
    for pair in first_showings.windows(2).filter(|pair| pair[1].1 < pair[0].1) {
        let ((_, later, earlier_place), (_, step, place)) = (pair[0], pair[1]);
        let message =
            format!("the step {} is shown after the later step {}", steps.name(step), steps.name(later));
        let detail = format!("that one is shown at {}:{}", earlier_place.text.name, earlier_place.line());
        let hint = "move this excerpt before that one, so that a reader can type the changes in as they come";
        report.add(Diagnostic::warning("step-out-of-order", message).at(place).detail([detail]).hint(hint));
    }
    for edit in &ledger.edits {
        if let Some(lines) = coverage.unshown(edit) {
            report.add(unshown(edit, lines, &steps).at(&range.place));
        }
    }
}

/// `lines` are the removed and the added ones that are not shown.
fn unshown(edit: &Edit, lines: [Lines; 2], steps: &Steps) -> Diagnostic {
    let (file, step) = (&edit.file, steps.name(edit.step));
    let what = match (&file.before, &file.after) {
        (None, _) => "adds",
        (_, None) => "deletes",
        _ if file.is_renamed() => "renames a file to",
        _ => "changes",
    };
    let sides = [('-', &file.before), ('+', &file.after)].into_iter().zip(&lines);
    let mut listed = sides.flat_map(|((sign, version), lines)| {
        lines.numbers().filter_map(move |number| {
            Some(format!("{sign} {number}: {}", shorten(version.as_ref()?.source.text.line(number))))
        })
    });
    let name = &file.latest().name;
    Diagnostic::warning(
        "change-unshown",
        format!("the step {step} {what} `{name}`, and no chapter shows all of that"),
    )
    .detail(listed.by_ref().take(MOST_LISTED_LINES))
    .detail(Some(listed.count()).filter(|more| *more > 0).map(|more| format!("  … and {more} more lines")))
    .hint(format!("show it with {}, or list the file in `tutorial_exempt`", steps.fence_for(edit.step)))
}
