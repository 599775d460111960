//! Decides about one excerpt. Takes the excerpt and the pins that may be its own. Returns the lines to show,
//! and whether they are still the pinned code.

use super::absent;
use super::acceptance::Acceptance;
use super::comments::lost_comment;
use super::locate::{Cause, Located, Search, State, is_code_of, locate};
use super::lock::Pin;
use super::marks::{Marks, agree, carry, keeps_its_lines};
use super::matching::Pairing;
use super::mends::{Mend, mends};
use super::usage::Use;
use crate::base::diagnostic::{Diagnostic, for_shell, shorten};
use crate::base::text::Lines;
use crate::chapters::load::Review;
use crate::sources::excerpt::{Found, Mark, Needle, indentation, select};
use crate::sources::files::Sources;
use crate::sources::languages::{Facts, Layout};

pub const AMBIGUOUS: &str = "excerpt-ambiguous";

pub struct Finding<'a> {
    pub pin: Option<&'a Pin>,
    pub located: Located,
    pub marks: Marks<'a>,
    /// What `pin` would rewrite in the chapter.
    pub mends: Vec<Mend>,
    /// The excerpt was ambiguous, and `--accept=CHAPTER:LINE` has said to take it as written.
    pub is_answer: bool,
}

impl Finding<'_> {
    pub fn state(&self) -> &State {
        &self.located.state
    }

    pub fn lines(&self) -> Lines {
        Lines::union(&self.located.parts)
    }

    pub fn found(&self) -> Found {
        let Located { source, parts, is_in_another_file, .. } = &self.located;
        Found {
            source: source.clone(),
            parts: parts.clone(),
            marks: self.marks.ranges.clone(),
            is_stale: self.state().is_changed(),
            is_followed_here: *is_in_another_file,
        }
    }
}

/// Why an excerpt has no finding.
pub struct Failure<'a> {
    pub problem: Diagnostic,
    /// The pin to keep for it.
    pub pin: Option<&'a Pin>,
    /// We cannot tell whether that pin really belongs to this excerpt.
    pub is_in_doubt: bool,
}

pub struct Examiner<'e> {
    pub search: Search<'e>,
    pub sources: &'e Sources<'e>,
    pub review: Review,
    pub acceptance: &'e Acceptance,
}

impl Examiner<'_> {
    pub fn examine<'a>(&self, usage: &Use<'a>, pairing: &Pairing<'a>) -> Result<Finding<'a>, Failure<'a>> {
        let mut failure = match self.weigh(usage, pairing) {
            Err(failure) if failure.problem.code == AMBIGUOUS => failure,
            other => return other,
        };
        if self.acceptance.answers(usage)
            && let Ok(finding) = self.as_new(usage)
        {
            return Ok(Finding { is_answer: true, ..finding });
        }
        if failure.problem.hint.is_none() {
            let accept = for_shell(&usage.line());
            failure.problem = failure.problem.hint(format!(
                "write the numbers that you mean here and run `kaisetsu pin`, or keep these with `kaisetsu pin --accept={accept}`"
            ));
        }
        Err(failure)
    }

    /// Reads the excerpt once for each pin that may be its own, and as a new excerpt if it may be one. If
    /// these readings show different lines, the excerpt is ambiguous.
    fn weigh<'a>(&self, usage: &Use<'a>, pairing: &Pairing<'a>) -> Result<Finding<'a>, Failure<'a>> {
        let fail = |problem, pin, is_in_doubt| Failure { problem, pin, is_in_doubt };
        if pairing.pins.is_empty() {
            return self.as_new(usage).map_err(|problem| fail(problem, None, false));
        }
        // A merge can leave two versions of one pin. Prefer the one whose selector and marks are those in the
        // chapter, since it knows what the chapter's numbers mean.
        let spelled: Vec<_> = usage.spelled_marks();
        let fit = |pin: &Pin| (usage.is_spelled_like(pin), pin.marks == spelled);
        let is_version_of = |a: &Pin, b: &Pin| a.id == b.id && !pairing.is_copy;
        let versions =
            |pin: &'a Pin| pairing.pins.iter().copied().filter(move |other| is_version_of(pin, other));
        let fitting =
            pairing.pins.iter().copied().filter(|&pin| versions(pin).all(|other| fit(other) <= fit(pin)));
        let mut readings: Vec<_> =
            fitting.map(|pin| (pin, self.with_pin(usage, pin, versions(pin)))).collect();
        let passes = |reading: &Result<Finding, _>| reading.as_ref().is_ok_and(|it| !it.state().is_changed());
        let passing: Vec<_> = readings.iter().filter(|(_, it)| passes(it)).map(|(pin, _)| *pin).collect();
        readings.retain(|(pin, reading)| {
            passes(reading) || !passing.iter().any(|other| is_version_of(pin, other))
        });

        let first = readings[0].0;
        let is_unconfirmed = readings.iter().any(|(pin, _)| pin.unconfirmed && usage.is_spelled_like(pin));
        let as_new = (pairing.may_be_new || is_unconfirmed).then(|| self.as_new(usage));
        let shown = |reading: &Result<Finding, Diagnostic>| {
            reading
                .as_ref()
                .ok()
                .map(|it| (it.located.source.path.clone(), it.lines(), it.marks.ranges.clone()))
        };
        let all = || readings.iter().map(|(_, reading)| reading).chain(&as_new);
        if is_unconfirmed || all().any(|reading| shown(reading) != shown(&readings[0].1)) {
            let pins: Vec<_> = readings.iter().map(|(pin, _)| *pin).collect();
            return Err(fail(doubt(usage, &pins, as_new.is_some()), Some(first), true));
        }
        let (pin, reading) =
            readings.swap_remove(readings.iter().position(|(_, it)| !passes(it)).unwrap_or(0));
        reading.map_err(|problem| fail(problem, Some(pin), false))
    }

    fn as_new<'a>(&self, usage: &Use<'a>) -> Result<Finding<'a>, Diagnostic> {
        if let Some(located) = absent::side(usage, self.sources) {
            return self.finding(usage, None, located);
        }
        let source = usage.source(self.sources)?;
        let parts = select(&usage.request.selector, &source, self.sources.cache)?;
        self.finding(usage, None, Located::new(source, parts, State::New))
    }

    fn with_pin<'a>(
        &self,
        usage: &Use<'a>,
        pin: &'a Pin,
        versions: impl Iterator<Item = &'a Pin>,
    ) -> Result<Finding<'a>, Diagnostic> {
        let mut located = self.locate(usage, pin)?;
        let others: Vec<_> =
            versions.filter(|other| !std::ptr::eq(*other, pin) && !other.unconfirmed).collect();
        // After a merge, a change counts as read if the other branch accepted it for this excerpt. The
        // exception is a paragraph that only one branch had, which was written for that branch's code.
        let has_prose = |pin: &Pin| pin.prose == usage.prose;
        let confirms = |other: &&Pin| {
            (has_prose(other) || !has_prose(pin))
                && is_code_of(other, usage, &located, self.sources.cache)
                && agree([pin, other], &located)
        };
        if matches!(located.state, State::Changed(Cause::Text | Cause::Condition(_)))
            && others.iter().any(confirms)
        {
            located.state = State::Same;
        } else if !located.state.is_changed()
            && !has_prose(pin)
            && let Some(&unread) = others.iter().find(|other| has_prose(other) && !other.has_code_of(pin))
            && !others.iter().any(|other| has_prose(other) && other.text() == located.text())
        {
            let mut finding = self.finding(usage, Some(pin), located)?;
            (finding.pin, finding.located.state) = (Some(unread), State::Changed(Cause::Text));
            return Ok(finding);
        }

        let mut finding = self.finding(usage, Some(pin), located)?;
        if let Some(cause) = self.change_of_meaning(usage, pin, &finding) {
            finding.located.state = State::Changed(cause);
        }
        Ok(finding)
    }

    /// Why a difference in layout or comments counts as a change after all, if it does.
    fn change_of_meaning(&self, usage: &Use, pin: &Pin, finding: &Finding) -> Option<Cause> {
        let (located, is_lenient) = (&finding.located, self.review == Review::Code);
        if located.state != State::Restyled {
            let is_same = is_lenient && located.state == State::Same && pin.text() == located.text();
            return (is_same && self.has_indented_a_string(pin, located)).then_some(Cause::Text);
        }
        if is_lenient && let Some(comment) = lost_comment(usage, pin, located, self.sources.cache) {
            return Some(Cause::Comment(comment));
        }
        let shifts_highlights = usage.highlights_by_number() && !keeps_its_lines(pin, located);
        if finding.marks.lost.is_some() || shifts_a_note(usage, pin, finding) || shifts_highlights {
            return Some(Cause::Note);
        }
        (!is_lenient).then_some(Cause::Style)
    }

    /// What one side of a diff lacks is not searched for in other files, since the search would find the
    /// other side.
    fn locate(&self, usage: &Use, pin: &Pin) -> Result<Located, Diagnostic> {
        let Some(located) = absent::side(usage, self.sources) else {
            return locate(usage, pin, &self.search);
        };
        let state = if located.text() == pin.text() { State::Same } else { State::Changed(Cause::Text) };
        Ok(Located { state, ..located })
    }

    fn finding<'a>(
        &self,
        usage: &Use<'a>,
        pin: Option<&'a Pin>,
        located: Located,
    ) -> Result<Finding<'a>, Diagnostic> {
        let marks = carry(usage, pin, &located)?;
        let mends =
            if pin.is_some() { mends(usage, &located, &marks.ranges, self.sources) } else { Vec::new() };
        Ok(Finding { pin, located, marks, mends, is_answer: false })
    }

    /// Whether new indentation has changed a multi-line string. The page strips an excerpt's common
    /// indentation, so comparing the text would miss that.
    fn has_indented_a_string(&self, pin: &Pin, Located { source, parts, .. }: &Located) -> bool {
        let has_strings = Facts::of_path(&source.path).layout != Layout::Exact;
        has_strings
            && pin.parts.len() == parts.len()
            && pin.parts.iter().zip(parts).any(|(part, lines)| {
                let code = || source.tokens(self.sources.cache).hash(lines.extent()?);
                part.indent != indentation(&source.text, lines) && part.code.is_some() && part.code != code()
            })
    }
}

/// Whether a note or mark that counts, such as `hp@2`, may have slipped because a new comment also says `hp`.
fn shifts_a_note(usage: &Use, pin: &Pin, finding: &Finding) -> bool {
    let notes = usage.block.notes.iter().flat_map(|note| [&note.from].into_iter().chain(&note.to));
    let marks =
        usage.block.marks.iter().filter_map(|mark| if let Mark::Text(it) = mark { Some(it) } else { None });
    let (old, new) = (pin.text(), finding.located.text());
    let count = |text: &str, needle: &Needle| text.lines().filter(|line| line.contains(&needle.text)).count();
    notes.chain(marks).any(|it| it.occurrence.is_some() && count(&old, it) != count(&new, it))
}

fn doubt(usage: &Use, pins: &[&Pin], may_be_new: bool) -> Diagnostic {
    let describe = |pin: &&Pin| {
        let text = pin.text();
        let opening = shorten(text.lines().map(str::trim).find(|line| !line.is_empty()).unwrap_or_default());
        format!("it may be the excerpt that was pinned as `{}`, whose code starts `{opening}`", pin.selector)
    };
    Diagnostic::error(AMBIGUOUS, format!("cannot tell which code of `{}` this excerpt means", usage.file))
        .at(&usage.request.place)
        .detail(pins.iter().map(describe))
        .detail(may_be_new.then(|| "it may be a new excerpt, written for the file as it is now".into()))
}
