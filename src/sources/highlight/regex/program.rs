//! Compiles a regular expression for the matcher. Takes its tree, and returns linked steps. Each step knows
//! the bytes at which it can succeed, so most attempts fail at once.

use super::bytes::Bytes;
use super::tree::{Node, UNBOUNDED};

/// A repeat such as `(ab){3}` is compiled as copies of its group. With more than this, it is left to
/// Oniguruma.
const MOST_COPIES: usize = 8;

pub struct Program {
    pub steps: Vec<Step>,
    pub entry: usize,
}

pub struct Step {
    /// At any other byte this step, or one after it, is sure to fail.
    pub first: Bytes,
    pub kind: Kind,
    pub next: usize,
}

pub enum Kind {
    Accept,
    /// Consumes one character, which `first` has already checked.
    Char,
    /// Consumes nothing: `first` is the whole test.
    Before,
    /// Consumes as many of `bytes` as it can. `gives_back` is whether a shorter run could let what follows
    /// match.
    Run {
        bytes: Bytes,
        min: usize,
        max: usize,
        gives_back: bool,
    },
    /// Tries each of these steps, and then `next`.
    Fork(Box<[usize]>),
    /// Group n starts at mark 2n and ends at mark 2n + 1.
    Mark(u16),
    LineStart,
    WordBoundary {
        negated: bool,
    },
    Back(usize),
    Look {
        body: usize,
        negated: bool,
    },
    Atomic(usize),
    Rare,
}

const ACCEPT: usize = 0;

impl Program {
    pub fn new(tree: &Node) -> Self {
        let accept = Step { first: Bytes::ALL, kind: Kind::Accept, next: ACCEPT };
        let mut program = Self { steps: vec![accept], entry: ACCEPT };
        program.entry = program.compile(tree, ACCEPT);
        program
    }

    /// Works from the end backwards, so that what may follow a node is known when the node is reached.
    fn compile(&mut self, node: &Node, next: usize) -> usize {
        let follow = self.steps[next].first;
        match *node {
            Node::Char(bytes) => self.add(bytes, Kind::Char, next),
            Node::Before(bytes) => self.add(bytes & follow, Kind::Before, next),
            Node::LineStart => self.add(follow, Kind::LineStart, next),
            Node::WordBoundary { negated } => self.add(follow, Kind::WordBoundary { negated }, next),
            Node::Sequence(ref nodes) => nodes.iter().rfold(next, |next, node| self.compile(node, next)),
            Node::Either(ref nodes) => {
                let ways = nodes.iter().map(|node| self.compile(node, next)).collect();
                self.fork(ways)
            }
            Node::Group(number, ref body) => {
                let end = self.add(follow, Kind::Mark(2 * number + 1), next);
                let body = self.compile(body, end);
                self.add(self.steps[body].first, Kind::Mark(2 * number), body)
            }
            Node::Repeat { ref body, min, max, lazy } => self.repeat(body, min, max, lazy, next),
            Node::Atomic(ref body) => {
                let body = self.compile(body, ACCEPT);
                self.add(self.steps[body].first, Kind::Atomic(body), next)
            }
            Node::Look { ref body, behind, negated } => {
                let body = if behind { self.behind(body) } else { self.compile(body, ACCEPT) };
                let first = if negated { follow } else { follow & self.steps[body].first };
                self.add(first, Kind::Look { body, negated }, next)
            }
            Node::Rare => self.add(Bytes::ALL, Kind::Rare, next),
        }
    }

    fn repeat(&mut self, body: &Node, min: usize, max: usize, lazy: bool, next: usize) -> usize {
        let follow = self.steps[next].first;
        if let (&Node::Char(bytes), false) = (body, lazy) {
            let gives_back = next != ACCEPT && bytes & follow & Bytes::ASCII != Bytes::NONE;
            let first = if min == 0 { bytes | follow } else { bytes };
            return self.add(first, Kind::Run { bytes, min, max, gives_back }, next);
        }
        // Oniguruma has its own rules for repeating something that can be empty, so leave that to it.
        if (max > 1 && widths(body).0 == 0) || (if max == UNBOUNDED { min } else { max }) > MOST_COPIES {
            return self.compile(&Node::Rare, next);
        }
        let ways = |again: usize| if lazy { vec![next, again] } else { vec![again, next] };
        let optional = if max == UNBOUNDED {
            let round = self.add(Bytes::ALL, Kind::Before, next);
            let again = self.compile(body, round);
            let fork = self.fork(ways(again));
            self.steps.swap(round, fork);
            round
        } else {
            (min..max).fold(next, |rest, _| {
                let again = self.compile(body, rest);
                self.fork(ways(again))
            })
        };
        (0..min).fold(optional, |rest, _| self.compile(body, rest))
    }

    /// Compiles a look-behind. Each alternative steps back by its own width, and then matches forwards.
    fn behind(&mut self, body: &Node) -> usize {
        match (body, widths(body)) {
            (_, (min, max)) if min == max => {
                let body = self.compile(body, ACCEPT);
                self.add(Bytes::ALL, Kind::Back(min), body)
            }
            (Node::Either(nodes), _) => {
                let ways = nodes.iter().map(|node| self.behind(node)).collect();
                self.fork(ways)
            }
            _ => self.compile(&Node::Rare, ACCEPT),
        }
    }

    fn fork(&mut self, mut ways: Vec<usize>) -> usize {
        let first = ways.iter().fold(Bytes::NONE, |first, &way| first | self.steps[way].first);
        let last = ways.pop().unwrap_or(ACCEPT);
        self.add(first, Kind::Fork(ways.into()), last)
    }

    fn add(&mut self, first: Bytes, kind: Kind, next: usize) -> usize {
        self.steps.push(Step { first, kind, next });
        self.steps.len() - 1
    }
}

/// The fewest and the most characters that a node takes.
fn widths(node: &Node) -> (usize, usize) {
    match node {
        Node::Char(_) => (1, 1),
        Node::Before(_) | Node::LineStart | Node::WordBoundary { .. } | Node::Look { .. } => (0, 0),
        Node::Sequence(nodes) => {
            nodes.iter().map(widths).fold((0, 0), |a, b| (a.0.saturating_add(b.0), a.1.saturating_add(b.1)))
        }
        Node::Either(nodes) => {
            nodes.iter().map(widths).fold((UNBOUNDED, 0), |a, b| (a.0.min(b.0), a.1.max(b.1)))
        }
        Node::Group(_, body) | Node::Atomic(body) => widths(body),
        Node::Repeat { body, min, max, .. } => {
            let (fewest, most) = widths(body);
            (fewest.saturating_mul(*min), most.saturating_mul(*max))
        }
        Node::Rare => (0, UNBOUNDED),
    }
}
