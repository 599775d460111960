//! Plans what `pin` will write. Takes the reviewed excerpts and the old lock, and returns the new lock and
//! the edits to the chapters.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use rayon::prelude::*;

use super::acceptance::{Acceptance, names};
use super::finding::Finding;
use super::guests;
use super::locate::{State, is_found_by_text, note_older_copies, record_surroundings};
use super::lock::{Lock, Pin, PinnedPart, Spelling, Surroundings};
use super::mends::{Mend, selector_now};
use super::problems::{changes, details};
use super::stage::{Reviewed, Side};
use super::usage::{Use, spelling};
use crate::base::cache::Cache;
use crate::base::diagnostic::{Diagnostic, Report};
use crate::base::text::{Conflict, Lines};
use crate::sources::block_ends;
use crate::sources::excerpt::{Scope, dedented, indentation};
use crate::sources::files::Sources;

#[derive(Default)]
pub struct Plan {
    pub lock: Lock,
    pub mends: Vec<Mend>,
    pub new: usize,
    /// Figures that are new, or ask something new.
    pub new_figures: usize,
    pub moved: usize,
    pub restyled: usize,
    pub accepted: usize,
    pub dropped: usize,
    /// How many marked fences get other code.
    pub filled: usize,
}

/// Reports every excerpt that it cannot settle. Such an excerpt keeps the pin that it has.
pub fn plan(
    reviewed: &[Reviewed],
    old: &Lock,
    acceptance: &Acceptance,
    sources: &Sources,
    report: &Report,
) -> Plan {
    let sides: Vec<_> = reviewed.iter().flat_map(|excerpt| &excerpt.sides).collect();
    let mut settled: Vec<_> =
        sides.par_iter().map(|side| settle(side, acceptance, sources, report)).collect();
    note_copies(&sides, &mut settled, sources);
    let held = sides.iter().zip(&settled).filter(|(_, pin)| pin.is_none()).map(|(side, _)| *side);
    changes(held).into_iter().for_each(|(_, problem)| report.add(problem));

    let mut plan = Plan::default();
    let mut chapters: BTreeMap<&str, Vec<Pin>> = BTreeMap::new();
    let mut unread_chapters = HashSet::new();
    for (side, settled) in sides.iter().zip(settled) {
        if let Some(finding) = side.finding().filter(|_| settled.is_some()) {
            plan.count(side, finding);
            let code = guests::fill(&side.usage, finding, report);
            plan.filled += usize::from(!code.is_empty());
            plan.mends.extend(code);
        }
        let pin = settled.or_else(|| held_pin(side));
        unread_chapters.extend(pin.is_none().then_some(&side.usage.chapter.name));
        chapters.entry(&side.usage.chapter.name).or_default().extend(pin);
    }
    let used: HashSet<_> = sides.iter().filter_map(|side| own_pin(side)).map(identity).collect();
    let unused: BTreeMap<_, _> =
        old.pins.iter().map(|pin| (identity(pin), pin)).filter(|(it, _)| !used.contains(it)).collect();
    // An excerpt that could not be pinned may own any unused pin of its chapter, so keep those for the time
    // being.
    let (kept, dropped): (Vec<_>, Vec<_>) =
        unused.into_values().partition(|pin| unread_chapters.contains(&pin.chapter));
    kept.into_iter().for_each(|pin| chapters.entry(&pin.chapter).or_default().push(pin.clone()));

    plan.lock.pins = chapters.into_values().flat_map(Pin::with_unique_ids).collect();
    let answers = sides.iter().filter(|it| it.finding().is_some_and(|it| it.is_answer)).count();
    plan.dropped = dropped.len().saturating_sub(answers);

    plan
}

/// Every name that `--accept` could be given.
pub fn acceptable(reviewed: &[Reviewed]) -> BTreeSet<String> {
    let names_of = |side: &Side| {
        let (usage, finding) = (&side.usage, side.finding()?);
        let is_open = finding.state().is_changed() || finding.is_answer || guests::is_edited(usage, finding);
        is_open.then(|| names(usage, &finding.located.source))
    };
    reviewed.iter().flat_map(|excerpt| &excerpt.sides).filter_map(names_of).flatten().collect()
}

impl Plan {
    fn count(&mut self, side: &Side, finding: &Finding) {
        self.mends.extend_from_slice(&finding.mends);
        match finding.state() {
            State::Changed(_) => self.accepted += 1,
            _ if finding.pin.is_none() || side.is_copy => self.new += 1,
            State::Restyled => self.restyled += 1,
            _ => self.moved += usize::from(!finding.mends.is_empty()),
        }
    }
}

/// The excerpt's new pin, or `None` if it has a problem. The problem is reported here, except for a change
/// that was not accepted, which the caller reports.
fn settle(side: &Side, acceptance: &Acceptance, sources: &Sources, report: &Report) -> Option<Pin> {
    let (usage, cache) = (&side.usage, sources.cache);
    let finding = report.keep(side.outcome.as_ref().map_err(|failure| failure.problem.clone()))?;
    report.keep(refuse_conflict(usage, finding))?;
    report.keep(guests::may_update(usage, finding, acceptance, sources.disk))?;
    side.lost_notes.is_empty().then_some(())?;
    if let Some(pin) = finding.pin.filter(|_| finding.state().is_changed()) {
        let may_keep_marks = finding.marks.lost.is_none() || acceptance.answers(usage);
        if !acceptance.covers(&names(usage, &finding.located.source)) || !may_keep_marks {
            return None;
        }
        let message = format!("accepted the change in `{}`", finding.located.source.path);
        report.add(
            Diagnostic::notice("excerpt-accepted", message)
                .at(&usage.request.place)
                .detail(details(usage, pin, finding)),
        );
        cut_block(usage, finding, cache).into_iter().for_each(|notice| report.add(notice));
    }
    Some(new_pin(usage, finding, own_pin(side), cache))
}

/// Refuses to pin lines with git's conflict markers in them, unless they are already pinned that way.
pub(super) fn refuse_conflict(usage: &Use, finding: &Finding) -> Result<(), Diagnostic> {
    let (source, extent) = (&finding.located.source, finding.lines().extent());
    let is_inside =
        |it: &&Conflict| extent.is_some_and(|lines| lines.first <= it.end && it.start <= lines.last);
    let conflict = source.conflicts().iter().find(is_inside).filter(|_| *finding.state() != State::Same);
    let Some(Conflict { start, end, .. }) = conflict else { return Ok(()) };
    let message = format!("`{}` has a merge conflict at lines {start}-{end}", source.path);
    let problem = Diagnostic::error("source-conflicted", message).at(&usage.request.place);
    Err(problem.hint("resolve it, then run `kaisetsu pin` again"))
}

/// A notice if the excerpt ends inside a block. `from="def go" to="end"` stops at the first `end`, which
/// after a change may belong to an inner block.
fn cut_block(usage: &Use, finding: &Finding, cache: &Cache) -> Option<Diagnostic> {
    let (to, source) = (usage.request.selector.to.as_ref()?, &finding.located.source);
    let block = block_ends::cut_block(&source.path, &source.text, finding.lines().extent()?, cache)?;
    let message = format!("this excerpt now ends inside the block on lines {block} of `{}`", source.path);
    Some(
        Diagnostic::notice("excerpt-cut", message)
            .at(&to.place)
            .hint("to quote a whole block, write `block=\"TEXT\"` or `symbol=NAME`"),
    )
}

pub(super) fn new_pin(usage: &Use, finding: &Finding, old: Option<&Pin>, cache: &Cache) -> Pin {
    let (source, selector) = (&finding.located.source, selector_now(usage.request, &finding.located));
    let marks = usage.marks.iter().zip(&finding.marks.ranges).map(|(it, &now)| it.moved_to(now).to_string());
    let marks: Vec<_> = marks.collect();
    let needs_lines = !marks.is_empty() && !matches!(selector.scope, Scope::Lines(_));
    let is_whole_file =
        matches!(selector.scope, Scope::File) && selector.from.is_none() && selector.to.is_none();
    let part = |lines: &Lines| {
        let by_text = is_found_by_text(&selector) && lines.ranges().len() == 1;
        let range = lines.extent().filter(|_| !is_whole_file);
        let around = range.map(|it| record_surroundings(source, it, by_text, cache));
        PinnedPart {
            text: dedented(&source.text, lines),
            indent: indentation(&source.text, lines),
            lines: if needs_lines { lines.clone() } else { Lines::default() },
            code: lines.extent().and_then(|range| source.tokens(cache).hash(range)),
            around: around.unwrap_or(Surroundings { inert: true, ..Surroundings::default() }),
        }
    };
    let parts = finding.located.parts.iter().map(part).collect();
    let written = Spelling { selector: usage.selector.clone(), marks: usage.spelled_marks() };
    let now = Spelling { selector: spelling(&selector, usage.request), marks };
    let was = match old {
        _ if written != now => Some(written),
        Some(old) if old.selector == now.selector && old.marks == now.marks => old.was.clone(),
        _ => None,
    };
    Pin {
        chapter: usage.chapter.name.clone(),
        id: old.map(|old| old.id.clone()).unwrap_or_default(),
        prose: usage.prose.clone(),
        file: if finding.located.is_in_another_file { source.path.clone() } else { usage.file.clone() },
        selector: now.selector,
        marks: now.marks,
        was,
        unconfirmed: false,
        partial: false,
        copies_in: Vec::new(),
        parts,
    }
}

/// Fills in `copies_in` for the new pins of these sides. A revision is not searched, since its files never change.
pub(super) fn note_copies(sides: &[&Side], pins: &mut [Option<Pin>], sources: &Sources) {
    Pin::note_copies(pins.iter_mut().flatten());
    let on_disk = sides.iter().zip(pins).filter(|(side, _)| side.usage.block.patch().is_none());
    let on_disk = on_disk.filter_map(|(side, pin)| {
        let located = side.finding().map(|it| &it.located).filter(|it| it.source.commit.is_none())?;
        Some((pin.as_mut()?, located, &side.usage.request.place))
    });
    note_older_copies(on_disk.collect(), sources);
}

/// The pin to keep for an excerpt that has a problem: its old one, with today's chapter and prose, so that
/// the two are paired again next time.
pub(super) fn held_pin(side: &Side) -> Option<Pin> {
    let usage = &side.usage;
    let (old, is_in_doubt) = match &side.outcome {
        Ok(finding) => (finding.pin?, false),
        Err(failure) => (failure.pin?, failure.is_in_doubt),
    };
    let mut pin = Pin { chapter: usage.chapter.name.clone(), prose: usage.prose.clone(), ..old.clone() };
    if is_in_doubt {
        (pin.file, pin.selector, pin.unconfirmed) = (usage.file.clone(), usage.selector.clone(), true);
    }
    Some(if side.is_copy { Pin { id: String::new(), ..pin } } else { pin })
}

pub(super) fn own_pin<'a>(side: &Side<'a>) -> Option<&'a Pin> {
    side.pin().filter(|_| !side.is_copy)
}

/// A key that all versions of one pin share.
fn identity(pin: &Pin) -> (&str, &str) {
    (&pin.chapter, &pin.id)
}
