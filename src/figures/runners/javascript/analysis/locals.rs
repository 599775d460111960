//! Follows a value into a local variable. After `const level = LEVELS[n]`, `level.speed` is a use of
//! `LEVELS[n].speed`, so the other keys of a level are not published.

use oxc_ast::AstKind::{self as Node, *};
use oxc_ast::ast::{BindingPattern, CallExpression as Call, ForStatementLeft};

use super::outline::How;
use super::target::{ITEM, Target, Variable};
use super::walker::Walker;
use crate::figures::runners::javascript::globals::{self, is_in};
use crate::figures::runners::javascript::tree::at;

/// A value with more uses than this, through all its local names, counts as handed over.
pub const MOST_USES: usize = 256;

impl<'a> Walker<'a> {
    /// If `place` declares a local variable that keeps the value, notes its uses and returns true.
    pub fn follow_local(&mut self, source: Node<'a>, place: Node<'a>, value: &Target) -> bool {
        if value.variable == Variable::Unnamed {
            return false;
        }
        let Some(uses) = self.uses_of_local(place).filter(|it| it.len() <= self.uses_left) else {
            return false;
        };
        self.uses_left -= uses.len();
        self.note(source, value.clone(), How::Test);
        uses.into_iter().for_each(|it| self.follow(it, it, value.clone()));
        true
    }

    fn uses_of_local(&self, place: Node<'a>) -> Option<Vec<Node<'a>>> {
        let parsed = self.parsed;
        // In TypeScript, `namespace N { export const a }` and `constructor(private a)` store `a` in an object.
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
        let symbol = name.symbol_id();
        let mut around = parsed.nodes.ancestor_kinds(name.node_id()).take_while(|it| !it.is_function_like());
        if parsed.is_top_symbol(symbol) || !parsed.is_fixed(symbol) || around.any(is_key) {
            return None;
        }
        let references = parsed.scoping.get_resolved_references(symbol).filter(|it| it.is_value());
        let uses: Vec<_> = references.map(|it| parsed.nodes.kind(it.node_id())).collect();
        // After `const run = game.run`, `run()` is not `game.run()`, since its `this` differs.
        (!uses.iter().any(|it| parsed.is_called(*it))).then_some(uses)
    }

    /// Notes `for (const item of list)`. It counts as a method call, since it changes an iterator.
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
        let (item, index) = (list.with(ITEM), usize::from(name.starts_with("reduce")));
        let callback = call.arguments.first().filter(|_| globals::takes_callback(name));
        let callback = callback.and_then(|it| it.as_expression()).map(|it| self.parsed.inner(at(it)));
        let parameters = callback.and_then(|it| self.parsed.parameters(it));
        // Without a first value, `reduce` starts from an item.
        let has_first = call.arguments.get(index).is_some_and(|it| !it.is_spread());
        match parameters.filter(|_| has_first) {
            Some(all) => {
                _ = all.items.get(index).map(|it| self.store(source, FormalParameter(it), item.clone()))
            }
            None if is_in("at slice", name) => {}
            None => return self.note(source, item, How::Pass),
        }
        let next = self.parsed.parent(CallExpression(call));
        let key = next.as_static_member_expression().map_or("", |it| it.property.name.as_str());
        match (name, self.parsed.parent(next), key) {
            ("at" | "find" | "findLast", ..) => self.follow(source, CallExpression(call), item),
            ("filter" | "slice", CallExpression(it), key)
                if globals::only_reads(key)
                    && self.parsed.is_called(next)
                    && !self.parsed.hands_over_list(it) =>
            {
                self.follow_items(source, it, &list.with(key));
            }
            ("filter" | "slice", _, key) if key != "length" => self.note(source, item, How::Pass),
            _ => {}
        }
    }
}
