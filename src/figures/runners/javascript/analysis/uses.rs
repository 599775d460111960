//! Walks the code of a unit, and notes each use of a top-level name or a global in the outline. The walk goes
//! on in `visit.rs`, `assignments.rs` and `calls.rs`.

use oxc_ast::ast::*;
use oxc_ast_visit::{VisitJs, walk_js};
use oxc_semantic::SymbolId;
use oxc_span::{GetSpan, Span};
use rustc_hash::FxHashSet;

use super::outline::{
    self, ANY_KEY, Context, Form, How, Outline, Request, Shape, Target, Unit, Use, Variable,
};
use crate::figures::runners::javascript::globals;
use crate::figures::runners::javascript::parse::{Parsed, range};

pub struct Walker<'p, 'a> {
    pub parsed: &'p Parsed<'a>,
    pub outline: Outline,
    /// The index of the unit that the walk is in.
    pub current: usize,
    pub context: Context,
    /// The innermost function around the walk.
    pub function: Option<Span>,
    /// The function whose `this` the walk sees, and whether that has been used.
    pub this: Option<(Span, bool)>,
    /// How many branches, loops and blocks the walk is in.
    pub branches: usize,
    /// The counters that the loops around the walk have set, so that their earlier values do not matter.
    pub counters: Vec<Target>,
    /// Conditions, and expressions whose value is dropped.
    pub operands: FxHashSet<Span>,
}

impl<'p, 'a> Walker<'p, 'a> {
    pub fn new(parsed: &'p Parsed<'a>) -> Self {
        let (outline, current, context, function, this, branches, counters, operands) = Default::default();
        Self { parsed, outline, current, context, function, this, branches, counters, operands }
    }

    pub fn start(&mut self, span: Span, form: Form, declares: Vec<String>) {
        self.current = self.outline.units.len();
        self.outline.units.push(Unit { span: range(span), form, declares, ..Unit::default() });
    }

    pub fn unit(&mut self) -> &mut Unit {
        &mut self.outline.units[self.current]
    }

    pub fn note(&mut self, target: Target, how: How, span: Span) {
        let how =
            if !matches!(how, How::Set(_)) && self.counters.contains(&target) { How::Name } else { how };
        match &target.variable {
            Variable::Global(name) if name == "module" && target.path.is_empty() && how == How::Pass => {
                return self.note(Target::of(Variable::Exports(0)), how, span);
            }
            Variable::Global(name) if matches!(&**name, "undefined" | "NaN" | "arguments" | "$k") => return,
            Variable::AnyImport | Variable::Anything if how == How::Pass => {
                self.unit().traits |= outline::KEEPS_STATE
            }
            Variable::Global(name) if name == "Proxy" => self.unit().traits |= u8::MAX,
            _ => {}
        }
        let (offset, context) = (span.start as usize, self.context);
        self.unit().uses.push(Use { target, how, offset, context });
    }

    pub fn request(&mut self, path: &StringLiteral, is_import: bool, is_bare: bool) -> usize {
        let (requests, offset) = (&mut self.outline.requests, path.span.start as usize);
        let known =
            requests.iter().position(|it| it.path == path.value.as_str() && it.is_import == is_import);
        let index = known.unwrap_or_else(|| {
            requests.push(Request { path: path.value.to_string(), offset, is_import, is_bare });
            requests.len() - 1
        });
        requests[index].is_bare |= is_bare;
        index
    }

    pub fn top_symbol(&self, symbol: SymbolId) -> Option<Target> {
        let scoping = self.parsed.scoping;
        let is_top = scoping.symbol_scope_id(symbol) == scoping.root_scope_id();
        is_top.then(|| Target::of(Variable::Top(0, scoping.symbol_name(symbol).into())))
    }

    pub fn named(&self, reference: &IdentifierReference) -> Option<Target> {
        let variable = match (self.parsed.symbol(reference), reference.name.as_str()) {
            (Some(symbol), _) => return self.top_symbol(symbol),
            (None, "exports") => Variable::Exports(0),
            (None, "require") => Variable::AnyImport,
            (None, "eval") => Variable::Anything,
            (None, name) if globals::is_global_object(name) => Variable::AnyGlobal,
            (None, name) => Variable::Global(name.into()),
        };
        Some(Target::of(variable))
    }

    /// What an expression names. Its computed keys are walked, and so is the whole if it names nothing.
    pub fn target(&mut self, expression: &Expression<'a>, how: &How) -> Option<Target> {
        let span = expression.span();
        match expression.get_inner_expression() {
            Expression::Identifier(it) => self.named(it).or_else(|| self.local(it, how)),
            Expression::ThisExpression(_) => {
                let Some((owner, is_used)) = &mut self.this else {
                    return Some(Target::of(Variable::Exports(0)));
                };
                *is_used = true;
                (Some(*owner) != self.function).then(|| self.captured(how));
                None
            }
            Expression::ChainExpression(it) if let Some(member) = it.expression.as_member_expression() => {
                self.member(member, how)
            }
            Expression::CallExpression(it) if let Some(path) = self.parsed.required(it) => {
                let request = self.request(path, false, self.operands.contains(&span));
                match self.function.is_none() && self.branches == 0 {
                    true => self.unit().loads.push(request),
                    false => {
                        self.note(Target::of(Variable::Loaded(request + 1)), How::Set(Shape::Plain), span)
                    }
                }
                Some(Target::of(Variable::Exports(request + 1)))
            }
            inner if let Some(member) = inner.as_member_expression() => self.member(member, how),
            inner => {
                self.unnamed(inner, how);
                None
            }
        }
    }

    pub fn member(&mut self, member: &MemberExpression<'a>, how: &How) -> Option<Target> {
        let mut key = member
            .static_property_name()
            .filter(|key| *key != "__proto__")
            .map_or(ANY_KEY.into(), String::from);
        if let MemberExpression::ComputedMemberExpression(it) = member {
            if let Expression::NumericLiteral(number) = &it.expression {
                key = number.value.to_string();
            }
            self.expression(&it.expression, How::Read);
        }
        let of_object = match how {
            How::Call if globals::only_reads(&key) || matches!(&*key, "call" | "apply") => How::Pass,
            How::Call | How::Set(_) => How::Set(Shape::Unknown),
            How::Read | How::Test => How::Read,
            _ => How::Pass,
        };
        let object = self.target(member.object(), &of_object)?;
        Some(match &object.variable {
            Variable::Global(name) if name == "module" && object.path.is_empty() && key == "exports" => {
                Target::of(Variable::Exports(0))
            }
            Variable::AnyGlobal if object.path.is_empty() && key != ANY_KEY => {
                Target::of(Variable::Global(key))
            }
            _ => object.with(&key),
        })
    }

    pub fn expression(&mut self, expression: &Expression<'a>, how: How) {
        if let Some(target) = self.target(expression, &how) {
            self.note(target, how, expression.span());
        }
    }

    /// Walks an expression whose items are taken out, as by `for … of`.
    pub fn items(&mut self, expression: &Expression<'a>) {
        if let Some(target) = self.target(expression, &How::Pass) {
            self.note(target.with(ANY_KEY), How::Pass, expression.span());
        }
    }

    /// A local variable has no target. But if a closure has captured it, it may outlive its function.
    pub fn local(&mut self, reference: &IdentifierReference, how: &How) -> Option<Target> {
        let declared = self.parsed.scoping.symbol_span(self.parsed.symbol(reference)?);
        if self.function.is_some_and(|function| !function.contains_inclusive(declared)) {
            self.captured(how);
        }
        None
    }

    fn captured(&mut self, how: &How) {
        self.unit().traits |= match how {
            How::Set(_) => outline::KEEPS_STATE,
            How::Pass | How::Name | How::Call => outline::SHARES_STATE,
            _ => 0,
        };
    }

    fn unnamed(&mut self, expression: &Expression<'a>, how: &How) {
        let onward = if matches!(how, How::Read | How::Test) { How::Read } else { How::Pass };
        match expression {
            Expression::BinaryExpression(it) => {
                self.expression(&it.left, How::Read);
                self.expression(&it.right, How::Read);
            }
            Expression::UnaryExpression(it) => {
                let of_argument = match it.operator {
                    UnaryOperator::Delete => How::Set(Shape::Plain),
                    UnaryOperator::Typeof => How::Test,
                    _ => How::Read,
                };
                self.expression(&it.argument, of_argument);
            }
            Expression::TemplateLiteral(it) => {
                it.expressions.iter().for_each(|it| self.expression(it, How::Read))
            }
            Expression::LogicalExpression(it) => self.choice(None, [&it.left, &it.right], &onward),
            Expression::ConditionalExpression(it) => {
                self.choice(Some(&it.test), [&it.consequent, &it.alternate], &onward);
            }
            Expression::SequenceExpression(it) if let Some((last, others)) = it.expressions.split_last() => {
                others.iter().for_each(|it| self.expression(it, How::Read));
                self.expression(last, if *how == How::Call { How::Call } else { onward });
            }
            Expression::AssignmentExpression(it) => {
                if let Some(target) = self.visit_assignment(it).filter(|_| onward == How::Pass) {
                    self.note(target, How::Pass, it.span);
                }
            }
            _ => walk_js::walk_expression(self, expression),
        }
    }

    fn choice(&mut self, test: Option<&Expression<'a>>, sides: [&Expression<'a>; 2], how: &How) {
        test.into_iter().for_each(|test| self.expression(test, How::Read));
        self.branches += 1;
        sides.into_iter().for_each(|side| self.expression(side, how.clone()));
        self.branches -= 1;
    }

    /// Walks the inside of a function. Returns whether it uses a `this` of its own.
    pub fn inside(
        &mut self,
        span: Span,
        has_this: bool,
        context: Context,
        walk: impl FnOnce(&mut Self),
    ) -> bool {
        let outer = (self.function.replace(span), self.this, std::mem::replace(&mut self.context, context));
        self.this = if has_this { Some((span, false)) } else { self.this };
        let counters = std::mem::take(&mut self.counters);
        walk(self);
        self.counters = counters;
        let own = if has_this { std::mem::replace(&mut self.this, outer.1) } else { None };
        (self.function, self.context) = (outer.0, outer.2);
        own.is_some_and(|(_, is_used)| is_used)
    }

    pub fn each_turn(&mut self, left: &ForStatementLeft<'a>, body: &Statement<'a>, shape: Shape) {
        let before = self.unit().uses.len();
        self.branches += 1;
        self.visit_for_statement_left(left);
        let set = self.unit().uses[before..].iter_mut().filter(|it| matches!(it.how, How::Set(_)));
        set.for_each(|it| it.how = How::Set(shape.clone()));
        self.visit_statement(body);
        self.branches -= 1;
    }

    pub fn handed(&self) -> Context {
        Context { is_handed: true, ..self.context }
    }
}
