//! What `pin` does. The reviewed excerpts and the old lock in; the new lock and the numbers to rewrite out.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;

use super::file::{Key, Lock, Pin, PinnedPart};
use super::follow::pin_range;
use super::problems::{changes, diff_lines, line_of};
use super::review::{Finding, Reviewed};
use crate::diagnostic::{Diagnostic, Report, Severity, did_you_mean};
use crate::excerpt::{Scope, dedented};
use crate::text::Place;

pub enum Acceptance {
    All,
    /// Each is a chapter's name with or without `:LINE`, or a source's path, in two spellings.
    Only(Vec<[String; 2]>),
}

#[derive(Default)]
pub struct Plan {
    pub lock: Lock,
    pub renumberings: Vec<Renumbering>,
    pub new: usize,
    pub moved: usize,
    pub accepted: usize,
    pub dropped: usize,
}

pub struct Renumbering {
    pub place: Place,
    pub spelling: String,
}

/// Call it before any problem of notes or marks is reported: those do not put a pin in doubt.
pub fn plan(reviewed: &[Reviewed], old: &Lock, acceptance: &Acceptance, report: &Report) -> Plan {
    let mut groups: BTreeMap<&Key, Vec<&Finding>> = BTreeMap::new();
    for finding in reviewed.iter().flat_map(Reviewed::findings) {
        groups.entry(&finding.key).or_default().push(finding);
    }
    let mut plan = Plan::default();
    // An excerpt that could not be read still owns its pin, and there is no telling which one that is.
    let is_complete = !report.has(Severity::Error);
    for (key, pin) in old.0.iter().filter(|(key, _)| !groups.contains_key(key)) {
        if is_complete { plan.dropped += 1 } else { drop(plan.lock.0.insert(key.clone(), pin.clone())) }
    }

    let (held, settled): (Vec<_>, Vec<_>) =
        groups.into_values().partition(|group| group[0].found.is_stale && !acceptance.covers(group));
    changes(held.iter().flatten().copied()).into_iter().for_each(|problem| report.add(problem));
    acceptance.check_all_used(held.iter().chain(&settled), report);
    plan.lock.0.extend(held.iter().filter_map(|group| Some((group[0].key.clone(), group[0].pin?.clone()))));

    let mut settled: Vec<_> = settled.into_par_iter().map(|group| (new_pin(&group), group)).collect();
    // A pin that stays keeps its numbers. Code that moved onto them must wait, and then stays in its turn.
    while let Some(index) =
        settled.iter().position(|(pin, group)| group[0].pin.is_some() && plan.lock.0.contains_key(&key(pin)))
    {
        let (_, group) = settled.swap_remove(index);
        report.add(blocked().at(&group[0].request.place));
        plan.lock.0.extend(group[0].pin.map(|pin| (key(pin), pin.clone())));
    }
    for (pin, group) in settled {
        plan.record(pin, &group, report);
    }
    plan
}

impl Plan {
    fn record(&mut self, pin: Pin, group: &[&Finding], report: &Report) {
        let before = self.renumberings.len();
        let numbers = group
            .iter()
            .flat_map(|finding| finding.numbers())
            .map(|(written, now)| (written, now.spelling()));
        let changed = numbers.filter(|(written, spelling)| written.spelling() != *spelling);
        self.renumberings.extend(
            changed.map(|(written, spelling)| Renumbering { place: written.place.clone(), spelling }),
        );
        match group[0] {
            Finding { pin: None, .. } => self.new += 1,
            Finding { pin: Some(old), found, request, .. } if found.is_stale => {
                self.accepted += 1;
                let notice =
                    Diagnostic::notice("excerpt-accepted", format!("accepted the change in `{}`", old.file));
                report.add(notice.at(&request.place).detail(diff_lines(old, found)));
            }
            _ => self.moved += usize::from(self.renumberings.len() > before),
        }
        self.lock.0.insert(key(&pin), pin);
    }
}

fn key(pin: &Pin) -> Key {
    (pin.file.clone(), pin.selector.clone())
}

/// The findings of a group differ only in their marks.
fn new_pin(group: &[&Finding]) -> Pin {
    let finding @ Finding { request, key: (file, selector), pin: old, found, .. } = group[0];
    let text = &found.source.text;
    if matches!(request.selector.scope, Scope::Lines(_)) {
        let ranges = found.parts.iter().filter_map(|part| part.extent()).enumerate();
        let parts = ranges
            .map(|(index, range)| pin_range(range, &found.source, old.and_then(|old| old.parts.get(index))))
            .collect();
        let selector = Scope::Lines(finding.selected_numbers().map(|(_, now)| now).collect()).to_string();
        return Pin { file: file.clone(), selector, marks: BTreeSet::new(), parts };
    }
    let marks: BTreeSet<_> =
        group.iter().flat_map(|finding| finding.numbers()).map(|(_, now)| now.to_string()).collect();
    let part = |lines| PinnedPart {
        text: dedented(text, lines),
        lines: if marks.is_empty() { Vec::new() } else { lines.ranges().to_vec() },
        ..PinnedPart::default()
    };
    let parts = found.parts.iter().map(part).collect();
    Pin { file: file.clone(), selector: selector.clone(), marks, parts }
}

fn blocked() -> Diagnostic {
    Diagnostic::notice("excerpt-moved", "this code moved onto the numbers of an excerpt that has a problem")
        .hint("settle that one, and `kaisetsu pin` will update these numbers too")
}

impl Acceptance {
    fn covers(&self, group: &[&Finding]) -> bool {
        match self {
            Self::All => true,
            Self::Only(wanted) => wanted.iter().any(|wanted| names(group).any(|name| wanted.contains(&name))),
        }
    }

    fn check_all_used<'a>(&self, groups: impl Iterator<Item = &'a Vec<&'a Finding<'a>>>, report: &Report) {
        let Self::Only(wanted) = self else { return };
        let known: BTreeSet<_> =
            groups.filter(|group| group[0].found.is_stale).flat_map(|group| names(group)).collect();
        for [wanted, _] in
            wanted.iter().filter(|spellings| !spellings.iter().any(|name| known.contains(name)))
        {
            let problem =
                Diagnostic::error("accept-unmatched", format!("no changed excerpt goes by `{wanted}`"));
            report.add(problem.hint(did_you_mean(wanted, known.iter().map(String::as_str))));
        }
    }
}

fn names(group: &[&Finding]) -> impl Iterator<Item = String> {
    group.iter().flat_map(|finding| {
        let place = &finding.request.place;
        [
            line_of(place),
            place.text.name.clone(),
            finding.key.0.clone(),
            finding.found.source.text.name.clone(),
        ]
    })
}
