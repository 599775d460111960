//! The backtracking matcher. Takes a compiled expression and a position in a line. Returns where the match
//! ends, that there is none, or that Oniguruma must decide.

use std::collections::HashSet;

use super::bytes::END;
use super::program::{Kind, Step};

/// The most alternatives that may be open at once. Each takes a frame of the thread's stack.
const DEEPEST: usize = 250;
/// Steps after which an attempt starts to remember its failures.
const LONG_ATTEMPT: usize = 4_000;
/// How many steps it costs to look up a remembered failure.
const LOOKUP_STEPS: usize = 10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    EndsAt(usize),
    Fails,
    /// The answer depends on a character beyond ASCII or on a rare construct, or took too many steps.
    Unsure,
}

pub struct Attempt<'a> {
    pub steps: &'a [Step],
    pub line: &'a [u8],
    /// The starts and ends of the groups passed so far (see `Kind::Mark`), each with its position.
    pub marks: &'a mut Vec<(u16, usize)>,
    /// The remembered failures, as pairs of a step and a position. Empty at the start.
    pub dead_ends: &'a mut HashSet<(usize, usize)>,
    pub allowed: usize,
    pub spent: usize,
}

impl Attempt<'_> {
    /// Leaves the marks as they were if it fails.
    #[inline(always)]
    pub fn try_from(&mut self, step: usize, at: usize, depth: usize) -> Outcome {
        if !self.steps[step].first.has(self.byte(at)) {
            return Outcome::Fails;
        }
        let passed = self.marks.len();
        let outcome = match self.spent {
            ..LONG_ATTEMPT => self.follow(step, at, depth + 1),
            _ => self.follow_once(step, at, depth + 1),
        };
        if outcome == Outcome::Fails {
            self.marks.truncate(passed);
        }
        outcome
    }

    /// Some of the grammars' expressions backtrack exponentially on ordinary text, unless failures are remembered.
    #[cold]
    fn follow_once(&mut self, step: usize, at: usize, depth: usize) -> Outcome {
        self.spent += LOOKUP_STEPS;
        if self.spent > self.allowed {
            return Outcome::Unsure;
        } else if self.dead_ends.contains(&(step, at)) {
            return Outcome::Fails;
        }
        let outcome = self.follow(step, at, depth);
        if outcome == Outcome::Fails {
            self.dead_ends.insert((step, at));
        }
        outcome
    }

    fn follow(&mut self, step: usize, mut at: usize, depth: usize) -> Outcome {
        if depth > DEEPEST {
            return Outcome::Unsure;
        }
        let mut step = &self.steps[step];
        loop {
            self.spent += 1;
            match step.kind {
                Kind::Accept => return Outcome::EndsAt(at),
                Kind::Char if self.byte(at).is_ascii() => at += 1,
                Kind::Char | Kind::Rare => return Outcome::Unsure,
                Kind::Before => {}
                Kind::Run { ref bytes, min, max, gives_back } => {
                    let shortest = at + min;
                    let rest = self.line[at..].iter().take(max);
                    let taken = rest.take_while(|&&byte| byte.is_ascii() && bytes.has(byte)).count();
                    at += taken;
                    self.spent += taken;
                    if taken < max && bytes.has(self.byte(at)) {
                        return Outcome::Unsure;
                    } else if at < shortest {
                        return Outcome::Fails;
                    }
                    while gives_back && at > shortest {
                        match self.try_from(step.next, at, depth) {
                            Outcome::Fails => at -= 1,
                            outcome => return outcome,
                        }
                    }
                }
                Kind::Fork(ref ways) => {
                    for &way in ways {
                        match self.try_from(way, at, depth) {
                            Outcome::Fails => {}
                            outcome => return outcome,
                        }
                    }
                }
                Kind::Mark(mark) => self.marks.push((mark, at)),
                Kind::LineStart if at == 0 => {}
                Kind::LineStart => return Outcome::Fails,
                Kind::WordBoundary { negated } => {
                    let sides = [self.byte(at.wrapping_sub(1)), self.byte(at)];
                    let [before, after] = sides.map(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
                    if sides.iter().any(|&byte| !byte.is_ascii() && byte != END) {
                        return Outcome::Unsure;
                    } else if (before != after) == negated {
                        return Outcome::Fails;
                    }
                }
                Kind::Back(width) if !self.line[at.saturating_sub(width)..at].is_ascii() => {
                    return Outcome::Unsure;
                }
                Kind::Back(width) if at < width => return Outcome::Fails,
                Kind::Back(width) => at -= width,
                Kind::Look { body, negated } => match (self.try_from(body, at, depth), negated) {
                    (Outcome::Unsure, _) => return Outcome::Unsure,
                    (Outcome::Fails, false) | (Outcome::EndsAt(_), true) => return Outcome::Fails,
                    _ => {}
                },
                Kind::Atomic(body) => match self.try_from(body, at, depth) {
                    Outcome::EndsAt(end) => at = end,
                    outcome => return outcome,
                },
            }
            step = &self.steps[step.next];
            if !step.first.has(self.byte(at)) {
                return Outcome::Fails;
            }
        }
    }

    #[inline]
    fn byte(&self, at: usize) -> u8 {
        self.line.get(at).copied().unwrap_or(END)
    }
}
