//! Finds tokens with tree-sitter. Takes a source's text, and returns its tokens, each with a `Token::joint`
//! that comes from the shape of the tree.
//!
//! A line break or an indentation that has meaning changes how many nodes end and start between two tokens.
//! So those two counts stand for all the white space there, in Python as in JavaScript.

use std::ops::Range;

use tree_sitter::{Node, Tree};

use super::{Obeyed, Token, is_macro_name};
use crate::base::text::{LineRange, Lines, Text};
use crate::sources::languages::{Facts, Layout, read_trees};

/// A node whose kind has one of these in its name is text, in which every byte counts.
const LITERALS: [&str; 8] = ["string", "char", "regex", "heredoc", "nowdoc", "rune", "text", "uninterpreted"];

pub struct FromTrees {
    pub tokens: Vec<Token>,
    /// The trees cover the file. In HTML they cover only the scripts.
    pub is_whole: bool,
    /// The lines that hold nothing but script.
    covered: Lines,
}

impl FromTrees {
    /// These tokens on the lines of the scripts, and the `others` on all other lines.
    pub fn among(mut self, others: Vec<Token>) -> Vec<Token> {
        self.tokens.retain(|token| self.covered.contains(token.line));
        self.tokens.extend(others.into_iter().filter(|token| !self.covered.contains(token.line)));
        self.tokens.sort_by_key(|token| token.line);
        self.tokens
    }
}

/// `None` if the language has no grammar here, or the text cannot be parsed.
pub fn read(path: &str, text: &Text) -> Option<FromTrees> {
    let facts = Facts::of_path(path);
    read_trees(facts, &text.body, |trees: &[Tree]| {
        let comments_are_code = facts.name == "Go" && text.body.contains("import \"C\"");
        let (obeyed, layout) = (Obeyed::new(facts.name), facts.layout);
        let mut walk = Walk { text, comments_are_code, obeyed, layout, tokens: Vec::new(), end: 0, level: 0 };
        trees.iter().for_each(|tree| walk.tree(tree));
        let covered = trees.iter().filter_map(|tree| whole_lines(text, tree.root_node().byte_range()));
        FromTrees { tokens: walk.tokens, is_whole: facts.layout != Layout::Exact, covered: covered.collect() }
    })
}

fn whole_lines(text: &Text, span: Range<usize>) -> Option<LineRange> {
    let (first, last) = (text.line_at(span.start), text.line_at(span.end));
    let is_blank = |span: Range<usize>| text.body.get(span).is_some_and(|it| it.trim().is_empty());
    let first = first + usize::from(!is_blank(text.line_span(first).start..span.start));
    let last = last - usize::from(!is_blank(span.end..text.line_span(last).end));
    (first <= last).then(|| LineRange::new(first, last))
}

struct Walk<'a> {
    text: &'a Text,
    /// Go compiles the comment above `import "C"`.
    comments_are_code: bool,
    obeyed: Obeyed,
    layout: Layout,
    tokens: Vec<Token>,
    /// Where the last token or comment ended.
    end: usize,
    /// How deep in the tree the last token stood.
    level: usize,
}

impl Walk<'_> {
    /// Without recursion, since a tree can be as deep as its text is long.
    fn tree(&mut self, tree: &Tree) {
        let mut cursor = tree.walk();
        let mut ancestors: Vec<Node> = Vec::new();
        // The deepest node that holds both the last token and the next one, and its level.
        let mut shared = (0, tree.root_node());
        self.end = tree.root_node().start_byte();
        loop {
            let node = cursor.node();
            let is_comment = node.is_named() && node.kind().contains("comment");
            if !is_comment && !is_literal(node) && cursor.goto_first_child() {
                ancestors.push(node);
                continue;
            }
            let mut has_token = self.leaf(node, is_comment, ancestors.len(), shared);
            loop {
                let Some(&parent) = ancestors.last() else { return };
                if has_token || ancestors.len() < shared.0 {
                    (shared, has_token) = ((ancestors.len(), parent), false);
                }
                if cursor.goto_next_sibling() {
                    break;
                }
                cursor.goto_parent();
                ancestors.pop();
            }
        }
    }

    /// Adds the leaf if it is a token, and returns whether it was.
    fn leaf(&mut self, node: Node, is_comment: bool, level: usize, (shared, around): (usize, Node)) -> bool {
        let (body, span) = (&self.text.body, node.byte_range());
        let (gap, content) = (body.get(self.end..span.start).unwrap_or_default(), body.get(span.clone()));
        let content = content.unwrap_or_default();
        // A grammar may leave some signs out of its tree.
        if !gap.trim().is_empty() {
            let first = self.text.line_at(self.end + gap.len() - gap.trim_start().len());
            self.push((first..).zip(gap.trim().split('\n')), [0; 4]);
        }
        let line = self.text.line_at(span.start);
        let content = if is_literal(node) { content } else { content.trim_end() };
        let mut pieces: Vec<_> = (line..).zip(content.split('\n')).collect();
        if is_comment && !self.comments_are_code {
            pieces.retain(|&(line, piece)| self.obeyed.is_obeyed(line, piece));
            pieces.iter_mut().for_each(|(_, piece)| *piece = piece.trim());
        }
        let is_token = !pieces.is_empty() && (is_literal(node) || !content.trim().is_empty());
        if is_token || is_comment {
            self.end = span.end;
        }
        if !is_token {
            return false;
        }
        // Near a syntax error the tree's shape proves nothing, so count line breaks and indentation directly.
        let is_unsure = around.has_error() && self.layout != Layout::Free;
        let starts_line = self.tokens.last().is_none_or(|last| last.line < line);
        let column = if is_unsure && starts_line { node.start_position().column as i32 + 1 } else { 0 };
        let column = if self.layout == Layout::Indented { column } else { column.min(1) };
        let before = || body.get(self.text.line_span(line).start..span.start).unwrap_or_default();
        // `<b/> <i/>` shows a space and `<b/><i/>` does not.
        let is_spaced = around.kind() == "jsx_element" && !starts_line && !gap.is_empty()
            || around.has_error() && content == "(" && !gap.is_empty() && is_macro_name(before());
        let (closed, opened) = (self.level.saturating_sub(shared), level.saturating_sub(shared));
        self.push(pieces, [closed as i32, opened as i32, column, is_spaced.into()]);
        self.level = level;
        true
    }

    /// Takes the pieces of one token, each with the number of its line.
    fn push<'p>(&mut self, pieces: impl IntoIterator<Item = (usize, &'p str)>, joint: [i32; 4]) {
        for (index, (line, piece)) in pieces.into_iter().enumerate() {
            self.tokens.push(Token::new(line, piece, if index == 0 { joint } else { [-1; 4] }));
        }
    }
}

fn is_literal(node: Node) -> bool {
    let kind = node.kind();
    node.is_named()
        && !["concatenated_string", "template_string"].contains(&kind)
        && LITERALS.iter().any(|word| kind.contains(word))
}
