//! The walk itself: for each kind of syntax, which facts it adds.

use oxc_ast::ast::*;
use oxc_ast_visit::{VisitJs, walk_js};
use oxc_semantic::ScopeFlags;
use oxc_span::GetSpan;

use super::{Walker, fresh};
use crate::figures::runners::javascript::facts::{Link, Name, Origin};
use crate::figures::runners::javascript::origins::key_of;
use crate::figures::runners::javascript::pieces::is_exports;

impl<'a> VisitJs<'a> for Walker<'_, 'a> {
    fn visit_identifier_reference(&mut self, reference: &IdentifierReference<'a>) {
        let own = self.names.parsed.symbol(reference).map(|symbol| self.names.of_symbol(symbol));
        let is_eval = own.is_none() && reference.name == "eval";
        let names = own.into_iter().chain([self.names.of_reference(reference)]);
        if is_eval {
            self.assign(Name::Anything, Vec::new());
        }
        for name in names.filter(|name| !matches!(name, Name::Local(_) | Name::Arguments(_))) {
            self.mention(name);
        }
    }

    fn visit_this_expression(&mut self, _: &ThisExpression) {
        self.shares_this = true;
    }

    fn visit_await_expression(&mut self, expression: &AwaitExpression<'a>) {
        walk_js::walk_await_expression(self, expression);
        if let (Expression::ImportExpression(import), 1) = (&expression.argument, self.open.len()) {
            self.load_unknown_file(import.source.span());
        }
    }

    fn visit_member_expression(&mut self, member: &MemberExpression<'a>) {
        let object = member.object().get_inner_expression();
        if let (Expression::ThisExpression(_), Some(key)) = (object, key_of(member)) {
            // One export of a CommonJS file often calls another through `this`.
            self.unit.mentions.extend((!self.names.pieces.is_es_module).then_some(Name::Export(Some(key))));
        }
        if let Some(key) = key_of(member) {
            self.call_accessor(format!("get {key}"), self.names.origins(object), Vec::new());
            self.keys.insert(key);
            if matches!(object, Expression::ThisExpression(_)) && !self.names.pieces.is_es_module {
                return;
            }
        }
        self.note_load(object);
        let Some(name) = self.names.of_member(member) else {
            return walk_js::walk_member_expression(self, member);
        };
        let holder = object.get_identifier_reference().and_then(|it| self.names.parsed.symbol(it));
        self.unit.mentions.extend(holder.map(|symbol| self.names.of_symbol(symbol)));
        self.mention(name);
    }

    fn visit_expression(&mut self, expression: &Expression<'a>) {
        self.note_load(expression);
        match self.names.pieces.required(expression, self.names.parsed) {
            Some(request) => self.mention(Name::Imported(request, None)),
            None if self.names.parsed.is_global_lookup(expression) => {}
            None => walk_js::walk_expression(self, expression),
        }
    }

    fn visit_variable_declarator(&mut self, declarator: &VariableDeclarator<'a>) {
        declarator.init.iter().for_each(|value| self.note_load(value));
        let ids = declarator.id.get_binding_identifiers();
        if ids.iter().any(|id| self.names.pieces.aliases.contains_key(&id.symbol_id())) {
            // `const { a } = require("./x")` needs nothing by itself. Each use of `a` names the export that
            // it needs.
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
        // `window.f = f` hands `f` to the page, and changes nothing.
        let value = assignment.right.get_identifier_reference().map(|it| self.names.of_reference(it));
        if assignment.operator.is_assign() && matches!(target, Some(Name::Top(_))) && target == value {
            return walk_js::walk_assignment_expression(self, assignment);
        }
        let is_exports = matches!(&assignment.left, AssignmentTarget::AssignmentTargetIdentifier(id) if id.name == "exports");
        // Setting an export does not need its old value, nor the other exports.
        if assignment.operator.is_assign() && (matches!(target, Some(Name::Export(_))) || is_exports) {
            self.visit_expression(&assignment.right);
        } else {
            walk_js::walk_assignment_expression(self, assignment);
        }
        if self.is_load_handler(&assignment.left) {
            self.call(&assignment.right, &[]);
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
        self.unit.returns |= self.open.len() == 1;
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

    fn visit_class(&mut self, class: &Class<'a>) {
        self.class(class);
    }

    fn visit_declaration(&mut self, declaration: &Declaration<'a>) {
        walk_js::walk_declaration(self, declaration);
        if let (
            Declaration::TSEnumDeclaration(_)
            | Declaration::TSNamespaceDeclaration(_)
            | Declaration::TSImportEqualsDeclaration(_),
            Some(id),
        ) = (declaration, declaration.id())
        {
            self.declare(id.symbol_id(), fresh());
        }
    }
}
