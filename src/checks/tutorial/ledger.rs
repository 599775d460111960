//! Lists what a tutorial changes. Takes its steps, and returns every line that they add or remove, with an id
//! that the line keeps from step to step.

use std::collections::HashMap;
use std::ops::Range;

use rayon::prelude::*;
use similar::{DiffOp, DiffTag};

use super::steps::Steps;
use crate::base::diagnostic::Diagnostic;
use crate::base::text::Place;
use crate::base::text::diff::diff;
use crate::sources::files::{FileChange, Version, compare};

pub type LineId = usize;

/// What one step does to one file.
pub struct Edit {
    pub step: usize,
    pub file: FileChange,
    /// The id of each line of the file before the step, and after it.
    pub lines: [Vec<LineId>; 2],
    /// The indexes into `lines` of each run of removed lines, and of the added lines that take its place.
    pub hunks: Vec<[Range<usize>; 2]>,
    /// The edit before this one of the same file, under whatever name.
    pub previous: Option<usize>,
}

#[derive(Default)]
pub struct Ledger {
    /// In the order of the steps.
    pub edits: Vec<Edit>,
    /// For each name that a file has had, the edits that gave a file that name or took it away.
    by_name: HashMap<String, Vec<usize>>,
}

impl Ledger {
    pub fn of(
        steps: &Steps,
        is_wanted: &(dyn Fn(&str) -> bool + Sync),
        place: &Place,
    ) -> Result<Self, Diagnostic> {
        let compare_step = |step| {
            let files = compare(steps.sides(step), is_wanted, place)?;
            Ok(files
                .into_iter()
                .filter(|file| file.unseen.is_none())
                .map(|file| (step, operations(&file), file))
                .collect())
        };
        let compared: Vec<Vec<_>> =
            (1..=steps.last()).into_par_iter().map(compare_step).collect::<Result<_, Diagnostic>>()?;
        let (mut ledger, mut ids) = (Self::default(), 0..);
        for (step, operations, file) in compared.into_iter().flatten() {
            let previous = file.before.as_ref().and_then(|it| ledger.last_edit(&it.name, step - 1));
            // Where two branches changed a file side by side, the lines of one are not those of the other.
            let previous =
                previous.filter(|&it| lines_of(&ledger.edits[it].file.after) == lines_of(&file.before));
            let known = previous.map(|it| ledger.edits[it].lines[1].clone());
            let before = known.unwrap_or_else(|| ids.by_ref().take(lines_of(&file.before).len()).collect());
            let (mut after, mut hunks) = (Vec::new(), Vec::new());
            for (tag, was, now) in operations.iter().map(DiffOp::as_tag_tuple) {
                if tag == DiffTag::Equal {
                    after.extend_from_slice(&before[was]);
                } else {
                    hunks.push([was, after.len()..after.len() + now.len()]);
                    after.extend(ids.by_ref().take(now.len()));
                }
            }
            for side in file.sides() {
                ledger.by_name.entry(side.name.clone()).or_default().push(ledger.edits.len());
            }
            ledger.edits.push(Edit { step, file, lines: [before, after], hunks, previous });
        }
        Ok(ledger)
    }

    /// The last edit of the file with this name, up to and including step `state`.
    pub fn last_edit(&self, name: &str, state: usize) -> Option<usize> {
        let edits = self.by_name.get(name)?;
        edits[..edits.partition_point(|&it| self.edits[it].step <= state)].last().copied()
    }

    /// An edit and the earlier edits of its file, latest first, back to those that follow step `state`.
    pub fn back_to(&self, edit: usize, state: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(edit), |&it| self.edits[it].previous)
            .take_while(move |&it| self.edits[it].step > state)
    }
}

fn operations(file: &FileChange) -> Vec<DiffOp> {
    diff(&lines_of(&file.before), &lines_of(&file.after))
}

pub fn lines_of(version: &Option<Version>) -> Vec<&str> {
    let text = version.as_ref().map(|it| &it.source.text);
    text.map(|text| (1..=text.line_count()).map(|number| text.line(number)).collect()).unwrap_or_default()
}
