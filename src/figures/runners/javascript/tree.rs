//! Questions about a parsed file: what stands around a node, and what a name in it refers to.

use std::collections::BTreeSet;

use oxc_ast::AstKind as Node;
use oxc_ast::ast::*;
use oxc_semantic::{NodeId, SymbolId};
use oxc_span::{GetSpan, Span};

use super::globals;
use super::parse::Parsed;

pub fn at<'a>(expression: &'a Expression<'a>) -> Node<'a> {
    Node::from_expression(expression)
}

/// The key that a member expression, a property or a part of a pattern names, or `*` if that is computed.
/// All of `Symbol.iterator` and its like count as the key `Symbol`.
pub fn key_of(node: Node) -> String {
    let key = match node {
        Node::StaticMemberExpression(it) => return it.property.name.to_string(),
        Node::AssignmentTargetPropertyIdentifier(it) => return it.binding.name.to_string(),
        Node::ComputedMemberExpression(it) => Ok(&it.expression),
        Node::ObjectProperty(ObjectProperty { key, .. })
        | Node::BindingProperty(BindingProperty { key, .. })
        | Node::MethodDefinition(MethodDefinition { key, .. })
        | Node::PropertyDefinition(PropertyDefinition { key, .. })
        | Node::AssignmentTargetPropertyProperty(AssignmentTargetPropertyProperty { name: key, .. }) => {
            key.as_expression().ok_or(key)
        }
        _ => return "*".into(),
    };
    match key.map(at) {
        Err(name) => name.name().unwrap_or_default().into(),
        Ok(Node::StringLiteral(it)) => it.value.into(),
        Ok(Node::TemplateLiteral(it)) if let Some(text) = it.single_quasi() => text.into(),
        // Rust writes some fractions unlike JavaScript, so those count as computed.
        Ok(Node::NumericLiteral(it)) if it.value == f64::from(it.value as u32) => it.value.to_string(),
        Ok(Node::StaticMemberExpression(it)) if it.object.is_specific_id("Symbol") => "Symbol".into(),
        _ => "*".into(),
    }
}

/// Brackets, types and `?.` leave a value as it is.
pub fn is_wrapper(node: Node) -> bool {
    matches!(node, Node::ParenthesizedExpression(_) | Node::ChainExpression(_) | Node::TSAsExpression(_))
        || matches!(node, Node::TSSatisfiesExpression(_) | Node::TSNonNullExpression(_))
        || matches!(node, Node::TSTypeAssertion(_) | Node::TSInstantiationExpression(_))
}

pub fn is_this(node: Node) -> bool {
    matches!(node, Node::ThisExpression(_) | Node::Super(_))
}

pub fn is_pattern(node: Node) -> bool {
    matches!(node, Node::ObjectPattern(_) | Node::ObjectAssignmentTarget(_))
        || matches!(node, Node::ArrayPattern(_) | Node::ArrayAssignmentTarget(_))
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

    /// Whether a variable keeps its first value.
    pub fn is_fixed(&self, symbol: SymbolId) -> bool {
        !self.scoping.symbol_is_mutated(symbol) && self.scoping.symbol_redeclarations(symbol).is_empty()
    }

    /// The parameters of a function, unless it may reach them through `arguments`.
    pub fn parameters(&self, node: Node<'a>) -> Option<&'a FormalParameters<'a>> {
        let all = self.scoping.root_unresolved_references().get("arguments").into_iter().flatten();
        let mut spans = all.map(|it| self.nodes.kind(self.scoping.get_reference(*it).node_id()).span());
        match node {
            Node::ArrowFunctionExpression(it) => Some(&it.params),
            Node::Function(it) => (!spans.any(|span| it.span.contains_inclusive(span))).then_some(&it.params),
            _ => None,
        }
    }

    /// The expression, or the one that gives it its value if it names a constant or a function.
    pub fn value_of(&self, node: Node<'a>) -> Node<'a> {
        let (scoping, node) = (self.scoping, self.inner(node));
        let symbol = node.as_identifier_reference().and_then(|it| self.symbol(it));
        let value = symbol
            .filter(|it| self.is_fixed(*it))
            .map_or(node, |it| self.nodes.kind(scoping.symbol_declaration(it)));
        let declarator = value.as_variable_declarator().filter(|it| it.id.is_binding_identifier());
        declarator.and_then(|it| it.init.as_ref()).map_or(value, |it| self.inner(at(it)))
    }

    /// The parts of the pattern that takes a value apart here: `a` and `...rest` in `const { a, ...rest } = b`.
    pub fn pattern_parts(&self, place: Node<'a>) -> Option<Vec<Node<'a>>> {
        let pattern = match place {
            Node::BindingProperty(it) => self.nodes.kind(it.value.node_id()),
            Node::VariableDeclarator(_) | Node::FormalParameter(_) => self.first_child(place),
            Node::AssignmentExpression(_) if self.is_statement(place) => self.first_child(place),
            _ => return None,
        };
        let parts: Vec<_> =
            self.inside(pattern).filter(|it| self.parent(*it).node_id() == pattern.node_id()).collect();
        (is_pattern(pattern) && !parts.is_empty()).then_some(parts)
    }

    /// Whether a declared name gets just the declaration's value or a key of it, as in `const { a } = b`.
    pub fn is_plain_binding(&self, name: Node) -> bool {
        let is_key = |it: &Node| matches!(it, Node::BindingProperty(_) | Node::ObjectPattern(_));
        let around: Vec<_> = self.nodes.ancestor_kinds(name.node_id()).skip_while(is_key).take(3).collect();
        matches!(around[..], [Node::VariableDeclarator(_), _, outer] if outer.as_for_of_statement().is_none())
    }

    pub fn parent(&self, node: Node) -> Node<'a> {
        self.nodes.parent_kind(node.node_id())
    }

    /// Nodes are numbered in the order of the text, each before its children.
    pub fn first_child(&self, node: Node) -> Node<'a> {
        self.nodes.kind(NodeId::new(node.node_id().index() + 1))
    }

    /// The nodes below this one, in the order of the text.
    pub fn inside(&self, node: Node<'a>) -> impl Iterator<Item = Node<'a>> {
        let after = (node.node_id().index() + 1..self.nodes.len()).map(|it| self.nodes.kind(NodeId::new(it)));
        after.take_while(move |it| it.span().end <= node.span().end)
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

    /// Whether it is a function that only the call around it can reach, as in `(function () { … })()`.
    pub fn is_called_at_once(&self, node: Node<'a>) -> bool {
        let around = self.parent(self.outer(node));
        self.is_called(if key_of(around) == "call" { around } else { node })
            && node.as_function().is_none_or(|it| it.id.is_none())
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

    pub fn sees_locals(&self, node: Node) -> bool {
        let mut around = self.scoping.scope_ancestors(self.nodes.get_node(node.node_id()).scope_id());
        around.any(|it| it != self.scoping.root_scope_id() && !self.scoping.get_bindings(it).is_empty())
    }

    /// Whether it stands outside all functions and blocks, where there is no local variable to capture.
    pub fn is_top_level(&self, node: Node) -> bool {
        self.nodes.get_node(node.node_id()).scope_id() == self.scoping.root_scope_id()
    }
}
