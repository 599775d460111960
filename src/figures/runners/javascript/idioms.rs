//! Recognises common ways of writing. Each question is about one node, and is answered from its text alone.

use oxc_ast::AstKind as Node;
use oxc_ast::ast::*;

use super::globals::{self, is_in};
use super::parse::Parsed;
use super::tree::{at, is_wrapper};

const CONVERSIONS: &str = "valueOf toString toJSON";

/// Whether the language itself may call the method at this key, as `a + b` calls `valueOf`.
pub fn is_called_implicitly(key: &PropertyKey) -> bool {
    key.static_name().map_or(key.is_expression(), |it| is_in(CONVERSIONS, &it))
}

impl<'a> Parsed<'a> {
    /// The literal in `Object.freeze({ … })` or `Object.freeze([ … ])`.
    pub fn frozen(&self, call: &'a CallExpression<'a>) -> Option<&'a Expression<'a>> {
        let [only @ (Argument::ObjectExpression(_) | Argument::ArrayExpression(_))] = &call.arguments[..]
        else {
            return None;
        };
        (self.owner_and_method(&call.callee) == (Some("Object"), Some("freeze")))
            .then(|| only.to_expression())
    }

    /// Whether its text is sure to give a number, a string or the like.
    pub fn is_plain(&self, node: Node<'a>) -> bool {
        match self.value_of_constant(node).unwrap_or(node) {
            Node::BinaryExpression(_) | Node::UnaryExpression(_) | Node::UpdateExpression(_) => true,
            Node::CallExpression(it) => globals::is_inert(self.owner_and_method(&it.callee)),
            Node::NewExpression(it) => {
                let is_text = |it: &'a Argument<'a>| {
                    matches!(it, Argument::TemplateLiteral(_))
                        || it.as_expression().is_some_and(|it| self.is_plain(at(it)))
                };
                it.arguments.len() < 2
                    && it.arguments.iter().all(is_text)
                    && matches!(self.global(&it.callee), Some("RegExp" | "TextEncoder"))
            }
            Node::RegExpLiteral(it) => !it.regex.flags.intersects(RegExpFlags::G | RegExpFlags::Y),
            node => node.is_literal() || node.is_specific_id_reference("undefined"),
        }
    }

    fn value_of_constant(&self, node: Node<'a>) -> Option<Node<'a>> {
        let (scoping, symbol) = (self.scoping, self.symbol(node.as_identifier_reference()?)?);
        match self.nodes.kind(scoping.symbol_declaration(symbol)) {
            _ if scoping.symbol_is_mutated(symbol) || !scoping.symbol_redeclarations(symbol).is_empty() => {
                None
            }
            Node::VariableDeclarator(it) if scoping.symbol_flags(symbol).is_const_variable() => {
                it.init.as_ref().filter(|_| it.id.is_binding_identifier()).map(|it| self.inner(at(it)))
            }
            other => other.as_function().map(Node::Function),
        }
    }

    /// `new Float32Array(8)`, or `Array(8).fill(0)`. One that is made from a buffer shares that.
    pub fn is_list_of_numbers(&self, node: Node<'a>) -> bool {
        let (callee, arguments) = match node {
            Node::NewExpression(it) => (&it.callee, &it.arguments),
            Node::CallExpression(it) => (&it.callee, &it.arguments),
            _ => return false,
        };
        let fill = at(callee).as_static_member_expression().filter(|it| it.property.name == "fill");
        let is_list = self.global(callee).is_some_and(|it| globals::is_sized(it) && it != "ArrayBuffer")
            || fill.is_some_and(|it| self.is_list_of_numbers(self.inner(at(&it.object))));
        let is_typed = self.global(callee).is_some_and(|it| it != "Array");
        let is_numbers = |it| self.is_plain(it) || is_typed && it.as_array_expression().is_some();
        is_list && arguments.iter().all(|it| it.as_expression().is_some_and(|it| is_numbers(at(it))))
    }

    /// Whether the call may hand its array to a callback, as `list.forEach((item, index, all) => …)` does.
    pub fn hands_over_list(&self, call: &'a CallExpression<'a>) -> bool {
        let method = self.owner_and_method(&call.callee).1.filter(|it| globals::takes_callback(it));
        let (Some(method), Some(first)) = (method, call.arguments.first()) else { return false };
        let Some(first) = first.as_expression() else { return true };
        let callback = self.inner(at(first));
        let parameters = match self.value_of_constant(callback).unwrap_or(callback) {
            Node::ArrowFunctionExpression(it) => &it.params,
            Node::Function(it) if !self.text(it).contains("arguments") => &it.params,
            _ => return !self.owner_and_method(first).0.is_some_and(globals::is_built_in),
        };
        parameters.rest.is_some() || parameters.items.len() > 2 + usize::from(method.starts_with("reduce"))
    }

    /// Whether the node may fire a user's event or call its listener, as `button.click()` does.
    pub fn fires_event(&self, node: Node<'a>) -> bool {
        // A program with an `on` of its own may call that method's listeners in any way.
        let is_own = |name: &str| is_in("on addEventListener", name);
        let name = match node {
            Node::MethodDefinition(it) => return it.key.static_name().is_some_and(|it| is_own(&it)),
            Node::ObjectProperty(it) => return it.value.is_function() && it.key.is_specific_id("on"),
            Node::StaticMemberExpression(it) => it.property.name.as_str(),
            Node::IdentifierReference(it) if self.symbol(it).is_none() => it.name.as_str(),
            _ => return false,
        };
        let is_listener = globals::is_user_listener(name);
        // No user can reach a listener on a literal object, so it is there for the program to call.
        let object = || {
            self.value_of_constant(at(&node.as_static_member_expression()?.object))?.as_object_expression()
        };
        match self.parent(node) {
            _ if self.is_assigned(node) => is_own(name) || is_listener && object().is_some(),
            Node::BinaryExpression(_) | Node::UnaryExpression(_) => false,
            Node::CallExpression(it) if globals::fires_event(name, it.arguments.len()) => self.is_first(node),
            _ => name == "dispatchEvent" || is_listener,
        }
    }

    /// Whether the node makes code run when an object is merely read, as a getter does.
    pub fn makes_getter(&self, node: Node<'a>) -> bool {
        match node {
            Node::ObjectProperty(it) => it.kind != PropertyKind::Init || is_called_implicitly(&it.key),
            Node::MethodDefinition(it) => it.kind.is_accessor() || is_called_implicitly(&it.key),
            Node::StaticMemberExpression(it) => match it.property.name.as_str() {
                "create" => self.parent(node).as_call_expression().is_some_and(|it| it.arguments.len() > 1),
                name if is_in(CONVERSIONS, name) => self.is_assigned(node),
                "toPrimitive" => true,
                name => is_in("defineProperty defineProperties __defineGetter__ __defineSetter__", name),
            },
            _ => node.is_specific_id_reference("Proxy"),
        }
    }

    /// Whether the node is a `this` by which a getter may change its own object, as in `this.queue.shift()`.
    pub fn changes_in_getter(&self, node: Node<'a>) -> bool {
        let Some(Node::Function(function)) = self.owner_of(node) else { return false };
        let holder = self.nodes.parent_kind(function.node_id());
        let is_getter = match holder {
            Node::ObjectProperty(it) if it.key.is_specific_id("get") => true,
            Node::CallExpression(it) => self.makes_getter(at(&it.callee)),
            Node::AssignmentExpression(_) => self.makes_getter(self.first_child(holder)),
            _ => self.makes_getter(holder),
        };
        let mut around = self.nodes.ancestor_kinds(node.node_id());
        let user = around.find(|it| !it.is_member_expression_kind() && !is_wrapper(*it));
        let acts = matches!(
            user,
            Some(Node::CallExpression(_) | Node::AssignmentExpression(_) | Node::UpdateExpression(_))
        );
        is_getter && function.params.is_empty() && acts
    }

    /// Whether the node assigns to an object that no variable names there: a class that is reached from one of
    /// its objects, or the window under another name.
    pub fn changes_unnamed(&self, node: Node<'a>) -> bool {
        const WAYS: &str = ".constructor. .constructor[ .__proto__. getPrototypeOf( new.target";
        let target = match node {
            Node::AssignmentExpression(_) | Node::UpdateExpression(_) => self.first_child(node),
            _ => return false,
        };
        let object = target.as_static_member_expression().and_then(|it| self.global(&it.object));
        matches!(object, Some("top" | "parent")) || WAYS.split(' ').any(|it| self.text(&target).contains(it))
    }

    /// Whether the node takes the class of an object, and does more with it than compare it or make another.
    pub fn takes_class(&self, node: Node<'a>) -> bool {
        let name = |it: Node<'a>| Some(it.as_static_member_expression()?.property.name.as_str());
        let is_class = matches!(node, Node::NewTarget(_))
            || name(node).is_some_and(|it| is_in("constructor getPrototypeOf __proto__", it));
        let parent = self.parent(node);
        let is_harmless = matches!(parent, Node::BinaryExpression(_) | Node::NewExpression(_));
        is_class && !is_harmless && name(parent) != Some("name") && !self.is_assigned(node)
    }

    /// For the `key` of `const { key } = object` or of `({ key } = object)`, the object and the key.
    pub fn taken_from(&self, node: Node<'a>) -> Option<(Node<'a>, Option<String>)> {
        let key = match node {
            Node::BindingProperty(it) => fixed_key(&it.key),
            Node::AssignmentTargetPropertyProperty(it) => fixed_key(&it.name),
            Node::AssignmentTargetPropertyIdentifier(it) => Some(it.binding.name.to_string()),
            _ => return None,
        };
        match self.parent(self.parent(node)) {
            Node::VariableDeclarator(it) => Some((at(it.init.as_ref()?), key)),
            Node::AssignmentExpression(it) => Some((at(&it.right), key)),
            outer @ Node::BindingProperty(_) => Some((outer, key)),
            _ => None,
        }
    }

    /// Whether nothing is done with the value but to take the keys that a pattern lists.
    pub fn is_taken_apart(&self, node: Node<'a>) -> bool {
        let lists_keys =
            |it: &BindingPattern| matches!(it, BindingPattern::ObjectPattern(it) if it.rest.is_none());
        match (node, self.parent(self.outer(node))) {
            (Node::BindingProperty(it), _) => lists_keys(&it.value),
            (_, Node::VariableDeclarator(it)) => lists_keys(&it.id),
            (_, parent @ Node::AssignmentExpression(it)) => {
                matches!(&it.left, AssignmentTarget::ObjectAssignmentTarget(it) if it.rest.is_none())
                    && self.is_statement(parent)
            }
            _ => false,
        }
    }
}

/// `None` for a key that is computed. Rust writes some fractions unlike JavaScript, so those count as computed.
pub fn fixed_key(key: &PropertyKey) -> Option<String> {
    let is_fraction =
        |name: &str| matches!(key, PropertyKey::NumericLiteral(_)) && name.parse::<u32>().is_err();
    key.name().filter(|it| it != "__proto__" && !is_fraction(it)).map(String::from)
}
