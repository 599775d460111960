//! Takes a value that is stored, and links it to the target that then holds it. A literal, a function or a
//! result becomes an object there.

use oxc_ast::AstKind::{self as Node, *};
use oxc_ast::ast;
use oxc_span::{GetSpan, Span};

use super::idioms::is_called_implicitly;
use super::outline::{Form, How};
use super::target::{ANY_KEY, Shape, Target, UNNAMED, Variable};
use super::walker::Walker;
use crate::figures::runners::javascript::tree::key_of;

/// Each getter of a literal is at this key too, since `{ ...object }` runs them all.
const GETTERS: &str = "(getters)";

impl<'a> Walker<'a> {
    pub fn declare_name(&mut self, name: Node<'a>, target: Target) {
        match self.parsed.parent(name) {
            Function(_) | Class(_) => {}
            TSEnumDeclaration(_) => self.assign_new(name, Shape::Record, target),
            place if self.parsed.is_plain_binding(name) => {
                // Each name of `const { a, b } = CONFIG` is a unit, so that it needs only its own key.
                let whole = self.site(name).filter(|it| !it.is_inner && matches!(place, BindingProperty(_)));
                whole.map(|it| {
                    self.start_part(it.unit, Some(place), Span::empty(name.span().start), Form::Member)
                });
                self.assign(name, place, target);
            }
            _ => self.assign_new(name, Shape::Unknown, target),
        }
    }

    /// Notes that `place`, a declaration or the like, stores its value at the target.
    pub fn assign(&mut self, source: Node<'a>, place: Node<'a>, target: Target) {
        self.note(source, target.clone(), How::Set);
        // After `const to = given || CONFIG`, `to.a = b` may also store `b` in an unknown object.
        let other = self.parsed.local_declaration(source).map(|_| UNNAMED);
        let target = Some(target).filter(|it| it.variable != Variable::Unnamed);
        self.holders.entry(place.node_id()).or_default().extend(target.into_iter().chain(other));
    }

    /// Notes that the target gets an object which no expression gives.
    pub fn assign_new(&mut self, source: Node<'a>, shape: Shape, target: Target) {
        (target.variable != Variable::Unnamed).then(|| self.make(source, shape, &target));
        self.note(source, target, How::Set);
    }

    /// Links a value to the holders of `place`. If there are none, it is handed over.
    pub fn store(&mut self, source: Node<'a>, place: Node<'a>, value: Target) {
        if let Some(parts) = self.parsed.pattern_parts(place) {
            self.note(source, value.clone(), How::Test);
            return parts.into_iter().for_each(|it| self.store(source, it, value.with(&key_of(it))));
        }
        if self.follow_local(source, place, &value) {
            return;
        }
        let holders = self.holders.get(&place.node_id()).cloned().unwrap_or_default();
        let shape = (value == UNNAMED && holders.len() == 1).then(|| self.shape(source)).flatten();
        for holder in holders.iter().filter(|it| **it != UNNAMED) {
            match value.variable {
                Variable::Unnamed => self.make(source, shape.unwrap_or(Shape::Unknown), holder),
                _ => self.note(
                    if matches!(place, BindingProperty(_)) { place } else { source },
                    value.clone(),
                    How::Link(holder.clone()),
                ),
            }
        }
        // Only the links that loading makes are known. So what a function stores counts as handed over too.
        let is_named = !holders.is_empty() && !holders.contains(&UNNAMED);
        match (place, is_named && self.site(source).is_some_and(|it| !it.is_inner)) {
            (SpreadElement(_), true) => self.note(source, value.with(GETTERS), How::Test),
            (SpreadElement(_), false) => self.note(source, value.with(ANY_KEY), How::Pass),
            (_, true) => {}
            (_, false) => self.note(source, value, How::Pass),
        }
    }

    fn make(&mut self, node: Node<'a>, shape: Shape, holder: &Target) {
        let Some(site) = self.site(node) else { return };
        let code = match node {
            Function(ast::Function { body: Some(body), .. }) => body.span,
            ArrowFunctionExpression(it) => it.body.span(),
            _ => Span::empty(node.span().start),
        };
        let unit = match shape {
            Shape::Function | Shape::Method => self.start_part(site.unit, None, code, Form::Body),
            Shape::Unknown => site.unit,
            _ => 0,
        };
        // A literal's own method keeps that literal in its name, so that a call can tell whose `this` it has.
        let name = if self.this.contains_key(&node.node_id()) { holder.clone() } else { holder.named() };
        let object = Target::of(Variable::Made(unit, shape, name.into()));
        self.note(node, object.clone(), How::Link(holder.clone()));
        match node {
            _ if shape == Shape::Unknown => return,
            ArrayExpression(_) => _ = self.holders.insert(node.node_id(), vec![object.with(ANY_KEY)]),
            ObjectExpression(it) => self.store_keys(it, &object, holder),
            Class(it) => self.store_class(it, &object, holder),
            // No call names the object of `o.toString = function () { … }`, and none hands over `Date`.
            Function(_)
                if let Some((owner, key)) = holder.split()
                    && !owner.is_prototype()
                    && (key != ANY_KEY && is_called_implicitly(key) || owner.is_built_in()) =>
            {
                self.this.entry(node.node_id()).or_insert(owner);
            }
            _ => {}
        }
        self.made.insert(node.node_id(), object);
    }

    fn store_keys(&mut self, literal: &'a ast::ObjectExpression<'a>, object: &Target, holder: &Target) {
        // Keys that may share a local variable stay together.
        let node = ObjectExpression(literal);
        let whole = self.site(node).filter(|it| !it.is_inner && !self.parsed.sees_locals(node));
        let this = if literal.properties.iter().any(|it| it.is_spread()) { holder } else { object };
        for (index, property) in literal.properties.iter().enumerate() {
            let Some(it) = property.as_property() else {
                // A key of `{ ...BASE }` may be that key of `BASE`, so the holder is linked to both.
                self.holders.insert(property.node_id(), vec![holder.clone()]);
                continue;
            };
            // Each key is a unit, so that those which nothing reads are not published. Its span has the comma.
            let end = literal.properties.get(index + 1).map_or(literal.span.end - 1, |it| it.span().start);
            let (node, key) = (ObjectProperty(it), key_of(ObjectProperty(it)));
            whole.map(|whole| {
                self.start_part(whole.unit, Some(node), Span::new(it.span.start, end), Form::Member)
            });
            self.this.insert(it.value.node_id(), this.clone());
            if key == "__proto__" {
                self.note(node, object.clone(), How::Pass);
            } else if self.parsed.makes_getter(node) {
                [&key, GETTERS].iter().for_each(|it| self.assign_new(node, Shape::Unknown, object.with(it)));
            } else {
                self.assign(node, node, object.with(&key));
            }
        }
    }

    fn store_class(&mut self, class: &'a ast::Class<'a>, object: &Target, holder: &Target) {
        // What is done with a class may be done with the one that it extends.
        self.holders.insert(class.node_id(), vec![holder.clone()]);
        for node in class.body.body.iter().map(|it| self.parsed.nodes.kind(it.node_id())) {
            let key = object.with(&key_of(node));
            match node {
                MethodDefinition(it) if it.r#static && it.kind.is_accessor() => {
                    self.this.insert(it.value.node_id(), holder.clone());
                    self.assign_new(node, Shape::Unknown, key);
                }
                MethodDefinition(it) => {
                    self.made.insert(it.value.node_id(), object.clone());
                    self.note(node, object.clone(), How::Link(key));
                }
                PropertyDefinition(it) if !it.r#static => {
                    _ = self.made.insert(node.node_id(), object.clone())
                }
                _ => {
                    self.this.insert(node.node_id(), holder.clone());
                    node.as_property_definition().inspect(|_| self.assign(node, node, key));
                }
            }
        }
    }
}
