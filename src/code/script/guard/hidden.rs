//! For a rehearsal only: the edits that let it see what a program keeps to itself. That is its variables, those that
//! its closures have captured, and its private fields.

use oxc_ast::ast::{Expression, PrivateIdentifier};
use oxc_semantic::{ScopeId, SymbolId};
use oxc_span::Span;

use super::Guard;
use crate::code::script::edits::quoted;
use crate::code::script::pieces::DEFAULT;

impl<'a> Guard<'_, 'a> {
    /// A statement that hands over a way to read each top-level name. Call it after the walk, which finds `implied`.
    pub fn variables(&self) -> String {
        let scoping = self.parsed.scoping;
        let declared = self.values_in(scoping.root_scope_id()).map(|symbol| scoping.symbol_name(symbol));
        let names = declared.chain(self.implied.iter().map(String::as_str)).chain([DEFAULT]);
        let readers: Vec<_> = names.map(|name| format!("[{},()=>{name}]", quoted(name))).collect();
        format!("$k.variables({},[{}],module);", self.order.file, readers.join(","))
    }

    /// The same for those variables of a scope which a function inside it uses, and which may so outlive it.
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

    /// The same for a function's `this`, if an arrow function inside it may use that.
    pub(super) fn captured_this(&self, function: Span) -> &'static str {
        let text = self.parsed.text(&function);
        let is_captured = self.order.is_rehearsal && text.contains("=>") && text.contains("this");
        if is_captured { "$k.capture(()=>$k.self(this));" } else { "" }
    }

    /// Visits the test of an `if` or a `? :`, whose answer a rehearsal may turn round.
    pub(super) fn decided(&mut self, test: &Expression<'a>) {
        if self.order.is_rehearsal { self.wrap(test, "$k.decide(".into(), ")") } else { self.tested(test) }
    }

    /// Makes `#count` an ordinary property. Before `in`, its name must be a string.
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
