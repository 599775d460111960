//! Keeps a guarded document in step with its code. Takes one of its excerpts, and returns what is out of date in
//! the document and the text that `pin` writes into a marked fence.
//!
//! A chapter's page shows moved code from its new place. Another tool's page cannot, so here that is an error.

use super::acceptance::Acceptance;
use super::change::for_message;
use super::finding::Finding;
use super::lock::Pin;
use super::mends::Mend;
use super::usage::Use;
use crate::base::diagnostic::{Diagnostic, Report, for_shell};
use crate::base::disk::Disk;
use crate::base::text::diff::compare;
use crate::sources::excerpt::{Form, MarkedFence, dedented};

/// Stands in a fence for the code between two parts of an excerpt.
const GAP: &str = "...";

/// A marked fence beside the code that belongs in it. Both are without the fence's margin.
struct Copy<'a> {
    fence: &'a MarkedFence,
    written: Vec<&'a str>,
    wanted: Vec<String>,
    pin: Option<&'a Pin>,
}

impl<'a> Copy<'a> {
    /// `None` unless the excerpt has a marked fence, and that differs from the code.
    fn if_outdated(usage: &Use<'a>, finding: &Finding<'a>) -> Option<Self> {
        let Form::Copy(fence) = &usage.block.guest.as_ref()?.form else { return None };
        let without_margin = |line: &'a str| {
            let shared = line.bytes().zip(fence.margin.bytes()).take_while(|(a, b)| a == b).count();
            &line[shared..]
        };
        let written = fence.body.text.body[fence.body.span.clone()].lines().map(without_margin).collect();
        let copy = Self { fence, written, wanted: shown_lines(finding), pin: finding.pin };
        (!copy.reads(copy.wanted.iter().map(String::as_str))).then_some(copy)
    }

    /// Editors and formatters strip spaces at the ends of lines, and empty lines at the ends of a fence.
    fn reads<'t>(&self, lines: impl Iterator<Item = &'t str>) -> bool {
        let [written, other] = [self.written.clone(), lines.collect()]
            .map(|lines| lines.iter().map(|line| line.trim_end()).collect::<Vec<_>>().join("\n"));
        written.trim_matches('\n') == other.trim_matches('\n')
    }

    /// Whether the fence has something that `pin` did not put there, and that overwriting would lose.
    fn is_edited(&self) -> bool {
        fn sorted<'t>(lines: impl Iterator<Item = &'t str>) -> Vec<&'t str> {
            let mut lines: Vec<_> = lines.map(str::trim).filter(|it| !["", GAP].contains(it)).collect();
            lines.sort_unstable();
            lines
        }
        // A pin keeps neither the gaps between its parts nor their order in the file.
        let is_pinned = |pin: &Pin| match pin.parts.len() {
            1 => self.reads(pin.text().lines()),
            _ => sorted(pin.text().lines()) == sorted(self.written.iter().copied()),
        };
        !self.reads(std::iter::empty()) && !self.pin.is_some_and(is_pinned)
    }

    fn difference(&self, finding: &Finding) -> impl Iterator<Item = String> {
        let diff = compare(&self.written, &self.wanted.iter().map(String::as_str).collect::<Vec<_>>(), 2);
        [format!("the fence (-) and `{}` (+):", finding.located.source.path)]
            .into_iter()
            .chain(for_message(&diff))
    }

    fn edited(&self, usage: &Use, finding: &Finding) -> Diagnostic {
        let message = match self.pin {
            Some(_) => "the code in this fence was edited by hand",
            None => "this fence holds other code than its excerpt names",
        };
        let accept = for_shell(&usage.lasting_name(self.pin));
        let hint = format!(
            "make that change in the source, or overwrite the fence with `kaisetsu pin --accept={accept}`"
        );
        Diagnostic::error("fence-edited", message)
            .at(&usage.request.place)
            .detail(self.difference(finding))
            .hint(hint)
    }
}

/// The excerpt's lines in the order of the file. Where two parts do not touch, a line says so.
fn shown_lines(finding: &Finding) -> Vec<String> {
    let (text, lines, parts) = (&finding.located.source.text, finding.lines(), &finding.located.parts);
    let (mut shown, mut previous) = (Vec::new(), None::<usize>);
    for (number, line) in lines.numbers().zip(dedented(text, &lines).split('\n')) {
        let is_in_one_part = |last| parts.iter().any(|part| part.contains(last) && part.contains(number));
        if let Some(last) = previous.filter(|&last| last + 1 < number && !is_in_one_part(last)) {
            let skips_code = (last + 1..number).any(|it| !text.line(it).trim().is_empty());
            let indent = &line[..line.len() - line.trim_start().len()];
            shown.push(if skips_code { format!("{indent}{GAP}") } else { String::new() });
        }
        shown.push(line.to_owned());
        previous = Some(number);
    }
    shown
}

pub fn is_edited(usage: &Use, finding: &Finding) -> bool {
    Copy::if_outdated(usage, finding).is_some_and(|copy| copy.is_edited())
}

/// The error for a marked fence that does not hold its code. Changed code has an error of its own.
pub fn fence_problem(usage: &Use, finding: &Finding) -> Option<Diagnostic> {
    let copy = Copy::if_outdated(usage, finding)?;
    if copy.is_edited() {
        return Some(copy.edited(usage, finding));
    }
    let message = format!("this fence does not hold today's code of `{}`", finding.located.source.path);
    let problem = Diagnostic::error("fence-outdated", message).at(&usage.request.place);
    (!finding.state().is_changed()).then(|| problem.hint("run `kaisetsu pin`, which fills it"))
}

/// Whether `pin` may bring the document up to date. An edited fence is overwritten only if that was accepted. If
/// its code has changed too, that takes the fence's own name, since a plain `--accept` may only mean the code.
pub fn may_update(
    usage: &Use,
    finding: &Finding,
    acceptance: &Acceptance,
    disk: &Disk,
) -> Result<(), Diagnostic> {
    let source = &finding.located.source;
    if let Some(Form::Reference(style)) = usage.block.guest.as_ref().map(|it| &it.form)
        && finding.located.is_in_another_file
        && style.spell(&source.text.name, disk).is_none()
    {
        let message = format!("this code moved to `{}`, which such a path cannot reach", source.path);
        return Err(Diagnostic::error("excerpt-gone", message).at(&usage.request.place).hint(
            "move the file back, or quote it in another way; in MkDocs, add its folder to `base_path`",
        ));
    }
    let is_asked = || {
        let names = [usage.line(), usage.chapter.name.clone()];
        acceptance.answers(usage) || !finding.state().is_changed() && acceptance.covers(&names)
    };
    let edited = Copy::if_outdated(usage, finding).filter(|copy| copy.is_edited() && !is_asked());
    edited.map_or(Ok(()), |copy| Err(copy.edited(usage, finding)))
}

/// The edits that put the code into a marked fence. If they overwrite an edit, a notice shows what that was.
pub fn fill(usage: &Use, finding: &Finding, report: &Report) -> Vec<Mend> {
    let Some(copy) = Copy::if_outdated(usage, finding) else { return Vec::new() };
    if copy.is_edited() {
        let notice = Diagnostic::notice("excerpt-accepted", "overwrote what was written in this fence");
        report.add(notice.at(&usage.request.place).detail(copy.difference(finding)));
    }
    let MarkedFence { marks: [opening, closing], body, margin } = copy.fence;
    let line =
        |line: &String| format!("{}{line}\n", if line.is_empty() { margin.trim_end() } else { margin });
    let (code, text) = (copy.wanted.iter().map(line).collect::<String>(), &body.text);
    // A line of the code must not close the fence, so the fence gets more marks than any line starts with.
    let mark = &text.body[opening.span.start..][..1];
    let run = |line: &str| line.len() - line.trim_start_matches(mark).len();
    let longest = copy.wanted.iter().map(|line| run(line.trim_start())).max().unwrap_or(0);
    if longest < opening.span.len() {
        return vec![Mend { place: body.clone(), spelling: code }];
    }
    let marks = mark.repeat(longest + 1);
    let rest = format!("{code}{}{marks}", &text.body[body.span.end..closing.span.start]);
    vec![
        Mend { place: opening.clone(), spelling: marks },
        Mend { place: text.place(body.span.start..closing.span.end), spelling: rest },
    ]
}
