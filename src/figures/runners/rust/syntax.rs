//! Small questions about the syntax tree of a Rust file, which the code that adds to such a file shares.

use tree_sitter::Node;

use crate::base::text::LineRange;
use crate::sources::languages::{Facts, read_trees};

/// `None` if the text runs out of the parser's budget.
pub fn with_tree<T>(text: &str, read: impl FnOnce(Node) -> T) -> Option<T> {
    read_trees(Facts::of_path("a.rs"), text, |trees| read(trees[0].root_node()))
}

/// Without comments.
pub fn children(node: Node) -> Vec<Node> {
    node.named_children(&mut node.walk()).filter(|child| !child.kind().ends_with("_comment")).collect()
}

/// The node and all that it holds, in the order of the text.
pub fn descendants(node: Node) -> Vec<Node> {
    let (mut all, mut waiting) = (Vec::new(), vec![node]);
    while let Some(node) = waiting.pop() {
        all.push(node);
        waiting.extend(children(node).into_iter().rev());
    }
    all
}

pub fn child<'t>(node: Node<'t>, kind: &str) -> Option<Node<'t>> {
    node.children(&mut node.walk()).find(|child| child.kind() == kind)
}

/// The text of a field, or none.
pub fn field<'t>(node: Node, name: &str, text: &'t str) -> &'t str {
    node.child_by_field_name(name).map_or("", |child| &text[child.byte_range()])
}

pub fn lines(node: Node) -> LineRange {
    LineRange::new(node.start_position().row + 1, node.end_position().row + 1)
}

/// Whether a function is `const`, `async` or `unsafe`.
pub fn has_modifier(function: Node, word: &str) -> bool {
    child(function, "function_modifiers").is_some_and(|modifiers| child(modifiers, word).is_some())
}

/// The attributes that stand before a node, nearest first.
pub fn attributes(node: Node) -> impl Iterator<Item = Node> {
    let before = std::iter::successors(node.prev_named_sibling(), Node::prev_named_sibling);
    before.filter(|it| !it.kind().ends_with("_comment")).take_while(|it| it.kind() == "attribute_item")
}

/// The node's `#[cfg(…)]` attributes, on one line.
pub fn conditions(node: Node, text: &str) -> String {
    let is_condition = |it: &String| it.starts_with("# [ cfg (");
    attributes(node).map(|attribute| on_one_line(attribute, text)).filter(is_condition).collect()
}

/// What we add must not move the author's lines, since a panic names one.
pub fn on_one_line(node: Node, text: &str) -> String {
    let (mut tokens, mut waiting) = (Vec::new(), vec![node]);
    while let Some(node) = waiting.pop() {
        match node.kind() {
            "line_comment" | "block_comment" => {}
            kind if node.child_count() == 0 || kind.ends_with("literal") || kind == "lifetime" => {
                tokens.push(&text[node.byte_range()]);
            }
            _ => waiting.extend(node.children(&mut node.walk()).collect::<Vec<_>>().into_iter().rev()),
        }
    }
    tokens.join(" ")
}

/// A name as a string literal.
pub fn label(name: &str) -> String {
    format!("\"{}\"", name.trim_start_matches("r#"))
}
