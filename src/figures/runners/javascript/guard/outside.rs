//! Rewrites code that reaches outside its file. Takes a name or an expression, and returns the text to put in
//! its place.
//!
//! An import leads to the file that it names. A global is looked up in `runtime/global.js`, which stops the call
//! at one that a figure does not have.

use oxc_ast::ast::{Argument, Expression, IdentifierReference, MemberExpression};
use oxc_ast_visit::VisitJs;
use oxc_span::GetSpan;

use super::{Guard, Within};
use crate::figures::runners::javascript::edits::quoted;
use crate::figures::runners::javascript::globals;

impl<'a> Guard<'_, 'a> {
    /// What to write in place of a reference, if it must change.
    pub(super) fn rewritten(&self, reference: &IdentifierReference) -> Option<String> {
        let name = reference.name.as_str();
        match self.setting.names.get(name) {
            _ if self.parsed.symbol(reference).is_some() => None,
            Some(text) => Some(text.clone()),
            None if is_given(name) => None,
            None => {
                let is_set = self.parsed.scoping.get_reference(reference.reference_id()).is_write();
                let strict = if is_set && self.setting.is_strict && !self.is_entry { ",true" } else { "" };
                Some(format!("$k.free({}{strict}).{name}", self.position(reference.span.start)))
            }
        }
    }

    /// What to write in place of a whole expression, if it must change.
    pub(super) fn replacement(&mut self, expression: &Expression<'a>) -> Option<String> {
        let unavailable = match expression {
            Expression::AwaitExpression(_) => "await",
            Expression::ImportExpression(_) => "import()",
            Expression::ImportMeta(_) => "import.meta",
            Expression::JSXElement(_) | Expression::JSXFragment(_) => "JSX",
            Expression::UnaryExpression(it) if it.operator.is_typeof() => {
                let name = self.parsed.global(&it.argument)?;
                let is_member = it
                    .argument
                    .get_identifier_reference()
                    .is_some_and(|it| self.members.rewritten(self.parsed, it).is_some());
                let is_there = is_member || is_given(name) || self.setting.names.contains_key(name);
                return (!is_there).then(|| format!(" $k.typeOf({})", quoted(name)));
            }
            Expression::ThisExpression(_) => {
                return match self.within {
                    Within::File if self.setting.is_es_module => Some("(void 0)".into()),
                    // Outside strict mode, `this` in a plain call is the engine's global object, which the code
                    // must not get.
                    Within::Function => (!self.setting.is_strict).then(|| "$k.self(this)".into()),
                    _ => None,
                };
            }
            Expression::CallExpression(it) => {
                return self.setting.requires.get(self.parsed.required(it)?.value.as_str()).cloned();
            }
            _ => return None,
        };
        Some(format!("$k.missing({},{})", quoted(unavailable), self.position(expression.span().start)))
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

fn is_given(name: &str) -> bool {
    globals::is_built_in(name) || matches!(name, "$k" | "console" | "arguments")
}
