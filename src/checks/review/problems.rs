//! Words the review's results. Takes the findings, and reports the error, warning or notice for each.

use std::collections::HashMap;

use super::change::{for_message, renaming};
use super::finding::{Failure, Finding};
use super::guests;
use super::locate::{Cause, Located, State, exact_copies};
use super::lock::Pin;
use super::marks::keeps_its_lines;
use super::mends::selector_now;
use super::stage::{Reviewed, Side};
use super::usage::Use;
use crate::base::diagnostic::{Diagnostic, Report, Severity, for_shell, print, shorten};
use crate::base::disk::Disk;
use crate::base::text::Lines;
use crate::base::text::diff::{DiffLine, compare};
use crate::sources::excerpt::{Scope, Unread, dedented, indentation};

const MOST_INDENT: usize = 80;

/// What a build does with an excerpt whose code is not the pinned code.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum StalePolicy {
    Stop,
    /// `--allow-stale`: changed code is published with a mark. Code that is gone or ambiguous still stops the
    /// build, except where `Report::allow_stale_at` has let it pass.
    Publish,
    /// `serve`: the build goes on, and the page shows the author what happened.
    Preview,
}

#[derive(Clone, Copy)]
pub struct Rules {
    pub stale: StalePolicy,
    /// `--locked`: an excerpt without a pin is an error.
    pub is_locked: bool,
    /// `build`: what has no pin gets one, and is not reported.
    pub pins_new: bool,
}

impl Rules {
    pub const fn new(stale: StalePolicy) -> Self {
        Self { stale, is_locked: false, pins_new: false }
    }
}

/// Reports every excerpt that changed, moved or has no pin. `build`, `check` and `serve` call this.
pub fn report_states(reviewed: &[Reviewed], has_lock: bool, rules: Rules, report: &Report) {
    let sides = || reviewed.iter().flat_map(|excerpt| &excerpt.sides);
    for (side, problem) in changes(sides()) {
        // Never publish a guess from another file: the author may not want that file shown.
        let is_guess = side.finding().is_some_and(|it| it.located.is_in_another_file);
        let passes = rules.stale == StalePolicy::Preview || rules.stale == StalePolicy::Publish && !is_guess;
        report.add(if passes { problem.into_warning() } else { problem });
    }
    for Side { usage, is_copy, outcome, .. } in sides() {
        let finding = match outcome {
            Ok(finding) => finding,
            Err(failure) if failure.pin.is_some() && rules.stale == StalePolicy::Preview => {
                report.add(failure.problem.clone().into_warning());
                continue;
            }
            Err(failure) => {
                report.add(failure.problem.clone());
                continue;
            }
        };
        let unpinned = match finding.marks.unpinned {
            _ if finding.pin.is_none() || *is_copy => Some(("excerpt", &usage.request.place)),
            mark => mark.map(|mark| ("numbered mark", &mark.place)),
        };
        if let Some((what, place)) = unpinned
            .filter(|_| (has_lock || usage.block.guest.is_some()) && !rules.pins_new || rules.is_locked)
        {
            let severity = if rules.is_locked { Severity::Error } else { Severity::Warning };
            let problem =
                Diagnostic::new(severity, "excerpt-unpinned", format!("this {what} is not in kaisetsu.lock"));
            report.add(problem.at(place).hint("check that it shows the right code, then run `kaisetsu pin`"));
        }
        let moved = (!finding.state().is_changed()).then(|| moved(usage, finding)).flatten();
        for problem in
            moved.into_iter().chain(restyled(usage, finding)).chain(guests::fence_problem(usage, finding))
        {
            let may_pass = problem.severity == Severity::Error && rules.stale != StalePolicy::Stop;
            report.add(if may_pass { problem.into_warning() } else { problem });
        }
    }
}

fn moved(usage: &Use, finding: &Finding) -> Option<Diagnostic> {
    let (mend, located) = (finding.mends.first(), &finding.located);
    let place = mend.map(|it| &it.place).or(located.is_in_another_file.then_some(&usage.request.place))?;
    let was = &place.text.body[place.span.clone()];
    let message = match &located.selector {
        _ if located.is_in_another_file => {
            format!("this code moved from `{}` to `{}`", usage.file, located.source.path)
        }
        Some(now) => format!("the code at `{}` of `{}` is now `{now}`", usage.selector, usage.file),
        None => format!("the code at {was} of `{}` moved to {}", usage.file, mend?.spelling),
    };
    let (severity, hint) = match usage.block.guest {
        Some(_) => {
            (Severity::Error, "run `kaisetsu pin`, which updates this document; the code itself is the same")
        }
        None => (Severity::Notice, "the page shows it from there; `kaisetsu pin` updates the chapter"),
    };
    Some(Diagnostic::new(severity, "excerpt-moved", message).at(place).hint(hint))
}

fn restyled(usage: &Use, finding: &Finding) -> Option<Diagnostic> {
    let message =
        || format!("the quoted code in `{}` has other layout or comments", finding.located.source.path);
    let hint = "the page shows today's text; `kaisetsu pin` records it";
    (*finding.state() == State::Restyled)
        .then(|| Diagnostic::notice("excerpt-restyled", message()).at(&usage.request.place).hint(hint))
}

/// An error for each changed excerpt. Where several have the same change, the first has the diff.
pub fn changes<'s, 'a>(sides: impl Iterator<Item = &'s Side<'a>>) -> Vec<(&'s Side<'a>, Diagnostic)> {
    let mut changed: Vec<_> = sides.filter_map(|side| Some((side, side.change()?))).collect();
    changed
        .sort_by_key(|(side, _)| (&side.usage.request.place.text.name, side.usage.request.place.span.start));
    let mut shown_at = HashMap::new();
    let problem = |(side, (pin, finding)): (&'s Side<'a>, (&Pin, &Finding))| {
        let usage = &side.usage;
        let first = shown_at
            .entry((pin.text(), finding.located.source.path.clone(), finding.lines().to_string()))
            .or_insert(usage.line());
        let detail = match *first == usage.line() {
            true => details(usage, pin, finding),
            false => vec![format!("the diff is shown for {first}")],
        };
        let hint = format!("{}, or go through all changes with `kaisetsu pin --review`", next_steps(side));
        let problem = Diagnostic::error("excerpt-changed", headline(finding)).at(&usage.request.place);
        (side, problem.detail(detail).hint(hint))
    };
    changed.into_iter().map(problem).collect()
}

fn next_steps(side: &Side) -> String {
    let notes = if side.lost_notes.is_empty() { "" } else { "mend the note or mark that lost its line, " };
    let name = for_shell(&side.usage.lasting_name(side.pin()));
    format!("{notes}reread its prose, then run `kaisetsu pin --accept={name}`")
}

/// An excerpt's change or its failure, as `pin --review` and `serve` show it.
pub fn unread(side: &Side) -> Option<Unread> {
    let Err(Failure { problem, pin, .. }) = &side.outcome else {
        let (pin, finding) = side.change()?;
        let (remarks, diff) = (remarks(&side.usage, pin, finding), diff_of(&side.usage, pin, finding));
        return Some(Unread { headline: headline(finding), remarks, diff, hint: next_steps(side) });
    };
    Some(Unread {
        headline: problem.message.clone(),
        remarks: problem.detail.iter().filter(|line| !line.starts_with(['-', ' '])).cloned().collect(),
        diff: compare(&(*pin)?.text().lines().collect::<Vec<_>>(), &[], 0),
        hint: problem.hint.clone().unwrap_or_default(),
    })
}

/// The preview's command must work in the folder where `serve` was started.
pub fn from_here(change: Unread, disk: &Disk) -> Unread {
    Unread { hint: print::for_folder(&change.hint, &disk.folder_from_here()), ..change }
}

fn headline(finding: &Finding) -> String {
    let path = &finding.located.source.path;
    match finding.state() {
        State::Changed(Cause::Edited(_)) => {
            format!("this excerpt was edited, and now quotes other code of `{path}`")
        }
        State::Changed(Cause::Text | Cause::Style | Cause::Note | Cause::Comment(_)) => {
            format!("the quoted code in `{path}` has changed")
        }
        State::Changed(Cause::Condition(_)) => {
            format!("the quoted code in `{path}` now runs under another condition")
        }
        _ => format!("the quoted text in `{path}` is the same, but it may not be the same code"),
    }
}

pub fn details(usage: &Use, pin: &Pin, finding: &Finding) -> Vec<String> {
    let (diff, lines) = (diff_of(usage, pin, finding), shorten(&finding.lines().to_string()));
    // A diff of a commit or of folders has no line numbers in any one source.
    let at = if usage.block.patch().is_some() { String::new() } else { format!(", at lines {lines}") };
    let title = (!diff.is_empty()).then(|| format!("pinned (-) and now (+){at}:"));
    title.into_iter().chain(for_message(&diff)).chain(remarks(usage, pin, finding)).collect()
}

fn diff_of(usage: &Use, pin: &Pin, finding: &Finding) -> Vec<DiffLine> {
    let Located { source, parts, .. } = &finding.located;
    let mut was: Vec<_> = pin.parts.iter().map(|it| (None, it.text.clone(), it.indent)).collect();
    let today = |it: &Lines| {
        (it.extent().map(|it| it.first), dedented(&source.text, it), indentation(&source.text, it))
    };
    let mut now: Vec<_> = parts.iter().map(today).collect();
    // The page shows ranges in the order of the file.
    if let Scope::Lines(ranges) = &usage.request.selector.scope
        && usage.is_spelled_like(pin)
    {
        was.iter_mut().zip(ranges).for_each(|(part, range)| part.0 = range.first);
        was.sort();
        now.sort();
    }
    // The parts are indented against each other as they are in the file.
    let [was, now] = [was, now].map(|parts| {
        let least = parts.iter().map(|(.., indent)| *indent).min().unwrap_or(0);
        let margin = |indent: usize| " ".repeat((indent - least).min(MOST_INDENT));
        let lines =
            parts.iter().flat_map(|(_, text, indent)| text.lines().map(|line| margin(*indent) + line + "\n"));
        lines.collect::<String>()
    });
    compare(&was.lines().collect::<Vec<_>>(), &now.lines().collect::<Vec<_>>(), 2)
}

/// Sentences that explain what the diff cannot show, such as that the same text is in another function.
fn remarks(usage: &Use, pin: &Pin, finding: &Finding) -> Vec<String> {
    let (located, lines) = (&finding.located, finding.lines());
    let State::Changed(cause) = finding.state() else { return Vec::new() };
    let (old, new) = (pin.text(), located.text());
    let at = format!("{} {lines}", if lines.count() == 1 { "line" } else { "lines" });
    let inside = |name: &str| {
        if name.is_empty() { "outside any definition".into() } else { format!("in `{}`", shorten(name)) }
    };
    let restyled = |but: &str| format!("only layout or comments differ, {but}");
    let why = match cause {
        Cause::Text if old == new => "its indentation has changed, and that has meaning here".into(),
        Cause::Text => match renaming(&old, &new) {
            Some((was, now)) => format!("only one name differs: `{was}` became `{now}`"),
            None => String::new(),
        },
        Cause::Style => restyled("so it would pass with `review = \"code\"` in kaisetsu.toml"),
        Cause::Note => restyled("but a note or a mark may now be on another line"),
        Cause::Comment(text) => {
            restyled(&format!("but a note, a mark or a tool relies on the comment `{}`", shorten(text)))
        }
        Cause::Condition(how) => how.clone(),
        Cause::Edited(None) => {
            format!("it was pinned as `{}`", format!("{} {}", pin.file, pin.selector).trim_end())
        }
        Cause::Edited(Some(at)) => {
            format!("the pinned code stands at lines {at}; if you still mean that, write those")
        }
        Cause::Symbol { was, now } => {
            format!("it stood {}, and is now {}, at {at}", inside(was), inside(now))
        }
        Cause::Block => format!("it is now in another block, at {at}"),
        Cause::Inert => {
            format!("it can no longer run: at {at} it is in a comment or a string, or switched off")
        }
        Cause::Order => format!("at {at} it runs in another order than before"),
        Cause::CopiedFile => format!(
            "it is gone from `{}`; `{}` has it, but looks like a copy of that file and may have had it all along",
            pin.file, located.source.path
        ),
        Cause::LookAlike => {
            format!("the file has this text more than once, and the one at {at} seems to be another copy")
        }
    };
    let mut remarks: Vec<_> = Some(why).filter(|it| !it.is_empty()).into_iter().collect();
    if old != new && old.lines().map(str::trim_end).eq(new.lines().map(str::trim_end)) {
        remarks.push("only spaces at the ends of lines differ".into());
    }
    if located.is_in_another_file {
        remarks.push(format!("it is no longer in `{}`; accepting writes the new path", usage.file));
    }
    if located.selector.is_some() {
        remarks.push(format!("accepting writes `{}`", selector_now(usage.request, located)));
    }
    if guests::is_edited(usage, finding) {
        remarks.push("its fence was edited by hand, and accepting overwrites that".into());
    }
    if usage.highlights_by_number() && !keeps_its_lines(pin, located) {
        remarks
            .push("it highlights lines by their numbers, which accepting does not change; mend those".into());
    }
    // Point out an exact copy, in case the code did move and we guessed at a look-alike in its old place.
    let is_guess =
        *cause == Cause::Text && old != new && pin.parts.len() == 1 && usage.block.patch().is_none();
    if is_guess && let Some(copy) = exact_copies(&old, &located.source).unwrap_or_default().first() {
        remarks.push(format!(
            "the pinned text also stands at lines {copy}; if you mean that, select it instead"
        ));
    }
    if let Some(mark) = finding.marks.lost {
        remarks.push(format!("the lines of the mark `{mark}` are gone; renumber it or remove it"));
    }
    remarks
}
