//! Takes traced code, and returns the variables that its frame must read.

use std::collections::BTreeMap;

use oxc_ast::ast::*;
use oxc_ast_visit::{VisitJs, walk_js};
use oxc_span::{GetSpan, Span};

use crate::figures::runners::javascript::edits::quoted;
use crate::figures::runners::javascript::parse::Parsed;

/// How a variable is read that code outside strict mode has made just by assigning to it.
const GLOBAL: &str = "$k.global.";

/// Collects what a piece of code uses but does not declare.
pub struct Outer<'p, 'a> {
    parsed: &'p Parsed<'a>,
    /// See `Setting::names`.
    given: &'p BTreeMap<String, String>,
    span: Span,
    pub names: Vec<String>,
}

impl<'p, 'a> Outer<'p, 'a> {
    pub fn new(parsed: &'p Parsed<'a>, given: &'p BTreeMap<String, String>, span: Span) -> Self {
        Self { parsed, given, span, names: Vec::new() }
    }

    /// Whether a declaration takes its value from a `require`.
    fn is_required(&self, name: Span) -> bool {
        let statements = &self.parsed.program.body;
        let around = statements.get(statements.partition_point(|it| it.span().end < name.end));
        matches!(around, Some(Statement::VariableDeclaration(it)) if it.declarations[0].init.as_ref().is_some_and(Expression::is_require_call))
    }

    fn add(&mut self, name: String) {
        if !self.names.contains(&name) {
            self.names.push(name);
        }
    }
}

impl<'a> VisitJs<'a> for Outer<'_, 'a> {
    fn visit_identifier_reference(&mut self, reference: &IdentifierReference<'a>) {
        let scoping = self.parsed.scoping;
        let name = reference.name.as_str();
        let is_outer = match (self.parsed.symbol(reference), self.given.get(name)) {
            (Some(symbol), _) => {
                let declared = scoping.symbol_span(symbol);
                scoping.symbol_flags(symbol).is_variable()
                    && !self.span.contains_inclusive(declared)
                    && !self.is_required(declared)
            }
            (None, Some(text)) => text == name && !matches!(name, "module" | "exports" | "require"),
            (None, None) => {
                if reference.reference_id.get().is_some_and(|id| scoping.get_reference(id).is_write()) {
                    self.add(format!("{GLOBAL}{name}"));
                }
                false
            }
        };
        if is_outer {
            self.add(name.into());
        }
    }

    fn visit_this_expression(&mut self, _: &ThisExpression) {
        self.add("this".into());
    }

    /// A private field cannot be found from its object, so it counts as a variable.
    fn visit_private_field_expression(&mut self, field: &PrivateFieldExpression<'a>) {
        if matches!(field.object, Expression::ThisExpression(_)) {
            self.add(format!("this.#{}", field.field.name));
        }
        walk_js::walk_private_field_expression(self, field);
    }

    /// Its `this` and its private names mean nothing outside it.
    fn visit_class_body(&mut self, _: &ClassBody<'a>) {}
}

pub fn declared_by(pattern: &BindingPattern) -> Vec<String> {
    pattern.get_binding_identifiers().into_iter().map(|id| id.name.to_string()).collect()
}

/// `{"low":()=>low}`.
pub fn readers(names: &[String]) -> String {
    let readers: Vec<_> =
        names.iter().map(|name| format!("{}:()=>{name}", quoted(name.trim_start_matches(GLOBAL)))).collect();
    format!("{{{}}}", readers.join(","))
}
