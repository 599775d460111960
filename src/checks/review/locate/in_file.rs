//! Looks for pinned code in one file. Takes a pin and a source. Returns where the code stands, or a guess at
//! what it became.

use std::sync::Arc;

use super::copies::{exact_copies, holds, restyled_copies};
use super::judge::{Choice, Judge};
use super::likeness::{likeness, resembles};
use super::propose::propose;
use super::selectors::{counts_occurrences, is_found_by_text, recounted, renamed};
use super::spot::Spot;
use super::verdict::{Cause, Located, State};
use crate::base::cache::Cache;
use crate::base::diagnostic::{Diagnostic, shorten};
use crate::base::text::{LineRange, Lines};
use crate::checks::review::change::removed_lines;
use crate::checks::review::lock::{Pin, PinnedPart};
use crate::sources::excerpt::{
    Include, Request, Scope, Selector, WrittenRange, dedented, indentation, reads_as, select,
};
use crate::sources::files::Source;
use crate::sources::languages::{Facts, Layout};

const MOST_LISTED: usize = 10;

pub struct InFile<'a> {
    pub request: &'a Request,
    pub pin: &'a Pin,
    pub source: &'a Arc<Source>,
    pub cache: &'a Cache,
}

impl InFile<'_> {
    /// Finds the pinned code, for an excerpt whose selector is still the one in its pin.
    pub fn follow(&self) -> Result<Located, Diagnostic> {
        match &self.request.selector.scope {
            Scope::Lines(ranges) if ranges.len() == self.pin.parts.len() => self.follow_ranges(ranges),
            _ => self.follow_names(),
        }
    }

    /// For an excerpt whose selector the author has edited. We show what it names, and count that as a change
    /// unless it is still the pinned code.
    pub fn behind_edited_selector(&self) -> Result<Located, Diagnostic> {
        let parts = select(&self.request.selector, self.source, self.cache)?;
        let written = Lines::union(&parts);
        let found = self.pin.parts.iter().map(|part| match self.find(part, None) {
            Choice::At(range) => Some(range),
            // Writing the lines is how the author answers the question of which copy is meant.
            Choice::Tie(copies) => {
                copies.into_iter().find(|it| it.numbers().all(|number| written.contains(number)))
            }
            _ => None,
        });
        let found: Option<Vec<_>> = found.collect();
        let pinned_at: Option<Lines> = found.as_ref().map(|it| it.iter().copied().collect());
        let state = match found {
            Some(ranges) if pinned_at.as_ref() == Some(&written) => {
                self.compare_all(&ranges.into_iter().map(Lines::from).collect::<Vec<_>>())
            }
            Some(_) => State::Changed(Cause::Edited(pinned_at)),
            // The lines of a region with markers inside do not follow each other, so we cannot search for
            // copies of it.
            None => match self.verify(&parts, parts.iter().all(|it| it.ranges().len() == 1)) {
                State::Changed(Cause::Text) => State::Changed(Cause::Edited(None)),
                state => state,
            },
        };
        Ok(Located::new(self.source.clone(), parts, state))
    }

    fn follow_ranges(&self, ranges: &[WrittenRange]) -> Result<Located, Diagnostic> {
        let (mut parts, mut causes) = (Vec::new(), Vec::new());
        for (written, part) in ranges.iter().zip(&self.pin.parts) {
            let (range, cause) = self.follow_range(written, part)?;
            // An open range such as `10-` runs to the end of the file, whatever was added there.
            let is_open = written.last.is_none() || written.overran(part.text.lines().count());
            let last = if is_open { self.source.text.line_count() } else { range.last };
            parts.push(Lines::from(LineRange::new(written.first.map_or(1, |_| range.first), last)));
            causes.extend(cause);
        }
        let now = parts.iter().map(|lines| lines.extent().map(|it| it.first));
        let mut starts: Vec<_> = ranges.iter().map(|was| was.first).zip(now).collect();
        starts.sort_unstable();
        if starts.windows(2).any(|pair| pair[0].0 < pair[1].0 && pair[0].1 >= pair[1].1) {
            causes.push(Cause::Order);
        }
        let state = State::worst(causes.into_iter().map(State::Changed).chain([self.compare_all(&parts)]));
        Ok(Located::new(self.source.clone(), parts, state))
    }

    fn follow_range(
        &self,
        written: &WrittenRange,
        part: &PinnedPart,
    ) -> Result<(LineRange, Option<Cause>), Diagnostic> {
        let first = written.first.unwrap_or(1);
        let as_written = LineRange::new(first, first + part.text.lines().count().max(1) - 1);
        let proposal = || propose(part, as_written, self.source, self.cache);
        // A single line easily turns up elsewhere by chance. So for one line, one shared name is enough to
        // prefer the guess that it was edited.
        let is_like = |range: &LineRange| {
            let now = dedented(&self.source.text, &Lines::from(*range));
            resembles(&part.text, &now) || as_written.count() == 1 && likeness(&part.text, &now) > 0.0
        };
        match self.find(part, Some(as_written)) {
            Choice::At(range) => Ok((range, None)),
            Choice::Displaced(range, cause @ Cause::Inert) => Ok((range, Some(cause))),
            Choice::Displaced(range, cause) => Ok(match proposal().filter(is_like) {
                Some(changed) => (changed, Some(Cause::Text)),
                None => (range, Some(cause)),
            }),
            Choice::Tie(copies) => Err(self.ambiguous(written, &copies)),
            Choice::Lost(copies) => match proposal() {
                Some(range) => Ok((range, Some(Cause::Text))),
                None if copies.is_empty() => Err(self.gone(written, part)),
                None => Err(self.ambiguous(written, &copies)),
            },
        }
    }

    fn follow_names(&self) -> Result<Located, Diagnostic> {
        let written = &self.request.selector;
        let attempt = |selector: &Selector| {
            let parts = select(selector, self.source, self.cache)?;
            let state = self.verify(&parts, is_found_by_text(selector));
            Ok::<_, Diagnostic>(Located::new(self.source.clone(), parts, state))
        };
        let as_written = attempt(written);
        if as_written.as_ref().is_ok_and(|it| !it.state.is_changed()) {
            return as_written;
        }
        let is_pinned = |part: &PinnedPart, lines: &Lines| !self.verify_part(part, lines, true).is_changed();
        let other = match &as_written {
            _ if matches!(written.scope, Scope::Include(_)) => self.renumbered(),
            _ if counts_occurrences(written) => {
                recounted(written, self.pin, (self.source, self.cache), &is_pinned)
            }
            Err(problem) if problem.code == "symbol-missing" => {
                renamed(written, self.pin, (self.source, self.cache))
            }
            _ => None,
        };
        match (
            other.and_then(|it| Some(Located { selector: Some(it.clone()), ..attempt(&it).ok()? })),
            as_written,
        ) {
            (Some(located), _) => Ok(located),
            // Replace the hint that suggests a similar name: spelling says nothing about where the pinned
            // code went.
            (None, Err(problem)) if problem.code == "symbol-missing" => {
                Err(problem.detail(removed_lines(&self.pin.text())).hint(
                    "nothing in the file resembles the pinned code; quote other code or remove the excerpt",
                ))
            }
            (None, as_written) => as_written,
        }
    }

    /// Follows Sphinx's `:lines:`, where those count from the start of an object or from a text.
    fn renumbered(&self) -> Option<Selector> {
        let mut selector = self.request.selector.clone();
        let Scope::Include(Include::Literal(literal)) = &mut selector.scope else { return None };
        let window = literal.window(self.source, self.cache).ok()?;
        let above = window.first - 1;
        for (written, part) in literal.lines.iter_mut().zip(&self.pin.parts) {
            let in_file = WrittenRange { first: Some(written.first.unwrap_or(1) + above), ..written.clone() };
            let (now, _) = self.follow_range(&in_file, part).ok()?;
            (window.contains(now.first) && window.contains(now.last)).then_some(())?;
            *written = written.moved_to(LineRange::new(now.first - above, now.last - above));
        }
        (selector.to_string() != self.request.selector.to_string()).then_some(selector)
    }

    /// Whether the lines that a selector has picked are the pinned code.
    pub fn verify(&self, parts: &[Lines], by_text: bool) -> State {
        let each =
            self.pin.parts.iter().zip(parts).map(|(part, lines)| self.verify_part(part, lines, by_text));
        State::worst(each.chain((parts.len() != self.pin.parts.len()).then_some(State::Changed(Cause::Text))))
    }

    fn verify_part(&self, part: &PinnedPart, lines: &Lines, by_text: bool) -> State {
        let state = self.compare(part, lines);
        let Some(range) = lines.extent().filter(|_| !state.is_changed()) else { return state };
        let judge = Judge::new(&part.around, self.source, self.cache);
        let overlaps = |found: LineRange| found.first <= range.last && range.first <= found.last;
        let cause = match by_text && lines.ranges().len() == 1 {
            _ if part.around == Default::default() && lines.count() == self.source.text.line_count() => None,
            false => judge.objection_by_name(&Spot::new(self.source, range, self.cache)),
            true => match self.find(part, Some(range)) {
                Choice::At(found) if found == range || state == State::Restyled && overlaps(found) => None,
                Choice::Displaced(found, cause) if overlaps(found) => Some(cause),
                _ => judge
                    .objection_by_name(&Spot::new(self.source, range, self.cache))
                    .or(Some(Cause::LookAlike)),
            },
        };
        cause.map_or(state, State::Changed)
    }

    /// Searches for a part by its exact text, and then by its code without layout and comments. `expected` is
    /// where it would be if nothing had moved.
    fn find(&self, part: &PinnedPart, expected: Option<LineRange>) -> Choice {
        let judge = Judge::new(&part.around, self.source, self.cache);
        let in_place = expected.filter(|&range| holds(&self.source.text, range, &part.text));
        if let Some(range) = in_place.filter(|&range| judge.is_untouched(range)) {
            return Choice::At(range);
        }
        let Some(copies) = exact_copies(&part.text, self.source) else {
            return Choice::Tie(self.source.line_index().ranges_like(&part.text).take(MOST_LISTED).collect());
        };
        let by_text = judge.choose(&copies);
        if matches!(by_text, Choice::At(_)) {
            return by_text;
        }
        match (by_text, judge.choose(&restyled_copies(part, self.source, self.cache))) {
            (Choice::Lost(copies), by_code) if copies.is_empty() => by_code,
            (_, Choice::At(range)) if !holds(&self.source.text, range, &part.text) => Choice::At(range),
            (by_text, _) => by_text,
        }
    }

    fn compare_all(&self, parts: &[Lines]) -> State {
        let pairs = || self.pin.parts.iter().zip(parts);
        let each = pairs().map(|(part, lines)| self.compare(part, lines));
        // If one range was indented and another was not, the excerpt differs, although each range alone reads
        // the same.
        let shifts: Vec<_> =
            pairs().map(|(was, now)| indentation(&self.source.text, now).wrapping_sub(was.indent)).collect();
        let is_bent = shifts.iter().any(|shift| *shift != shifts[0]);
        let bent = match Facts::of_path(&self.source.path).layout {
            Layout::Free | Layout::Lines => State::Restyled,
            Layout::Indented | Layout::Exact => State::Changed(Cause::Text),
        };
        State::worst(each.chain(is_bent.then_some(bent)))
    }

    fn compare(&self, part: &PinnedPart, lines: &Lines) -> State {
        let code = || lines.extent().and_then(|range| self.source.tokens(self.cache).hash(range));
        if reads_as(&self.source.text, lines, &part.text) {
            State::Same
        } else if part.code.is_some_and(|pinned| Some(pinned) == code()) {
            State::Restyled
        } else {
            State::Changed(Cause::Text)
        }
    }

    fn ambiguous(&self, written: &WrittenRange, places: &[LineRange]) -> Diagnostic {
        let text = &self.source.text;
        let describe = |place: &LineRange| {
            let above =
                (1..place.first).rev().map(|number| text.line(number).trim()).find(|it| !it.is_empty());
            let above = above.map_or("the top".into(), |line| format!("`{}`", shorten(line)));
            format!("the same text is at {place}, below {above}")
        };
        let message =
            format!("cannot tell where the code pinned at {written} of `{}` went", self.source.path);
        Diagnostic::error("excerpt-ambiguous", message)
            .at(&written.place)
            .detail(places.iter().take(MOST_LISTED).map(describe))
    }

    fn gone(&self, written: &WrittenRange, part: &PinnedPart) -> Diagnostic {
        let message = format!("the code pinned at {written} is no longer in `{}`", self.source.path);
        Diagnostic::error("excerpt-gone", message)
            .at(&written.place)
            .detail(removed_lines(&part.text))
            .hint("quote other code or remove the excerpt, then run `kaisetsu pin`")
    }
}
