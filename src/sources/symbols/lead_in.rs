//! Finds the comments and attributes that belong above a definition. Takes a file's tokens in order, and says
//! on which row the next definition starts once those are counted.

use tree_sitter::{Node, Point};

/// Follows tokens and not siblings, because grammars differ in where they hang a comment in the tree.
#[derive(Default)]
pub struct LeadIn {
    run: Option<Run>,
    /// The last row of the latest token of code.
    code_row: Option<usize>,
    /// After a comment that trails code: where a comment on the next line would start if it continued that
    /// one.
    trailing: Option<Point>,
}

/// Comments and attributes with no code between them.
#[derive(Clone, Copy)]
struct Run {
    start: Point,
    last_row: usize,
    /// An attribute belongs to the next definition however far above it stands.
    has_attribute: bool,
}

enum Marker {
    Opens,
    Closes,
}

impl LeadIn {
    pub fn first_row(&self, node: Node<'_>) -> usize {
        let start = node.start_position();
        self.reaching(start.row).map_or(start.row, |run| run.start.row)
    }

    pub fn code_row(&self) -> usize {
        self.code_row.unwrap_or_default()
    }

    pub fn pass_code(&mut self, node: Node<'_>) {
        self.run = None;
        self.code_row = Some(last_row(node));
    }

    pub fn pass_attribute(&mut self, node: Node<'_>) {
        self.extend(node, true);
        self.code_row = Some(last_row(node));
    }

    pub fn pass_comment(&mut self, node: Node<'_>, comment: &str) {
        let start = node.start_position();
        if self.run.is_some_and(|run| run.has_attribute) {
            self.extend(node, true);
        } else if self.code_row == Some(start.row) || self.trailing == Some(start) {
            self.trailing = Some(Point::new(last_row(node) + 1, start.column));
        } else {
            match marker(comment) {
                Some(Marker::Closes) => self.run = None,
                Some(Marker::Opens) if self.reaching(start.row).is_none() => {}
                _ => self.extend(node, false),
            }
        }
    }

    /// Forgets comments at the end of an indented block: they are about that block, not the next definition.
    pub fn leave_block(&mut self, block: Node<'_>) {
        let is_inside =
            |run: &mut Run| !run.has_attribute && run.start.column > block.start_position().column;
        self.run.take_if(is_inside);
    }

    fn reaching(&self, row: usize) -> Option<Run> {
        self.run.filter(|run| run.has_attribute || run.last_row + 1 >= row)
    }

    fn extend(&mut self, node: Node<'_>, has_attribute: bool) {
        let start = node.start_position();
        let start = self.reaching(start.row).map_or(start, |run| run.start);
        self.run = Some(Run { start, last_row: last_row(node), has_attribute });
    }
}

/// Some tokens, such as Rust's doc comments, include their line break.
fn last_row(node: Node<'_>) -> usize {
    let end = node.end_position();
    end.row - usize::from(end.column == 0 && end.row > node.start_position().row)
}

fn marker(comment: &str) -> Option<Marker> {
    let words = comment.trim_start_matches(['/', '*', '!', '#', ' ', '\t']);
    let has_hash = comment[..comment.len() - words.len()].trim_end().ends_with('#');
    let (word, rest) = words.split_at(words.find([' ', '\t', '\n', ':', '*']).unwrap_or(words.len()));
    match word {
        "ANCHOR" if rest.starts_with(':') => Some(Marker::Opens),
        "ANCHOR_END" if rest.starts_with(':') => Some(Marker::Closes),
        "region" if has_hash => Some(Marker::Opens),
        "endregion" => Some(Marker::Closes),
        _ => None,
    }
}
