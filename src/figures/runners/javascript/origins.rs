//! Takes an expression, and returns its origins: the places that its value may come from.

use std::collections::HashMap;

use oxc_ast::ast::{
    Argument, ChainElement, Expression, IdentifierReference, MemberExpression, ObjectPropertyKind,
};
use oxc_semantic::SymbolId;
use oxc_span::Span;

use super::facts::{Link, Name, Origin};
use super::globals;
use super::parse::Parsed;
use super::pieces::{Pieces, is_exports, is_module_exports};

pub struct Names<'p, 'a> {
    pub parsed: &'p Parsed<'a>,
    pub pieces: &'p Pieces<'a>,
    /// The body of each function and class seen so far, by where it starts.
    pub bodies: HashMap<Span, usize>,
    /// The body whose `this` is in force. At the top level, `this` is the exports.
    pub this: Option<usize>,
}

impl Names<'_, '_> {
    pub fn of_symbol(&self, symbol: SymbolId) -> Name {
        let scoping = self.parsed.scoping;
        if scoping.symbol_scope_id(symbol) == scoping.root_scope_id() {
            Name::Top(scoping.symbol_name(symbol).into())
        } else {
            Name::Local(symbol.index())
        }
    }

    pub fn of_reference(&self, reference: &IdentifierReference) -> Name {
        match (self.parsed.symbol(reference), reference.name.as_str(), self.this) {
            (Some(symbol), ..) => match self.pieces.aliases.get(&symbol) {
                Some(alias) => Name::Imported(alias.request, alias.export.clone()),
                None => self.of_symbol(symbol),
            },
            (None, "exports" | "module", _) => Name::Export(None),
            (None, "arguments", Some(body)) => Name::Arguments(body),
            (None, name, _) => Name::Top(name.into()),
        }
    }

    /// A property that is a name in its own right: `exports.a`, `library.a`, or `window.a`.
    pub fn of_member(&self, member: &MemberExpression) -> Option<Name> {
        let (object, key) = (member.object().get_inner_expression(), member.static_property_name()?);
        if is_module_exports(member, self.parsed) {
            return Some(Name::Export(None));
        }
        if is_exports(object, self.parsed) {
            return Some(Name::Export(Some(key.into())));
        }
        let whole = match object {
            Expression::Identifier(reference) => self.of_reference(reference),
            _ => Name::Imported(self.pieces.required(object, self.parsed)?, None),
        };
        match whole {
            Name::Imported(request, None) => Some(Name::Imported(request, Some(key.into()))),
            _ if self.parsed.global(object).is_some_and(globals::is_global_object) => {
                Some(Name::Top(key.into()))
            }
            _ => None,
        }
    }

    /// Where the value of `expression` may come from. The functions inside it must have been visited already.
    pub fn origins(&self, expression: &Expression) -> Vec<Origin> {
        let function = |span| self.bodies.get(&span).map(|body| Origin::of(Name::Function(*body)));
        let expression = expression.get_inner_expression();
        match expression {
            _ if let Some(request) = self.pieces.required(expression, self.parsed) => {
                vec![Origin::of(Name::Imported(request, None))]
            }
            _ if let Some(member) = expression.as_member_expression() => self.member_origins(member),
            Expression::Identifier(_)
                if self
                    .parsed
                    .global(expression)
                    .is_some_and(|name| name != "arguments" && globals::is_built_in(name)) =>
            {
                Vec::new()
            }
            Expression::Identifier(reference) => vec![Origin::of(self.of_reference(reference))],
            Expression::ThisExpression(_) | Expression::Super(_) => {
                vec![Origin::of(self.this.map_or(Name::Export(None), Name::This))]
            }
            Expression::FunctionExpression(it) => function(it.span).into_iter().collect(),
            Expression::ArrowFunctionExpression(it) => function(it.span).into_iter().collect(),
            Expression::ClassExpression(it) => function(it.span).into_iter().collect(),
            Expression::RegExpLiteral(_) => container([]),
            Expression::ArrayExpression(it) => {
                container(it.elements.iter().flat_map(|element| match element {
                    oxc_ast::ast::ArrayExpressionElement::SpreadElement(spread) => {
                        self.parts(&spread.argument)
                    }
                    _ => element.as_expression().map(|it| self.origins(it)).unwrap_or_default(),
                }))
            }
            Expression::ObjectExpression(it) => {
                container(it.properties.iter().flat_map(|property| match property {
                    ObjectPropertyKind::ObjectProperty(property) => self.origins(&property.value),
                    ObjectPropertyKind::SpreadProperty(spread) => self.parts(&spread.argument),
                }))
            }
            Expression::AssignmentExpression(it) if it.operator.is_assign() => self.origins(&it.right),
            Expression::AssignmentExpression(it) if it.operator.is_logical() => {
                let old = match (it.left.as_member_expression(), &it.left) {
                    (Some(member), _) => self.member_origins(member),
                    (_, oxc_ast::ast::AssignmentTarget::AssignmentTargetIdentifier(id)) => {
                        vec![Origin::of(self.of_reference(id))]
                    }
                    _ => Vec::new(),
                };
                [old, self.origins(&it.right)].concat()
            }
            Expression::AwaitExpression(it) => self.origins(&it.argument),
            Expression::LogicalExpression(it) => [self.origins(&it.left), self.origins(&it.right)].concat(),
            Expression::ConditionalExpression(it) => {
                [self.origins(&it.consequent), self.origins(&it.alternate)].concat()
            }
            Expression::SequenceExpression(it) => {
                it.expressions.last().map(|it| self.origins(it)).unwrap_or_default()
            }
            Expression::CallExpression(it) => self.result(&it.callee, &it.arguments, Link::Either),
            Expression::NewExpression(it) => self.result(&it.callee, &it.arguments, Link::Contains),
            Expression::TaggedTemplateExpression(it) => self.result(&it.tag, &[], Link::Either),
            Expression::ChainExpression(it) => match &it.expression {
                ChainElement::CallExpression(it) => self.result(&it.callee, &it.arguments, Link::Either),
                ChainElement::TSNonNullExpression(it) => self.origins(&it.expression),
                member => member.as_member_expression().map(|it| self.member_origins(it)).unwrap_or_default(),
            },
            _ => Vec::new(),
        }
    }

    /// The origins of any property or item of the value.
    pub fn parts(&self, expression: &Expression) -> Vec<Origin> {
        self.origins(expression).into_iter().map(Origin::part).collect()
    }

    pub fn arguments(&self, arguments: &[Argument]) -> Vec<Origin> {
        let origins = arguments.iter().flat_map(|argument| match argument {
            Argument::SpreadElement(spread) => self.parts(&spread.argument),
            _ => self.origins(argument.to_expression()),
        });
        origins.collect()
    }

    /// The built-in that a function belongs to: `Math` for `Math.max`, and `parseInt` for itself.
    pub fn built_in<'e>(&self, callee: &'e Expression) -> Option<&'e str> {
        let owner =
            callee.get_inner_expression().as_member_expression().map_or(callee, MemberExpression::object);
        self.parsed.global(owner).filter(|name| *name != "arguments" && globals::is_built_in(name))
    }

    fn member_origins(&self, member: &MemberExpression) -> Vec<Origin> {
        let mut origins = match self.of_member(member) {
            Some(name) => vec![Origin::of(name)],
            None => self.parts(member.object()),
        };
        origins.extend(key_of(member).map(|key| Origin::of(Name::Property(key))));
        origins
    }

    /// The origins of what a call returns. `link` says how that may be tied to the arguments.
    fn result(&self, callee: &Expression, arguments: &[Argument], link: Link) -> Vec<Origin> {
        let built_in = self.built_in(callee);
        if built_in.is_some_and(globals::is_inert) {
            return Vec::new();
        }
        let link = if built_in.is_some_and(globals::is_view) { Link::Either } else { link };
        let member = callee.get_inner_expression().as_member_expression();
        if built_in == Some("Object") && member.and_then(key_of).as_deref() == Some("freeze") {
            return self.arguments(arguments);
        }
        // `setTimeout(f)` and the like return a number, from which `f` cannot be reached.
        if self.parsed.global(callee).is_some_and(globals::defers) {
            return Vec::new();
        }
        let of_callee = self.origins(callee);
        // A method may give its own object, or a part of it.
        let receiver =
            of_callee.iter().filter(|it| member.is_some() && !matches!(it.name, Name::Property(_)));
        let mut origins: Vec<_> =
            receiver.map(|it| Origin { is_part: false, ..it.clone() }.linked(Link::Either)).collect();
        origins.extend(of_callee.into_iter().map(|origin| Origin { is_result: true, ..origin }));
        origins.extend(self.arguments(arguments).into_iter().map(|origin| origin.linked(link)));
        origins.push(Origin::of(Name::Fresh).linked(Link::Either));
        // A long chain of calls would otherwise double the list at each link.
        let mut seen = std::collections::HashSet::new();
        origins.retain(|origin| seen.insert(origin.clone()));
        origins
    }
}

pub fn key_of(member: &MemberExpression) -> Option<String> {
    match member {
        MemberExpression::PrivateFieldExpression(it) => Some(it.field.name.to_string()),
        _ => member.static_property_name().map(String::from),
    }
}

/// The origins of a new object or array that holds `contents`.
fn container(contents: impl IntoIterator<Item = Origin>) -> Vec<Origin> {
    let contents = contents.into_iter().map(|origin| origin.linked(Link::Contains));
    [Origin::of(Name::Fresh)].into_iter().chain(contents).collect()
}
