//! Tells the colleague who changed the code all that they need. Takes a run's problems, and adds to each that is
//! about an excerpt which code it means, and which prose is to be reread.

use std::collections::HashMap;

use similar::DiffTag;

use super::prose::{Prose, Writings};
use super::stage::{Reviewed, Side};
use crate::base::diagnostic::{Quoted, Report, Severity};
use crate::base::text::diff::diff;
use crate::base::text::{LineRange, Place};
use crate::sources::excerpt::Form;
use crate::sources::files::Sources;

/// The most lines that a message shows of a paragraph, and of a list.
const MOST_SHOWN: usize = 6;
const LONGEST_LINE: usize = 600;
/// Finding the prose searches the whole site, so a flood of problems gets it only for the first.
const MOST_EXPLAINED: usize = 100;

pub fn add_context(reviewed: &[Reviewed], writings: &Writings, sources: &Sources, report: &Report) {
    if !report.has(Severity::Notice) {
        return;
    }
    let mut by_line: HashMap<(&str, usize), Vec<&Side>> = HashMap::new();
    for side in reviewed.iter().flat_map(|excerpt| &excerpt.sides) {
        let (place, block) = (&side.usage.request.place, side.usage.block);
        let own = block.guest.as_ref().map_or(LineRange::new(place.line(), place.line()), |it| it.lines);
        let notes = block.notes.iter().map(|note| note.from.place.line());
        own.numbers()
            .chain(notes)
            .for_each(|line| by_line.entry((&place.text.name, line)).or_default().push(side));
    }
    // A line can hold several links, and a fence several includes.
    let side_at = |place: &Place| {
        let sides = by_line.get(&(&*place.text.name, place.line()))?;
        sides.iter().rfind(|side| side.usage.request.place.span.start <= place.span.start).copied()
    };
    let mut explained = 0..MOST_EXPLAINED;
    report.amend(|problem| {
        let is_about_code = !["include-unread", "link-unguarded"].contains(&problem.code);
        let Some(side) = problem.place().and_then(side_at).filter(|_| is_about_code) else { return problem };
        let is_lost = side.outcome.is_err() && side.pin().is_some();
        let needs_prose = (problem.code == "excerpt-changed" || is_lost) && explained.next().is_some();
        let detail = if needs_prose { to_reread(&prose_of(side, writings)) } else { Vec::new() };
        let is_foreign =
            side.usage.block.guest.as_ref().is_some_and(|it| matches!(it.form, Form::Reference(_)));
        let blames_root = problem.code == "source-missing"
            && problem.hint.as_ref().is_some_and(|it| it.contains("source_root"));
        let problem = match is_foreign && blames_root {
            true => problem
                .hint("mend the path; if this is only a sample, write the comment `unguarded` above it"),
            false => problem,
        };
        problem.quoting(quoted(side, sources)).detail(detail)
    });
}

pub fn prose_of(side: &Side, writings: &Writings) -> Prose {
    let parts = side.pin().into_iter().flat_map(|pin| &pin.parts);
    writings.about(&side.usage, side.finding(), parts.filter_map(|it| it.around.symbol.clone()).collect())
}

fn quoted(side: &Side, sources: &Sources) -> Quoted {
    let (usage, finding, pinned) = (&side.usage, side.finding(), side.pin().map(|pin| pin.text()));
    let source =
        finding.map_or_else(|| sources.name_of(&usage.file), |it| it.located.source.text.name.clone());
    let is_on_disk = usage.request.revision().is_none() && usage.block.patch().is_none();
    let current = finding.map(|it| it.located.text());
    let changed = finding.and_then(|finding| {
        let numbers: Vec<_> = finding.located.parts.iter().flat_map(|part| part.numbers()).collect();
        changed_lines(pinned.as_deref()?, current.as_deref()?, &numbers).or(finding.lines().extent())
    });
    let has_differed = finding.is_none_or(|it| it.state().is_changed() || !it.mends.is_empty());
    let marked = (is_on_disk && pinned.is_some() && has_differed && sources.disk.is_file(&source))
        .then(|| changed.unwrap_or(LineRange::new(1, 1)));
    let lines = finding.filter(|_| usage.block.patch().is_none()).map(|it| it.lines().to_string());
    Quoted { source, lines, marked, pinned, current }
}

/// From the first line that differs to the last. For a deleted line, it is the one that stands in its place.
fn changed_lines(old: &str, new: &str, numbers: &[usize]) -> Option<LineRange> {
    let [old, new] = [old, new].map(|text| text.lines().collect::<Vec<_>>());
    let mut changes =
        diff(&old, &new).into_iter().filter(|it| it.tag() != DiffTag::Equal).map(|it| it.new_range());
    let first = changes.next()?;
    let last = changes.next_back().unwrap_or(first.clone());
    let number = |index: usize| numbers.get(index).or(numbers.last()).copied();
    let (first, last) = (number(first.start)?, number(last.start.max(last.end.saturating_sub(1)))?);
    Some(LineRange::new(first.min(last), last.max(first)))
}

pub fn to_reread(Prose { above, below, figures, mentions, .. }: &Prose) -> Vec<String> {
    let at = |place: &Place| format!("{}:{}", place.text.name, place.line());
    let figures = figures.iter().map(|figure| {
        let how =
            if figure.formulas.is_empty() { "runs it" } else { "runs no code, and may have retyped it" };
        format!("{} {how}", at(&figure.place))
    });
    let mentions = mentions.iter().map(|it| format!("{}: {}", at(it), it.text.line(it.line()).trim()));
    let sections = [
        ("its prose:", above.clone()),
        ("below it:", below.clone()),
        ("figures:", figures.collect()),
        ("also named in:", mentions.collect()),
    ];
    // Many authors write a whole paragraph on one line.
    let cut = |line: &String| match line.char_indices().nth(LONGEST_LINE) {
        Some((at, _)) => format!("{}…", &line[..at]),
        None => line.clone(),
    };
    let section = |(title, lines): (&str, Vec<String>)| {
        let more =
            lines.len().checked_sub(MOST_SHOWN + 1).map(|more| format!("… and {} more lines", more + 1));
        let shown = lines.iter().take(MOST_SHOWN).map(cut).chain(more);
        [title.to_owned()].into_iter().chain(shown.map(|line| format!("  │ {line}"))).collect::<Vec<_>>()
    };
    sections.into_iter().filter(|(_, lines)| !lines.is_empty()).flat_map(section).collect()
}
