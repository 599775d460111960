//! Takes a timeline, and marks the turns of its loops on its steps.

use super::subject::Subject;
use super::timeline::{Fact, Step, Timeline};
use crate::prelude::*;

/// One time through a loop, from entering it to leaving it.
struct Pass {
    call: usize,
    lines: (usize, usize),
    turns: usize,
    /// The steps of which this is the innermost loop.
    steps: Vec<usize>,
    /// The latest step of the turn that is under way.
    latest: Option<usize>,
}

pub fn mark(timeline: &mut Timeline, subject: &Subject) {
    let steps = &mut timeline.steps;
    let mut passes: Vec<Pass> = Vec::new();
    for index in 0..steps.len() {
        let Step { line, call, .. } = steps[index];
        // Calls are numbered as they begin, so a later one than the step's own has ended.
        let is_over = |pass: &mut Pass| {
            pass.call > call || pass.call == call && line != 0 && (line < pass.lines.0 || line > pass.lines.1)
        };
        while let Some(pass) = passes.pop_if(is_over) {
            leave(pass, steps);
        }
        if let Some(&lines) = subject.loops.iter().find(|lines| lines.0 == line) {
            if passes.last().is_none_or(|pass| (pass.call, pass.lines) != (call, lines)) {
                passes.push(Pass { call, lines, turns: 0, steps: Vec::new(), latest: None });
            }
            let Some(pass) = passes.last_mut() else { continue };
            end_turn(pass, steps);
            if enters_body(&steps[index..], lines) {
                (pass.turns, pass.latest) = (pass.turns + 1, Some(index));
                steps[index].starts_turn = Some(lines.1);
            }
        }
        let around = passes.iter_mut().rev().take_while(|pass| pass.call == call);
        for pass in around.filter(|pass| pass.latest.is_some() && subject.row(line).is_some()) {
            pass.latest = Some(index);
            if steps[index].turn.0 == 0 {
                steps[index].turn.0 = pass.turns;
                pass.steps.push(index);
            }
        }
    }
    while let Some(pass) = passes.pop() {
        leave(pass, steps);
    }
}

fn end_turn(pass: &mut Pass, steps: &mut [Step]) {
    if let Some(last) = pass.latest.take() {
        steps[last].ends_turn = true;
    }
}

fn leave(mut pass: Pass, steps: &mut [Step]) {
    end_turn(&mut pass, steps);
    pass.steps.iter().for_each(|index| steps[*index].turn.1 = pass.turns);
}

/// Whether the first of these steps, which ran a loop's head, starts a turn. Otherwise it is the last test.
fn enters_body(steps: &[Step], (first, last): (usize, usize)) -> bool {
    let [head, later @ ..] = steps else { return false };
    let next = later.iter().find(|step| step.call == head.call).map_or(0, |step| step.line);
    if next != 0 && (first != last || next == first) {
        return first <= next && next <= last;
    }
    // Where the body is on the same line or out of sight, only the head can tell.
    let mut outcome = None;
    for fact in &head.facts {
        match fact {
            Fact::Test(_, event)
                if outcome.is_none() || event.at(0).is_some_and(|it| it.as_str() == "also") =>
            {
                outcome = event.at(1)
            }
            Fact::Test(..) => break,
            _ => {}
        }
    }
    outcome.map_or(!head.facts.is_empty(), |it| !matches!(it.as_str(), "false" | "0" | "null" | "undefined"))
}
