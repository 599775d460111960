//! Takes traced code, and returns the variables that its frame must read.

use oxc_ast::ast::*;
use oxc_ast_visit::{VisitJs, walk_js};
use oxc_span::Span;

use crate::figures::runners::javascript::edits::quoted;
use crate::figures::runners::javascript::parse::Parsed;
use crate::figures::runners::javascript::pieces::Pieces;

/// Collects what a piece of code uses but does not declare.
pub struct Outer<'p, 'a> {
    parsed: &'p Parsed<'a>,
    pieces: &'p Pieces<'a>,
    span: Span,
    pub names: Vec<String>,
}

impl<'p, 'a> Outer<'p, 'a> {
    pub fn new(parsed: &'p Parsed<'a>, pieces: &'p Pieces<'a>, span: Span) -> Self {
        Self { parsed, pieces, span, names: Vec::new() }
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
        let is_outer = match self.parsed.symbol(reference) {
            Some(symbol) => {
                scoping.symbol_flags(symbol).is_variable()
                    && !self.span.contains_inclusive(scoping.symbol_span(symbol))
                    && !self.pieces.aliases.contains_key(&symbol)
            }
            // Outside strict mode, `total = 0` makes a variable.
            None => reference.reference_id.get().is_some_and(|id| scoping.get_reference(id).is_write()),
        };
        if is_outer {
            self.add(reference.name.to_string());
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
    let readers: Vec<_> = names.iter().map(|name| format!("{}:()=>{name}", quoted(name))).collect();
    format!("{{{}}}", readers.join(","))
}
