//! Takes one node, and notes what it does that its names do not show: it may leave a callback to a timer or a
//! listener, load a file, or run a text as code.

use oxc_ast::AstKind::{self as Node, *};
use oxc_ast::ast::{Argument, Expression};
use oxc_span::{GetSpan, Span};

use super::outline::{How, Timing};
use super::target::{ANY_KEY, Target, Variable};
use super::walker::Walker;
use crate::figures::runners::javascript::globals;
use crate::figures::runners::javascript::parse::range;
use crate::figures::runners::javascript::tree::at;

/// In place of a user's listener stands a function that stops the figure if anything does call it.
const NO_LISTENER: &str = " $k.absent(\"it fires a user's event\")";

/// Anything else, such as `makeListener()`, does something before the callback is handed over.
fn is_function_or_name(it: &&Expression) -> bool {
    it.is_function() || it.is_identifier_reference() || it.is_member_expression()
}

impl<'a> Walker<'a> {
    pub fn note_hidden(&mut self, node: Node<'a>) {
        let (parsed, mut around) = (self.parsed, self.parsed.nodes.ancestor_kinds(node.node_id()));
        let (Some(site), parent) = (self.site(node), parsed.parent(node)) else { return };
        let callback = self.callback(node).map(|(span, timing, text)| (range(span), timing, text.into()));
        let cuts = &mut self.outline.units[site.unit].replacements;
        cuts.extend(callback);
        // A timer that names a local variable may change that. It is left in, and so its statement cannot run.
        if let Some(declared) = parsed.local_declaration(node).filter(|_| site.timing == Timing::Later) {
            cuts.retain(|(cut, ..)| !cut.contains(&site.offset) || cut.contains(&range(declared).start));
        }
        self.outline.units[site.unit].keys.extend(match node {
            IdentifierName(it) => Some(it.name.to_string()),
            StringLiteral(it) => Some(it.value.into()),
            _ => matches!(node, ForInStatement(_)).then(|| ANY_KEY.into()),
        });
        let is_branch = |it| matches!(it, IfStatement(_) | LogicalExpression(_) | ConditionalExpression(_));
        let reached = match node {
            _ if let Some(path) = parsed.loaded_by(node) => {
                let request = self.request(path, false);
                self.outline.requests[request].is_bare |= matches!(parent, ExpressionStatement(_));
                if matches!(node, CallExpression(_)) && parsed.is_top_level(node) && !around.any(is_branch) {
                    return self.outline.units[site.unit].loads.push(request);
                }
                Variable::Loaded(request + 1)
            }
            CallExpression(it) if let Some(it) = self.reached_by(&it.callee, &it.arguments) => it,
            NewExpression(it) if let Some(it) = self.reached_by(&it.callee, &it.arguments) => it,
            ImportExpression(_) => Variable::Anything,
            // These decide whether the rest of the file runs.
            ReturnStatement(_) if !around.any(Node::is_function_like) => Variable::Anything,
            ThrowStatement(_) if matches!(parent, Program(_)) => Variable::Anything,
            _ if let Some(it) = parsed.reaches(node) => return self.follow(node, node, Target::of(it)),
            _ => return,
        };
        self.note(node, Target::of(reached), How::Pass);
    }

    /// The variable that stands for whatever a call may change without naming it.
    fn reached_by(&self, callee: &'a Expression<'a>, arguments: &'a [Argument<'a>]) -> Option<Variable> {
        let first = arguments.first().map_or("", |it| self.parsed.text(it));
        let name = self.callee(callee);
        // Outside strict mode, `this` is the global object in a plain call, and in a timer's callback.
        let is_unbound = matches!((name, arguments), ((Some(_), None), _) | ((_, Some("forEach")), [_]));
        let given = arguments.iter().filter_map(Argument::as_expression).filter(|_| is_unbound);
        let mut called = given.chain([callee]).map(|it| self.parsed.inner(at(it)).node_id());
        let uses_this = called.any(|it| self.users_of_this.contains(&it));
        let is_global = uses_this && !self.outline.is_strict || name == (Some("Function"), None);
        let variable = if is_global { Variable::Window } else { Variable::Anything };
        (is_global || globals::runs_text(name, first)).then_some(variable)
    }

    /// No callback ever runs in a figure. Returns the text to cut out, its timing, and what takes its place.
    fn callback(&self, node: Node<'a>) -> Option<(Span, Timing, &'static str)> {
        let listener = |it: &Expression| (it.span(), Timing::User, NO_LISTENER);
        if let (AssignmentExpression(it), true) = (node, self.parsed.is_statement(node)) {
            // `button.onclick = …`, or the global `onclick = …`
            let left = Some(self.parsed.text(&it.left)).filter(|it| !self.outline.declared.contains(*it))?;
            let is_listener = globals::is_user_listener(left.rsplit('.').next()?);
            return Some(&it.right).filter(|it| is_listener && is_function_or_name(it)).map(listener);
        }
        let CallExpression(call @ oxc_ast::ast::CallExpression { arguments, .. }) = node else { return None };
        let given = |index: usize| arguments.get(index)?.as_expression().filter(is_function_or_name);
        let event = if let Argument::StringLiteral(it) = arguments.first()? { it.value.as_str() } else { "" };
        let for_user = event.split([' ', ',']).all(globals::is_user_event);
        // A worker has timers and listeners too, so these calls succeed.
        let (callback, timing) = match self.callee(&call.callee) {
            (Some(it), None) if globals::is_timer(it) && arguments.len() <= 2 => (given(0)?, Timing::Later),
            (Some("addEventListener"), None) if for_user => (given(1)?, Timing::User),
            (Some("addEventListener"), None) if !event.is_empty() => (given(1)?, Timing::Later),
            (_, Some("addEventListener" | "on")) if for_user => return given(1).map(listener),
            _ => return None,
        };
        Some((Span::new(call.span.start, callback.span().end), timing, "$k.later(0"))
    }
}
