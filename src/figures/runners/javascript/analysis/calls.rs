//! The part of the walk that handles calls: which arguments are only read, and which are callbacks for later.

use std::ops::Range;

use oxc_ast::ast::{Argument, Expression};
use oxc_ast_visit::VisitJs;
use oxc_span::{GetSpan, Span};

use super::outline::{ANY_KEY, How, KEEPS_STATE, RUNS_ON_READ, Shape, Target, Timing, Variable};
use super::uses::Walker;
use crate::figures::runners::javascript::globals;

impl<'a> Walker<'_, 'a> {
    /// `Math` and `max` for `Math.max`, and `setTimeout` alone for `window.setTimeout`. The first is a global.
    pub fn owner_and_method<'e>(&self, callee: &'e Expression<'a>) -> (Option<&'e str>, Option<&'e str>) {
        let Some(member) = callee.get_inner_expression().as_member_expression() else {
            return (self.parsed.global(callee), None);
        };
        match (self.parsed.global(member.object()), member.static_property_name()) {
            (Some(owner), method) if globals::is_global_object(owner) => (method, None),
            both => both,
        }
    }

    pub fn is_inert(&self, callee: &Expression<'a>) -> bool {
        matches!(self.owner_and_method(callee), (Some(owner), method) if globals::is_inert(owner, method))
    }

    pub fn replace(&mut self, bytes: Range<u32>, timing: Timing, text: String) {
        self.unit().replacements.push((bytes.start as usize..bytes.end as usize, timing, text));
    }

    pub fn call(&mut self, callee: &Expression<'a>, arguments: &[Argument<'a>], span: Span, how: How) {
        let (owner, method) = self.owner_and_method(callee);
        let given = |index: usize| arguments.get(index).and_then(Argument::as_expression);
        let event = if let Some(Expression::StringLiteral(it)) = given(0) { it.value.as_str() } else { "" };
        let for_user = event.split([' ', ',']).all(globals::is_user_event);
        self.note_unseen(owner, method, arguments, span);

        // A worker has timers and listeners too. So the call succeeds, and its callback never runs.
        let callback = match (owner, method) {
            (Some(name), None) if globals::is_timer(name) && arguments.len() <= 2 => Some((0, Timing::Later)),
            (Some("addEventListener"), None)
                if given(0).is_some_and(|it| it.is_literal() || it.is_identifier_reference()) =>
            {
                Some((1, if for_user { Timing::User } else { Timing::Later }))
            }
            _ => None,
        };
        if let Some((index, timing)) = callback
            && let Some(callback) = given(index).filter(|it| self.callback(it, timing))
        {
            self.replace(span.start..callback.span().end, timing, "$k.later(0".into());
            return arguments[index + 1..].iter().for_each(|it| self.visit_argument(it));
        }

        // As a statement, `Object.assign(a, { b })` is `a.b = b`.
        if let ((Some("Object"), Some("assign")), [object, Argument::ObjectExpression(literal)]) =
            ((owner, method), arguments)
            && self.operands.contains(&span)
            && literal.properties.iter().all(|it| it.as_property().is_some())
            && let Some(object) =
                object.as_expression().filter(|it| it.is_identifier_reference() || it.is_member_expression())
            && let Some(target) = self.target(object, &How::Set(Shape::Unknown))
        {
            self.object(&target, literal);
            return self.note(target.with(ANY_KEY), How::Name, span);
        }

        let target = match callee.get_inner_expression() {
            // Outside strict mode, `this` in a plain call is the global object.
            Expression::FunctionExpression(it) => {
                let is_global =
                    self.function_body(it, self.handed()) && how == How::Call && !self.outline.is_strict;
                is_global.then(|| Target::of(Variable::AnyGlobal))
            }
            _ => self.target(callee, &how),
        };
        let list = target.as_ref().and_then(Target::split).map(|(object, _)| object.with(ANY_KEY));
        for (index, argument) in arguments.iter().enumerate() {
            let Some(value) = argument.as_expression() else {
                self.visit_argument(argument);
                continue;
            };
            match (owner, method, &list) {
                (_, Some("addEventListener" | "on"), _)
                    if index == 1 && for_user && self.user_listener(value) => {}
                (_, Some(event), None)
                    if globals::is_user_event(event)
                        && self.parsed.text(callee).starts_with("$(")
                        && self.user_listener(value) => {}
                (_, Some("push" | "unshift" | "fill" | "splice"), Some(items)) if self.function.is_none() => {
                    self.assign(items.clone(), value, span);
                }
                (_, Some("push" | "unshift" | "fill" | "splice"), Some(items)) if !value.is_literal() => {
                    self.visit_expression(value);
                    self.note(items.clone(), How::Set(Shape::Unknown), span);
                }
                _ if self.is_inert(callee) => self.expression(value, How::Read),
                (Some("Object"), Some("keys" | "hasOwn"), _) => self.expression(value, How::Read),
                (Some("Object"), Some("values" | "entries"), _) | (Some("Set" | "Map"), None, _) => {
                    self.items(value)
                }
                (Some("Object"), Some("assign"), _) if index > 0 => self.items(value),
                (Some("Object"), Some("assign" | "defineProperty" | "defineProperties"), _) if index == 0 => {
                    let key = given(1).filter(|_| method == Some("defineProperty"));
                    let key = if let Some(Expression::StringLiteral(it)) = key {
                        it.value.as_str()
                    } else {
                        ANY_KEY
                    };
                    if let Some(object) = self.target(value, &How::Set(Shape::Unknown)) {
                        self.note(object.with(key), How::Set(Shape::Unknown), span);
                    }
                }
                // `$(window)` only wraps it.
                (Some(_), None, _) if arguments.len() == 1 && self.parsed.global(value) == Some("window") => {
                }
                _ => self.expression(value, How::Pass),
            }
        }
        if let Some(target) = target {
            self.note(target, how, span);
        }
    }

    /// Notes what a call may do that its names do not show.
    fn note_unseen(
        &mut self,
        owner: Option<&str>,
        method: Option<&str>,
        arguments: &[Argument<'a>],
        span: Span,
    ) {
        let first = arguments.first().map_or("", |it| self.parsed.text(it));
        let is_text = first.starts_with(['"', '\'', '`']);
        // `$("#go").click(start)` only listens.
        let listens = |name| globals::is_user_event(name) && !arguments.is_empty();
        self.outline.fires_events |=
            method.or(owner).is_some_and(|name| globals::fires_event(name) && !listens(name));
        match (owner, method) {
            (_, Some("bind")) => self.unit().traits |= KEEPS_STATE,
            (_, Some("defineProperty" | "defineProperties" | "create")) => self.unit().traits |= RUNS_ON_READ,
            (Some("Function"), None) => self.note(Target::of(Variable::AnyGlobal), How::Pass, span),
            _ => {}
        }
        let runs_text = match (owner, method) {
            (Some("importScripts"), None) => true,
            (Some(name), None) => globals::is_timer(name) && is_text,
            (Some("document"), Some("write" | "writeln")) => first.to_ascii_lowercase().contains("<scr"),
            (_, Some("createElement")) => first.trim_matches(['"', '\'', '`']).eq_ignore_ascii_case("script"),
            _ => false,
        };
        if runs_text {
            self.note(Target::of(Variable::Anything), How::Call, span);
        }
    }

    /// Takes a listener out, and leaves a function that stops the figure if anything does call it.
    pub fn user_listener(&mut self, listener: &Expression<'a>) -> bool {
        let (span, is_taken) = (listener.span(), self.callback(listener, Timing::User));
        if is_taken {
            self.replace(
                span.start..span.end,
                Timing::User,
                " $k.absent(\"it fires a user's event\")".into(),
            );
        }
        is_taken
    }

    /// Walks a callback as code that runs at another time, if its names say all that it may change. Otherwise
    /// this walks nothing, and the callback is left to count as any other argument does.
    fn callback(&mut self, callback: &Expression<'a>, timing: Timing) -> bool {
        let is_known = match callback.get_inner_expression() {
            Expression::Identifier(name) => self.named(name).is_some() || timing == Timing::User,
            other => other.is_function() || timing == Timing::User && other.is_member_expression(),
        };
        if !is_known {
            return false;
        }
        let (outer, unit) = (self.context, self.unit());
        let (traits, uses, replacements) =
            (std::mem::take(&mut unit.traits), unit.uses.len(), unit.replacements.len());
        self.context.timing = if outer.timing > timing { outer.timing } else { timing };
        self.expression(callback, How::Pass);
        self.context = outer;
        let (is_nested, unit) = (self.function.is_some() || self.branches > 0, self.unit());
        let may_change_locals = is_nested && timing == Timing::Later && unit.traits & !RUNS_ON_READ != 0;
        unit.uses.truncate(if may_change_locals { uses } else { usize::MAX });
        unit.replacements.truncate(replacements);
        unit.traits = traits;
        !may_change_locals
    }
}
