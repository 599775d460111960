//! Recognises common ways of writing. Each question is about one node, and is answered from the tree around it.

use oxc_ast::AstKind::{self as Node, *};
use oxc_ast::ast::{CallExpression as Call, PropertyKind};

use super::outline::Getters;
use super::target::Variable;
use crate::figures::runners::javascript::globals::{self, is_in};
use crate::figures::runners::javascript::parse::Parsed;
use crate::figures::runners::javascript::tree::{at, is_wrapper, key_of};

/// Whether the language itself may call the method at this key, as `a + b` calls `valueOf`.
pub fn is_called_implicitly(key: &str) -> bool {
    is_in("valueOf toString toJSON Symbol *", key)
}

impl<'a> Parsed<'a> {
    /// Whether the call may hand its array to a callback, as `list.forEach((item, index, all) => …)` does.
    pub fn hands_over_list(&self, call: &'a Call<'a>) -> bool {
        let method = self.owner_and_method(&call.callee).1.filter(|it| globals::takes_callback(it));
        let (Some(method), Some(first)) = (method, call.arguments.first()) else { return false };
        let Some(first) = first.as_expression() else { return true };
        let Some(parameters) = self.parameters(self.value_of(at(first))) else {
            return !self.owner_and_method(first).0.is_some_and(globals::is_built_in);
        };
        parameters.rest.is_some() || parameters.items.len() > 2 + usize::from(method.starts_with("reduce"))
    }

    /// Whether the node may fire a user's event or call its listener, as `button.click()` does.
    pub fn fires_event(&self, node: Node<'a>) -> bool {
        // A program with an `on` of its own may call that method's listeners in any way.
        let is_own = |name: &str| is_in("on addEventListener", name);
        let name = match node {
            MethodDefinition(_) => return is_own(&key_of(node)),
            ObjectProperty(it) => {
                return is_own(&key_of(node)) && self.value_of(at(&it.value)).is_function_like();
            }
            BindingIdentifier(it) => {
                return is_own(&it.name)
                    && self.program.source_type.is_module()
                    && self.is_top_level(self.parent(node));
            }
            StaticMemberExpression(it) => it.property.name.as_str(),
            IdentifierReference(it) if self.symbol(it).is_none() => it.name.as_str(),
            _ => return false,
        };
        let is_listener = globals::is_user_listener(name);
        // No user can reach a listener on a literal object, so it is there for the program to call.
        let is_on_literal =
            || !node.is_identifier() && matches!(self.value_of(self.first_child(node)), ObjectExpression(_));
        match self.parent(node) {
            _ if self.is_assigned(node) => is_own(name) || is_listener && is_on_literal(),
            BinaryExpression(_) | UnaryExpression(_) => false,
            CallExpression(it) if globals::fires_event(name, it.arguments.len()) => self.is_first(node),
            _ => name == "dispatchEvent" || is_listener,
        }
    }

    pub fn assigns_constant(&self, node: Node<'a>) -> bool {
        match node {
            AssignmentExpression(it) => it.operator.is_assign() && self.assigns_constant(at(&it.right)),
            _ => matches!(node, UnaryExpression(_) | NullLiteral(_) | NumericLiteral(_) | BooleanLiteral(_)),
        }
    }

    /// The top-level name that a function or a class declares. Outside strict mode, one in a block does so too.
    pub fn declared_by(&self, node: Node<'a>) -> Option<&'a str> {
        let is_scope = |it: Node| it.is_function_like() || matches!(it, TSModuleBlock(_));
        let name = match node {
            Function(it) if it.is_declaration() && it.body.is_some() => it.id.as_ref()?,
            Class(it) if it.is_declaration() && self.is_top_level(node) => it.id.as_ref()?,
            _ => return None,
        };
        (!self.nodes.ancestor_kinds(node.node_id()).any(is_scope)).then_some(name.name.as_str())
    }

    /// Whether the node makes code run when an object is merely read, as a getter does.
    pub fn makes_getter(&self, node: Node<'a>) -> bool {
        let is_implicit = || is_called_implicitly(&key_of(node));
        match node {
            ObjectProperty(it) => it.kind != PropertyKind::Init || it.value.is_function() && is_implicit(),
            MethodDefinition(it) => it.kind.is_accessor() || is_implicit(),
            StaticMemberExpression(it) => match (it.property.name.as_str(), self.parent(node)) {
                ("create", CallExpression(it)) => it.arguments.len() > 1,
                (name, _) => globals::defines_getters(name) || is_implicit() && self.is_assigned(node),
            },
            _ => node.is_specific_id_reference("Proxy"),
        }
    }

    /// Whether the node makes a getter or the like, or is a `this` by which one may change its own object.
    pub fn getters(&self, node: Node<'a>) -> Getters {
        let Some(owner @ Function(function)) = self.owner_of(node) else {
            return if self.makes_getter(node) { Getters::Some } else { Getters::None };
        };
        let maker = match self.parent(owner) {
            outer @ (CallExpression(_) | AssignmentExpression(_)) => self.first_child(outer),
            outer => outer,
        };
        let mut around = self.nodes.ancestor_kinds(node.node_id());
        let user = around.find(|it| !it.is_member_expression_kind() && !is_wrapper(*it));
        let acts = matches!(user, Some(CallExpression(_) | AssignmentExpression(_) | UpdateExpression(_)));
        let is_getter = function.params.is_empty() && (key_of(maker) == "get" || self.makes_getter(maker));
        if acts && is_getter { Getters::Changing } else { Getters::None }
    }

    /// What a node leads to besides what it names: the class of an object, or the window under another name.
    pub fn reaches(&self, node: Node<'a>) -> Option<Variable> {
        let is_class = match node {
            IdentifierReference(it) if is_in("top parent", &it.name) && self.symbol(it).is_none() => {
                return self.parent(node).is_member_expression_kind().then_some(Variable::Window);
            }
            CallExpression(it) => self.owner_and_method(&it.callee).1 == Some("getPrototypeOf"),
            StaticMemberExpression(_) | ComputedMemberExpression(_) | BindingProperty(_) => {
                is_in("constructor callee __proto__", &key_of(node))
            }
            // In a static getter, `this` may be any class that extends its own.
            ThisExpression(_) => self
                .owner_of(node)
                .and_then(|it| self.parent(it).as_method_definition())
                .is_some_and(|it| it.r#static && it.kind.is_accessor()),
            _ => matches!(node, NewTarget(_)),
        };
        (is_class && !self.is_assigned(node)).then_some(Variable::AnyClass)
    }
}
