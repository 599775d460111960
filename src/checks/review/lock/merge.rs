//! Reads a lock that has a merge conflict. Takes its text with git's markers, and returns each branch's
//! version. `union` then makes one lock with the pins of both.

use std::sync::Arc;

use super::format::{Lock, one_line};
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

/// Joins two locks. Each side's pins keep their order, and a pin that both have is listed once.
pub fn union(ours: Lock, theirs: Lock) -> Lock {
    let spelled = |lock: &Lock| lock.pins.iter().map(one_line).collect::<Vec<_>>();
    let mut pins = Vec::new();
    for operation in diff(&spelled(&ours), &spelled(&theirs)) {
        let (tag, only_ours, only_theirs) = operation.as_tag_tuple();
        pins.extend_from_slice(&ours.pins[only_ours]);
        pins.extend(theirs.pins[only_theirs].iter().filter(|_| tag != similar::DiffTag::Equal).cloned());
    }
    Lock {
        pins,
        figures: [ours.figures, theirs.figures].concat(),
        values: [ours.values, theirs.values].concat(),
        modules: [ours.modules, theirs.modules].concat(),
    }
}
