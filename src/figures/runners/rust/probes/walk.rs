//! Where the walk over a traced function stands, and the kinds of code that it can add there.

use kaisetsu_calc::trace::Outline;
use tree_sitter::Node;

use super::variables::{Probe, Variables};
use crate::figures::runners::rust::additions::{Addition, Additions};
use crate::figures::runners::rust::syntax::{self, child, children, descendants, label};

/// The variable that holds the running call's `Frame`.
pub const FRAME: &str = "kaisetsu_frame";

/// What becomes of an expression's value.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Dropped,
    /// The statement around it uses it, and is still the running one.
    Used,
    Returned,
}

pub struct Walk<'a> {
    pub text: &'a str,
    pub file: usize,
    pub additions: &'a mut Additions,
    pub outline: &'a mut Outline,
    pub variables: Variables<'a>,
    /// The addition that new ones stand inside of.
    pub within: Option<Addition>,
    pub is_const: bool,
    /// The first line of the statement that we are in.
    pub line: usize,
    /// The variables whose scope has ended in that statement.
    pub ended: Vec<String>,
}

impl Walk<'_> {
    /// Starts a step for `code`.
    pub fn begin(&mut self, at: usize, code: Node) {
        self.line = first_line(code);
        self.note_statement(code);
        // These report their line at each turn.
        if !matches!(code.kind(), "while_expression" | "loop_expression") {
            self.call(at, format!("line({})", self.line));
        }
    }

    /// Says that `code` ran, within the step of the statement around it.
    pub fn part(&mut self, at: usize, code: Node) {
        self.note_statement(code);
        self.call(at, format!("part({})", first_line(code)));
    }

    /// Of code that holds statements, only the head counts.
    pub fn note_statement(&mut self, code: Node) {
        let is_body = |it: &Node| matches!(it.kind(), "block" | "match_block");
        let body = descendants(code).into_iter().find(is_body);
        let last = body.map_or(syntax::lines(code).last, first_line);
        self.outline.statements.push((first_line(code) as u32, last as u32));
    }

    pub fn probes(&mut self, at: usize, probes: impl IntoIterator<Item = Probe>) {
        for probe in probes {
            let (method, variable) = match probe {
                Probe::Set(variable) => ("set", variable),
                Probe::Changed(variable) => ("changed", variable),
            };
            let (addition, name) = (self.additions.start_reading(variable.id, self.within), variable.name);
            self.additions.insert(addition, at, format!(" {FRAME}.{method}({}, &{name});", label(&name)));
        }
    }

    pub fn call(&mut self, at: usize, call: String) {
        let addition = self.additions.start(self.within);
        self.additions.insert(addition, at, format!(" {FRAME}.{call};"));
    }

    pub fn wrapped(&mut self, node: Node, open: &str, close: &str, inner: impl FnOnce(&mut Self)) {
        let addition = self.additions.start(self.within);
        self.additions.insert(addition, node.start_byte(), format!(" {FRAME}.{open}"));
        inner(self);
        self.additions.insert(addition, node.end_byte(), close);
    }

    pub fn standing_in(&mut self, addition: Addition, add: impl FnOnce(&mut Self)) {
        let outer = self.within.replace(addition);
        add(self);
        self.within = outer;
    }
}

pub fn first_line(node: Node) -> usize {
    syntax::lines(node).first
}

/// The offset after a block's `{` and its inner attributes.
pub fn inside_of(block: Node) -> usize {
    let attribute = children(block).into_iter().rfind(|it| it.kind() == "inner_attribute_item");
    attribute.or_else(|| child(block, "{")).map_or(block.start_byte(), |it| it.end_byte())
}

pub fn is_jump(node: Node) -> bool {
    matches!(node.kind(), "return_expression" | "break_expression" | "continue_expression")
}

/// Stands before a function's name in its first probe. The linker drops it with the function.
pub fn marker(file: usize, line: usize) -> String {
    format!("kaisetsu:{file}:{line}:")
}
