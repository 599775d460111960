//! Plans what `build` adds to the lock. Takes the reviewed excerpts and the lock's pins, and returns those pins
//! with one more for each new excerpt.
//!
//! A pin that exists stays as it is, even if its code moved or no excerpt uses it. Only `pin` changes those.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::locate::State;
use super::lock::Pin;
use super::plan::{held_pin, new_pin, note_copies, own_pin, refuse_conflict};
use super::stage::{Reviewed, Side};
use crate::base::diagnostic::{Diagnostic, Report};
use crate::sources::files::Sources;

/// Returns the pins, and how many are new. `None` if there is nothing to add.
pub fn with_new_pins(
    reviewed: &[Reviewed],
    old: &[Pin],
    sources: &Sources,
    report: &Report,
) -> Option<(Vec<Pin>, usize)> {
    let sides: Vec<_> = reviewed.iter().flat_map(|excerpt| &excerpt.sides).collect();
    let mut added: Vec<_> = sides.par_iter().map(|side| addition(side, sources, report)).collect();
    let count = Some(added.iter().flatten().count()).filter(|count| *count > 0)?;
    note_copies(&sides, &mut added, sources);

    let mut chapters: BTreeMap<&str, Vec<Pin>> = BTreeMap::new();
    old.iter().for_each(|pin| chapters.entry(&pin.chapter).or_default().push(pin.clone()));
    // Matching goes by order, so a new pin follows that of the excerpt above it.
    let mut next_places: BTreeMap<&str, usize> = BTreeMap::new();
    for (side, added) in sides.iter().zip(added) {
        let own = own_pin(side);
        let chapter = own.map_or(&side.usage.chapter.name, |pin| &pin.chapter);
        let (pins, next) = (chapters.entry(chapter).or_default(), next_places.entry(chapter).or_default());
        if let Some(own) = own {
            let mut nearest_first = (*next..pins.len()).chain(0..*next);
            let Some(index) = nearest_first.find(|&index| pins[index].id == own.id) else { continue };
            added.into_iter().for_each(|with_marks| pins[index] = with_marks);
            *next = index + 1;
        } else if let Some(added) = added {
            pins.insert(*next, added);
            *next += 1;
        }
    }
    Some((chapters.into_values().flat_map(Pin::with_unique_ids).collect(), count))
}

/// The pin for a new excerpt, or the pin of an excerpt with its new numbered marks.
fn addition(side: &Side, sources: &Sources, report: &Report) -> Option<Pin> {
    let (usage, finding) = (&side.usage, side.finding()?);
    let is_as_written = finding.mends.is_empty() && !finding.state().is_changed();
    let Some(own) = own_pin(side) else {
        report.keep(refuse_conflict(usage, finding).map_err(Diagnostic::into_warning))?;
        // A copy of an excerpt whose numbers are out of date means what its original does.
        return if is_as_written {
            Some(new_pin(usage, finding, None, sources.cache))
        } else {
            held_pin(side)
        };
    };
    let mark = finding.marks.unpinned?;
    if !is_as_written || *finding.state() != State::Same || !usage.is_spelled_like(own) {
        let problem = Diagnostic::warning("excerpt-unpinned", "this numbered mark is not in kaisetsu.lock");
        report.add(
            problem.at(&mark.place).hint("check that it marks the right lines, then run `kaisetsu pin`"),
        );
        return None;
    }
    let now = new_pin(usage, finding, Some(own), sources.cache);
    Some(Pin { chapter: own.chapter.clone(), prose: own.prose.clone(), ..now })
}
