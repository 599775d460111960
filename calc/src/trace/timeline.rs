//! Takes a trace's events, and returns its steps and calls.
//!
//! A step is one run of one line, and holds the state after it. So a line that calls a function comes after the
//! steps of that function. The header of a function is a step too, which shows the arguments.

use super::changes::{Change, Changed};
use super::datum::{Datum, Kind};
use super::subject::{Language, Subject};
use crate::prelude::*;

#[derive(Default)]
pub struct Timeline {
    pub steps: Vec<Step>,
    /// In the order in which they began. The first stands for the top level of the file.
    pub calls: Vec<Call>,
    pub is_cut: bool,
    /// Every variable that was mentioned.
    pub names: Vec<Datum>,
}

#[derive(Default)]
pub struct Call {
    pub name: Option<Datum>,
    /// The line of the function's header, which tells one function from another.
    pub line: usize,
    pub arguments: Vec<Datum>,
    pub caller: usize,
    /// The caller's line, which waits for this call.
    pub from: usize,
    /// It began within another call of the same function.
    pub is_recursive: bool,
}

#[derive(Default)]
pub struct Step {
    pub line: usize,
    pub call: usize,
    pub is_header: bool,
    /// Later lines of the same statement that ran.
    pub parts: Vec<usize>,
    pub facts: Vec<Fact>,
    /// For each watch: the variable, and then each of its pointers.
    pub watched: Vec<Option<Datum>>,
    /// The turn of the innermost loop around this step: its number, and how many there are. 0 outside a loop.
    pub turn: (usize, usize),
    /// If the step starts a turn, the last line of that loop.
    pub starts_turn: Option<usize>,
    pub ends_turn: bool,
}

pub enum Fact {
    /// A line, and a `test` or `also` event.
    Test(usize, Datum),
    Change(Change),
    Return(Datum),
    Throw(Datum),
}

/// A call that has not ended.
#[derive(Default)]
struct Frame {
    running: Step,
    variables: Vec<(Datum, Datum)>,
    wrote: Vec<Datum>,
}

struct Reader<'a> {
    subject: &'a Subject,
    timeline: Timeline,
    frames: Vec<Frame>,
}

/// `None` if the events are not a trace.
pub fn read(events: &Datum, subject: &Subject) -> Option<Timeline> {
    let mut reader = Reader { subject, timeline: Timeline::default(), frames: Vec::new() };
    reader.open(Call::default());
    for (_, event) in &events.as_group()?.entries {
        reader.event(event)?;
    }
    // The lines that a cut interrupted have no state after them, and are no steps.
    while !reader.timeline.is_cut && reader.end_line(0).is_some() {
        reader.frames.pop();
    }
    Some(reader.timeline)
}

impl Reader<'_> {
    fn event(&mut self, event: &Datum) -> Option<()> {
        if let Some(line) = event.as_index() {
            return self.end_line(line);
        }
        if event.is(Kind::Record) {
            return self.assign(event, true);
        }
        let frame = self.frames.last_mut()?;
        let step = &mut frame.running;
        match event.at(0)?.as_str() {
            "call" => {
                let (caller, from) = (step.call, step.line);
                // In a function of one line, the arguments come before the calls that it makes.
                if step.is_header {
                    self.end_line(from);
                }
                let (name, line) = (event.at(1).cloned(), event.at(2)?.as_index()?);
                let is_recursive =
                    self.frames.iter().any(|it| self.timeline.calls[it.running.call].line == line);
                self.open(Call { name, line, arguments: Vec::new(), caller, from, is_recursive });
            }
            ending @ ("return" | "throw") => {
                step.facts.extend(event.at(1).map(|value| match value {
                    _ if ending == "return" => Fact::Return(value.clone()),
                    // Only JavaScript can throw a text. In the others, it describes an exception or a panic.
                    Datum::Text(text) if self.subject.language != Language::JavaScript => {
                        Fact::Throw(Datum::Word(text.clone()))
                    }
                    _ => Fact::Throw(value.clone()),
                }));
                self.end_line(0);
                self.frames.pop();
            }
            "test" | "also" => {
                event.at(1)?;
                step.facts.push(Fact::Test(*step.parts.last().unwrap_or(&step.line), event.clone()));
            }
            "part" => step.parts.push(event.at(1)?.as_index()?),
            "wrote" => frame.wrote.push(event.clone()),
            "seen" => self.assign(event.at(1)?, false)?,
            "drop" => {
                for (_, name) in &event.entries()[1..] {
                    take(&mut frame.variables, name);
                }
            }
            "cut" => self.timeline.is_cut = true,
            _ => return None,
        }
        Some(())
    }

    fn open(&mut self, call: Call) {
        let mut frame = Frame::default();
        let step = &mut frame.running;
        (step.line, step.call, step.is_header) = (call.line, self.timeline.calls.len(), call.line > 0);
        self.frames.push(frame);
        self.timeline.calls.push(call);
    }

    fn assign(&mut self, variables: &Datum, is_change: bool) -> Option<()> {
        let frame = self.frames.last_mut()?;
        let step = &mut frame.running;
        let are_arguments = is_change && step.is_header && step.facts.is_empty();
        for (name, new) in variables.entries() {
            if !self.timeline.names.contains(name) {
                self.timeline.names.push(name.clone());
            }
            let old = take(&mut frame.variables, name);
            frame.variables.push((name.clone(), new.clone()));
            // Python and Rust pass `self` as an argument, which would crowd out the others.
            if !is_change || are_arguments && name.as_str() == "self" {
                continue;
            }
            if are_arguments && old.is_none() {
                self.timeline.calls.get_mut(step.call)?.arguments.push(new.clone());
            }
            let mut wrote = Vec::new();
            for event in frame.wrote.iter().filter(|event| event.at(1) == Some(name)) {
                wrote.push(event.clone());
            }
            step.facts.push(Fact::Change(Change { name: name.clone(), old, new: new.clone(), wrote }));
        }
        if is_change {
            frame.wrote.clear();
        }
        Some(())
    }

    /// Makes a step of the running line, and starts the next.
    fn end_line(&mut self, next: usize) -> Option<()> {
        let running = &mut self.frames.last_mut()?.running;
        let mut step = core::mem::take(running);
        (running.line, running.call) = (next, step.call);
        for (name, pointers) in self.subject.watches() {
            let found = self.look_up(name, 0);
            // A pointer in a frame further out than the variable's indexes something else.
            let outermost = found.map_or(0, |it| it.0);
            step.watched.push(found.map(|it| it.1.clone()));
            for (_, pointer) in pointers.entries() {
                step.watched.push(self.look_up(pointer.as_str(), outermost).map(|it| it.1.clone()));
            }
        }
        self.timeline.steps.push(step);
        Some(())
    }

    /// A variable such as `items` or `this.items`, with the index of its frame. A helper's steps see the variables
    /// of its callers, but a call never sees those of another call of the same function.
    fn look_up(&self, name: &str, outermost: usize) -> Option<(usize, &Datum)> {
        let function = |frame: &Frame| self.timeline.calls.get(frame.running.call).map(|call| call.line);
        let own = function(self.frames.last()?);
        (outermost..self.frames.len()).rev().find_map(|index| {
            let frame = self.frames.get(index)?;
            (index + 1 == self.frames.len() || function(frame) != own).then_some(())?;
            let mut variables = frame.variables.iter();
            Some((index, variables.find_map(|(root, it)| Changed::still(it).named(root.as_str(), name))?.new))
        })
    }
}

fn take(variables: &mut Vec<(Datum, Datum)>, name: &Datum) -> Option<Datum> {
    Some(variables.swap_remove(variables.iter().position(|(known, _)| known == name)?).1)
}
