//! The edits that let a rehearsal see what a program keeps to itself: its variables, those that its closures
//! have captured, and its private fields.

use oxc_ast::ast::{Expression, PrivateIdentifier};
use oxc_semantic::{ScopeId, SymbolId};
use oxc_span::Span;

use super::Guard;
use crate::figures::runners::javascript::edits::quoted;
use crate::figures::runners::javascript::pieces::DEFAULT;

impl<'a> Guard<'_, 'a> {
    /// A statement that gives the rehearsal a function to read each top-level name. Call it after the walk,
    /// which fills `implied`.
    pub fn variables(&self) -> String {
        let scoping = self.parsed.scoping;
        let declared = self.values_in(scoping.root_scope_id()).map(|symbol| scoping.symbol_name(symbol));
        let names = declared.chain(self.implied.iter().map(String::as_str)).chain([DEFAULT]);
        let readers: Vec<_> = names.map(|name| format!("[{},()=>{name}]", quoted(name))).collect();
        format!("$k.variables({},[{}],module);", self.order.file, readers.join(","))
    }

    /// Statements that let the rehearsal read those variables of a scope which an inner function uses, since
    /// they may outlive the scope.
    pub(super) fn captured(&self, scope: ScopeId) -> String {
        if !self.order.is_rehearsal {
            return String::new();
        }
        let scoping = self.parsed.scoping;
        let is_captured = |symbol: &SymbolId| {
            scoping.get_resolved_references(*symbol).any(|reference| {
                let mut between = scoping.scope_ancestors(reference.scope_id()).take_while(|it| *it != scope);
                between.any(|it| scoping.scope_flags(it).is_function())
            })
        };
        let captured = self.values_in(scope).filter(is_captured);
        captured.map(|symbol| format!("$k.capture(()=>{});", scoping.symbol_name(symbol))).collect()
    }

    /// A statement that lets the rehearsal read a function's `this`, if an arrow function inside it may use
    /// that.
    pub(super) fn captured_this(&self, function: Span) -> &'static str {
        let text = self.parsed.text(&function);
        let is_captured = self.order.is_rehearsal && text.contains("=>") && text.contains("this");
        if is_captured { "$k.capture(()=>$k.self(this));" } else { "" }
    }

    /// Visits the test of an `if` or a `? :`. A rehearsal may reverse its answer, to try the other branch.
    pub(super) fn decided(&mut self, test: &Expression<'a>) {
        if self.order.is_rehearsal { self.wrap(test, "$k.decide(".into(), ")") } else { self.tested(test) }
    }

    /// In a rehearsal, makes `#count` an ordinary property. `is_quoted` is for `#count in x`, where the name
    /// must become a string.
    pub(super) fn uncover(&mut self, name: &PrivateIdentifier, is_quoted: bool) {
        if self.order.is_rehearsal {
            let plain = format!(" $private_{}", name.name);
            self.edits.replace(name.span, if is_quoted { quoted(plain.trim()) } else { plain });
        }
    }

    fn values_in(&self, scope: ScopeId) -> impl Iterator<Item = SymbolId> {
        let scoping = self.parsed.scoping;
        scoping.iter_bindings_in(scope).filter(|symbol| {
            let flags = scoping.symbol_flags(*symbol);
            flags.is_value() && !flags.is_ambient() && !flags.is_import()
        })
    }
}
