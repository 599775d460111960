//! Takes an expression, and says what kind of value its text is sure to give.

use oxc_ast::AstKind as Node;
use oxc_ast::ast::{Argument, ObjectExpression, PropertyKind, RegExpFlags};

use super::names::{Names, is_choice, is_wrapper, key_of};
use super::outline::{ANY_KEY, Shape};
use crate::figures::runners::javascript::globals;

fn has_fixed_keys(object: &ObjectExpression) -> bool {
    let mut properties = object.properties.iter().map(|it| it.as_property());
    properties.all(|it| it.is_some_and(|it| it.kind == PropertyKind::Init && key_of(&it.key) != ANY_KEY))
}

impl<'a> Names<'a> {
    pub fn shape(&self, node: Node<'a>) -> Shape {
        let (is_top, remembers) = (self.is_top_level(node), RegExpFlags::G | RegExpFlags::Y);
        match node {
            // What is inside these is stored too, and gives the shape.
            _ if is_wrapper(node) || is_choice(node) || self.is_frozen(node) => Shape::Plain,
            _ if is_top && (node.as_class().is_some() || self.uses_this(node)) => Shape::Method,
            _ if is_top && node.is_function_like() => Shape::Function,
            Node::ObjectExpression(it) if has_fixed_keys(it) => Shape::Record,
            Node::RegExpLiteral(it) if it.regex.flags.intersects(remembers) => Shape::Pattern,
            _ if node.as_array_expression().is_some() || self.is_list_of_numbers(node) => Shape::List,
            _ if self.is_plain(self.value_of_constant(node).unwrap_or(node)) => Shape::Plain,
            _ => Shape::Unknown,
        }
    }

    /// `Object.freeze` of a literal counts as that literal.
    pub fn is_frozen(&self, node: Node<'a>) -> bool {
        node.as_call_expression().is_some_and(|it| {
            self.owner_and_method(&it.callee) == (Some("Object"), Some("freeze"))
                && matches!(it.arguments[..], [Argument::ObjectExpression(_) | Argument::ArrayExpression(_)])
        })
    }

    fn is_plain(&self, node: Node<'a>) -> bool {
        let is_stateless = |callee| matches!(self.parsed.global(callee), Some("RegExp" | "TextEncoder"));
        match node {
            Node::BinaryExpression(_) | Node::UnaryExpression(_) | Node::UpdateExpression(_) => true,
            Node::CallExpression(it) => globals::is_inert(self.owner_and_method(&it.callee)),
            Node::NewExpression(it) => it.arguments.len() < 2 && is_stateless(&it.callee),
            _ => node.is_literal() || node.is_specific_id_reference("undefined"),
        }
    }

    fn value_of_constant(&self, node: Node<'a>) -> Option<Node<'a>> {
        let (scoping, symbol) = (self.parsed.scoping, self.parsed.symbol(node.as_identifier_reference()?)?);
        let own = self.parsed.nodes.kind(scoping.symbol_declaration(symbol)).as_variable_declarator()?;
        let changes = scoping.symbol_is_mutated(symbol) || !scoping.symbol_redeclarations(symbol).is_empty();
        own.init.as_ref().filter(|_| !changes && own.id.is_binding_identifier()).map(|it| self.inner(it))
    }

    /// `new Float32Array(8)`, or `new Array(8).fill(0)`. One that is made from a buffer shares that.
    pub fn is_list_of_numbers(&self, node: Node<'a>) -> bool {
        let (callee, arguments) = match node {
            Node::NewExpression(it) => (&it.callee, &it.arguments),
            Node::CallExpression(it) => (&it.callee, &it.arguments),
            _ => return false,
        };
        let is_list = match (self.parsed.global(callee), self.split(self.inner(callee))) {
            (Some(name), _) => globals::is_sized(name) && name != "ArrayBuffer",
            (_, method) => method.is_some_and(|(list, key)| key == "fill" && self.is_list_of_numbers(list)),
        };
        let is_plain = |it| self.is_plain(self.value_of_constant(it).unwrap_or(it));
        let is_numbers = |it| match it {
            Node::ArrayExpression(_) => self.parsed.global(callee).is_some_and(|name| name != "Array"),
            _ => is_plain(it),
        };
        is_list && arguments.iter().all(|it| it.as_expression().is_some_and(|it| is_numbers(self.inner(it))))
    }
}
