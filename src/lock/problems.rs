//! The state of each excerpt in; what to tell the author about it out.

use std::collections::HashMap;

use similar::{ChangeTag, DiffTag};

use super::file::{Key, Pin};
use super::likely::diff;
use super::marks::knows_mark;
use super::review::{Finding, Reviewed};
use crate::diagnostic::{Diagnostic, Report, for_shell, list_some, shorten};
use crate::excerpt::{Found, WrittenRange, dedented};
use crate::limits;
use crate::source::Source;
use crate::text::{LineRange, Place};

const MOST_DIFF_LINES: usize = 60;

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
        if let Some((written, now)) =
            finding.numbers().find(|(written, now)| written.spelling() != now.spelling())
        {
            let message = format!("the code at {written} of `{}` moved to {now}", pin.file);
            let hint = "the page shows it from there; `kaisetsu pin` updates these numbers";
            report.add(Diagnostic::notice("excerpt-moved", message).at(&written.place).hint(hint));
        }
    }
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
        for (index, Finding { request, pin, found, .. }) in group.iter().enumerate() {
            let message = format!("the quoted code in `{}` has changed", found.source.path);
            let problem = Diagnostic::error("excerpt-changed", message).at(&request.place);
            let problem = match pin {
                Some(pin) if index == 0 => problem.detail(diff_lines(pin, found)),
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

pub fn diff_lines(pin: &Pin, found: &Found) -> Vec<String> {
    let old: Vec<_> = pin.parts.iter().flat_map(|part| part.text.lines()).collect();
    let new: String = found.parts.iter().map(|part| dedented(&found.source.text, part)).collect();
    let new: Vec<_> = new.lines().collect();
    let mut lines =
        vec![format!("pinned (-) and now (+), at lines {}:", shorten(&found.lines().to_string()))];
    for (index, hunk) in similar::group_diff_ops(diff(&old, &new), 2).iter().enumerate() {
        lines.extend((index > 0).then(|| "  …".into()));
        for operation in hunk {
            let (_, removed, added) = operation.as_tag_tuple();
            let skipped = if operation.tag() == DiffTag::Replace {
                hidden_lead(old[removed.start], new[added.start])
            } else {
                0
            };
            lines.extend(operation.iter_changes(&old, &new).map(|change| {
                let sign = match change.tag() {
                    ChangeTag::Equal => ' ',
                    ChangeTag::Delete => '-',
                    ChangeTag::Insert => '+',
                };
                match change.value().get(skipped..).filter(|rest| skipped > 0 && !rest.is_empty()) {
                    Some(rest) => format!("{sign} …{}", shorten(rest)),
                    None => format!("{sign} {}", shorten(change.value())),
                }
            }));
        }
    }
    cut(lines)
}

/// The bytes to leave off two long lines, so that their first difference is not cut away.
fn hidden_lead(old: &str, new: &str) -> usize {
    let shared = old.bytes().zip(new.bytes()).take_while(|(a, b)| a == b).count();
    if shared < 90 { 0 } else { old.floor_char_boundary(shared - 40) }
}

fn cut(mut lines: Vec<String>) -> Vec<String> {
    if lines.len() > MOST_DIFF_LINES {
        let more = lines.split_off(MOST_DIFF_LINES).len();
        lines.push(format!("  … and {more} more lines"));
    }
    lines
}

pub fn unsure(written: &WrittenRange, places: &[LineRange], source: &Source) -> Diagnostic {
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
    Diagnostic::error("excerpt-ambiguous", message)
        .at(&written.place)
        .detail(places.iter().take(10).map(describe))
        .hint("write the lines that you mean here, then run `kaisetsu pin`")
}

pub fn gone(written: &WrittenRange, pinned: &str, source: &Source) -> Diagnostic {
    Diagnostic::error(
        "excerpt-gone",
        format!("the code pinned at {written} is no longer in `{}`", source.path),
    )
    .at(&written.place)
    .detail(cut(pinned.lines().map(|line| format!("- {}", shorten(line))).collect()))
    .hint("quote other code or remove the excerpt, then run `kaisetsu pin`")
}

pub fn quotes_too_much() -> Diagnostic {
    let (lines, mebibytes) = (limits::QUOTED_LINES, limits::QUOTED_BYTES >> 20);
    let message = format!(
        "with this excerpt the chapter quotes more than the limit of {lines} lines or {mebibytes} MiB"
    );
    Diagnostic::error("excerpt-too-large", message).hint("select less, or split the chapter")
}
