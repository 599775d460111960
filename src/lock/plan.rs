//! What `pin` does. The reviewed excerpts and the old lock in; the new lock and the numbers to rewrite out.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;

use super::acceptance::Acceptance;
use super::claims::lead_of;
use super::file::{Key, Lock, Pin, PinnedPart, key_of};
use super::follow::{copies, pin_range};
use super::occurrences::chooses;
use super::pin_diff::diff_lines;
use super::problems::{changes, line_of};
use super::review::{Finding, Reviewed, indents};
use crate::diagnostic::{Diagnostic, Report, list_some};
use crate::excerpt::{Scope, dedented};
use crate::text::{Lines, Place};

#[derive(Default)]
pub struct Plan {
    pub lock: Lock,
    pub renumberings: Vec<Renumbering>,
    pub new: usize,
    pub moved: usize,
    pub accepted: usize,
    pub dropped: usize,
}

#[derive(Clone)]
pub struct Renumbering {
    pub place: Place,
    pub spelling: String,
}

/// Gives nothing while an excerpt could not be read: it still owns its pin, and there is no telling which
/// one that is. To move that pin would leave the excerpt behind on other code.
pub fn plan(
    reviewed: &[Reviewed],
    old: &Lock,
    acceptance: &Acceptance,
    is_read_whole: bool,
    report: &Report,
) -> Option<Plan> {
    let findings = || reviewed.iter().flat_map(Reviewed::findings);
    let mut groups: BTreeMap<(&Key, bool), Vec<&Finding>> = BTreeMap::new();
    for finding in findings() {
        groups.entry((&finding.key, finding.pin.is_some())).or_default().push(finding);
    }
    let failed: BTreeSet<Key> = reviewed.iter().flat_map(Reviewed::failed).map(key_of).collect();
    let is_used = |key: &&Key| groups.contains_key(&(key, true)) || failed.contains(key);
    let mut plan = Plan { dropped: old.0.keys().filter(|key| !is_used(key)).count(), ..Plan::default() };

    let (held, settled): (Vec<_>, Vec<_>) = groups.into_values().partition(|group| {
        group[0].found.is_stale && !acceptance.covers(group) || failed.contains(&group[0].key)
    });
    let stale = held.iter().flatten().copied().filter(|finding| finding.found.is_stale);
    changes(stale).into_iter().for_each(|problem| report.add(problem));
    if !is_read_whole || reviewed.iter().any(|excerpt| excerpt.is_in_doubt) {
        return None;
    }
    acceptance.check_all_used(findings(), report);

    let mut moving: BTreeMap<Key, Vec<_>> = BTreeMap::new();
    for (pin, group) in settled.into_par_iter().map(|group| (new_pin(&group), group)).collect::<Vec<_>>() {
        moving.entry(pin.key()).or_default().push((pin, group));
    }
    // A pin that stays keeps its numbers. Code that moved onto them must wait, and then stays in its turn.
    let mut staying: Vec<_> = failed.iter().filter_map(|key| old.0.get(key)).collect();
    staying.extend(held.iter().filter_map(|group| group[0].pin));
    while let Some(pin) = staying.pop() {
        plan.lock.0.insert(pin.key(), pin.clone());
        for (_, group) in moving.remove(&pin.key()).unwrap_or_default() {
            report.add(blocked().at(&group[0].request.place));
            staying.extend(group[0].pin);
        }
    }
    for (pin, group) in moving.into_values().flatten() {
        plan.record(pin, &group, report);
    }
    Some(plan)
}

impl Plan {
    fn record(&mut self, mut pin: Pin, group: &[&Finding], report: &Report) {
        let before = self.renumberings.len();
        let numbers = group
            .iter()
            .flat_map(|finding| finding.numbers())
            .map(|(written, now)| (written, now.spelling()));
        let changed = numbers.filter(|(written, spelling)| written.spelling() != *spelling);
        self.renumberings.extend(
            changed.map(|(written, spelling)| Renumbering { place: written.place.clone(), spelling }),
        );
        let recounts = group.iter().filter_map(|finding| finding.recount.as_ref());
        self.renumberings.extend(recounts.flat_map(|recount| recount.renumberings.clone()));
        match group[0] {
            Finding { pin: None, .. } => self.new += 1,
            Finding { pin: Some(old), found, request, .. } if found.is_stale => {
                self.accepted += 1;
                let notice =
                    Diagnostic::notice("excerpt-accepted", format!("accepted the change in `{}`", old.file));
                let others = group[1..].iter().map(|finding| line_of(&finding.request.place));
                let others = (group.len() > 1).then(|| format!("the same pin serves {}", list_some(others)));
                report.add(notice.at(&request.place).detail(diff_lines(old, group[0])).detail(others));
            }
            _ => self.moved += usize::from(self.renumberings.len() > before),
        }
        // Two selectors become one where code moves onto the numbers of a new excerpt.
        pin.leads.extend(self.lock.0.remove(&pin.key()).into_iter().flat_map(|same| same.leads));
        pin.leads.sort();
        self.lock.0.insert(pin.key(), pin);
    }
}

/// The findings of a group differ only in their marks.
fn new_pin(group: &[&Finding]) -> Pin {
    match group[0].request.selector.scope {
        Scope::Lines(_) => pin_by_numbers(group),
        _ => pin_by_name(group),
    }
}

fn pin_by_numbers(group: &[&Finding]) -> Pin {
    let finding @ Finding { request, key: (file, _), pin: old, found, .. } = group[0];
    let ranges = found.parts.iter().filter_map(|part| part.extent());
    let part = |(index, (range, indent))| {
        let old = old.and_then(|old| old.parts.get::<usize>(index));
        PinnedPart { indent, ..pin_range(range, &found.source, old) }
    };
    let parts = ranges.zip(indents(&request.selector, &found.parts, &found.source)).enumerate();
    let selector = Scope::Lines(finding.selected_numbers().map(|(_, now)| now).collect()).to_string();
    // Edited prose leaves the lock alone.
    let leads = match old.filter(|old| !found.is_stale && old.leads.len() == group.len()) {
        Some(old) => old.leads.clone(),
        None => group.iter().map(|finding| lead_of(finding.request)).collect(),
    };
    Pin { file: file.clone(), selector, leads, parts: parts.map(part).collect(), ..Pin::default() }
}

fn pin_by_name(group: &[&Finding]) -> Pin {
    let finding @ Finding { request, key: (file, selector), found, .. } = group[0];
    let marks: BTreeSet<_> =
        group.iter().flat_map(|finding| finding.numbers()).map(|(_, now)| now.to_string()).collect();
    let is_chosen = chooses(&request.selector);
    let part = |lines: &Lines| {
        let text = dedented(&found.source.text, lines);
        PinnedPart {
            lines: if marks.is_empty() { Vec::new() } else { lines.ranges().to_vec() },
            twin: (is_chosen && copies(&text, &found.source).nth(1).is_some()).then_some(0),
            text,
            ..PinnedPart::default()
        }
    };
    let parts = found.parts.iter().map(part).collect();
    let selector = finding.recount.as_ref().map_or_else(|| selector.clone(), |it| it.selector.to_string());
    Pin { file: file.clone(), selector, marks, parts, ..Pin::default() }
}

fn blocked() -> Diagnostic {
    Diagnostic::notice("excerpt-moved", "this code moved onto the numbers of an excerpt that has a problem")
        .hint("settle that one, and `kaisetsu pin` will update these numbers too")
}
