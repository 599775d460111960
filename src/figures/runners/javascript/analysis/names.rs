//! Takes an expression, and says which target it names.

use oxc_ast::AstKind as Node;
use oxc_semantic::SymbolId;

use super::outline::{ANY_KEY, Target, Variable};
use super::walker::Walker;
use crate::figures::runners::javascript::globals::{is_global_object, is_in};
use crate::figures::runners::javascript::tree::at;

pub fn top(name: &str) -> Target {
    Target::of(Variable::Top(0, name.into()))
}

impl<'a> Walker<'a> {
    pub fn target(&self, node: Node<'a>) -> Option<Target> {
        let (parsed, requests) = (self.parsed, &self.outline.requests);
        let (object, key) = match node {
            Node::IdentifierReference(it) if parsed.scoping.get_reference(it.reference_id()).is_value() => {
                let Some(symbol) = parsed.symbol(it) else { return global(&it.name) };
                // Inside `var A = class B {}`, `B` names `A`.
                let own = || self.stored.get(&parsed.scoping.symbol_declaration(symbol)).cloned();
                return self.top_symbol(symbol).or_else(own);
            }
            Node::BindingIdentifier(it) => return self.top_symbol(it.symbol_id.get()?),
            Node::ThisExpression(_) if parsed.owner_of(node).is_none() => return global("exports"),
            Node::CallExpression(it) => {
                let path = parsed.required(it)?.value;
                let request = requests.iter().position(|it| it.path == path.as_str() && !it.is_import)?;
                return Some(Target::of(Variable::Exports(request + 1)));
            }
            Node::AssignmentExpression(_) => return self.target(parsed.inner(parsed.first_child(node))),
            _ if let Some(taken) = parsed.taken_from(node) => taken,
            _ => {
                let name = node.as_member_expression_kind()?.static_property_name();
                let index = || at(&node.as_computed_member_expression()?.expression).as_numeric_literal();
                let whole = || Some(index()?.value.to_string()).filter(|it| it.parse::<u32>().is_ok());
                (parsed.first_child(node), name.map(|it| it.to_string()).or_else(whole))
            }
        };
        let (object, key) = (parsed.inner(object), key.filter(|it| it != "__proto__"));
        // `this.constructor` names the class that the method is stored in, and `arguments.callee` the function.
        if let (Some(method), Some("constructor" | "callee")) = (parsed.owner_of(object), key.as_deref()) {
            let Target { variable, path } = self.stored.get(&method.node_id())?.clone();
            return Some(Target {
                variable,
                path: path.into_iter().take_while(|it| it != "prototype").collect(),
            });
        }
        match (self.target(object)?, key.as_deref().unwrap_or(ANY_KEY)) {
            (it, "exports") if it.variable == Variable::Anything => global("exports"),
            (it, key) if it.variable == Variable::Anything && is_in("resolve paths id filename", key) => None,
            (object, key) => Some(object.with(key)),
        }
    }

    fn top_symbol(&self, symbol: SymbolId) -> Option<Target> {
        self.parsed.is_top_symbol(symbol).then(|| top(self.parsed.scoping.symbol_name(symbol)))
    }
}

fn global(name: &str) -> Option<Target> {
    Some(Target::of(match name {
        "undefined" | "NaN" | "arguments" | "$k" | "$ignored" => return None,
        "exports" => Variable::Exports(0),
        "eval" | "require" | "module" => Variable::Anything,
        _ if is_global_object(name) => Variable::AnyGlobal,
        _ => Variable::Global(name.into()),
    }))
}
