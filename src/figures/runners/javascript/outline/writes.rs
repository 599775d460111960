//! The part of the walk that notes which names and objects a declaration or an assignment sets.

use oxc_ast::ast::*;
use oxc_ast_visit::VisitJs;

use super::{Walker, fresh};
use crate::figures::runners::javascript::facts::{Link, Name, Origin, Store};
use crate::figures::runners::javascript::origins::key_of;

impl<'a> Walker<'_, 'a> {
    /// Gives each name in a pattern its share of `value`.
    pub(super) fn bind(&mut self, pattern: &BindingPattern<'a>, value: Vec<Origin>) {
        let parts = |value: &[Origin]| value.iter().cloned().map(Origin::part).collect::<Vec<_>>();
        match pattern {
            BindingPattern::BindingIdentifier(id) => self.declare(id.symbol_id(), value),
            BindingPattern::AssignmentPattern(it) => {
                self.bind(&it.left, [value, self.names.origins(&it.right)].concat())
            }
            BindingPattern::ObjectPattern(it) => {
                for property in &it.properties {
                    self.keys.extend(property.key.static_name().map(String::from));
                    let method = property.key.static_name().map(|key| Origin::of(Name::Property(key.into())));
                    self.bind(&property.value, parts(&value).into_iter().chain(method).collect());
                }
                it.rest.iter().for_each(|rest| self.bind(&rest.argument, [parts(&value), fresh()].concat()));
            }
            BindingPattern::ArrayPattern(it) => {
                it.elements.iter().flatten().for_each(|element| self.bind(element, parts(&value)));
                it.rest.iter().for_each(|rest| self.bind(&rest.argument, [parts(&value), fresh()].concat()));
            }
        }
    }

    pub(super) fn bind_parameters(&mut self, parameters: &FormalParameters<'a>) {
        let body = self.current();
        self.body().parameters = parameters.items.len();
        for (index, parameter) in parameters.items.iter().enumerate() {
            let fallback = parameter.initializer.iter().flat_map(|it| self.names.origins(it));
            let value: Vec<_> = fallback.chain([Origin::of(Name::Parameter(body, index))]).collect();
            if parameter.has_modifier() {
                self.store(
                    vec![Origin::of(Name::This(body))],
                    parameter.pattern.get_identifier_name().map(|it| it.to_string()),
                    value.clone(),
                );
            }
            self.bind(&parameter.pattern, value);
        }
        if let Some(rest) = &parameters.rest {
            self.bind(&rest.rest.argument, vec![Origin::of(Name::Arguments(body)).linked(Link::Either)]);
        }
    }

    pub(super) fn store(&mut self, object: Vec<Origin>, key: Option<String>, value: Vec<Origin>) {
        if let Some(key) = key {
            self.call_accessor(format!("set {key}"), object.clone(), value.clone());
            self.assign(Name::Property(key), value.clone());
        }
        self.body().stores.push(Store { object, value });
    }

    /// Assigns to the variable, property or pattern on the left of `=`.
    pub(super) fn write(&mut self, target: &AssignmentTarget<'a>, value: Vec<Origin>) {
        if let Some(simple) = target.as_simple_assignment_target() {
            return self.write_simple(simple, value);
        }
        // Any name in a pattern may get any part of the value.
        let parts: Vec<_> = value.into_iter().map(Origin::part).chain(fresh()).collect();
        Targets { walker: self, value: parts }.visit_assignment_target(target);
    }

    pub(super) fn write_simple(&mut self, target: &SimpleAssignmentTarget<'a>, value: Vec<Origin>) {
        let inner = target.get_expression().map(Expression::get_inner_expression);
        match (target, inner) {
            (SimpleAssignmentTarget::AssignmentTargetIdentifier(id), _)
            | (_, Some(Expression::Identifier(id))) => {
                let name = self.names.of_reference(id);
                self.assign(if name == Name::Export(None) { Name::ExportsObject } else { name }, value);
            }
            _ => {
                if let Some(member) =
                    target.as_member_expression().or(inner.and_then(Expression::as_member_expression))
                {
                    self.write_member(member, value);
                }
            }
        }
    }

    pub(super) fn write_member(&mut self, member: &MemberExpression<'a>, value: Vec<Origin>) {
        let (object, key) = (member.object(), key_of(member));
        match self.names.of_member(member) {
            Some(Name::Export(None)) => self.assign(Name::ExportsObject, value),
            Some(name @ Name::Export(_)) => {
                self.assign(name, value.clone());
                self.store(vec![Origin::of(Name::ExportsObject)], key, value);
            }
            Some(name @ Name::Top(_)) => self.assign(name, value),
            _ if self.names.built_in(object).is_some() => {
                self.unit.patches.push(key.clone().unwrap_or_default());
                self.store(Vec::new(), key, value);
            }
            _ => self.store(self.names.origins(object), key, value),
        }
    }
}

/// Finds what a destructuring assignment writes to.
struct Targets<'w, 'p, 'a> {
    walker: &'w mut Walker<'p, 'a>,
    value: Vec<Origin>,
}

impl<'a> VisitJs<'a> for Targets<'_, '_, 'a> {
    fn visit_simple_assignment_target(&mut self, target: &SimpleAssignmentTarget<'a>) {
        self.walker.write_simple(target, self.value.clone());
    }

    fn visit_identifier_reference(&mut self, shorthand: &IdentifierReference<'a>) {
        self.walker.assign(self.walker.names.of_reference(shorthand), self.value.clone());
    }

    fn visit_expression(&mut self, _: &Expression<'a>) {}
}
