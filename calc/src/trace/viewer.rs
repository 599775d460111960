//! Takes a subject and a trace, and answers what an excerpt shows at a chosen step: beside each line, in the
//! pictures and in the stepper. Step 0 is the whole call.

use super::beside::{self, Beside};
use super::changes::Changed;
use super::datum::{Datum, decimal};
use super::pointer::Pointer;
use super::spelling::Speller;
use super::subject::Subject;
use super::timeline::{self, Fact, Step, Timeline};
use super::{json, picture, turns};
use crate::prelude::*;

/// Of a deep stack of calls, how many are named.
const NAMED_CALLS: usize = 4;

pub struct Viewer {
    subject: Subject,
    /// Only with the steps on the excerpt's lines.
    timeline: Timeline,
    /// For each of the excerpt's lines, whether it has code that never ran.
    skipped: Vec<bool>,
    chosen: usize,
    /// For each call, whether it is under way at the chosen step.
    under_way: Vec<bool>,
    /// For each of the excerpt's lines, the indexes of the steps whose values it shows.
    runs: Vec<Vec<usize>>,
}

/// How far one move of the stepper goes, beyond a single line.
#[derive(Clone, Copy)]
pub enum Stride {
    /// To where a turn of a loop ends.
    Turn,
    /// To a line of the same call or of a caller.
    OverCall,
}

impl Viewer {
    /// `None` if either text is not what it should be. The trace `[]` stands for no call.
    pub fn new(subject: &str, trace: &str) -> Option<Self> {
        let subject = Subject::of(&json::read(subject)?)?;
        let mut timeline = timeline::read(&json::read(trace)?, &subject)?;
        turns::mark(&mut timeline, &subject);
        let mut skipped = Vec::new();
        for line in &subject.lines {
            let never_ran =
                |first| timeline.steps.iter().all(|it| it.line != first && !it.parts.contains(&first));
            let is_known = !timeline.is_cut && timeline.steps.len() > 1;
            skipped.push(is_known && subject.statement_at(*line).is_some_and(never_ran));
        }
        timeline.steps.retain(|step| subject.row(step.line).is_some());
        let mut viewer =
            Self { subject, timeline, skipped, chosen: 0, under_way: Vec::new(), runs: Vec::new() };
        viewer.choose(0);
        Some(viewer)
    }

    pub fn step_count(&self) -> usize {
        self.timeline.steps.len()
    }

    pub fn is_cut(&self) -> bool {
        self.timeline.is_cut
    }

    /// Every variable that the run had.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.timeline.names.iter().map(Datum::as_str)
    }

    /// Whether a watched variable or pointer exists at any step. They are counted as in `watch="a[i]" watch=b`.
    pub fn has_watched(&self, index: usize) -> bool {
        self.timeline.steps.iter().any(|step| step.watched[index].is_some())
    }

    fn current(&self) -> Option<&Step> {
        self.timeline.steps.get(self.chosen.checked_sub(1)?)
    }

    /// At a step, each line shows its latest run in this turn of this call, or in a caller.
    pub fn choose(&mut self, step: usize) {
        self.chosen = step.min(self.step_count());
        let Timeline { steps, calls, .. } = &self.timeline;
        let mut call = self.current().map_or(0, |step| step.call);
        let mut is_shown = vec![self.chosen == 0; calls.len()];
        let (mut functions, mut under_way) = (Vec::new(), is_shown.clone());
        while !under_way[call] {
            under_way[call] = true;
            // In a recursion, only the innermost call of the function has the lines.
            if !functions.contains(&calls[call].line) {
                functions.push(calls[call].line);
                is_shown[call] = true;
            }
            call = calls[call].caller;
        }
        // A function that has returned keeps the values of its last call, until its caller starts another turn.
        let own = self.current().map_or(0, |step| step.call);
        for step in steps[..self.chosen].iter().rev() {
            if step.call < own || step.call == own && step.starts_turn.is_some() {
                break;
            }
            if !functions.contains(&calls[step.call].line) {
                functions.push(calls[step.call].line);
                is_shown[step.call] = true;
            }
            if step.call == own && step.is_header {
                break;
            }
        }
        let mut runs: Vec<Vec<usize>> = self.subject.lines.iter().map(|_| Vec::new()).collect();
        let past = if self.chosen == 0 { steps.len() } else { self.chosen };
        for (index, step) in steps.iter().enumerate().take(past).filter(|(_, step)| is_shown[step.call]) {
            for (line, runs) in self.subject.lines.iter().zip(&mut runs) {
                let has_run = step.line == *line || step.parts.contains(line);
                let is_reset = step.starts_turn.is_some_and(|last| step.line <= *line && *line <= last);
                if self.chosen > 0 && (has_run || is_reset) {
                    runs.clear();
                }
                if has_run {
                    runs.push(index);
                }
            }
        }
        (self.runs, self.under_way) = (runs, under_way);
    }

    /// `is_open` leaves nothing out.
    pub fn beside(&self, line: usize, is_open: bool) -> Beside {
        let Some(row) = self.subject.row(line) else { return Beside::default() };
        let Timeline { steps, calls, .. } = &self.timeline;
        let runs: Vec<_> = self.runs[row].iter().map(|index| &steps[*index]).collect();
        let speller = Speller::new(self.subject.language, is_open);
        let text = beside::text(line, &runs, calls, &speller);
        let state = self.state(line, row);
        // Of several lines in a row that did not run, only the first says so.
        let remark = match row {
            0 if steps.is_empty() && !self.skipped[row] && !self.timeline.is_cut => "no_call",
            _ if self.skipped[row] && (row == 0 || !self.skipped[row - 1]) => "skipped",
            _ => return Beside { text, is_remark: false, is_abridged: speller.has_abridged.get(), state },
        };
        Beside { text: self.subject.word(remark, &[]), is_remark: true, is_abridged: false, state }
    }

    fn state(&self, line: usize, row: usize) -> &'static str {
        let Timeline { steps, calls, .. } = &self.timeline;
        let Some(current) = self.current().filter(|_| !self.skipped[row]) else {
            return if self.skipped[row] { "skipped" } else { "" };
        };
        let function = calls[current.call].line;
        let is_passed_over = |first: usize| {
            let is_own = |it: &Step| {
                (it.line == first || it.parts.contains(&first)) && calls[it.call].line == function
            };
            let has_run = self.subject.row(first).is_none_or(|row| !self.runs[row].is_empty());
            first < current.line && line < current.line && !has_run && steps.iter().any(is_own)
        };
        if current.line == line {
            "current"
        } else if calls
            .iter()
            .zip(&self.under_way)
            .any(|(call, is_under_way)| *is_under_way && call.from == line)
        {
            "waiting"
        } else if self.subject.statement_at(line).is_some_and(is_passed_over) {
            "idle"
        } else {
            ""
        }
    }

    /// The whole call shows each variable as it was last.
    pub fn pictures(&self) -> String {
        let (mut html, mut slot, steps) = (String::new(), 0, &self.timeline.steps);
        for (name, names) in self.subject.watches() {
            let step = self.current().or_else(|| steps.iter().rfind(|step| step.watched[slot].is_some()));
            let before = self.chosen.checked_sub(2).map(|index| &steps[index]);
            let mut pointers = Vec::new();
            for (own, (_, name)) in (slot + 1..).zip(names.entries()) {
                let knows =
                    |it: &&Step| step.is_some_and(|last| last.call == it.call) && it.watched[own].is_some();
                let step = self.current().or_else(|| steps.iter().rfind(knows));
                let value = step.and_then(|step| step.watched[own].as_ref());
                let has_moved = before.is_some_and(|step| step.watched[own].as_ref() != value);
                pointers.push(Pointer { name: name.as_str(), number: own - slot, value, has_moved });
            }
            let value = step.and_then(|step| step.watched[slot].as_ref());
            let value = value.map(|value| self.change_of(name).unwrap_or(Changed::still(value)));
            let is_ever = |test: fn(&Datum) -> bool| {
                steps.iter().rev().filter_map(|it| it.watched[slot].as_ref()).any(test)
            };
            picture::write(&mut html, name, value, &is_ever, &pointers, &self.subject);
            slot += 1 + pointers.len();
        }
        html
    }

    /// How the chosen step changed a watched variable. To come into being is no change.
    fn change_of(&self, name: &str) -> Option<Changed<'_>> {
        self.current()?.facts.iter().rev().find_map(|fact| match fact {
            Fact::Change(change) if change.old.is_some() => {
                Changed::of(change).named(change.name.as_str(), name)
            }
            _ => None,
        })
    }

    /// `Step 7 of 23 · Turn 2 of 3`.
    pub fn position(&self) -> String {
        let count = decimal(self.step_count());
        let Some(step) = self.current() else {
            return self.subject.word(if self.timeline.is_cut { "first_steps" } else { "whole" }, &[&count]);
        };
        let text = self.subject.word("step", &[&decimal(self.chosen), &count]);
        match step.turn {
            (0, _) => text,
            (turn, turns) => text + " · " + &self.subject.word("turn", &[&decimal(turn), &decimal(turns)]),
        }
    }

    /// The calls under way, as in `fib(4) › fib(3)`, or where the recording stops.
    pub fn context(&self) -> String {
        let Timeline { steps, calls, is_cut, .. } = &self.timeline;
        if let Some(last) =
            steps.last().filter(|_| *is_cut && (self.chosen == 0 || self.chosen == steps.len()))
        {
            return self.subject.word("cut", &[&decimal(last.line)]);
        }
        let (mut text, speller) = (String::new(), Speller::new(self.subject.language, false));
        let (mut call, mut depth) = (self.current().filter(|_| calls.len() > 2).map_or(0, |it| it.call), 0);
        while call > 0 {
            if depth < NAMED_CALLS {
                text = beside::signature(&calls[call], &speller) + if depth > 0 { " › " } else { "" } + &text;
            }
            (call, depth) = (calls[call].caller, depth + 1);
        }
        if depth > NAMED_CALLS { ["+", &decimal(depth - NAMED_CALLS), " › ", &text].concat() } else { text }
    }

    /// Whether a stride ever differs from going by a line.
    pub fn has(&self, stride: Stride) -> bool {
        let Timeline { steps, calls, .. } = &self.timeline;
        steps.iter().any(|step| match stride {
            Stride::Turn => step.ends_turn,
            Stride::OverCall => {
                calls[step.call].caller > 0 && self.subject.row(calls[step.call].from).is_some()
            }
        })
    }

    /// The step that a stride leads to from the chosen one. With no stop ahead, it is the first or the last.
    pub fn after(&self, stride: Stride, is_forwards: bool) -> usize {
        let steps = &self.timeline.steps;
        let ahead = |is_stop: &dyn Fn(&Step) -> bool| match is_forwards {
            true => Some(self.chosen + steps[self.chosen..].iter().position(is_stop)? + 1),
            false => Some(steps[..self.chosen.saturating_sub(1)].iter().rposition(is_stop)? + 1),
        };
        let is_turn = matches!(stride, Stride::Turn);
        let is_stop = |step: &Step| step.ends_turn || !is_turn;
        let found = ahead(&|step| is_stop(step) && self.under_way[step.call]).or_else(|| ahead(&is_stop));
        found.unwrap_or(if is_forwards { steps.len() } else { 0 })
    }
}
