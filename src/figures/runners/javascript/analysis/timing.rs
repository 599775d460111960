//! Takes a call or an assignment, and finds the callback that it leaves to a timer or a listener. No such
//! callback ever runs in a figure, so it is cut out.

use oxc_ast::AstKind as Node;
use oxc_ast::ast::{CallExpression, Expression};
use oxc_span::{GetSpan, Span};

use super::names::Names;
use super::outline::{Timing, Variable};
use crate::figures::runners::javascript::globals;

#[derive(Clone, Copy)]
pub struct Callback {
    pub timing: Timing,
    /// The code that has this timing.
    pub span: Span,
    /// The text to cut out, and what takes its place.
    pub cut: (Span, &'static str),
}

/// Anything else, such as `makeListener()`, does something before the callback is handed over.
fn is_function_or_name(it: &&Expression) -> bool {
    let it = it.get_inner_expression();
    it.is_function() || it.is_identifier_reference() || it.is_member_expression()
}

/// In its place stands a function that stops the figure if anything does call it.
fn user_listener(span: Span, listener: &Expression) -> Callback {
    Callback { timing: Timing::User, span, cut: (listener.span(), " $k.absent(\"it fires a user's event\")") }
}

impl<'a> Names<'a> {
    pub fn callback(&self, node: Node<'a>) -> Option<Callback> {
        let Node::AssignmentExpression(it) = node else {
            return self.callback_of(node.as_call_expression()?);
        };
        // `button.onclick = …`, or the global `onclick = …`
        let key = self.split(self.first_child(node)).map(|(_, key)| key).or_else(|| {
            if let Variable::Global(name) = self.target(node)?.variable { Some(name) } else { None }
        })?;
        let is_listener = globals::is_user_event(key.strip_prefix("on")?) && is_function_or_name(&&it.right);
        is_listener.then(|| user_listener(it.span, &it.right))
    }

    fn callback_of(&self, call: &'a CallExpression<'a>) -> Option<Callback> {
        let given = |index: usize| call.arguments.get(index)?.as_expression().filter(is_function_or_name);
        let first = call.arguments.first()?.as_expression()?;
        let event = self.inner(first).as_string_literal().map(|it| it.value.as_str());
        let for_user = event.is_some_and(|it| it.split([' ', ',']).all(globals::is_user_event));
        // A worker has timers and listeners too, so these calls succeed.
        let in_worker = |callback: &Expression, timing| {
            let span = Span::new(call.span.start, callback.span().end);
            Callback { timing, span, cut: (span, "$k.later(0") }
        };
        let listener = |it: &Expression| user_listener(it.span(), it);
        let is_jquery = self.parsed.text(call).starts_with("$(");
        Some(match self.owner_and_method(&call.callee) {
            (Some(name), None) if globals::is_timer(name) && call.arguments.len() <= 2 => {
                in_worker(given(0)?, Timing::Later)
            }
            (Some("addEventListener"), None) if for_user => in_worker(given(1)?, Timing::User),
            (Some("addEventListener"), None) if event.is_some() || given(0).is_some() => {
                in_worker(given(1)?, Timing::Later)
            }
            (_, Some("addEventListener" | "on")) if for_user => listener(given(1)?),
            (_, Some(event)) if is_jquery && globals::is_user_event(event) => listener(given(0)?),
            _ => return None,
        })
    }
}
