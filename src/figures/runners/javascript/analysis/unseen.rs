//! Takes one node of a unit, and notes what it may do that its names do not show.

use oxc_ast::AstKind as Node;
use oxc_ast::ast::{Argument, Expression, PropertyKey, PropertyKind};
use oxc_span::GetSpan;

use super::fate::Fate;
use super::names::{Names, is_choice};
use super::outline::{How, Outline, Unit, Variable};
use crate::figures::runners::javascript::globals;

/// Whether the language itself may call the method at this key.
fn is_hook(key: &PropertyKey) -> bool {
    let is_conversion = |name: &str| globals::is_in("valueOf toString toJSON", name);
    !key.is_private_identifier() && key.static_name().is_none_or(|it| is_conversion(&it))
}

impl<'a> Names<'a> {
    /// Returns the variable that stands for whatever the node may change in this way.
    pub fn unseen(&self, node: Node<'a>, fate: &Fate, file: &mut Outline, unit: usize) -> Option<Variable> {
        let unit = &mut file.units[unit];
        let mut around = self.parsed.nodes.ancestor_kinds(node.node_id());
        match node {
            _ if let Some(request) = self.request(node) => {
                file.requests[request].is_bare |= *fate == Fate::Dropped;
                let is_branch = |it| is_choice(it) || matches!(it, Node::IfStatement(_));
                if node.as_import_expression().is_some() || !self.is_top_level(node) || around.any(is_branch)
                {
                    return Some(Variable::Loaded(request + 1));
                }
                unit.loads.push(request);
            }
            Node::ImportExpression(_) => return Some(Variable::AnyImport),
            Node::CallExpression(it) => {
                return self.call(&it.callee, &it.arguments, unit, &mut file.fires_events);
            }
            Node::NewExpression(it) => {
                return self.call(&it.callee, &it.arguments, unit, &mut file.fires_events);
            }
            // Outside strict mode, `this` in a plain call is the global object.
            Node::Function(_) if *fate == Fate::Used(How::Call) && self.uses_this(node) => {
                return (!file.is_strict).then_some(Variable::AnyGlobal);
            }
            Node::ObjectProperty(it) => unit.has_getters |= it.kind != PropertyKind::Init || is_hook(&it.key),
            Node::MethodDefinition(it) => unit.has_getters |= it.kind.is_accessor() || is_hook(&it.key),
            Node::ReturnStatement(_) => unit.returns |= !around.any(Node::is_function_like),
            Node::ThrowStatement(_) => unit.returns |= matches!(self.parent(node), Node::Program(_)),
            _ if node.is_member_expression_kind()
                && matches!(fate, Fate::Used(How::Set(_)) | Fate::Updated) =>
            {
                let object = self.first_child(node).span().source_text(self.parsed.program.source_text);
                let ways = [".constructor", ".__proto__", "getPrototypeOf(", "new.target"];
                return ways.iter().any(|it| object.contains(it)).then_some(Variable::AnyClass);
            }
            _ => {}
        }
        None
    }

    fn call(
        &self,
        callee: &'a Expression<'a>,
        all: &[Argument],
        unit: &mut Unit,
        fires: &mut bool,
    ) -> Option<Variable> {
        let first = all.first().map_or("", |it| self.parsed.text(it));
        let name @ (owner, method) = self.owner_and_method(callee);
        // `$("#go").click(start)` only listens.
        let listens = |name| globals::is_user_event(name) && !all.is_empty();
        *fires |= method.or(owner).is_some_and(|it| globals::fires_event(it) && !listens(it));
        match name {
            (_, Some("bind")) => unit.keeps_state |= all.len() > 1 || !globals::is_built_in(first),
            (_, Some("defineProperty" | "defineProperties" | "create")) => unit.has_getters = true,
            (Some("Proxy"), _) => (unit.keeps_state, unit.has_getters) = (true, true),
            (Some("Function"), None) => return Some(Variable::AnyGlobal),
            _ => {}
        }
        globals::runs_text(name, first).then_some(Variable::Anything)
    }
}
