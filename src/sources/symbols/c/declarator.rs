//! Reads a declarator of C or C++. Takes its node, and returns the name and value that it declares. A query
//! cannot do this, since declarators nest to any depth, as in `*(*table[4])(int)`.

use std::ops::Range;

use tree_sitter::Node;

pub struct Declared<'tree> {
    pub name: Range<usize>,
    /// False for a pointer to a function.
    pub is_function: bool,
    pub value: Option<Node<'tree>>,
}

pub fn read(declarator: Node<'_>) -> Option<Declared<'_>> {
    let value = declarator.child_by_field_name("value");
    let (mut node, mut is_function, mut qualified_from) = (declarator, false, None);
    loop {
        let name_until = |end| qualified_from.unwrap_or(node.start_byte())..end;
        node = match node.kind() {
            "qualified_identifier" => {
                qualified_from.get_or_insert(node.start_byte());
                node.child_by_field_name("name")?
            }
            "operator_cast" => {
                let name = name_until(parameters(node)?.start_byte());
                return Some(Declared { name, is_function: true, value });
            }
            "parenthesized_declarator" | "attributed_declarator" => inner(node)?,
            kind if kind.ends_with("_declarator") => {
                is_function = kind == "function_declarator";
                // In `int Clock::*member`, the class is part of the type.
                qualified_from = None;
                inner(node)?
            }
            _ => return Some(Declared { name: name_until(node.end_byte()), is_function, value }),
        };
    }
}

fn inner(declarator: Node<'_>) -> Option<Node<'_>> {
    declarator.child_by_field_name("declarator").or_else(|| {
        let is_inner = |child: &Node<'_>| !child.is_extra() && child.kind() != "ms_call_modifier";
        declarator.named_children(&mut declarator.walk()).find(is_inner)
    })
}

fn parameters(conversion: Node<'_>) -> Option<Node<'_>> {
    std::iter::successors(Some(conversion), |&node| inner(node))
        .find_map(|node| node.child_by_field_name("parameters"))
}
