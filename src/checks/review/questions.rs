//! Prepares the questions of `pin --review`. Takes the reviewed excerpts, and returns one question for each
//! change.

use std::collections::HashMap;

use super::change::renaming;
use super::locate::{Cause, State};
use super::problems::{diff_of, headline, remarks};
use super::stage::{Reviewed, Side};
use super::usage::paragraph_above;
use crate::base::text::{Passage, Place};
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
    pub paragraph: Vec<String>,
    /// The lines of its notes, as the author wrote them.
    pub notes: Vec<String>,
    pub change: Unread,
}

/// `chapters` is the text of all chapters, which is searched for mentions of a renamed symbol.
pub fn questions(reviewed: &[Reviewed], chapters: &[Passage]) -> Vec<Question> {
    let mut questions: Vec<Question> = Vec::new();
    let mut by_renaming = HashMap::new();
    for (renaming, excerpt) in reviewed.iter().flat_map(|excerpt| &excerpt.sides).filter_map(changed) {
        let index =
            renaming.clone().map_or(questions.len(), |it| *by_renaming.entry(it).or_insert(questions.len()));
        if index == questions.len() {
            let mentions = renaming.as_ref().map(|(old, _)| mentions(old, chapters)).unwrap_or_default();
            questions.push(Question { renaming, mentions, excerpts: Vec::new() });
        }
        questions[index].excerpts.push(excerpt);
    }
    questions
}

fn changed(side: &Side) -> Option<(Option<(String, String)>, ChangedExcerpt)> {
    let (usage, finding) = (&side.usage, side.finding().filter(|it| it.state().is_changed())?);
    let (pin, place) = (finding.pin?, &usage.request.place);
    let (old, new) = match finding.state() {
        State::Changed(Cause::Symbol { was, now }) => (was.clone(), now.clone()),
        State::Changed(Cause::Text) => (pin.text(), finding.located.text()),
        _ => Default::default(),
    };
    // The notes run from the first of them to the end of the fence.
    let first_note = usage.block.notes.first().map(|note| note.from.place.line());
    let lines = first_note
        .into_iter()
        .flat_map(|first| first..=place.text.line_count())
        .map(|it| place.text.line(it));
    let opening =
        place.text.body[place.span.clone()].chars().take_while(|it| matches!(it, '`' | '~')).count().max(3);
    let is_closing = |line: &&str| {
        ['`', '~']
            .iter()
            .any(|sign| line.trim().len() >= opening && line.trim().chars().all(|it| it == *sign))
    };
    let excerpt = ChangedExcerpt {
        place: place.clone(),
        name: usage.line(),
        paragraph: paragraph_above(place).into_iter().map(str::to_owned).collect(),
        notes: lines.take_while(|line| !is_closing(line)).map(str::to_owned).collect(),
        change: Unread {
            headline: headline(finding),
            remarks: remarks(usage, pin, finding),
            diff: diff_of(usage, pin, finding),
            hint: String::new(),
        },
    };
    Some((renaming(&old, &new).map(|(was, now)| (was.into(), now.into())), excerpt))
}

/// The lines of the chapters that have `name` as a word. Selectors are left out, since accepting rewrites
/// those.
fn mentions(name: &str, chapters: &[Passage]) -> Vec<Place> {
    let mut places: Vec<Place> = Vec::new();
    for chapter in chapters {
        let text = chapter.as_str();
        for (at, _) in text.match_indices(name) {
            // Japanese puts no space after a name, so only ASCII can make it part of a longer one.
            let joins =
                |letter: Option<char>| letter.is_some_and(|it| it.is_ascii_alphanumeric() || it == '_');
            let place = chapter.place(at..at + name.len());
            let line = place.text.line(place.line());
            let is_selector = line.contains("symbol=")
                && ["excerpt", "before", "after"]
                    .iter()
                    .any(|it| line.trim_start_matches(['`', '~', '>', ' ']).starts_with(it));
            let is_listed = places
                .last()
                .is_some_and(|last| last.text.name == place.text.name && last.line() == place.line());
            if !joins(text[..at].chars().next_back())
                && !joins(text[at + name.len()..].chars().next())
                && !is_selector
                && !is_listed
            {
                places.push(place);
            }
        }
    }
    places
}
