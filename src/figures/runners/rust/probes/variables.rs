//! The variables of a traced function. Takes its patterns in order, and tells which variables a piece of code assigns
//! or may change.
//!
//! This goes by the syntax alone. Naming too many costs little: a value that is the same is not reported, and a probe
//! that the compiler refuses is taken out.

use tree_sitter::Node;

use crate::figures::runners::rust::syntax::{child, children, descendants, field};

/// Methods that change a `Cell`, a `RefCell`, a lock or an atomic through a shared reference.
const THROUGH_SHARED: [&str; 8] =
    ["set", "replace", "take", "borrow_mut", "lock", "store", "fetch_add", "fetch_sub"];

#[derive(Clone)]
pub struct Variable {
    /// Where its name is declared, which tells it from others of that name.
    pub id: usize,
    pub name: String,
    may_change: bool,
    /// Handing it to a function does not move it, and may change it.
    is_mutable_reference: bool,
    /// The variables that it may borrow from, as `item` does in `for item in list.iter_mut()`.
    lenders: Vec<usize>,
}

pub enum Probe {
    Set(Variable),
    Changed(Variable),
}

/// Those in scope, outermost first.
pub struct Variables<'t> {
    text: &'t str,
    pub visible: Vec<Variable>,
    /// How many of them belong to the function around the closure that we are in. To read one could change what the
    /// closure captures.
    pub outside: usize,
}

impl<'t> Variables<'t> {
    pub fn new(text: &'t str) -> Self {
        Self { text, visible: Vec::new(), outside: 0 }
    }

    /// Brings the names of a pattern into scope. `declaration` holds its type, if it has one.
    pub fn declare(&mut self, pattern: Node, declaration: Node, value: Option<Node>) -> Vec<Probe> {
        let head = &self.text[declaration.start_byte()..pattern.end_byte()];
        let (of_type, given) =
            (field(declaration, "type", self.text), value.map_or("", |it| self.text_of(it)));
        let is_mutable_reference = [of_type, given].iter().any(|it| it.contains("mut"))
            || head.contains('&') && head.contains("mut");
        let mentioned = value.into_iter().flat_map(descendants).filter_map(|it| self.named(it));
        let lenders: Vec<_> = mentioned
            .filter(|it| it.may_change)
            .flat_map(|it| it.lenders.iter().copied().chain([it.id]))
            .collect();
        let may_change = head.contains("mut ") || is_mutable_reference || !lenders.is_empty();
        let before = self.visible.len();
        for name in bound_names(pattern, self.text) {
            let (id, name, lenders) = (name.start_byte(), self.text_of(name).to_owned(), lenders.clone());
            if self.visible[before..].iter().all(|known| known.name != name) {
                self.visible.push(Variable { id, name, may_change, is_mutable_reference, lenders });
            }
        }
        self.visible[before..].iter().cloned().map(Probe::Set).collect()
    }

    /// The probes to run after `code`.
    pub fn after(&self, code: Node) -> Vec<Probe> {
        let is_assignment = matches!(code.kind(), "assignment_expression" | "compound_assignment_expr");
        let target = code.child_by_field_name("left").filter(|_| is_assignment);
        let is_several = |it: &Node| matches!(it.kind(), "tuple_expression" | "array_expression");
        let targets = target.filter(is_several).map_or_else(|| target.into_iter().collect(), children);
        let assigned: Vec<_> = targets.iter().filter_map(|it| self.named(*it)).collect();

        let mut changed: Vec<&Variable> = Vec::new();
        for (mention, variable) in descendants(code).into_iter().filter_map(|it| Some((it, self.named(it)?)))
        {
            if self.may_change_at(mention, variable) {
                let lenders = self.visible.iter().filter(|it| variable.lenders.contains(&it.id));
                changed.extend([variable].into_iter().chain(lenders));
            }
        }
        let is_own = |it: &Variable| self.visible[self.outside..].iter().any(|own| own.id == it.id);
        let mut seen: Vec<_> = assigned.iter().map(|it| it.id).collect();
        changed.retain(|it| {
            let is_new = !seen.contains(&it.id);
            seen.push(it.id);
            is_new && is_own(it) && self.find(&it.name).is_some_and(|found| found.id == it.id)
        });
        let changed = changed.into_iter().cloned().map(Probe::Changed);
        assigned.into_iter().cloned().map(Probe::Set).chain(changed).collect()
    }

    pub fn find(&self, name: &str) -> Option<&Variable> {
        self.visible.iter().rfind(|variable| variable.name == name)
    }

    fn may_change_at(&self, mention: Node, variable: &Variable) -> bool {
        let is_base = |inner: Node, outer: &Node| {
            matches!(
                outer.kind(),
                "field_expression" | "index_expression" | "parenthesized_expression" | "unary_expression"
            ) && outer.named_child(0) == Some(inner)
        };
        let mut path = mention;
        while let Some(outer) = path.parent().filter(|outer| is_base(path, outer)) {
            path = outer;
        }
        let Some(user) = path.parent() else { return false };
        match user.kind() {
            "assignment_expression" | "compound_assignment_expr" => {
                user.child_by_field_name("left") == Some(path) && (path != mention || variable.may_change)
            }
            "call_expression" | "generic_function" => {
                variable.may_change || THROUGH_SHARED.contains(&field(path, "field", self.text))
            }
            "reference_expression" => child(user, "mutable_specifier").is_some(),
            "token_tree" | "tuple_expression" if path != mention || user.kind() == "token_tree" => {
                variable.may_change
            }
            "binary_expression" | "index_expression" | "type_cast_expression" | "range_expression" => false,
            _ => variable.is_mutable_reference,
        }
    }

    fn named(&self, node: Node) -> Option<&Variable> {
        self.find(self.text_of(node)).filter(|_| matches!(node.kind(), "identifier" | "self"))
    }

    fn text_of(&self, node: Node) -> &'t str {
        &self.text[node.byte_range()]
    }
}

/// By convention, a name in a pattern that starts with a capital is a constant or a variant, such as `None`.
fn bound_names<'t>(pattern: Node<'t>, text: &str) -> Vec<Node<'t>> {
    match pattern.kind() {
        "identifier" | "shorthand_field_identifier" | "self" => {
            let is_bound = !text[pattern.byte_range()].starts_with(|first: char| first.is_uppercase());
            is_bound.then_some(pattern).into_iter().collect()
        }
        "scoped_identifier" | "range_pattern" | "macro_invocation" | "const_block" | "lifetime" => Vec::new(),
        _ => {
            let is_inner = |it: &Node| {
                ["type", "condition"].iter().all(|name| pattern.child_by_field_name(name) != Some(*it))
            };
            children(pattern).into_iter().filter(is_inner).flat_map(|it| bound_names(it, text)).collect()
        }
    }
}
