//! Plans the figures of the next lock. Takes the reviewed figures and the old pins, and returns the new pins.

use std::collections::HashSet;

use xxhash_rust::xxh3::xxh3_64;

use super::figure::Figure;
use crate::base::diagnostic::{Diagnostic, Report};
use crate::checks::review::acceptance::Acceptance;
use crate::checks::review::lock::FigurePin;
use crate::checks::review::plan::Plan;

/// For `build`: adds what is new to `plan`, and leaves every other pin as it is.
pub fn with_new(figures: &[Figure], old: &[FigurePin], plan: &mut Plan) {
    let lacking: Vec<_> = figures.iter().filter(|it| it.lacks_answers() && !it.is_changed()).collect();
    let replaced: HashSet<_> = lacking.iter().filter_map(|it| it.id()).collect();
    let kept = old.iter().filter(|pin| !replaced.contains(&*pin.id)).cloned();
    plan.new_figures = lacking.len();
    plan.lock.figures = in_order(kept.chain(lacking.iter().map(|it| renewed(it))).collect(), figures);
}

/// For `pin`. A changed figure keeps its old answers, unless the author accepts the new ones. `keeps_unused` also keeps
/// the pins that no figure has.
pub fn plan(
    figures: &[Figure],
    old: &[FigurePin],
    (acceptance, keeps_unused): (&Acceptance, bool),
    plan: &mut Plan,
    report: &Report,
) {
    let mut pins = Vec::new();
    for figure in figures {
        let relabelled = |pin: &FigurePin| {
            let FigurePin { chapter, calculator, prose, .. } = figure.now.clone();
            FigurePin { chapter, calculator, prose, ..pin.clone() }
        };
        let own = figure.pins.first().map_or(&[][..], Vec::as_slice);
        match figure.problem() {
            Some(problem) if acceptance.covers(&figure.names()) => {
                let notice = Diagnostic::notice("figure-accepted", "accepted the new answers of this figure");
                report.add(notice.at(&figure.asked.place).detail(problem.detail.clone()));
                plan.accepted += 1;
                pins.push(renewed(figure));
            }
            Some(problem) => {
                report.add(problem);
                pins.extend(figure.comparison.outdated.iter().map(|pin| relabelled(pin)));
            }
            None if !figure.asked.is_sound => pins.extend(own.iter().map(|&pin| pin.clone())),
            None if figure.asked.questions.is_empty() => {}
            // Other last digits are not written, since they may differ from one machine to the next.
            None if matches!(own, [pin] if has_entries_of(pin, &figure.now)) => pins.push(relabelled(own[0])),
            None => {
                plan.new_figures += usize::from(figure.lacks_answers());
                pins.push(renewed(figure));
            }
        }
    }
    let used: HashSet<_> =
        figures.iter().filter_map(Figure::id).chain(pins.iter().map(|it| &*it.id)).collect();
    let unused: Vec<_> = old.iter().filter(|pin| !used.contains(&*pin.id)).cloned().collect();
    if keeps_unused {
        pins.extend(unused);
    } else {
        plan.dropped += unused.len();
    }
    plan.lock.figures = in_order(pins, figures);
}

fn has_entries_of(pin: &FigurePin, now: &FigurePin) -> bool {
    pin.asked == now.asked
        && pin.answers.iter().map(|it| &it.entry).eq(now.answers.iter().map(|it| &it.entry))
}

fn renewed(figure: &Figure) -> FigurePin {
    FigurePin { id: figure.id().unwrap_or_default().into(), ..figure.now.clone() }
}

/// Sorts the pins as their figures stand, and gives each new one an id. That is a hash of its content, so two branches
/// that add the same figure write the same line.
fn in_order(mut pins: Vec<FigurePin>, figures: &[Figure]) -> Vec<FigurePin> {
    let index_of = |pin: &FigurePin| {
        let is_its = |it: &&Figure| it.id().map_or_else(|| it.now == *pin, |id| id == pin.id);
        figures.iter().find(is_its).map(|it| it.asked.index)
    };
    pins.sort_by_cached_key(|pin| (pin.chapter.clone(), index_of(pin)));
    pins.dedup_by(|a, b| a == b && !a.id.is_empty());
    let mut taken: HashSet<_> = pins.iter().map(|pin| pin.id.clone()).collect();
    for pin in pins.iter_mut().filter(|pin| pin.id.is_empty()) {
        let hash = xxh3_64(&serde_json::to_vec(pin).unwrap_or_default()) as u32;
        let mut ids = (0..).map(|attempt| format!("{:08x}", hash.wrapping_add(attempt)));
        pin.id = ids.find(|id| taken.insert(id.clone())).unwrap_or_default();
    }
    pins
}
