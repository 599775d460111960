//! Takes an expression, and says which target it names.

use oxc_ast::AstKind as Node;
use oxc_ast::ast::*;
use oxc_semantic::{NodeId, SymbolId};
use oxc_span::{GetSpan, Span};
use rustc_hash::FxHashSet;

use super::outline::{ANY_KEY, Target, Variable};
use crate::figures::runners::javascript::globals;
use crate::figures::runners::javascript::parse::Parsed;

pub struct Names<'a> {
    pub parsed: &'a Parsed<'a>,
    /// The path of each `require` and `import()`. These are the file's first requests.
    pub required: Vec<&'a StringLiteral<'a>>,
    users_of_this: FxHashSet<Span>,
}

pub fn top(name: &str) -> Target {
    Target::of(Variable::Top(0, name.into()))
}

/// Brackets, types and `?.` leave a value as it is.
pub fn is_wrapper(node: Node) -> bool {
    matches!(node, Node::ParenthesizedExpression(_) | Node::ChainExpression(_) | Node::TSAsExpression(_))
        || matches!(node, Node::TSSatisfiesExpression(_) | Node::TSNonNullExpression(_))
        || matches!(node, Node::TSTypeAssertion(_) | Node::TSInstantiationExpression(_))
}

/// Its value is that of one of its operands.
pub fn is_choice(node: Node) -> bool {
    matches!(node, Node::LogicalExpression(_) | Node::ConditionalExpression(_) | Node::SequenceExpression(_))
}

pub fn key_of(key: &PropertyKey) -> String {
    key.static_name().filter(|key| key != "__proto__").map_or(ANY_KEY.into(), String::from)
}

impl<'a> Names<'a> {
    pub fn new(parsed: &'a Parsed<'a>) -> Self {
        let mut names = Self { parsed, required: Vec::new(), users_of_this: FxHashSet::default() };
        for node in parsed.nodes.iter().map(|it| it.kind()) {
            names.users_of_this.extend(names.owner_of_this(node));
            names.required.extend(names.path(node).filter(|_| names.request(node).is_none()));
        }
        names
    }

    fn path(&self, node: Node<'a>) -> Option<&'a StringLiteral<'a>> {
        match node {
            Node::CallExpression(it) => self.parsed.required(it),
            Node::ImportExpression(it) => Node::from_expression(&it.source).as_string_literal(),
            _ => None,
        }
    }

    pub fn request(&self, node: Node<'a>) -> Option<usize> {
        let path = self.path(node)?;
        self.required.iter().position(|it| it.value == path.value)
    }

    pub fn parent(&self, node: Node) -> Node<'a> {
        self.parsed.nodes.parent_kind(node.node_id())
    }

    /// Nodes are numbered in the order of the text, each before its children.
    pub fn first_child(&self, node: Node) -> Node<'a> {
        self.parsed.nodes.kind(NodeId::new(node.node_id().index() + 1))
    }

    pub fn unwrapped(&self, node: Node<'a>) -> Node<'a> {
        match node {
            Node::TSTypeAssertion(it) => self.inner(&it.expression),
            _ if is_wrapper(node) => self.unwrapped(self.first_child(node)),
            _ => node,
        }
    }

    pub fn inner(&self, expression: &'a Expression<'a>) -> Node<'a> {
        self.unwrapped(Node::from_expression(expression))
    }

    /// Whether it stands outside all functions and blocks, where there is no local variable to capture.
    pub fn is_top_level(&self, node: Node) -> bool {
        self.parsed.nodes.get_node(node.node_id()).scope_id() == self.parsed.scoping.root_scope_id()
    }

    pub fn top_symbol(&self, symbol: SymbolId) -> Option<Target> {
        let scoping = self.parsed.scoping;
        (scoping.symbol_scope_id(symbol) == scoping.root_scope_id()).then(|| top(scoping.symbol_name(symbol)))
    }

    /// For a `this`, the function or the part of a class that it belongs to.
    fn owner_of_this(&self, node: Node) -> Option<Span> {
        let mut around = self.parsed.nodes.ancestor_kinds(node.as_this_expression()?.node_id());
        let owner = around
            .find(|it| matches!(it, Node::Function(_) | Node::PropertyDefinition(_) | Node::StaticBlock(_)));
        owner.map(|it| it.span())
    }

    pub fn uses_this(&self, function: Node) -> bool {
        self.users_of_this.contains(&function.span())
    }

    /// The object and the key, of `object.key` or of `const { key } = object`.
    pub fn split(&self, node: Node<'a>) -> Option<(Node<'a>, String)> {
        if let Node::BindingProperty(it) = node {
            let value = self.parent(self.parent(node)).as_variable_declarator()?.init.as_ref()?;
            return Some((self.inner(value), key_of(&it.key)));
        }
        let member = node.as_member_expression_kind()?;
        let index = node
            .as_computed_member_expression()
            .and_then(|it| self.inner(&it.expression).as_numeric_literal());
        let name = member.static_property_name().filter(|it| *it != "__proto__").map(|it| it.to_string());
        let key = name.or(index.map(|it| it.value.to_string())).unwrap_or(ANY_KEY.into());
        Some((self.unwrapped(self.first_child(node)), key))
    }

    pub fn target(&self, node: Node<'a>) -> Option<Target> {
        Some(Target::of(match node {
            Node::IdentifierReference(it) => match (self.parsed.symbol(it), it.name.as_str()) {
                _ if !self.parsed.scoping.get_reference(it.reference_id()).is_value() => return None,
                (Some(symbol), _) => return self.top_symbol(symbol),
                (None, "undefined" | "NaN" | "arguments" | "$k" | "$ignored") => return None,
                (None, "exports") => Variable::Exports(0),
                (None, "require") => Variable::AnyImport,
                (None, "eval") => Variable::Anything,
                (None, name) if globals::is_global_object(name) => Variable::AnyGlobal,
                (None, name) => Variable::Global(name.into()),
            },
            Node::ThisExpression(_) if self.owner_of_this(node).is_none() => Variable::Exports(0),
            Node::CallExpression(_) => Variable::Exports(self.request(node)? + 1),
            Node::AssignmentExpression(_) => return self.target(self.unwrapped(self.first_child(node))),
            _ => {
                let (object, key) = self.split(node)?;
                let object = self.target(object)?;
                if key != "exports" || object != Target::of(Variable::Global("module".into())) {
                    return Some(object.with(&key));
                }
                Variable::Exports(0)
            }
        }))
    }

    /// If it is a local variable or a part of one, where that is declared.
    pub fn local(&self, node: Node<'a>) -> Option<Span> {
        if let Node::IdentifierReference(it) = node {
            let symbol = self.parsed.symbol(it).filter(|it| self.top_symbol(*it).is_none())?;
            return Some(self.parsed.scoping.symbol_span(symbol));
        }
        self.owner_of_this(node).or_else(|| self.local(self.split(node)?.0))
    }

    /// `Math` and `max` for `Math.max`, and `setTimeout` alone for `window.setTimeout`. The first is a
    /// global.
    pub fn owner_and_method(&self, callee: &'a Expression<'a>) -> (Option<&'a str>, Option<&'a str>) {
        let Some(member) = callee.get_inner_expression().as_member_expression() else {
            return (self.parsed.global(callee), None);
        };
        match (self.parsed.global(member.object()), member.static_property_name()) {
            (Some(owner), method) if globals::is_global_object(owner) => (method, None),
            both => both,
        }
    }
}
