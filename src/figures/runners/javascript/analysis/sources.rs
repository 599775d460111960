//! Takes a node, and says which value it gives: that of a name, or an object that it makes.

use oxc_ast::AstKind::{self as Node, *};
use oxc_ast::ast::{Argument, RegExpFlags};
use oxc_semantic::SymbolId;

use super::target::{Shape, Target, UNNAMED, Variable};
use super::walker::Walker;
use crate::figures::runners::javascript::globals::{self, is_typed_array};
use crate::figures::runners::javascript::tree::{at, is_pattern};

impl<'a> Walker<'a> {
    /// `None` if the node gives a plain value or no value, or only passes on that of a node inside it.
    pub fn source(&mut self, node: Node<'a>) -> Option<Target> {
        let parsed = self.parsed;
        match node {
            BindingIdentifier(it) => Some(self.declared(it.symbol_id.get()?)),
            IdentifierReference(it) => match (parsed.symbol(it), it.name.as_str()) {
                _ if !parsed.scoping.get_reference(it.reference_id()).is_value() => None,
                (Some(symbol), _) => Some(self.declared(symbol)),
                (_, "undefined" | "NaN" | "Infinity") => None,
                (_, "arguments" | "$k" | "$ignored") => Some(UNNAMED),
                (_, "exports") => Some(Target::of(Variable::Exports(0))),
                (_, "require" | "module") => Some(Target::of(Variable::Anything)),
                (_, name) => {
                    let own = Target::of(Variable::Global(name.into()));
                    Some(if self.replaced.contains(&own) { own } else { Target::global(name) })
                }
            },
            ThisExpression(_) | Super(_) => Some(match parsed.owner_of(node) {
                Some(owner) => self.this.get(&owner.node_id()).cloned().unwrap_or(UNNAMED),
                None => Target::of(Variable::Exports(0)),
            }),
            CallExpression(it) if let Some(path) = parsed.required(it) => {
                Some(Target::of(Variable::Exports(self.request(path, false) + 1)))
            }
            _ => self.shape(node).map(|_| UNNAMED),
        }
    }

    fn declared(&self, symbol: SymbolId) -> Target {
        let scoping = self.parsed.scoping;
        // Inside `var A = class B {}`, `B` names the class.
        let own = || self.made.get(&scoping.symbol_declaration(symbol)).cloned().unwrap_or(UNNAMED);
        if self.parsed.is_top_symbol(symbol) { Target::top(scoping.symbol_name(symbol)) } else { own() }
    }

    /// The shape of the object that a node may make. `None` if it makes none.
    pub fn shape(&self, node: Node<'a>) -> Option<Shape> {
        // A function in another function or in a block may hold the variables that it has captured there.
        let is_code = node.is_function_like() || matches!(node, Class(_));
        Some(match node {
            _ if is_code && !self.parsed.is_top_level(node) => Shape::Unknown,
            Class(_) => Shape::Method,
            _ if is_code && self.users_of_this.contains(&node.node_id()) => Shape::Method,
            _ if is_code => Shape::Function,
            ObjectExpression(_) => Shape::Record,
            ArrayExpression(_) => Shape::List,
            RegExpLiteral(it) if it.regex.flags.contains(RegExpFlags::Y) => Shape::Unknown,
            RegExpLiteral(it) if it.regex.flags.contains(RegExpFlags::G) => Shape::Pattern,
            RegExpLiteral(_) => Shape::Constant,
            NewExpression(it) => match (self.callee(&it.callee), &it.arguments[..]) {
                ((Some("TextEncoder"), None), []) => Shape::Constant,
                ((Some("RegExp"), None), [it]) if self.is_literal(it) => Shape::Constant,
                // One that is made from a buffer shares that.
                ((Some(name), None), [it]) if is_typed_array(name) && self.is_literal(it) => Shape::List,
                _ => Shape::Unknown,
            },
            CallExpression(it) if globals::is_inert(self.callee(&it.callee)) => return None,
            CallExpression(it) if globals::freezes(self.callee(&it.callee)) => return None,
            CallExpression(_) | TaggedTemplateExpression(_) | ImportExpression(_) => Shape::Unknown,
            AwaitExpression(_) | YieldExpression(_) | SpreadElement(_) => Shape::Unknown,
            NewTarget(_) | JSXElement(_) => Shape::Unknown,
            _ => is_pattern(node).then_some(Shape::Unknown)?,
        })
    }

    fn is_literal(&self, argument: &'a Argument<'a>) -> bool {
        argument.as_expression().is_some_and(|it| match self.parsed.value_of(at(it)) {
            TemplateLiteral(_) | BinaryExpression(_) | ArrayExpression(_) => true,
            other => matches!(other, NumericLiteral(_) | StringLiteral(_)),
        })
    }
}
