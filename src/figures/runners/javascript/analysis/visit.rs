//! The part of the walk that goes through statements, and hands each kind of node to the right place.

use oxc_ast::AstKind;
use oxc_ast::ast::*;
use oxc_ast_visit::{VisitJs, walk_js};
use oxc_semantic::ScopeFlags;
use oxc_span::GetSpan;

use super::outline::{self, How, Shape, Target, Variable};
use super::uses::Walker;
use crate::figures::runners::javascript::globals;

impl<'a> VisitJs<'a> for Walker<'_, 'a> {
    fn enter_node(&mut self, kind: AstKind<'a>) {
        self.branches += usize::from(is_branch(kind));
        let operand = match kind {
            AstKind::ExpressionStatement(it) => &it.expression,
            AstKind::IfStatement(it) => &it.test,
            AstKind::WhileStatement(it) => &it.test,
            AstKind::DoWhileStatement(it) => &it.test,
            AstKind::SwitchStatement(it) => &it.discriminant,
            AstKind::SwitchCase(SwitchCase { test: Some(test), .. }) => test,
            AstKind::ReturnStatement(_) => {
                return self.outline.units[self.current].returns |= self.function.is_none();
            }
            AstKind::ThrowStatement(_) if self.function.is_none() && self.branches == 0 => {
                return self.unit().returns = true;
            }
            AstKind::ImportExpression(it) => {
                let loaded = match &it.source {
                    Expression::StringLiteral(path) => Variable::Loaded(self.request(path, false, false) + 1),
                    _ => Variable::AnyImport,
                };
                return self.note(Target::of(loaded), How::Set(Shape::Plain), it.span);
            }
            _ => return,
        };
        self.operands.insert(operand.span());
    }

    fn leave_node(&mut self, kind: AstKind<'a>) {
        self.branches -= usize::from(is_branch(kind));
    }

    fn visit_expression(&mut self, it: &Expression<'a>) {
        self.expression(it, if self.operands.contains(&it.span()) { How::Read } else { How::Pass });
    }

    fn visit_identifier_reference(&mut self, it: &IdentifierReference<'a>) {
        if let Some(target) = self.named(it) {
            self.note(target, How::Pass, it.span);
        }
    }

    /// A `var` in a block, or a function there outside strict mode, is a top-level name too.
    fn visit_binding_identifier(&mut self, it: &BindingIdentifier<'a>) {
        if let Some(target) = it.symbol_id.get().and_then(|symbol| self.top_symbol(symbol)) {
            self.note(target, How::Set(Shape::Unknown), it.span);
        }
    }

    fn visit_property_key(&mut self, it: &PropertyKey<'a>) {
        let is_protocol = |name: &str| globals::is_in("valueOf toString toJSON", name);
        if it.static_name().is_none_or(|name| is_protocol(&name)) && !it.is_private_identifier() {
            self.unit().traits |= outline::RUNS_ON_READ;
        }
        it.as_expression().into_iter().for_each(|key| self.expression(key, How::Read));
    }

    fn visit_function(&mut self, it: &Function<'a>, flags: ScopeFlags) {
        if flags.intersects(ScopeFlags::GetAccessor | ScopeFlags::SetAccessor) {
            self.unit().traits |= outline::RUNS_ON_READ;
        }
        if let Some(id) = it.id.as_ref().filter(|_| it.is_declaration() && self.function.is_none()) {
            self.note(Target::of(Variable::Top(0, id.name.to_string())), How::Set(Shape::Unknown), id.span);
        }
        self.function_body(it, self.handed());
    }

    fn visit_arrow_function_expression(&mut self, it: &ArrowFunctionExpression<'a>) {
        self.inside(it.span, false, self.handed(), |walker| {
            walk_js::walk_arrow_function_expression(walker, it)
        });
    }

    fn visit_class(&mut self, it: &Class<'a>) {
        it.heritage.iter().for_each(|base| self.expression(&base.expression, How::New));
        self.class_body(it, self.handed());
    }

    fn visit_object_property(&mut self, it: &ObjectProperty<'a>) {
        if it.kind != PropertyKind::Init {
            self.unit().traits |= outline::RUNS_ON_READ;
        }
        walk_js::walk_object_property(self, it);
    }

    fn visit_call_expression(&mut self, it: &CallExpression<'a>) {
        self.call(&it.callee, &it.arguments, it.span, How::Call);
    }

    fn visit_new_expression(&mut self, it: &NewExpression<'a>) {
        self.call(&it.callee, &it.arguments, it.span, How::New);
    }

    fn visit_tagged_template_expression(&mut self, it: &TaggedTemplateExpression<'a>) {
        self.expression(&it.tag, How::Call);
        it.quasi.expressions.iter().for_each(|it| self.expression(it, How::Pass));
    }

    fn visit_spread_element(&mut self, it: &SpreadElement<'a>) {
        self.items(&it.argument);
    }

    fn visit_simple_assignment_target(&mut self, it: &SimpleAssignmentTarget<'a>) {
        if let Some(target) = self.assigned(it) {
            self.note(target, How::Set(Shape::Unknown), it.span());
        }
    }

    fn visit_assignment_target_property_identifier(&mut self, it: &AssignmentTargetPropertyIdentifier<'a>) {
        let set = How::Set(Shape::Unknown);
        if let Some(target) = self.named(&it.binding).or_else(|| self.local(&it.binding, &set)) {
            self.note(target, set, it.span);
        }
        it.init.iter().for_each(|it| self.visit_expression(it));
    }

    fn visit_update_expression(&mut self, it: &UpdateExpression<'a>) {
        if let Some(target) = self.assigned(&it.argument) {
            self.note(target.clone(), How::Read, it.span);
            self.note(target, How::Set(Shape::Plain), it.span);
        }
    }

    fn visit_variable_declarator(&mut self, it: &VariableDeclarator<'a>) {
        self.declarator(it);
    }

    fn visit_for_statement(&mut self, it: &ForStatement<'a>) {
        let (outer, before) = (self.counters.len(), self.unit().uses.len());
        self.operands.extend(it.test.iter().chain(&it.update).map(GetSpan::span));
        self.operands.extend(it.init.iter().map(GetSpan::span));
        it.init.iter().for_each(|init| self.visit_for_statement_init(init));
        let set = self.outline.units[self.current].uses[before..].iter();
        let counters = set.filter(|it| it.how == How::Set(Shape::Plain) && it.target.path.is_empty());
        self.counters.extend(counters.map(|it| it.target.clone()));
        self.branches += 1;
        it.test.iter().chain(&it.update).for_each(|it| self.visit_expression(it));
        self.visit_statement(&it.body);
        self.branches -= 1;
        self.counters.truncate(outer);
    }

    fn visit_for_of_statement(&mut self, it: &ForOfStatement<'a>) {
        self.items(&it.right);
        self.each_turn(&it.left, &it.body, Shape::Unknown);
    }

    fn visit_for_in_statement(&mut self, it: &ForInStatement<'a>) {
        self.expression(&it.right, How::Read);
        self.each_turn(&it.left, &it.body, Shape::Plain);
    }
}

fn is_branch(kind: AstKind) -> bool {
    kind.is_iteration_statement()
        || matches!(kind, AstKind::BlockStatement(_) | AstKind::IfStatement(_) | AstKind::SwitchStatement(_))
}
