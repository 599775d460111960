//! Follows a value into a local variable. After `const level = LEVELS[n]`, `level.speed` is a use of
//! `LEVELS[n].speed`, so the other keys of a level are not published.

use oxc_ast::AstKind::{self as Node, *};
use oxc_ast::ast::{BindingPattern, CallExpression as Call, ForStatementLeft};

use super::outline::How;
use super::target::{COPY, ITEM, Target, Variable};
use super::walker::Walker;
use crate::figures::runners::javascript::globals;
use crate::figures::runners::javascript::tree::at;

/// A value with more uses than this, through all its local names, counts as handed over.
pub const MOST_USES: usize = 256;

impl<'a> Walker<'a> {
    /// If `place` declares a local variable that keeps the value, notes its uses and returns true.
    pub fn follow_local(&mut self, source: Node<'a>, place: Node<'a>, value: &Target) -> bool {
        let uses = self.uses_of_local(place).filter(|it| it.len() <= self.uses_left);
        let Some(uses) = uses.filter(|_| value.variable != Variable::Unnamed) else { return false };
        self.uses_left -= uses.len();
        self.note(source, value.clone(), How::Test);
        uses.into_iter().for_each(|it| self.follow(it, it, value.clone()));
        true
    }

    fn uses_of_local(&self, place: Node<'a>) -> Option<Vec<Node<'a>>> {
        let parsed = self.parsed;
        // TypeScript's `export` in a namespace, and `private` before a parameter, make a key of it too.
        let is_key = |it: Node| {
            matches!(it, ExportDeclaration(_)) || it.as_formal_parameter().is_some_and(|it| it.has_modifier())
        };
        let pattern = match place {
            VariableDeclarator(it) => &it.id,
            FormalParameter(it) => &it.pattern,
            BindingProperty(it) => &it.value,
            _ => return None,
        };
        let BindingPattern::BindingIdentifier(name) = pattern else { return None };
        let references = parsed.scoping.get_resolved_references(name.symbol_id()).filter(|it| it.is_value());
        let uses: Vec<_> = references.map(|it| parsed.nodes.kind(it.node_id())).collect();
        let around = parsed.nodes.ancestor_kinds(name.node_id());
        let is_local = !parsed.is_top_symbol(name.symbol_id())
            && !around.take_while(|it| !it.is_function_like()).any(is_key);
        // A method that is called by another name has another `this`.
        (is_local && parsed.is_fixed(name.symbol_id()) && !uses.iter().any(|it| parsed.is_called(*it)))
            .then_some(uses)
    }

    /// Notes `for (const item of list)`, as a call of a method that gives the items.
    pub fn follow_loop(&mut self, source: Node<'a>, left: &'a ForStatementLeft<'a>, list: Target) {
        self.note(source, list.with(ITEM), How::Call);
        match left {
            ForStatementLeft::VariableDeclaration(it) => {
                self.store(source, VariableDeclarator(&it.declarations[0]), list.with(ITEM));
            }
            _ => self.note(source, list.with(ITEM), How::Pass),
        }
    }

    /// Notes where the items go, in case this is the call of an array's method.
    pub fn follow_items(&mut self, source: Node<'a>, call: &'a Call<'a>, method: &Target) {
        let Some((list, name)) = method.split().filter(|it| globals::only_reads(it.1)) else { return };
        let index = usize::from(name.starts_with("reduce"));
        let callback = call.arguments.first().filter(|_| globals::takes_callback(name));
        let callback = callback.and_then(|it| it.as_expression()).map(|it| self.parsed.inner(at(it)));
        let parameters = callback.and_then(|it| self.parsed.parameters(it));
        // Without a first value, `reduce` starts from an item.
        let has_first = call.arguments.get(index).is_some_and(|it| !it.is_spread());
        let Some(parameters) = parameters.filter(|_| has_first) else {
            return self.note(source, list.with(ITEM), How::Pass);
        };
        parameters.items.get(index).inspect(|it| self.store(source, FormalParameter(it), list.with(ITEM)));
        match name {
            "find" | "findLast" => self.follow(source, CallExpression(call), list.with(ITEM)),
            "filter" => self.follow(source, CallExpression(call), list.with(COPY)),
            _ => {}
        }
    }
}
