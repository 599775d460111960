//! One figure beside its pin. Takes a site's calculators and the lock, and words what has changed.

use rayon::prelude::*;

use super::compare::{Comparison, compare};
use super::pairing::{Versions, pair};
use super::record::{questions_of, record};
use crate::base::diagnostic::{Diagnostic, Report, Severity, for_shell};
use crate::base::text::diff;
use crate::chapters::load::Settings;
use crate::chapters::parse::{ParsedChapter, Scope};
use crate::checks::review::change::for_message;
use crate::checks::review::context::to_reread;
use crate::checks::review::lock::{FigurePin, Lock};
use crate::checks::review::problems::{Rules, StalePolicy};
use crate::checks::review::prose::Writings;
use crate::checks::review::questions::{self, ChangedExcerpt};
use crate::figures::calculators::{Asked, Question, ask_again};
use crate::sources::excerpt::Unread;
use crate::sources::files::Sources;

/// How many changed answers a message shows.
const MOST_SHOWN: usize = 6;

pub struct Figure<'a> {
    pub chapter: &'a ParsedChapter,
    pub asked: &'a Asked,
    /// The pin that it would get today.
    pub(super) now: FigurePin,
    /// Empty for a new figure.
    pub(super) pins: Vec<Versions<'a>>,
    pub(super) comparison: Comparison<'a>,
}

pub fn review<'a>(
    mut calculators: Vec<(&'a ParsedChapter, &'a Asked)>,
    (pins, scope): (&'a [FigurePin], Scope),
    settings: &Settings,
    sources: &Sources,
) -> Vec<Figure<'a>> {
    // A chapter without a translation is worked out once for each language.
    calculators.sort_by_key(|(chapter, asked)| (&chapter.name, asked.index));
    calculators.dedup_by_key(|(chapter, asked)| (&chapter.name, asked.index));
    let today: Vec<_> = calculators.par_iter().map(|(chapter, asked)| record(&chapter.name, asked)).collect();
    let is_in_scope = |pin: &&FigurePin| scope.is_all() || today.iter().any(|it| it.chapter == pin.chapter);
    let paired = pair(&today, pins.iter().filter(is_in_scope));
    let all = calculators.into_par_iter().zip(today).zip(paired);
    let figures = all.map(|(((chapter, asked), now), pins)| {
        let ask = |questions: &[&Question]| ask_again(chapter, asked.index, questions, settings, sources);
        let mut comparisons = pins.iter().filter(|_| asked.is_sound).map(|it| compare(asked, &now, it, &ask));
        let own = comparisons.next().unwrap_or_default();
        let rival = comparisons.find(|it| own.changes.is_empty() && !it.changes.is_empty());
        Figure { comparison: rival.unwrap_or(own), chapter, asked, now, pins }
    });
    figures.collect()
}

/// The pinned questions of each figure of one chapter.
pub fn pinned_questions(chapter: &ParsedChapter, figures: &[Asked], lock: &Lock) -> Vec<Vec<Question>> {
    let today: Vec<_> = figures.iter().map(|asked| record(&chapter.name, asked)).collect();
    let paired = pair(&today, lock.figures.iter());
    let questions = |(asked, pins): (&Asked, Vec<Versions>)| {
        pins.iter().flatten().flat_map(|pin| questions_of(pin, asked)).map(|it| it.question).collect()
    };
    figures.iter().zip(paired).map(questions).collect()
}

/// Reports each figure that changed or lacks a pin, during a build.
pub fn check(figures: &[Figure], writings: &Writings, has_lock: bool, rules: Rules, report: &Report) {
    for figure in figures {
        if let Some(problem) = figure.problem() {
            let problem =
                problem.detail(to_reread(&writings.about_figure(&figure.asked.place, &figure.asked.id)));
            report.add(if rules.stale == StalePolicy::Stop { problem } else { problem.into_warning() });
        } else if figure.lacks_answers() && (has_lock && !rules.pins_new || rules.is_locked) {
            let severity = if rules.is_locked { Severity::Error } else { Severity::Warning };
            let message = match figure.pins.is_empty() {
                true => "this figure is not in kaisetsu.lock",
                false => "this figure shows answers that are not in kaisetsu.lock",
            };
            let problem = Diagnostic::new(severity, "figure-unpinned", message).at(&figure.asked.place);
            report.add(problem.hint("check that the prose fits them, then run `kaisetsu pin`"));
        }
    }
}

impl Figure<'_> {
    /// `content/a.md:12`, as `--accept` takes it.
    pub fn line(&self) -> String {
        format!("{}:{}", self.asked.place.text.name, self.asked.place.line())
    }

    /// The names by which `--accept` knows its change. There are none if it has not changed.
    pub fn names(&self) -> Vec<String> {
        let own = [self.line(), self.asked.place.text.name.clone(), self.chapter.name.clone()];
        own.into_iter().chain(self.asked.files.iter().cloned()).filter(|_| self.is_changed()).collect()
    }

    pub fn unread(&self) -> Option<Unread> {
        let changes = &self.comparison.changes;
        let id = self.id().filter(|_| self.is_changed())?;
        // New prose could push something else onto its line.
        let is_alone = self.chapter.excerpts.len() + self.chapter.calculators.len() == 1;
        let name = if is_alone { self.line() } else { format!("{}@{id}", self.line()) };
        let more = changes.len().saturating_sub(MOST_SHOWN);
        Some(Unread {
            headline: "this figure now gets other answers from its code or data".into(),
            diff: changes
                .iter()
                .take(MOST_SHOWN)
                .flat_map(|[was, now]| diff::compare(&[was], &[now], 0))
                .collect(),
            remarks: (more > 0).then(|| format!("and {more} more of its answers")).into_iter().collect(),
            hint: format!("reread its prose, then run `kaisetsu pin --accept={}`", for_shell(&name)),
        })
    }

    /// What `pin --review` asks about its change.
    pub fn question(&self, writings: &Writings) -> Option<questions::Question> {
        let (change, place) = (self.unread()?, self.asked.place.clone());
        let prose = writings.about_figure(&place, &self.asked.id);
        let excerpts =
            vec![ChangedExcerpt { place, name: self.line(), prose, obstacles: Vec::new(), change }];
        Some(questions::Question { renaming: None, mentions: Vec::new(), excerpts })
    }

    pub(super) fn problem(&self) -> Option<Diagnostic> {
        let Unread { headline, diff, remarks, hint } = self.unread()?;
        let detail = ["pinned (-) and now (+):".into()].into_iter().chain(for_message(&diff)).chain(remarks);
        let hint = format!("{hint}, or go through all changes with `kaisetsu pin --review`");
        Some(Diagnostic::error("figure-changed", headline).at(&self.asked.place).detail(detail).hint(hint))
    }

    pub(super) fn is_changed(&self) -> bool {
        !self.comparison.changes.is_empty()
    }

    pub(super) fn lacks_answers(&self) -> bool {
        self.asked.is_sound
            && !self.asked.questions.is_empty()
            && (self.pins.is_empty() || self.comparison.has_new_questions)
    }

    pub fn id(&self) -> Option<&str> {
        Some(&self.pins.first()?[0].id)
    }
}
