//! A parsed file in; its `Outline` out. Each piece is walked once, and what it may do is written down.

use oxc_ast::ast::*;
use oxc_ast_visit::{VisitJs, walk_js};
use oxc_semantic::{ScopeFlags, SymbolId};
use oxc_span::Span;

use super::facts::{Body, Call, Link, Name, Native, Origin, Outline, Store, Unit};
use super::globals;
use super::origins::{Names, key_of};
use super::parse::{Parsed, range};
use super::pieces::{DEFAULT, Exported, Piece, Pieces, is_exports};

/// The name under which each `toString` and `valueOf` is filed too.
const CONVERSION: &str = "to primitive";

pub fn outline(parsed: &Parsed) -> Outline {
    let pieces = Pieces::of(parsed);
    let names = Names { parsed, pieces: &pieces, bodies: Default::default(), this: None };
    let mut walker = Walker { names, bodies: Vec::new(), open: Vec::new(), unit: Unit::default() };
    let units = pieces.list.iter().map(|(span, piece)| walker.piece(*span, piece)).collect();
    let scoping = parsed.scoping;
    let top = scoping
        .iter_bindings_in(scoping.root_scope_id())
        .filter(|it| !scoping.symbol_flags(*it).is_ambient());
    let declared = top.map(|symbol| scoping.symbol_name(symbol).into()).collect();
    Outline {
        units,
        bodies: walker.bodies,
        requests: pieces.requests.clone(),
        stars: pieces.stars.clone(),
        declared,
    }
}

struct Walker<'p, 'a> {
    names: Names<'p, 'a>,
    bodies: Vec<Body>,
    /// The bodies that the walk is inside, outermost first. The first is the unit's own.
    open: Vec<usize>,
    unit: Unit,
}

impl<'a> Walker<'_, 'a> {
    fn piece(&mut self, span: Span, piece: &Piece<'a>) -> Unit {
        self.open.clear();
        self.unit = Unit { span: range(span), body: self.enter(None), ..Unit::default() };
        match piece {
            Piece::Statement(statement) => self.visit_statement(statement),
            Piece::Declaration(declaration) => self.visit_declaration(declaration),
            Piece::Variable(_, declarator) => self.visit_variable_declarator(declarator),
            Piece::Default(declaration, name) => {
                self.visit_export_default_declaration_kind(declaration);
                let value = match declaration.as_expression() {
                    Some(expression) => self.names.origins(expression),
                    None => self.function_at(span),
                };
                self.assign(Name::Top(name.unwrap_or(DEFAULT).into()), value);
            }
            Piece::Export(name, exported) => {
                let value = match exported {
                    Exported::Own(local) => Name::Top(local.clone()),
                    Exported::Imported(request, export) => Name::Imported(*request, export.clone()),
                };
                self.unit.mentions.insert(value.clone());
                self.assign(Name::Export(Some(name.clone())), vec![Origin::of(value)]);
            }
            Piece::EmptyExports => self.assign(Name::ExportsObject, Vec::new()),
            Piece::Property(property) => {
                self.visit_object_property(property);
                let name = property.key.static_name().map(String::from);
                self.assign(Name::Export(name), self.names.origins(&property.value));
            }
        }
        let is_link =
            matches!(piece, Piece::Export(..)) || matches!(piece, Piece::Property(it) if it.shorthand);
        let defined = self.bodies[self.unit.body].assignments.iter().find_map(|(name, _)| match name {
            Name::Top(name) if !matches!(piece, Piece::Statement(_)) => {
                Some(name.replace(DEFAULT, "default"))
            }
            Name::Export(name) => name.clone(),
            _ => None,
        });
        let is_import = matches!(piece, Piece::Variable(_, it) if it.init.as_ref().is_some_and(Expression::is_require_call));
        let is_silent = is_link || is_import || matches!(piece, Piece::EmptyExports);
        Unit {
            label: if is_silent { Some(String::new()) } else { defined },
            ..std::mem::take(&mut self.unit)
        }
    }

    fn enter(&mut self, function: Option<Span>) -> usize {
        let index = self.bodies.len();
        self.bodies.push(Body { is_closure: self.open.len() > 1, ..Body::default() });
        self.names.bodies.extend(function.map(|span| (span, index)));
        self.open.push(index);
        index
    }

    fn current(&self) -> usize {
        self.open[self.open.len() - 1]
    }

    fn body(&mut self) -> &mut Body {
        let index = self.current();
        &mut self.bodies[index]
    }

    fn function_at(&self, span: Span) -> Vec<Origin> {
        self.names.bodies.get(&span).map(|body| Origin::of(Name::Function(*body))).into_iter().collect()
    }

    fn assign(&mut self, name: Name, value: Vec<Origin>) {
        self.body().assignments.push((name, value));
    }

    fn declare(&mut self, symbol: SymbolId, value: Vec<Origin>) {
        self.assign(self.names.of_symbol(symbol), value);
    }

    /// Gives each name in a pattern its share of `value`.
    fn bind(&mut self, pattern: &BindingPattern<'a>, value: Vec<Origin>) {
        let parts = |value: &[Origin]| value.iter().cloned().map(Origin::part).collect::<Vec<_>>();
        match pattern {
            BindingPattern::BindingIdentifier(id) => self.declare(id.symbol_id(), value),
            BindingPattern::AssignmentPattern(it) => {
                self.bind(&it.left, [value, self.names.origins(&it.right)].concat())
            }
            BindingPattern::ObjectPattern(it) => {
                for property in &it.properties {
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

    fn bind_parameters(&mut self, parameters: &FormalParameters<'a>) {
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

    fn store(&mut self, object: Vec<Origin>, key: Option<String>, value: Vec<Origin>) {
        if let Some(key) = key {
            self.call_accessor(format!("set {key}"), object.clone(), value.clone());
            self.assign(Name::Property(key), value.clone());
        }
        self.body().stores.push(Store { object, value });
    }

    /// Using an object as a number or as text runs one of its methods.
    fn convert(&mut self, value: &Expression<'a>) {
        let origins = self.names.origins(value);
        if !origins.is_empty() {
            self.call_accessor(CONVERSION.into(), origins, Vec::new());
        }
    }

    /// Files a value under its property's name. A getter's own name stands for what it returns.
    fn method(&mut self, key: &str, is_getter: bool, is_setter: bool, value: Vec<Origin>) {
        let prefix = if is_getter {
            "get "
        } else if is_setter {
            "set "
        } else {
            ""
        };
        if matches!(key, "toString" | "valueOf") {
            self.assign(Name::Property(CONVERSION.into()), value.clone());
        }
        if is_getter {
            let results = value.iter().map(|it| Origin { is_result: true, ..it.clone() });
            self.assign(Name::Property(key.into()), results.collect());
        }
        self.assign(Name::Property(format!("{prefix}{key}")), value);
    }

    /// Reading or setting a property runs a getter or setter of that name, if any object has one.
    fn call_accessor(&mut self, name: String, receiver: Vec<Origin>, value: Vec<Origin>) {
        let callee = vec![Origin::of(Name::Property(name))];
        self.body().calls.push(Call {
            callee,
            receiver,
            arguments: vec![value],
            is_in_order: true,
            native: Native::Nothing,
        });
    }

    /// Assigns to the variable, property or pattern on the left of `=`.
    fn write(&mut self, target: &AssignmentTarget<'a>, value: Vec<Origin>) {
        if let Some(simple) = target.as_simple_assignment_target() {
            return self.write_simple(simple, value);
        }
        // Any name in a pattern may get any part of the value.
        let parts: Vec<_> = value.into_iter().map(Origin::part).chain(fresh()).collect();
        Targets { walker: self, value: parts }.visit_assignment_target(target);
    }

    fn write_simple(&mut self, target: &SimpleAssignmentTarget<'a>, value: Vec<Origin>) {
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

    fn write_member(&mut self, member: &MemberExpression<'a>, value: Vec<Origin>) {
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

    fn call(&mut self, callee: &Expression<'a>, arguments: &[Argument<'a>]) {
        let member = callee.get_inner_expression().as_member_expression();
        let (built_in, key) = (self.names.built_in(callee), member.and_then(key_of));
        if let (Some("Object" | "Reflect"), Some(key), [first, rest @ ..]) = (built_in, &key, arguments)
            && let Some(first) = first.as_expression().filter(|_| globals::changes_first_argument(key))
        {
            let value =
                self.names.arguments(rest).into_iter().map(|origin| origin.linked(Link::Either)).collect();
            let named = rest.first().and_then(|it| {
                if let Argument::StringLiteral(it) = it { Some(it.value.to_string()) } else { None }
            });
            return match named {
                Some(name) if is_exports(first, self.names.parsed) => {
                    self.assign(Name::Export(Some(name)), value)
                }
                _ if self.names.built_in(first).is_some() => {
                    self.unit.patches.push(named.unwrap_or_default())
                }
                _ => self.store(self.names.origins(first), named, value),
            };
        }
        let name = key.as_deref().or(self.names.parsed.global(callee)).unwrap_or_default();
        let mut call = Call {
            callee: self.names.origins(callee),
            receiver: member.map(|it| self.names.origins(it.object())).unwrap_or_default(),
            arguments: arguments.chunks(1).map(|argument| self.names.arguments(argument)).collect(),
            is_in_order: !arguments.iter().any(Argument::is_spread),
            native: globals::native(name, key.is_some()),
        };
        match (built_in, member) {
            // The figure calls its function only after the file has loaded.
            _ if self.names.parsed.text(callee) == "$k.entry" => call.native = Native::Nothing,
            (Some(owner), _) => {
                call.native = if globals::is_inert(owner) { Native::Nothing } else { Native::Reads };
            }
            (None, Some(member)) if matches!(name, "call" | "apply") => {
                let given = self.names.arguments(arguments);
                call.arguments.push(given.iter().cloned().map(Origin::part).collect());
                (call.callee, call.receiver, call.is_in_order) =
                    (self.names.origins(member.object()), given, false);
            }
            // A method is found by its name, whatever object it is on.
            (None, Some(member)) if key.is_some() && self.names.of_member(member).is_none() => {
                call.callee.retain(
                    |origin| matches!(&origin.name, Name::Property(key) if key == name && !origin.is_result),
                );
            }
            _ if callee.is_super() => {
                call.receiver =
                    std::mem::replace(&mut call.callee, vec![Origin::of(Name::Property("super".into()))]);
            }
            _ if name == "eval" => self.unit.patches.push(String::new()),
            _ => {}
        }
        self.body().calls.push(call);
    }
}

fn fresh() -> Vec<Origin> {
    vec![Origin::of(Name::Fresh).linked(Link::Either)]
}

impl<'a> VisitJs<'a> for Walker<'_, 'a> {
    fn visit_identifier_reference(&mut self, reference: &IdentifierReference<'a>) {
        let own = self.names.parsed.symbol(reference).map(|symbol| self.names.of_symbol(symbol));
        let names = own.into_iter().chain([self.names.of_reference(reference)]);
        self.unit.mentions.extend(names.filter(|name| !matches!(name, Name::Local(_) | Name::Arguments(_))));
    }

    fn visit_member_expression(&mut self, member: &MemberExpression<'a>) {
        let object = member.object().get_inner_expression();
        if let (Expression::ThisExpression(_), Some(key)) = (object, key_of(member)) {
            // One export of a CommonJS file often calls another through `this`.
            self.unit.mentions.extend((!self.names.pieces.is_es_module).then_some(Name::Export(Some(key))));
        }
        if let Some(key) = key_of(member) {
            self.call_accessor(format!("get {key}"), self.names.origins(object), Vec::new());
        }
        let Some(name) = self.names.of_member(member) else {
            return walk_js::walk_member_expression(self, member);
        };
        let holder = object.get_identifier_reference().and_then(|it| self.names.parsed.symbol(it));
        self.unit
            .mentions
            .extend(holder.map(|symbol| self.names.of_symbol(symbol)).into_iter().chain([name]));
    }

    fn visit_expression(&mut self, expression: &Expression<'a>) {
        match self.names.pieces.required(expression, self.names.parsed) {
            Some(request) => drop(self.unit.mentions.insert(Name::Imported(request, None))),
            None => walk_js::walk_expression(self, expression),
        }
    }

    fn visit_variable_declarator(&mut self, declarator: &VariableDeclarator<'a>) {
        let ids = declarator.id.get_binding_identifiers();
        if ids.iter().any(|id| self.names.pieces.aliases.contains_key(&id.symbol_id())) {
            // Each use of an alias names the export that it needs.
            return ids.iter().for_each(|id| self.declare(id.symbol_id(), Vec::new()));
        }
        walk_js::walk_variable_declarator(self, declarator);
        self.bind(
            &declarator.id,
            declarator.init.as_ref().map(|it| self.names.origins(it)).unwrap_or_default(),
        );
    }

    fn visit_for_of_statement(&mut self, statement: &ForOfStatement<'a>) {
        walk_js::walk_for_of_statement(self, statement);
        let item = self.names.parts(&statement.right);
        match &statement.left {
            ForStatementLeft::VariableDeclaration(it) => {
                it.declarations.iter().for_each(|it| self.bind(&it.id, item.clone()))
            }
            target => self.write(target.to_assignment_target(), item),
        }
    }

    fn visit_for_in_statement(&mut self, statement: &ForInStatement<'a>) {
        walk_js::walk_for_in_statement(self, statement);
        statement.left.as_assignment_target().into_iter().for_each(|target| self.write(target, Vec::new()));
    }

    fn visit_assignment_expression(&mut self, assignment: &AssignmentExpression<'a>) {
        let target = assignment.left.as_member_expression().and_then(|member| self.names.of_member(member));
        let is_exports = matches!(&assignment.left, AssignmentTarget::AssignmentTargetIdentifier(id) if id.name == "exports");
        // Setting an export does not need its old value, nor the other exports.
        if assignment.operator.is_assign() && (matches!(target, Some(Name::Export(_))) || is_exports) {
            self.visit_expression(&assignment.right);
        } else {
            walk_js::walk_assignment_expression(self, assignment);
        }
        let keeps_object = assignment.operator.is_assign() || assignment.operator.is_logical();
        self.write(
            &assignment.left,
            if keeps_object { self.names.origins(&assignment.right) } else { Vec::new() },
        );
    }

    fn visit_update_expression(&mut self, update: &UpdateExpression<'a>) {
        walk_js::walk_update_expression(self, update);
        self.write_simple(&update.argument, Vec::new());
    }

    fn visit_unary_expression(&mut self, unary: &UnaryExpression<'a>) {
        walk_js::walk_unary_expression(self, unary);
        if let Some(member) = unary.argument.get_member_expr().filter(|_| unary.operator.is_delete()) {
            self.write_member(member, Vec::new());
        }
    }

    fn visit_call_expression(&mut self, call: &CallExpression<'a>) {
        let defines_export = call.callee.is_specific_member_access("Object", "defineProperty")
            && matches!(&call.arguments[..], [first, Argument::StringLiteral(_), _]
                if first.as_expression().is_some_and(|it| is_exports(it, self.names.parsed)));
        if defines_export {
            self.visit_argument(&call.arguments[2]);
        } else {
            walk_js::walk_call_expression(self, call);
        }
        self.call(&call.callee, &call.arguments);
    }

    fn visit_new_expression(&mut self, new: &NewExpression<'a>) {
        walk_js::walk_new_expression(self, new);
        self.call(&new.callee, &new.arguments);
    }

    fn visit_tagged_template_expression(&mut self, tagged: &TaggedTemplateExpression<'a>) {
        walk_js::walk_tagged_template_expression(self, tagged);
        self.call(&tagged.tag, &[]);
    }

    fn visit_return_statement(&mut self, statement: &ReturnStatement<'a>) {
        walk_js::walk_return_statement(self, statement);
        let value = statement.argument.iter().flat_map(|it| self.names.origins(it)).collect();
        self.assign(Name::Returned(self.current()), value);
    }

    fn visit_throw_statement(&mut self, statement: &ThrowStatement<'a>) {
        walk_js::walk_throw_statement(self, statement);
        self.assign(Name::Thrown, self.names.origins(&statement.argument));
    }

    fn visit_catch_parameter(&mut self, parameter: &CatchParameter<'a>) {
        walk_js::walk_catch_parameter(self, parameter);
        self.bind(&parameter.pattern, vec![Origin::of(Name::Thrown)]);
    }

    fn visit_template_literal(&mut self, template: &TemplateLiteral<'a>) {
        walk_js::walk_template_literal(self, template);
        template.expressions.iter().for_each(|part| self.convert(part));
    }

    fn visit_binary_expression(&mut self, binary: &BinaryExpression<'a>) {
        walk_js::walk_binary_expression(self, binary);
        [&binary.left, &binary.right].into_iter().for_each(|side| self.convert(side));
    }

    fn visit_yield_expression(&mut self, expression: &YieldExpression<'a>) {
        walk_js::walk_yield_expression(self, expression);
        let value = expression.argument.iter().flat_map(|it| self.names.origins(it));
        self.assign(Name::Returned(self.current()), value.map(|it| it.linked(Link::Either)).collect());
    }

    fn visit_object_property(&mut self, property: &ObjectProperty<'a>) {
        walk_js::walk_object_property(self, property);
        if let Some(key) = property.key.static_name() {
            self.method(
                &key,
                property.kind == PropertyKind::Get,
                property.kind == PropertyKind::Set,
                self.names.origins(&property.value),
            );
        }
    }

    fn visit_function(&mut self, function: &Function<'a>, flags: ScopeFlags) {
        let body = self.enter(Some(function.span));
        let outer = self.names.this.replace(body);
        walk_js::walk_function(self, function, flags);
        self.bind_parameters(&function.params);
        // With `new`, a function gives its `this`.
        self.assign(Name::Returned(body), vec![Origin::of(Name::This(body))]);
        self.names.this = outer;
        self.open.pop();
        function.id.iter().for_each(|id| self.declare(id.symbol_id(), self.function_at(function.span)));
    }

    fn visit_arrow_function_expression(&mut self, arrow: &ArrowFunctionExpression<'a>) {
        let body = self.enter(Some(arrow.span));
        walk_js::walk_arrow_function_expression(self, arrow);
        self.bind_parameters(&arrow.params);
        let value = arrow.body.as_expression().map(|it| self.names.origins(it)).unwrap_or_default();
        self.assign(Name::Returned(body), value);
        self.open.pop();
    }

    /// A class counts as the function that `new` runs: its fields' values, then its constructor.
    fn visit_class(&mut self, class: &Class<'a>) {
        let (own, outer) = (self.enter(Some(class.span)), self.names.this);
        self.open.pop();
        let (itself, instance) = (self.function_at(class.span), vec![Origin::of(Name::This(own))]);
        let (mut constructors, mut named) = (Vec::new(), itself.clone());
        if let Some(parent) = class.heritage_expression() {
            self.visit_expression(parent);
            constructors = self.names.origins(parent);
            self.assign(Name::Property("super".into()), constructors.clone());
            // It shares the objects in its parent's static fields.
            named.extend(constructors.iter().map(|it| it.clone().linked(Link::Contains)));
        }
        self.names.this = Some(own);
        for element in &class.body.body {
            let key = element.property_key().and_then(|key| key.name()).map(String::from);
            let runs_with_new = element.is_property() && !element.r#static();
            self.open.extend(runs_with_new.then_some(own));
            self.visit_class_element(element);
            match element {
                ClassElement::MethodDefinition(it) if it.kind.is_constructor() => {
                    constructors.extend(self.function_at(it.value.span))
                }
                ClassElement::MethodDefinition(it) => {
                    self.method(
                        &key.unwrap_or_default(),
                        it.kind.is_get(),
                        it.kind.is_set(),
                        self.function_at(it.value.span),
                    );
                }
                ClassElement::PropertyDefinition(it) => {
                    let value = it.value.iter().flat_map(|it| self.names.origins(it)).collect();
                    self.store(if runs_with_new { instance.clone() } else { itself.clone() }, key, value);
                }
                _ => {}
            }
            self.open.truncate(self.open.len() - usize::from(runs_with_new));
        }
        self.names.this = outer;
        // `this.constructor.count++` changes the class.
        if let Some(id) = class.id.as_ref().filter(|_| self.names.parsed.text(class).contains(".constructor"))
        {
            let named = Origin::of(self.names.of_symbol(id.symbol_id())).linked(Link::Contains);
            self.assign(Name::This(own), vec![named]);
        }
        let made = constructors.iter().map(|it| Origin { is_result: true, ..it.clone() });
        self.bodies[own].assignments.push((Name::Returned(own), made.chain(instance.clone()).collect()));
        let arguments = vec![vec![Origin::of(Name::Arguments(own))]];
        let call = Call {
            callee: constructors,
            receiver: instance,
            arguments,
            is_in_order: false,
            native: Native::Anything,
        };
        if !call.callee.is_empty() {
            self.bodies[own].calls.push(call);
        }
        class.id.iter().for_each(|id| self.declare(id.symbol_id(), named.clone()));
    }

    fn visit_declaration(&mut self, declaration: &Declaration<'a>) {
        walk_js::walk_declaration(self, declaration);
        if let (Declaration::TSEnumDeclaration(_) | Declaration::TSNamespaceDeclaration(_), Some(id)) =
            (declaration, declaration.id())
        {
            self.declare(id.symbol_id(), fresh());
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
