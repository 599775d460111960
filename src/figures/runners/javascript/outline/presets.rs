//! Finds the presets: the variables that a figure's `run` sets before anything can read them. Takes a file
//! that ends with that `run`, and returns their names.
//!
//! In `(n) => { speed = n; return step(); }`, it does not matter what the file makes of `speed` while it
//! loads. So `let speed = slider.value` need not run.

use std::collections::BTreeSet;

use oxc_ast::ast::*;
use oxc_ast_visit::{VisitJs, walk_js};

use crate::figures::runners::javascript::parse::Parsed;

pub fn presets(parsed: &Parsed) -> BTreeSet<String> {
    let mut start = Start { parsed, set: BTreeSet::new(), read: BTreeSet::new(), is_over: false };
    let Some((parameters, body)) = run_of(parsed) else { return start.set };
    start.visit_formal_parameters(parameters);
    for statement in &body.statements {
        match statement {
            Statement::ExpressionStatement(it) => start.statement(&it.expression),
            Statement::VariableDeclaration(it) => start.visit_variable_declaration(it),
            _ => break,
        }
    }
    start.set
}

/// The function in a last statement `$k.entry(…)`.
fn run_of<'a>(parsed: &Parsed<'a>) -> Option<(&'a FormalParameters<'a>, &'a FunctionBody<'a>)> {
    let Statement::ExpressionStatement(last) = parsed.program.body.last()? else { return None };
    let Expression::CallExpression(call) = &last.expression else { return None };
    let run = call.arguments.first().filter(|_| parsed.text(&call.callee) == "$k.entry")?;
    match run.as_expression()?.get_inner_expression() {
        Expression::ArrowFunctionExpression(it) => Some((&it.params, it.body.as_function_body()?)),
        Expression::FunctionExpression(it) => Some((&it.params, it.body.as_ref()?)),
        _ => None,
    }
}

/// Follows the first statements of `run`.
struct Start<'p, 'a> {
    parsed: &'p Parsed<'a>,
    set: BTreeSet<String>,
    read: BTreeSet<String>,
    /// Some of the file's code may have run by now and read any variable, so later assignments are not
    /// presets.
    is_over: bool,
}

impl<'a> Start<'_, 'a> {
    fn statement(&mut self, expression: &Expression<'a>) {
        let assignment = match expression {
            Expression::AssignmentExpression(it) if it.operator.is_assign() => it,
            _ => return self.visit_expression(expression),
        };
        self.visit_expression(&assignment.right);
        match &assignment.left {
            AssignmentTarget::ArrayAssignmentTarget(list) if list.rest.is_none() => {
                for item in list.elements.iter().flatten() {
                    match item.as_assignment_target() {
                        Some(target) => self.assign(target),
                        None => self.visit_assignment_target_maybe_default(item),
                    }
                }
            }
            target => self.assign(target),
        }
    }

    fn assign(&mut self, target: &AssignmentTarget<'a>) {
        let AssignmentTarget::AssignmentTargetIdentifier(name) = target else {
            return self.visit_assignment_target(target);
        };
        let scoping = self.parsed.scoping;
        let is_variable = self.parsed.symbol(name).is_some_and(|symbol| {
            let flags = scoping.symbol_flags(symbol);
            scoping.symbol_scope_id(symbol) == scoping.root_scope_id()
                && flags.is_variable()
                && !flags.is_const_variable()
                && !flags.is_function()
        });
        if is_variable && !self.is_over && !self.read.contains(name.name.as_str()) {
            self.set.insert(name.name.to_string());
        }
    }
}

impl<'a> VisitJs<'a> for Start<'_, 'a> {
    fn visit_identifier_reference(&mut self, reference: &IdentifierReference<'a>) {
        self.read.insert(reference.name.to_string());
    }

    fn visit_expression(&mut self, expression: &Expression<'a>) {
        let is_math = |callee: &Expression| {
            callee.as_member_expression().is_some_and(|it| self.parsed.global(it.object()) == Some("Math"))
        };
        self.is_over |= match expression {
            Expression::CallExpression(it) => !is_math(&it.callee),
            Expression::NewExpression(_)
            | Expression::TaggedTemplateExpression(_)
            | Expression::ChainExpression(_) => true,
            // Any other property may have a getter.
            _ => expression.is_member_expression() && !is_math(expression),
        };
        walk_js::walk_expression(self, expression);
    }
}
