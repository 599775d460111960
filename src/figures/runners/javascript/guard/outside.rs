//! Rewrites code that reaches outside its file. Takes a name or an expression, and returns the text to put in
//! its place.
//!
//! An import leads to the file that it names. The page, the clock and anything else that a figure does not
//! have become a call that fails.

use oxc_ast::ast::{Argument, Expression, IdentifierReference, MemberExpression};
use oxc_ast_visit::VisitJs;
use oxc_span::GetSpan;

use super::{Guard, Within};
use crate::figures::runners::javascript::edits::quoted;
use crate::figures::runners::javascript::globals;

impl<'a> Guard<'_, 'a> {
    pub(super) fn missing(&self, offset: u32, what: &str) -> String {
        format!("$k.missing({},{})", self.position(offset), quoted(what))
    }

    /// What to write in place of a reference, if it must change.
    pub(super) fn rewritten(&mut self, reference: &IdentifierReference) -> Option<String> {
        let name = reference.name.as_str();
        match self.parsed.symbol(reference) {
            Some(symbol) => {
                let alias = self.pieces.aliases.get(&symbol).filter(|alias| alias.is_import)?;
                let export = alias.export.as_ref().map(|name| format!("[{}]", quoted(name)));
                Some(format!("$import{}{}", alias.request, export.unwrap_or_default()))
            }
            None if self.is_given(name) => None,
            // `.value` makes the call a property, which may also stand on the left of `=`.
            None => Some(self.missing(reference.span.start, name) + ".value"),
        }
    }

    /// What to write in place of a whole expression, if it must change.
    pub(super) fn replacement(&mut self, expression: &Expression<'a>) -> Option<String> {
        let is_page = !self.order.script.inline.is_empty();
        let unavailable = match expression {
            Expression::AwaitExpression(_) => "await",
            Expression::ImportExpression(_) => "import()",
            Expression::ImportMeta(_) => "import.meta",
            Expression::JSXElement(_) | Expression::JSXFragment(_) => "JSX",
            // Code often tests what it runs in with `typeof window`. That must give "undefined", not fail.
            Expression::UnaryExpression(it) if it.operator.is_typeof() => {
                let name = self.parsed.global(&it.argument)?;
                let is_member =
                    it.argument.get_identifier_reference().is_some_and(|it| self.member(it).is_some());
                let is_there = is_member || self.is_given(name) || is_page && !globals::is_in_no_page(name);
                return (!is_there).then(|| " \"undefined\"".into());
            }
            Expression::ThisExpression(_) => {
                return match self.within {
                    _ if self.pieces.is_es_module => None,
                    Within::File | Within::Arrow => is_page.then(|| "$k.self(globalThis)".into()),
                    // Outside strict mode, `this` in a plain call is the global object, which the code must
                    // not get.
                    Within::Function => (!self.is_strict()).then(|| "$k.self(this)".into()),
                    Within::Class => None,
                };
            }
            Expression::StaticMemberExpression(it)
                if self.parsed.global(&it.object) == Some("Function") && it.property.name == "prototype" =>
            {
                return Some("$k.functionPrototype".into());
            }
            _ if self.parsed.is_global_lookup(expression) => {
                return Some(format!("$k.global({})", quoted(&globals::built_in_objects().join(" "))));
            }
            Expression::CallExpression(it) => match self.pieces.required(expression, self.parsed) {
                Some(request) => return Some(format!("$require{request}()")),
                None => it
                    .callee
                    .as_member_expression()?
                    .static_property_name()
                    .filter(|it| globals::needs_locale(it))?,
            },
            _ => return None,
        };
        Some(self.missing(expression.span().start, unavailable))
    }

    /// Whether the code may use this global. Outside strict mode, `total = 0` makes one, which is noted in
    /// `implied`.
    fn is_given(&mut self, name: &str) -> bool {
        let scoping = self.parsed.scoping;
        let references =
            scoping.root_unresolved_references().iter().filter(|(known, _)| known.as_str() == name);
        let is_assigned = references.flat_map(|(_, ids)| ids.iter()).any(|id| {
            let reference = scoping.get_reference(*id);
            reference.is_write() && !reference.is_read()
        });
        let is_own = globals::is_built_in(name) || globals::is_per_file(name);
        if is_assigned && !is_own && !self.pieces.is_es_module && !self.order.shared.contains(name) {
            self.implied.insert(name.into());
        }
        is_own || self.implied.contains(name)
    }

    /// Visits a call's arguments. The length in `new Array(n)` and the like is checked before the memory is
    /// taken.
    pub(super) fn visit_arguments_of(&mut self, callee: &Expression<'a>, arguments: &[Argument<'a>]) {
        let owner = callee.as_member_expression().filter(|it| it.static_property_name() == Some("from"));
        let is_sized =
            self.parsed.global(owner.map_or(callee, MemberExpression::object)).is_some_and(globals::is_sized);
        let is_length = arguments.len() == 1 || owner.is_some();
        for (index, argument) in arguments.iter().enumerate() {
            match argument.as_expression().filter(|_| is_sized && is_length && index == 0) {
                Some(length) => self.wrap(length, "$k.size(".into(), ")"),
                None => self.visit_argument(argument),
            }
        }
    }
}
