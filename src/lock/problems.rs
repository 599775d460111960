//! The state of each excerpt in; what to tell the author about it out.

use std::collections::HashMap;

use super::file::{Key, Pin};
use super::follow::copies;
use super::marks::knows_mark;
use super::pin_diff::{diff_lines, removed_lines};
use super::review::{Finding, Reviewed};
use crate::diagnostic::{Diagnostic, Report, for_shell, list_some, shorten};
use crate::excerpt::{Found, Request, WrittenRange};
use crate::limits;
use crate::source::Source;
use crate::text::{LineRange, Place};

pub const AMBIGUOUS: &str = "excerpt-ambiguous";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum StalePolicy {
    Stop,
    Publish,
}

/// For `build` and `check`.
pub fn report_states(reviewed: &[Reviewed], policy: StalePolicy, report: &Report) {
    let findings = || reviewed.iter().flat_map(Reviewed::findings);
    for problem in changes(findings().filter(|finding| finding.found.is_stale)) {
        report.add(if policy == StalePolicy::Publish { problem.into_warning() } else { problem });
    }
    for finding in findings().filter(|finding| !finding.found.is_stale) {
        let unpinned = |what: &str, place| {
            let problem =
                Diagnostic::warning("excerpt-unpinned", format!("this {what} is not in kaisetsu.lock"));
            report.add(problem.at(place).hint("check that it shows the right code, then run `kaisetsu pin`"));
        };
        let Some(pin) = finding.pin else {
            unpinned("excerpt", &finding.request.place);
            continue;
        };
        if let Some(mark) = finding.marks.iter().find(|mark| !knows_mark(pin, finding.request, mark)) {
            unpinned("numbered mark", &mark.place);
        }
        if let Some(recount) = &finding.recount {
            let message =
                format!("the code at `{}` of `{}` is now `{}`", pin.selector, pin.file, recount.selector);
            report.add(moved(message).at(&recount.renumberings[0].place));
        } else if let Some((written, now)) =
            finding.numbers().find(|(written, now)| written.spelling() != now.spelling())
        {
            let message = format!("the code at {written} of `{}` moved to {now}", pin.file);
            report.add(moved(message).at(&written.place));
        }
    }
}

fn moved(message: String) -> Diagnostic {
    Diagnostic::notice("excerpt-moved", message)
        .hint("the page shows it from there; `kaisetsu pin` updates these numbers")
}

/// An error for each stale excerpt. Where several quote the same code, the first has the diff.
pub fn changes<'a>(stale: impl Iterator<Item = &'a Finding<'a>>) -> Vec<Diagnostic> {
    let mut groups: HashMap<&Key, Vec<&Finding>> = HashMap::new();
    for finding in stale {
        groups.entry(&finding.key).or_default().push(finding);
    }
    let mut problems = Vec::new();
    for mut group in groups.into_values() {
        group.sort_by_key(|finding| (&finding.request.place.text.name, finding.request.place.span.start));
        let places = || group.iter().map(|finding| line_of(&finding.request.place));
        for (index, finding @ Finding { request, pin, found, .. }) in group.iter().enumerate() {
            let message = format!("the quoted code in `{}` has changed", found.source.path);
            let problem = Diagnostic::error("excerpt-changed", message).at(&request.place);
            let problem = match pin {
                Some(pin) if index == 0 => {
                    problem.detail(diff_lines(pin, finding)).detail(copy_of(pin, found))
                }
                _ => problem.detail([format!("the diff is shown for {}", line_of(&group[0].request.place))]),
            };
            let accept = for_shell(&line_of(&request.place));
            problems.push(
                problem.hint(format!(
                    "reread {}, then run `kaisetsu pin --accept={accept}`",
                    list_some(places())
                )),
            );
        }
    }
    problems
}

pub fn line_of(place: &Place) -> String {
    format!("{}:{}", place.text.name, place.line())
}

/// In case the code did move, and what took its place only looks like it.
fn copy_of(pin: &Pin, found: &Found) -> Option<String> {
    let [part] = &pin.parts[..] else { return None };
    let copy = copies(&part.text, &found.source).next()?;
    Some(format!("the pinned text also stands at lines {copy}; if you mean that, select it instead"))
}

pub fn unsure(
    request: &Request,
    written: &WrittenRange,
    places: &[LineRange],
    source: &Source,
) -> Diagnostic {
    let message = format!("cannot tell where the code pinned at {written} of `{}` went", source.path);
    let describe = |place: &LineRange| {
        let above = (1..place.first)
            .rev()
            .map(|number| source.text.line(number).trim())
            .find(|line| !line.is_empty());
        format!(
            "the same text is at {place}, below {}",
            above.map_or("the top".into(), |line| format!("`{}`", shorten(line)))
        )
    };
    ambiguous(message, request).at(&written.place).detail(places.iter().take(10).map(describe))
}

pub fn doubtful(request: &Request, own: &Pin, other: Option<&Pin>) -> Diagnostic {
    let opening = |pin: &Pin| {
        let lines = pin.parts.iter().flat_map(|part| part.text.lines());
        shorten(lines.map(str::trim).find(|line| !line.is_empty()).unwrap_or_default())
    };
    let message = format!("cannot tell which code of `{}` this excerpt means", own.file);
    ambiguous(message, request).at(&request.place).detail([
        format!("`{}` was pinned for the code that starts `{}`", own.selector, opening(own)),
        match other {
            Some(it) => {
                format!("those lines now hold that of `{}`, which starts `{}`", it.selector, opening(it))
            }
            None => "those lines now hold other code, and this excerpt is newer than that pin".into(),
        },
    ])
}

fn ambiguous(message: String, request: &Request) -> Diagnostic {
    let accept = for_shell(&line_of(&request.place));
    Diagnostic::error(AMBIGUOUS, message).hint(format!(
        "write the lines that you mean here and run `kaisetsu pin`, or keep these with `kaisetsu pin --accept={accept}`"
    ))
}

pub fn gone(written: &WrittenRange, pinned: &str, source: &Source) -> Diagnostic {
    Diagnostic::error(
        "excerpt-gone",
        format!("the code pinned at {written} is no longer in `{}`", source.path),
    )
    .at(&written.place)
    .detail(removed_lines(pinned))
    .hint("quote other code or remove the excerpt, then run `kaisetsu pin`")
}

pub fn quotes_too_much() -> Diagnostic {
    let (lines, mebibytes) = (limits::QUOTED_LINES, limits::QUOTED_BYTES >> 20);
    let message = format!(
        "with this excerpt the chapter quotes more than the limit of {lines} lines or {mebibytes} MiB"
    );
    Diagnostic::error("excerpt-too-large", message).hint("select less, or split the chapter")
}
