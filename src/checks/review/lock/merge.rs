//! Reads a lock that has a merge conflict. Takes its text with git's markers, and returns each branch's
//! version. `union` then makes one lock with the pins of both.

use std::sync::Arc;

use super::format::Lock;
use crate::base::text::Text;
use crate::base::text::diff::diff;

/// The file as each branch had it, or `None` if it has no conflict.
pub fn sides(file: &Text) -> Option<[Arc<Text>; 2]> {
    let conflicts = file.conflicts();
    let side = |index: usize| {
        let mut later = conflicts.iter().peekable();
        let is_kept = |number: &usize| {
            while later.next_if(|conflict| conflict.end < *number).is_some() {}
            later
                .peek()
                .is_none_or(|conflict| *number < conflict.start || conflict.sides[index].contains(number))
        };
        let lines = (1..=file.line_count()).filter(is_kept).map(|number| format!("{}\n", file.line(number)));
        Text::new(&file.name, &lines.collect::<String>())
    };
    (!conflicts.is_empty()).then(|| [0, 1].map(side))
}

/// Joins two locks. Pins are lined up by their ids, so that a new one stays on its side of one that both changed.
pub fn union(ours: Lock, theirs: Lock) -> Lock {
    let [our_ids, their_ids] =
        [&ours, &theirs].map(|lock| lock.pins.iter().map(|it| (&it.chapter, &it.id)).collect::<Vec<_>>());
    let mut pins = Vec::new();
    for operation in diff(&our_ids, &their_ids) {
        let (own, other) = (&ours.pins[operation.old_range()], &theirs.pins[operation.new_range()]);
        pins.extend_from_slice(own);
        pins.extend(
            other.iter().enumerate().filter(|(at, pin)| own.get(*at) != Some(pin)).map(|it| it.1.clone()),
        );
    }
    Lock {
        version: ours.version,
        pins,
        figures: [ours.figures, theirs.figures].concat(),
        values: [ours.values, theirs.values].concat(),
        modules: [ours.modules, theirs.modules].concat(),
    }
}
