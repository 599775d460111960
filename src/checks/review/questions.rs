//! Prepares the questions of `pin --review`. Takes the reviewed excerpts, and returns one question for each
//! change.

use std::collections::HashMap;

use super::change::renaming;
use super::context::prose_of;
use super::locate::{Cause, State};
use super::problems::unread;
use super::prose::{Prose, Writings};
use super::stage::{Reviewed, Side};
use crate::base::diagnostic::Diagnostic;
use crate::base::text::Place;
use crate::sources::excerpt::Unread;

pub struct Question {
    /// The old and the new name, if the change only renames something. All excerpts with that renaming share
    /// one question.
    pub renaming: Option<(String, String)>,
    /// The lines of any chapter that still have the old name.
    pub mentions: Vec<Place>,
    pub excerpts: Vec<ChangedExcerpt>,
}

pub struct ChangedExcerpt {
    pub place: Place,
    /// Its `CHAPTER:LINE`, as `--accept` takes it.
    pub name: String,
    pub prose: Prose,
    /// What must be mended before the change can be accepted.
    pub obstacles: Vec<Diagnostic>,
    pub change: Unread,
}

pub fn questions(reviewed: &[Reviewed], writings: &Writings) -> Vec<Question> {
    let mut questions: Vec<Question> = Vec::new();
    let mut by_renaming = HashMap::new();
    let sides = reviewed.iter().flat_map(|excerpt| &excerpt.sides);
    for (renaming, excerpt) in sides.filter_map(|side| changed(side, writings)) {
        let index =
            renaming.clone().map_or(questions.len(), |it| *by_renaming.entry(it).or_insert(questions.len()));
        if index == questions.len() {
            let mentions =
                renaming.as_ref().map(|(old, _)| writings.lines_with(old).to_vec()).unwrap_or_default();
            questions.push(Question { renaming, mentions, excerpts: Vec::new() });
        }
        questions[index].excerpts.push(excerpt);
    }
    questions
}

fn changed(side: &Side, writings: &Writings) -> Option<(Option<(String, String)>, ChangedExcerpt)> {
    let (usage, (pin, finding)) = (&side.usage, side.change()?);
    let (old, new) = match finding.state() {
        State::Changed(Cause::Symbol { was, now }) => (was.clone(), now.clone()),
        State::Changed(Cause::Text) => (pin.text(), finding.located.text()),
        _ => Default::default(),
    };
    let excerpt = ChangedExcerpt {
        place: usage.request.place.clone(),
        name: usage.line(),
        prose: prose_of(side, writings),
        obstacles: side.lost_notes.clone(),
        change: unread(side)?,
    };
    Some((renaming(&old, &new).map(|(was, now)| (was.into(), now.into())), excerpt))
}
