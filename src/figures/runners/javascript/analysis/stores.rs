//! Takes a declaration or an assignment, and notes what kind of value its text is sure to give to a target.

use oxc_ast::AstKind as Node;
use oxc_ast::ast::*;
use oxc_span::{GetSpan, Span};

use super::names::top;
use super::outline::{ANY_KEY, Form, How, Shape, Site, Target, Variable};
use super::walker::Walker;
use crate::figures::runners::javascript::idioms::{fixed_key, is_called_implicitly};
use crate::figures::runners::javascript::tree::at;

fn has_fixed_key(property: &ObjectPropertyKind) -> bool {
    let key = property.as_property().filter(|it| it.kind == PropertyKind::Init).map(|it| &it.key);
    key.is_some_and(|it| fixed_key(it).is_some() && !is_called_implicitly(it))
}

impl<'a> Walker<'a> {
    pub fn note_store(&mut self, node: Node<'a>) {
        let target = |it| self.target(it);
        let id = |it: &'a BindingPattern| it.get_binding_identifier().filter(|_| it.is_binding_identifier());
        let named = |it: Option<_>| target(Node::BindingIdentifier(it?));
        let is_nested = || self.parsed.nodes.ancestor_kinds(node.node_id()).any(Node::is_function_like);
        let (holder, value) = match node {
            Node::VariableDeclarator(it) if let Some(value) = &it.init => (named(id(&it.id)), at(value)),
            Node::BindingProperty(it) => (named(id(&it.value)), node),
            Node::AssignmentExpression(it) if it.operator.is_assign() => (target(node), at(&it.right)),
            Node::AssignmentExpression(it) if it.operator.is_logical() => (target(node), at(&it.right)),
            // Outside strict mode, even a function in a block is a top-level name.
            Node::Function(it) if it.is_declaration() && !is_nested() => (it.name().map(|it| top(&it)), node),
            Node::Class(it) => (named(it.id.as_ref()), node),
            _ => return,
        };
        holder.inspect(|it| self.store(it, value));
    }

    pub fn store(&mut self, to: &Target, value: Node<'a>) {
        let (parsed, node) = (self.parsed, self.parsed.inner(value));
        let is_top = parsed.is_top_level(node);
        let is_outside = || self.site(node).is_some_and(|it| !it.is_defined && !it.is_handed);
        let can_link = |it: &Target| it.variable != Variable::Anything && is_outside();
        let shape = match node {
            Node::LogicalExpression(it) => return self.store_all(to, [&it.left, &it.right]),
            Node::ConditionalExpression(it) => return self.store_all(to, [&it.consequent, &it.alternate]),
            Node::CallExpression(it) if let Some(it) = parsed.frozen(it) => return self.store(to, at(it)),
            Node::ArrayExpression(it) if !it.elements.iter().any(ArrayExpressionElement::is_spread) => {
                self.store_all(&to.with(ANY_KEY), it.elements.iter().filter_map(|it| it.as_expression()));
                Shape::List
            }
            Node::ObjectExpression(it) if it.properties.iter().all(has_fixed_key) => self.store_keys(to, it),
            Node::Class(it) if is_top => self.store_class(to, it),
            _ if is_top && node.is_function_like() => {
                self.stored.insert(node.node_id(), to.clone());
                if self.users_of_this.contains(&node.node_id()) { Shape::Method } else { Shape::Function }
            }
            _ if let Some(value) = self.target(node).filter(can_link) => {
                self.stored.insert(node.node_id(), to.clone());
                self.note(node, value, How::Link(to.clone()));
                Shape::Linked
            }
            _ if parsed.is_plain(node) => Shape::Plain,
            Node::RegExpLiteral(it) if !it.regex.flags.contains(RegExpFlags::Y) => Shape::Pattern,
            _ if parsed.is_list_of_numbers(node) => Shape::List,
            _ => Shape::Unknown,
        };
        self.note(node, to.clone(), How::Set(shape));
    }

    fn store_all(&mut self, to: &Target, values: impl IntoIterator<Item = &'a Expression<'a>>) {
        values.into_iter().for_each(|it| self.store(to, at(it)));
    }

    /// At the top level, each key is a unit of its own, so that those which nothing reads are not published.
    fn store_keys(&mut self, to: &Target, object: &'a ObjectExpression<'a>) -> Shape {
        let is_outside = |it: &Site| !it.is_defined && !it.is_handed && !to.path.contains(&ANY_KEY.into());
        let whole = self.site(Node::ObjectExpression(object)).filter(is_outside).map(|it| it.unit);
        for (index, property) in object.properties.iter().filter_map(|it| it.as_property()).enumerate() {
            if let Some(whole) = whole {
                // Its span takes in the comma, so that it can be cut out.
                let end = object.properties.get(index + 1).map_or(object.span.end - 1, |it| it.span().start);
                let (member, span) = (self.outline.units.len(), Span::new(property.span.start, end));
                self.start(Some(Node::ObjectProperty(property)), span, Form::Member(member - whole));
                self.outline.units[whole].members.push(member);
            }
            self.store(&to.with(&fixed_key(&property.key).unwrap_or_default()), at(&property.value));
        }
        Shape::Record
    }

    fn store_class(&mut self, to: &Target, class: &'a Class<'a>) -> Shape {
        // What is done with a class may be done with the one that it extends.
        self.store_all(to, class.heritage.iter().map(|it| &it.expression));
        let mut parts = vec![class.node_id()];
        for element in &class.body.body {
            let key = to.with(&element.property_key().and_then(fixed_key).unwrap_or(ANY_KEY.into()));
            match element {
                ClassElement::MethodDefinition(it) => {
                    parts.push(it.value.node_id());
                    let is_noted = it.r#static && it.kind.is_method() || it.key.is_specific_id("then");
                    is_noted.then(|| self.note(Node::Class(class), key, How::Set(Shape::Method)));
                }
                ClassElement::PropertyDefinition(it) if !it.r#static => parts.push(it.node_id()),
                ClassElement::PropertyDefinition(it) => self.store_all(&key, &it.value),
                _ => self.note(Node::Class(class), key, How::Set(Shape::Unknown)),
            }
        }
        self.stored.extend(parts.into_iter().map(|it| (it, to.clone())));
        Shape::Method
    }
}
