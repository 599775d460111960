//! Runs tree-sitter on a budget. A part of a file in; its syntax tree out.

use std::cell::Cell;
use std::ops::ControlFlow;

use tree_sitter::{ParseOptions, ParseState, Point, Range, Tree};

use super::grammar::Grammar;

/// The lexer gets the text in pieces, so that reading the same text again and again is counted.
const PIECE_BYTES: usize = 1024;
const READS_PER_BYTE: usize = 64;
const FREE_BYTES: usize = 16 << 20;

/// Counts work and not time, so that every machine gives up on the same files.
pub struct Parser<'a> {
    parser: tree_sitter::Parser,
    text: &'a str,
    budget: Cell<usize>,
}

impl<'a> Parser<'a> {
    pub fn new(grammar: &Grammar, text: &'a str) -> Self {
        let mut parser = tree_sitter::Parser::new();
        parser.set_language(&(grammar.language)()).expect("the grammars suit this version of tree-sitter");
        Self { parser, text, budget: Cell::new(FREE_BYTES + READS_PER_BYTE * text.len()) }
    }

    /// Nothing once the file's budget is spent.
    pub fn parse(&mut self, part: Range) -> Option<Tree> {
        let (bytes, budget) = (&self.text.as_bytes()[..part.end_byte], &self.budget);
        let mut read = |at: usize, _| {
            let rest = bytes.get(at..).unwrap_or_default();
            let piece = &rest[..rest.len().min(PIECE_BYTES)];
            budget.set(budget.get().saturating_sub(piece.len()));
            piece
        };
        let mut progress = |_: &ParseState| match budget.get() {
            0 => ControlFlow::Break(()),
            _ => ControlFlow::Continue(()),
        };
        self.parser.set_included_ranges(&[part]).ok()?;
        self.parser.parse_with_options(
            &mut read,
            None,
            Some(ParseOptions::new().progress_callback(&mut progress)),
        )
    }
}

pub fn whole(text: &str) -> Range {
    let start_point = Point::default();
    Range { start_byte: 0, end_byte: text.len(), start_point, end_point: after(start_point, text) }
}

/// Where `text` ends if it starts at `start`.
pub fn after(start: Point, text: &str) -> Point {
    match text.rfind('\n') {
        Some(last) => {
            Point::new(start.row + memchr::memchr_iter(b'\n', text.as_bytes()).count(), text.len() - last - 1)
        }
        None => Point::new(start.row, start.column + text.len()),
    }
}
