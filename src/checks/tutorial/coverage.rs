//! Tracks which of a tutorial's changes are shown. Takes the ledger and then each excerpt, and returns the
//! lines that no excerpt shows.
//!
//! An excerpt shows the added lines that it holds. It also shows the removal of the lines that they replaced,
//! if a reader can tell which those are. A diff counts only for the steps between its sides: its other lines
//! are context, which nobody types in.

use std::collections::HashSet;

use super::ledger::{Edit, Ledger, LineId, lines_of};
use super::steps::Steps;
use crate::base::text::Lines;
use crate::sources::excerpt::{Excerpt, Quote};

/// Our diff may place an added function a few lines off, by pairing the wrong `}`. This is the most that we
/// forgive.
const MOST_SLIDE: usize = 3;

pub struct Coverage<'a> {
    ledger: &'a Ledger,
    /// The lines whose removal is shown, and those whose addition is.
    shown: [HashSet<LineId>; 2],
    /// The step and file name of each edit whose file some excerpt shows at all.
    named: HashSet<(usize, &'a str)>,
}

impl<'a> Coverage<'a> {
    pub fn new(ledger: &'a Ledger) -> Self {
        Self { ledger, shown: Default::default(), named: HashSet::new() }
    }

    /// Counts what an excerpt shows. If any of that is new, returns the excerpt's step.
    pub fn add(&mut self, excerpt: &Excerpt, steps: &Steps) -> Option<usize> {
        let (ledger, after) = (self.ledger, &excerpt.quote);
        let known = steps.state_of(&after.source);
        // The file on the disk counts as the last step, if it is the same.
        let on_disk = (steps.are_commits() && after.source.commit.is_none())
            .then_some((steps.last(), &*after.source.path));
        let (state, name) = known.or(on_disk)?;
        let last = ledger.last_edit(name, state)?;
        let lines_now = &ledger.edits[last].lines[1];
        let text_now = ledger.edits[last].file.after.as_ref().map_or("", |it| &it.source.text.body);
        if after.source.text.body != text_now {
            return None;
        }
        let before = excerpt
            .before
            .as_ref()
            .and_then(|it| Some((it, steps.state_of(&it.source)?.0)))
            .filter(|(_, it)| *it < state);
        let edits: Vec<_> =
            ledger.back_to(last, before.map_or(0, |(_, it)| it)).map(|it| &ledger.edits[it]).collect();
        let mut visible = ids(after, lines_now);
        let removed = before
            .zip(edits.last())
            .map(|((quote, _), first)| ids(quote, &first.lines[0]))
            .unwrap_or_default();
        let is_whole = after.lines.count() == lines_now.len();

        let known_before = self.count();
        for &edit in &edits {
            if edit.file.unshown().is_none() || excerpt.unshown.is_some() {
                self.named.insert((edit.step, &edit.file.latest().name));
            }
            let ([was, now], texts) = (&edit.lines, lines_of(&edit.file.after));
            for [gone, came] in &edit.hunks {
                let is_visible = |index: usize| now.get(index).is_some_and(|it| visible.contains(it));
                // Can a reader tell which lines went? Yes if their replacement is shown or, without one, the
                // lines on both sides.
                let mut witnesses = came.clone().filter(|&it| !texts[it].trim().is_empty()).peekable();
                let was_texts = lines_of(&edit.file.before);
                let [above, below] = [came.start.wrapping_sub(1), came.end].map(is_visible);
                let is_replaced = match witnesses.peek() {
                    Some(&first) => {
                        let old = gone.clone().map(|it| was_texts[it]).find(|it| !it.trim().is_empty());
                        let is_start_clear =
                            above || old.is_some_and(|it| subject(it) == subject(texts[first]));
                        let is_end_clear = below
                            || gone.len() <= came.len()
                            || texts.get(came.end).is_none_or(|it| it.trim().is_empty());
                        is_start_clear && is_end_clear && witnesses.all(is_visible)
                    }
                    None => above && below,
                };
                let slid = slid_lines(came.clone(), &texts, &is_visible);
                self.shown[1].extend(
                    came.clone().filter(|&it| is_visible(it) || slid.contains(&it)).map(|it| now[it]),
                );
                let is_removed = |index: usize| was.get(index).is_some_and(|it| removed.contains(it));
                let slid = slid_lines(gone.clone(), &was_texts, &is_removed);
                let gone: Vec<_> = gone
                    .clone()
                    .filter(|&it| is_whole || is_replaced || is_removed(it) || slid.contains(&it))
                    .map(|it| was[it])
                    .collect();
                self.shown[0].extend(&gone);
                visible.extend(gone);
            }
        }
        known.filter(|_| self.count() > known_before).map(|_| ledger.edits[last].step)
    }

    /// The removed and the added lines of an edit that no excerpt shows, or `None` if all of it is shown.
    /// Empty lines may be left out.
    pub fn unshown(&self, edit: &Edit) -> Option<[Lines; 2]> {
        let lines = [(0, &edit.file.before), (1, &edit.file.after)].map(|(side, version)| {
            let (texts, changed) = (lines_of(version), edit.hunks.iter().flat_map(|hunk| hunk[side].clone()));
            let is_unshown = |&index: &usize| {
                !texts[index].trim().is_empty() && !self.shown[side].contains(&edit.lines[side][index])
            };
            changed.filter(is_unshown).map(|index| index + 1).collect::<Lines>()
        });
        let must_be_named =
            edit.file.sides().count() == 1 || edit.file.is_renamed() || edit.file.unshown().is_some();
        let is_unnamed = must_be_named && !self.named.contains(&(edit.step, &*edit.file.latest().name));
        (is_unnamed || lines.iter().any(|it| it.count() > 0)).then_some(lines)
    }

    fn count(&self) -> usize {
        self.shown[0].len() + self.shown[1].len() + self.named.len()
    }
}

/// What a line defines, sets or calls: `const SPEED` of `const SPEED = 3;`.
fn subject(line: &str) -> &str {
    line.split(['(', '=', ':', '{']).next().unwrap_or_default().trim()
}

fn ids(quote: &Quote, lines: &[LineId]) -> HashSet<LineId> {
    quote.lines.numbers().filter_map(|number| lines.get(number - 1).copied()).collect()
}

/// The lines at either end of a run that count as shown because an equal line just past its other end is; see
/// `MOST_SLIDE`.
fn slid_lines(run: std::ops::Range<usize>, texts: &[&str], is_visible: &dyn Fn(usize) -> bool) -> Vec<usize> {
    let stands_in = |index: usize, other: usize| texts.get(other) == Some(&texts[index]) && is_visible(other);
    let first = run.clone().take(MOST_SLIDE).filter(|&it| stands_in(it, it + run.len()));
    let last = run.clone().rev().take(MOST_SLIDE).filter(|&it| stands_in(it, it.wrapping_sub(run.len())));
    let has_visible = run.clone().any(is_visible);
    first.chain(last).filter(|_| has_visible).collect()
}
