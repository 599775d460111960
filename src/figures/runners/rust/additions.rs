//! The code that `compile` adds to one file. Takes pieces of code by their offsets, and returns the file with them in
//! it. If the compiler then objects to a piece, that piece is taken out again.
//!
//! Only the compiler knows whether a variable has been moved or is borrowed, so we ask it instead of guessing.

use std::ops::Range;

/// One or more pieces of code that stand or fall together, such as the two halves of a call around an expression.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Addition(usize);

#[derive(Default)]
struct Facts {
    /// The addition that this one stands inside of, and needs.
    within: Option<Addition>,
    /// The variable that it reads.
    variable: Option<usize>,
    is_required: bool,
    is_out: bool,
}

#[derive(Default)]
pub struct Additions {
    facts: Vec<Facts>,
    /// Pieces at one offset keep the order in which they came. So what opens a node is added before what is inside
    /// it, and what closes it after.
    pieces: Vec<(Range<usize>, String, Addition)>,
    /// Where each piece is in the latest text.
    placed: Vec<(Range<usize>, Addition)>,
}

impl Additions {
    pub fn start(&mut self, within: Option<Addition>) -> Addition {
        self.add(Facts { within, ..Facts::default() })
    }

    pub fn start_reading(&mut self, variable: usize, within: Option<Addition>) -> Addition {
        self.add(Facts { within, variable: Some(variable), ..Facts::default() })
    }

    /// One that is never taken out.
    pub fn start_required(&mut self) -> Addition {
        self.add(Facts { is_required: true, ..Facts::default() })
    }

    pub fn insert(&mut self, addition: Addition, offset: usize, code: impl Into<String>) {
        self.replace(addition, offset..offset, code);
    }

    pub fn replace(&mut self, addition: Addition, span: Range<usize>, code: impl Into<String>) {
        self.pieces.push((span, code.into(), addition));
    }

    pub fn is_empty(&self) -> bool {
        self.pieces.is_empty()
    }

    pub fn apply(&mut self, text: &str) -> String {
        self.pieces.sort_by_key(|(span, ..)| span.start);
        let (mut edited, mut placed, mut at) = (String::new(), Vec::new(), 0);
        for (span, code, addition) in self.pieces.iter().filter(|(.., addition)| self.is_in(*addition)) {
            edited.push_str(&text[at..span.start.max(at)]);
            placed.push((edited.len()..edited.len() + code.len(), *addition));
            edited.push_str(code);
            at = at.max(span.end);
        }
        self.placed = placed;
        edited + &text[at..]
    }

    /// Whether a span of the latest text starts in the addition that cannot be taken out.
    pub fn is_required_at(&self, span: &Range<usize>) -> bool {
        self.placed.iter().any(|(piece, it)| self.facts[it.0].is_required && piece.contains(&span.start))
    }

    /// Takes out the addition that a span of the latest text starts or ends in. For a probe of a variable, the later
    /// probes from `onwards` go too, since the compiler names only the first use of what was moved.
    pub fn take_out_at(&mut self, span: &Range<usize>, onwards: Option<usize>) -> bool {
        let at = |offset: usize| self.optional().find(|(piece, _)| piece.contains(&offset));
        let Some((_, addition)) = at(span.start).or_else(|| at(span.end.saturating_sub(1))) else {
            return false;
        };
        let variable = self.facts[addition.0].variable;
        let is_later = |(piece, other): &(Range<usize>, Addition)| {
            variable.is_some()
                && self.facts[other.0].variable == variable
                && onwards.is_some_and(|it| it <= piece.start)
        };
        let later: Vec<_> = self.optional().filter(is_later).map(|(_, other)| other).collect();
        later.into_iter().chain([addition]).for_each(|it| self.facts[it.0].is_out = true);
        true
    }

    /// Takes out the innermost addition that has a piece on each side of a span.
    pub fn take_out_around(&mut self, span: &Range<usize>) -> bool {
        let is_closed_after = |addition: &Addition| {
            self.optional().any(|(piece, it)| it == *addition && span.end <= piece.start)
        };
        let opened = self.optional().filter(|(piece, _)| piece.end <= span.start).map(|(_, it)| it);
        let innermost = opened.rev().find(is_closed_after);
        innermost.map(|it| self.facts[it.0].is_out = true).is_some()
    }

    /// False if there was nothing left to take out.
    pub fn take_out_all(&mut self) -> bool {
        let had_some = self.optional().next().is_some();
        self.facts.iter_mut().for_each(|facts| facts.is_out = !facts.is_required);
        had_some
    }

    fn optional(&self) -> impl DoubleEndedIterator<Item = (Range<usize>, Addition)> {
        self.placed.iter().filter(|(_, addition)| !self.facts[addition.0].is_required).cloned()
    }

    fn is_in(&self, addition: Addition) -> bool {
        let facts = &self.facts[addition.0];
        !facts.is_out && facts.within.is_none_or(|outer| self.is_in(outer))
    }

    fn add(&mut self, facts: Facts) -> Addition {
        self.facts.push(facts);
        Addition(self.facts.len() - 1)
    }
}
