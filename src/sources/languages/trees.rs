//! Runs tree-sitter within a budget. Takes a file, and hands its syntax trees to the caller.

use std::cell::Cell;
use std::ops::ControlFlow;

use tree_sitter::{ParseOptions, ParseState, Point, Range, Tree};

use super::scripts::{after, scripts};
use super::{Blocks, Facts, Grammar};
use crate::base::stack;

/// A step is one operation of the parser. Real code takes one or two for each byte.
const STEPS_PER_BYTE: usize = 32;
const FREE_STEPS: usize = 2_000_000;
const MOST_STEPS: usize = 5_000_000;
/// How often tree-sitter reports progress.
const STEPS_PER_REPORT: usize = 100;
/// How many times more a step costs while the parser recovers from a syntax error.
const RECOVERY_FACTOR: usize = 8;
/// The lexer gets the text in pieces, so that reading the same text again and again is counted too.
const PIECE_BYTES: usize = 256;
const STEPS_PER_PIECE: usize = 16;
/// An open bracket holds memory out of proportion to its steps.
const MOST_OPEN_BRACKETS: usize = 100_000;
const STACK_PER_BYTE: usize = 64;

/// Calls `read` with the syntax trees of a file: one for code, or one for each script of an HTML page. Their
/// byte ranges and rows are those of `text`.
///
/// Returns `None` for a language without a grammar, or for a text that runs out of budget. The trees are only
/// lent, because they must be freed on a stack that is large enough.
pub fn read_trees<T>(facts: &Facts, text: &str, read: impl FnOnce(&[Tree]) -> T) -> Option<T> {
    let grammar = facts.grammar?;
    let parts = if facts.blocks == Blocks::Tags { scripts(text) } else { vec![whole(text)] };
    // Tree-sitter frees the parses of ambiguous code, such as `(a)*(b)*(c)…`, by recursion.
    stack::with_room(STACK_PER_BYTE * text.len(), || {
        let mut parser = Parser::new(grammar, text);
        let trees: Vec<_> = parts.into_iter().map(|part| parser.parse(part)).collect::<Option<_>>()?;
        Some(read(&trees))
    })
}

/// Counts work and not time, so that every machine gives up on the same files.
struct Parser<'a> {
    parser: tree_sitter::Parser,
    text: &'a [u8],
    steps_left: Cell<usize>,
}

impl<'a> Parser<'a> {
    fn new(grammar: &Grammar, text: &'a str) -> Self {
        let mut parser = tree_sitter::Parser::new();
        parser.set_language(&(grammar.language)()).expect("the grammars suit this version of tree-sitter");
        let steps = MOST_STEPS.min(FREE_STEPS + STEPS_PER_BYTE * text.len());
        Self { parser, text: text.as_bytes(), steps_left: Cell::new(steps) }
    }

    /// Returns `None` once the file's budget is spent.
    fn parse(&mut self, part: Range) -> Option<Tree> {
        let (bytes, steps_left) = (&self.text[..part.end_byte], &self.steps_left);
        if nests_too_deep(&bytes[part.start_byte..]) {
            return None;
        }
        let spend = |steps| {
            steps_left.update(|left| left.saturating_sub(steps));
            steps_left.get() > 0
        };
        let mut read = |at: usize, _| {
            let rest =
                bytes.get(at..).filter(|rest| !rest.is_empty() && spend(STEPS_PER_PIECE)).unwrap_or_default();
            &rest[..rest.len().min(PIECE_BYTES)]
        };
        let mut progress = |state: &ParseState| {
            let steps = STEPS_PER_REPORT * if state.has_error() { RECOVERY_FACTOR } else { 1 };
            if spend(steps) { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        self.parser.set_included_ranges(&[part]).ok()?;
        let options = ParseOptions::new().progress_callback(&mut progress);
        self.parser.parse_with_options(&mut read, None, Some(options)).filter(|_| steps_left.get() > 0)
    }
}

/// Whether too many brackets are open at once. A `<` counts until its statement ends, since it may open type
/// arguments.
fn nests_too_deep(text: &[u8]) -> bool {
    let (mut brackets, mut angles) = (0_usize, 0);
    let mut goes_past = |byte: &u8| {
        match byte {
            b'(' | b'[' | b'{' => brackets += 1,
            b')' | b']' => brackets = brackets.saturating_sub(1),
            b'}' => (brackets, angles) = (brackets.saturating_sub(1), 0),
            b'<' => angles += 1,
            b';' => angles = 0,
            _ => {}
        }
        brackets + angles > MOST_OPEN_BRACKETS
    };
    text.len() > MOST_OPEN_BRACKETS && text.iter().any(&mut goes_past)
}

fn whole(text: &str) -> Range {
    let start_point = Point::default();
    Range { start_byte: 0, end_byte: text.len(), start_point, end_point: after(start_point, text) }
}
