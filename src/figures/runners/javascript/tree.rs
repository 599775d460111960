//! Questions about a parsed file: what stands around a node, and what a name in it refers to.

use std::collections::BTreeSet;

use oxc_ast::AstKind as Node;
use oxc_ast::ast::{
    Argument, BindingIdentifier, CallExpression, Expression, IdentifierReference, StringLiteral,
};
use oxc_semantic::{NodeId, SymbolId};
use oxc_span::{GetSpan, Span};

use super::globals;
use super::parse::Parsed;

pub fn at<'a>(expression: &'a Expression<'a>) -> Node<'a> {
    Node::from_expression(expression)
}

pub fn is_this(node: Node) -> bool {
    matches!(node, Node::ThisExpression(_) | Node::Super(_))
}

/// Brackets, types and `?.` leave a value as it is.
pub fn is_wrapper(node: Node) -> bool {
    matches!(node, Node::ParenthesizedExpression(_) | Node::ChainExpression(_) | Node::TSAsExpression(_))
        || matches!(node, Node::TSSatisfiesExpression(_) | Node::TSNonNullExpression(_))
        || matches!(node, Node::TSTypeAssertion(_))
}

impl<'a> Parsed<'a> {
    /// The declaration that a name refers to. `None` for a global, or for what TypeScript only announces with
    /// `declare`.
    pub fn symbol(&self, reference: &IdentifierReference) -> Option<SymbolId> {
        let symbol = self.scoping.get_reference(reference.reference_id.get()?).symbol_id()?;
        (!self.scoping.symbol_flags(symbol).is_ambient()).then_some(symbol)
    }

    /// The name, if the expression is a global.
    pub fn global<'e>(&self, expression: &'e Expression) -> Option<&'e str> {
        let reference = expression.get_inner_expression().get_identifier_reference()?;
        self.symbol(reference).is_none().then_some(reference.name.as_str())
    }

    /// The path in `require("./x")`.
    pub fn required<'e>(&self, call: &'e CallExpression<'a>) -> Option<&'e StringLiteral<'a>> {
        let Argument::StringLiteral(path) = call.arguments.first()? else { return None };
        (self.global(&call.callee) == Some("require")).then_some(path)
    }

    /// The path of a `require` or an `import()`.
    pub fn loaded_by(&self, node: Node<'a>) -> Option<&'a StringLiteral<'a>> {
        match node {
            Node::ImportExpression(it) => at(&it.source).as_string_literal(),
            _ => self.required(node.as_call_expression()?),
        }
    }

    pub fn is_top_symbol(&self, symbol: SymbolId) -> bool {
        self.scoping.symbol_scope_id(symbol) == self.scoping.root_scope_id()
    }

    /// The top-level variables, functions and classes.
    pub fn declared(&self) -> BTreeSet<String> {
        let values = self.scoping.iter_bindings_in(self.scoping.root_scope_id()).filter(|symbol| {
            let flags = self.scoping.symbol_flags(*symbol);
            !flags.is_ambient() && (flags.is_value() || flags.is_import())
        });
        values.map(|symbol| self.scoping.symbol_name(symbol).into()).collect()
    }

    /// TypeScript drops an imported name that is only used as a type, and loads no file for it.
    pub fn is_value(&self, name: &BindingIdentifier) -> bool {
        !self.program.source_type.is_typescript()
            || self.scoping.get_resolved_references(name.symbol_id()).any(|it| it.is_value())
    }

    /// For a `this`, a `super` or an `arguments`, the function or the part of a class that it belongs to.
    pub fn owner_of(&self, node: Node) -> Option<Node<'a>> {
        let owns = |it: &Node| match it {
            Node::PropertyDefinition(it) => !it.key.span().contains_inclusive(node.span()),
            _ => matches!(it, Node::Function(_) | Node::StaticBlock(_)),
        };
        let is_owned = is_this(node) || node.is_specific_id_reference("arguments");
        is_owned.then(|| self.nodes.ancestor_kinds(node.node_id()).find(owns))?
    }

    /// Where a local variable is declared, or the function that a `this` or an `arguments` belongs to.
    pub fn local_declaration(&self, node: Node) -> Option<Span> {
        let symbol = node.as_identifier_reference().and_then(|it| self.symbol(it));
        let local = symbol.filter(|it| !self.is_top_symbol(*it));
        local.map(|it| self.scoping.symbol_span(it)).or_else(|| Some(self.owner_of(node)?.span()))
    }

    /// `Math` and `max` for `Math.max`, and `setTimeout` for `window.setTimeout`. The first is a global.
    pub fn owner_and_method(&self, callee: &'a Expression<'a>) -> (Option<&'a str>, Option<&'a str>) {
        let member = callee.get_inner_expression().as_member_expression();
        let method = member.and_then(|it| it.static_property_name());
        let owner = self.global(member.map_or(callee, |it| it.object()));
        if owner.is_some_and(globals::is_global_object) { (method, None) } else { (owner, method) }
    }

    pub fn parent(&self, node: Node) -> Node<'a> {
        self.nodes.parent_kind(node.node_id())
    }

    /// Nodes are numbered in the order of the text, each before its children.
    pub fn first_child(&self, node: Node) -> Node<'a> {
        self.nodes.kind(NodeId::new(node.node_id().index() + 1))
    }

    pub fn is_first(&self, node: Node) -> bool {
        self.first_child(self.parent(node)).node_id() == node.node_id()
    }

    pub fn is_assigned(&self, node: Node) -> bool {
        self.parent(node).as_assignment_expression().is_some() && self.is_first(node)
    }

    pub fn is_called(&self, node: Node<'a>) -> bool {
        let outer = self.outer(node);
        self.parent(outer).as_call_expression().is_some() && self.is_first(outer)
    }

    /// Whether the expression stands alone, so that its value is dropped.
    pub fn is_statement(&self, node: Node<'a>) -> bool {
        self.parent(self.outer(node)).as_expression_statement().is_some()
    }

    /// The expression with any brackets and types around it.
    pub fn outer(&self, node: Node<'a>) -> Node<'a> {
        if is_wrapper(self.parent(node)) { self.outer(self.parent(node)) } else { node }
    }

    /// The expression inside any brackets and types.
    pub fn inner(&self, node: Node<'a>) -> Node<'a> {
        let child =
            || node.as_ts_type_assertion().map_or_else(|| self.first_child(node), |it| at(&it.expression));
        if is_wrapper(node) { self.inner(child()) } else { node }
    }

    /// Whether it stands outside all functions and blocks, where there is no local variable to capture.
    pub fn is_top_level(&self, node: Node) -> bool {
        self.nodes.get_node(node.node_id()).scope_id() == self.scoping.root_scope_id()
    }
}
