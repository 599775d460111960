//! The `pin` command.

mod prompt;

use std::collections::HashMap;

use super::arguments::Pin;
use super::terminal::{Terminal, counted};
use crate::base::diagnostic::{Diagnostic, Report};
use crate::base::disk::Disk;
use crate::base::site_path;
use crate::checks::review::{Acceptance, ChangedExcerpt, Question};
use crate::commands::pipeline::{Pinning, Pipeline, open_site};
use crate::commands::write::{self, Workspace};
use prompt::{Answer, ask, edit};

const COUNTED: [&str; 6] = ["new", "moved", "restyled", "accepted", "dropped", "filled in"];

pub fn pin(arguments: &Pin, terminal: &Terminal) -> bool {
    let report = Report::default();
    let Some(disk) = report.keep(open_for_pinning(arguments)) else {
        return terminal.conclude(&report.into_sorted(), &arguments.dir, false);
    };
    let mut pinner = Pinner { disk: &disk, arguments, counts: [0; 6], total: None, has_migrated: false };
    let (acceptance, unanswered) =
        if arguments.review { pinner.review(terminal) } else { (acceptance(arguments, &disk), None) };
    pinner.pin(&acceptance, &report);
    unanswered.into_iter().for_each(|problem| report.add(problem));
    let succeeded = terminal.conclude(&report.into_sorted(), &arguments.dir, false);
    pinner.summarise(succeeded, terminal);
    succeeded
}

/// `--review` pins again after each round of questions, and this adds up what all the rounds did.
struct Pinner<'a> {
    disk: &'a Disk,
    arguments: &'a Pin,
    /// One count for each word of `COUNTED`.
    counts: [usize; 6],
    /// How many excerpts and figures the lock has, once it was written.
    total: Option<(usize, usize)>,
    has_migrated: bool,
}

impl Pinner<'_> {
    /// Writes the lock and the chapters. Returns a question for each change that it met, accepted or not.
    fn pin(&mut self, acceptance: &Acceptance, report: &Report) -> Option<Vec<Question>> {
        let disk = self.disk;
        let workspace = Workspace::enter(disk);
        workspace.report_problem(report);
        report.keep(write::finish_interrupted_pin(disk))?;
        let (cache, may_preprocess) = (&Workspace::stored_cache(disk), self.arguments.book.preprocess);
        let Pinning { plan, questions, upgrades_lock } =
            Pipeline { disk, cache, report, may_preprocess }.plan_pins(acceptance)?;
        report.keep(write::write_pins(&plan, disk))?;
        let counts = [
            plan.new + plan.new_figures,
            plan.moved,
            plan.restyled,
            plan.accepted,
            plan.dropped,
            plan.filled,
        ];
        self.counts.iter_mut().zip(counts).for_each(|(sum, count)| *sum += count);
        self.total = Some((plan.lock.pins.len(), plan.lock.figures.len()));
        self.has_migrated |= upgrades_lock;
        Some(questions)
    }

    /// Asks about each change. Returns those that the author accepted, and the problem if no answer could be
    /// read.
    fn review(&mut self, terminal: &Terminal) -> (Acceptance, Option<Diagnostic>) {
        let mut answers: HashMap<ChangeKey, Answer> = HashMap::new();
        let (mut is_over, mut unanswered) = (false, None);
        loop {
            // Files may be edited while a question waits, so the changes are read anew after each round.
            let questions = self.pin(&Acceptance::NONE, &Report::default()).unwrap_or_default();
            let keyed: Vec<_> = questions.iter().zip(keys(&questions)).collect();
            let open: Vec<_> =
                keyed.iter().filter(|(_, keys)| !keys.iter().all(|key| answers.contains_key(key))).collect();
            if is_over || open.is_empty() {
                let excerpts = keyed.iter().flat_map(|(question, keys)| question.excerpts.iter().zip(keys));
                let accepted = excerpts.filter(|(_, key)| answers.get(*key) == Some(&Answer::Accept));
                return (
                    Acceptance::Only(accepted.map(|(it, _)| [it.name.clone(), it.name.clone()]).collect()),
                    unanswered,
                );
            }
            for (number, (question, keys)) in (questions.len() - open.len() + 1..).zip(open) {
                match ask(question, (number, questions.len()))
                    .map_err(|problem| unanswered = Some(problem))
                    .unwrap_or(Answer::Quit)
                {
                    Answer::Quit => is_over = true,
                    Answer::Edit => {
                        let obstacle = question.excerpts.iter().find_map(|it| it.obstacles.first()?.place());
                        let failure =
                            edit(obstacle.unwrap_or(&question.excerpts[0].place), self.disk.root()).err();
                        terminal.conclude(failure.as_slice(), &self.arguments.dir, false);
                    }
                    answer => {
                        answers.extend(keys.iter().map(|key| (key.clone(), answer)));
                        continue;
                    }
                }
                break;
            }
        }
    }

    fn summarise(&self, succeeded: bool, terminal: &Terminal) {
        let Some((excerpts, figures)) = self.total else { return };
        let figures =
            if figures > 0 { format!(" and {}", counted(figures, "figure")) } else { String::new() };
        let counts = self.counts.iter().zip(COUNTED).filter(|(count, _)| **count > 0);
        let changes = counts.map(|(count, what)| format!("{count} {what}")).collect::<Vec<_>>().join(", ");
        if succeeded {
            let changes = if changes.is_empty() { "no change" } else { &changes };
            terminal.status("Pinned", &format!("{}{figures}: {changes}", counted(excerpts, "excerpt")));
        } else if !changes.is_empty() {
            terminal.status("Pinned", &format!("some excerpts: {changes}; the problems above remain"));
        }
        if self.has_migrated {
            terminal.remark(crate::checks::review::UPGRADED_LOCK);
        }
    }
}

/// Identifies the change that an answer is about: its chapter, the change as it was shown, and its index
/// among that chapter's excerpts with the same change. A line number would not survive an edit of the
/// chapter.
type ChangeKey = (String, String, usize);

fn keys(questions: &[Question]) -> Vec<Vec<ChangeKey>> {
    let mut seen: HashMap<_, usize> = HashMap::new();
    let mut key = |ChangedExcerpt { place, change, .. }: &ChangedExcerpt| {
        let shown = (&change.headline, &change.diff, &change.remarks);
        let (chapter, change) = (place.text.name.clone(), format!("{shown:?}"));
        let count =
            seen.entry((chapter.clone(), change.clone())).and_modify(|count| *count += 1).or_default();
        (chapter, change, *count)
    };
    questions.iter().map(|question| question.excerpts.iter().map(&mut key).collect()).collect()
}

fn open_for_pinning(arguments: &Pin) -> Result<Disk, Diagnostic> {
    open_site(&arguments.dir).map_err(|problem| {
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
    // Accept a name as messages print it too, with the site's folder and a column: `docs/content/a.md:12:1`.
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
