//! Makes functions report what their lines do. Takes a file's syntax and its traced lines, adds calls of
//! `glue/frame.rs` to the functions there, and returns the lines of their statements and loops.
//!
//! A probe only reads. Nothing is wrapped where that could turn a place into a copy, such as the value of a `match`.

mod expressions;
mod statements;
mod variables;
mod walk;

use kaisetsu_calc::trace::Outline;
use tree_sitter::Node;

use super::additions::Additions;
use super::syntax::{self, descendants, has_modifier};
use super::wanted::Traced;
use crate::base::text::{LineRange, Lines};
use variables::Variables;
use walk::Walk;

/// `file` is the number by which a caller asks for this file's trace.
pub fn add(root: Node, traced: &Traced, file: usize, additions: &mut Additions) -> Outline {
    let (text, mut outline) = (traced.source.text.body.as_str(), Outline::default());
    let can_run = |it: &Node| traced.covers(*it) && !it.has_error() && !has_modifier(*it, "async");
    for function in descendants(root).into_iter().filter(can_run) {
        let (variables, outline) = (Variables::new(text), &mut outline);
        let mut walk = Walk {
            text,
            file,
            additions,
            outline,
            variables,
            within: None,
            is_const: false,
            line: 0,
            ended: Vec::new(),
        };
        walk.function(function);
    }
    outline.statements.sort_unstable_by_key(|(first, last)| (*first, std::cmp::Reverse(*last)));
    outline.statements.dedup_by_key(|(first, _)| *first);
    outline
}

/// The lines of the traced functions that are in a module. The others are those that its export cannot reach.
pub fn reached(traced: &Traced, file: usize, wasm: &[u8]) -> Lines {
    let is_linked =
        |it: &LineRange| memchr::memmem::find(wasm, walk::marker(file, it.first).as_bytes()).is_some();
    let read = |root: Node| {
        let functions = descendants(root).into_iter().filter(|it| traced.covers(*it));
        functions.map(syntax::lines).filter(is_linked).collect()
    };
    syntax::with_tree(&traced.source.text.body, read).unwrap_or_default()
}
