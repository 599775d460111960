//! The part of the walk that gives a target a value. It notes the value's `Shape`, and makes a unit of each key
//! of a literal object.

use oxc_ast::ast::*;
use oxc_ast_visit::{VisitJs, walk_js};
use oxc_span::{GetSpan, Span};

use super::outline::{ANY_KEY, Context, Form, How, RUNS_ON_READ, Shape, Target, Timing, Variable};
use super::uses::Walker;
use crate::figures::runners::javascript::globals;

impl<'a> Walker<'_, 'a> {
    pub fn assigned(&mut self, left: &SimpleAssignmentTarget<'a>) -> Option<Target> {
        let set = How::Set(Shape::Unknown);
        match left {
            SimpleAssignmentTarget::AssignmentTargetIdentifier(it) => {
                self.named(it).or_else(|| self.local(it, &set))
            }
            _ if let Some(member) = left.as_member_expression() => {
                let object = self.parsed.text(member.object());
                if [".constructor", ".__proto__", "getPrototypeOf(", "new.target"]
                    .iter()
                    .any(|it| object.contains(it))
                {
                    self.note(Target::of(Variable::AnyClass), How::Call, left.span());
                }
                self.member(member, &set)
            }
            _ => self.target(left.get_expression()?, &set),
        }
    }

    /// Returns the target, which is also the value of the whole.
    pub fn visit_assignment(&mut self, it: &AssignmentExpression<'a>) -> Option<Target> {
        let Some(left) = it.left.as_simple_assignment_target() else {
            self.items(&it.right);
            self.visit_assignment_target(&it.left);
            return None;
        };
        let key = left.as_member_expression().and_then(|it| it.static_property_name());
        let event = key.or(left.get_identifier_name()).and_then(|key| key.strip_prefix("on"));
        let target = self.assigned(left);
        let is_variable =
            matches!(&target, Some(Target { variable: Variable::Top(..), path }) if path.is_empty());
        if event.is_some_and(globals::is_user_event) && !is_variable && self.user_listener(&it.right) {
            return None;
        }
        let is_plain = !it.operator.is_assign() && !it.operator.is_logical();
        let Some(target) = target else {
            self.expression(&it.right, if is_plain { How::Read } else { How::Pass });
            return None;
        };
        if !it.operator.is_assign() {
            self.note(target.clone(), How::Read, it.span);
        }
        if is_plain {
            self.expression(&it.right, How::Read);
            self.note(target.clone(), How::Set(Shape::Plain), it.span);
        } else {
            self.assign(target.clone(), &it.right, it.span);
        }
        Some(target)
    }

    pub fn declarator(&mut self, it: &VariableDeclarator<'a>) {
        let name_of = |walker: &Self, pattern: &BindingPattern| match pattern {
            BindingPattern::BindingIdentifier(id) => walker.top_symbol(id.symbol_id()),
            _ => None,
        };
        match (name_of(self, &it.id), &it.id, &it.init) {
            (Some(target), _, Some(value)) => self.assign(target, value, it.span),
            (Some(target), _, None) => self.note(target, How::Set(Shape::Unset), it.span),
            (_, BindingPattern::ObjectPattern(pattern), Some(value)) if pattern.rest.is_none() => {
                let object = self.target(value, &How::Pass);
                for each in &pattern.properties {
                    let part =
                        object.as_ref().map(|it| it.with(&each.key.static_name().unwrap_or(ANY_KEY.into())));
                    if let (Some(name), Some(part)) = (name_of(self, &each.value), &part) {
                        self.link(name, part.clone(), each.span);
                        self.visit_property_key(&each.key);
                    } else {
                        part.into_iter().for_each(|part| self.note(part, How::Pass, each.span));
                        self.visit_binding_property(each);
                    }
                }
            }
            (_, pattern, value) => {
                match value {
                    Some(value) if pattern.is_binding_identifier() => self.visit_expression(value),
                    Some(value) => self.items(value),
                    None => {}
                }
                self.visit_binding_pattern(pattern);
            }
        }
    }

    /// Notes that `target` is another name for `value`. Only top-level code counts for that.
    pub fn link(&mut self, target: Target, value: Target, span: Span) {
        if self.counters.contains(&value) {
            self.note(value, How::Name, span);
            return self.note(target, How::Set(Shape::Plain), span);
        }
        let is_opaque = matches!(&value.variable, Variable::Global(it) if it == "module")
            || matches!(value.variable, Variable::AnyImport | Variable::Anything);
        let is_link = self.function.is_none() && !is_opaque;
        self.note(value.clone(), if is_link { How::Name } else { How::Pass }, span);
        self.note(target, How::Set(if is_link { Shape::Same(value) } else { Shape::Unknown }), span);
    }

    pub fn assign(&mut self, target: Target, value: &Expression<'a>, span: Span) {
        let (value, items) = (value.get_inner_expression(), target.with(ANY_KEY));
        let shape = match value {
            Expression::FunctionExpression(it) if self.is_at_top() => {
                return self.define_function(target, it);
            }
            Expression::ClassExpression(it) if self.is_at_top() => return self.define_class(target, it),
            Expression::ArrowFunctionExpression(it) if self.is_at_top() => {
                self.inside(it.span, false, self.defined(), |walker| {
                    walk_js::walk_arrow_function_expression(walker, it)
                });
                Shape::Function
            }
            Expression::ObjectExpression(it) => self.object(&target, it),
            Expression::ArrayExpression(it) => {
                let mut has_plain = false;
                for element in &it.elements {
                    match element.as_expression() {
                        Some(item) if is_plain_literal(item) && std::mem::replace(&mut has_plain, true) => {}
                        Some(item) => self.assign(items.clone(), item, item.span()),
                        None => {
                            self.visit_array_expression_element(element);
                            self.note(items.clone(), How::Set(Shape::Unknown), span);
                        }
                    }
                }
                Shape::List
            }
            Expression::LogicalExpression(it) => {
                return self.assign_either(target, [&it.left, &it.right], span);
            }
            Expression::ConditionalExpression(it) => {
                self.expression(&it.test, How::Read);
                return self.assign_either(target, [&it.consequent, &it.alternate], span);
            }
            Expression::AssignmentExpression(it) => match self.visit_assignment(it) {
                Some(inner) => return self.link(target, inner, span),
                None => Shape::Unknown,
            },
            Expression::CallExpression(it)
                if let Some(shape) = self.made_by(&target, &it.callee, &it.arguments) =>
            {
                shape
            }
            Expression::NewExpression(it)
                if let Some(shape) = self.made_by(&target, &it.callee, &it.arguments) =>
            {
                shape
            }
            Expression::RegExpLiteral(_) if !is_plain_literal(value) => Shape::Pattern,
            Expression::NullLiteral(_) => Shape::Unset,
            _ if value.is_undefined() || value.is_void() => {
                self.expression(value, How::Read);
                Shape::Unset
            }
            _ => match self.target(value, &How::Pass) {
                Some(other) => return self.link(target, other, span),
                None if self.is_plain(value) => Shape::Plain,
                None => Shape::Unknown,
            },
        };
        self.note(target, How::Set(shape), span);
    }

    fn assign_either(&mut self, target: Target, values: [&Expression<'a>; 2], span: Span) {
        self.branches += 1;
        values.into_iter().for_each(|value| self.assign(target.clone(), value, span));
        self.branches -= 1;
    }

    fn is_plain(&self, value: &Expression) -> bool {
        match value {
            Expression::CallExpression(it) => self.is_inert(&it.callee),
            Expression::NewExpression(it) => {
                it.arguments.len() < 2
                    && matches!(self.parsed.global(&it.callee), Some("RegExp" | "TextEncoder"))
            }
            Expression::BinaryExpression(_)
            | Expression::UnaryExpression(_)
            | Expression::UpdateExpression(_) => true,
            _ => is_plain_literal(value) || matches!(value, Expression::TemplateLiteral(_)),
        }
    }

    /// The shape of what a few built-in functions make. If there is one, the call has been walked.
    fn made_by(
        &mut self,
        target: &Target,
        callee: &Expression<'a>,
        arguments: &[Argument<'a>],
    ) -> Option<Shape> {
        let [argument] = arguments else { return None };
        let (argument, span) = (argument.as_expression()?, callee.span());
        let object = callee.as_member_expression().map(MemberExpression::object);
        match (self.owner_and_method(callee), object) {
            ((Some("Object"), Some("freeze")), _)
                if matches!(argument, Expression::ObjectExpression(_) | Expression::ArrayExpression(_)) =>
            {
                self.assign(target.clone(), argument, span);
                Some(Shape::Unset)
            }
            ((None, Some("fill")), Some(list @ Expression::NewExpression(_))) => {
                self.assign(target.clone(), list, span);
                self.assign(target.with(ANY_KEY), argument, span);
                Some(Shape::Unset)
            }
            // A typed array may share its numbers with its argument.
            ((Some(name), None), _) if globals::is_sized(name) && name != "ArrayBuffer" => {
                self.assign(
                    if name == "Array" { target.with(ANY_KEY) } else { target.clone() },
                    argument,
                    span,
                );
                self.note(target.with(ANY_KEY), How::Set(Shape::Plain), span);
                Some(Shape::List)
            }
            _ => None,
        }
    }

    pub fn object(&mut self, target: &Target, object: &ObjectExpression<'a>) -> Shape {
        let key_of = |it: &ObjectProperty<'a>| it.key.static_name().filter(|key| key != "__proto__");
        let is_fixed = |it: &ObjectProperty<'a>| it.kind == PropertyKind::Init && key_of(it).is_some();
        let is_record = object.properties.iter().all(|it| it.as_property().is_some_and(is_fixed));
        let (parent, is_split) =
            (self.current, is_record && self.is_at_top() && !target.path.iter().any(|it| it == ANY_KEY));
        for (index, each) in object.properties.iter().enumerate() {
            let Some(property) = each.as_property() else {
                self.visit_object_property_kind(each);
                continue;
            };
            if is_split {
                // Its span takes in the comma, so that it can be cut out.
                let end =
                    object.properties.get(index + 1).map_or(object.span.end - 1, |next| next.span().start);
                self.start(Span::new(property.span.start, end), Form::Member(parent), Vec::new());
                self.outline.units[parent].members.push(self.current);
            }
            self.unit().traits |= if property.kind == PropertyKind::Init { 0 } else { RUNS_ON_READ };
            self.visit_property_key(&property.key);
            self.assign(
                target.with(&key_of(property).unwrap_or(ANY_KEY.into())),
                &property.value,
                property.span,
            );
            self.current = parent;
        }
        if is_record { Shape::Record } else { Shape::Unknown }
    }

    /// Whether a function that is written here has no variables to capture.
    fn is_at_top(&self) -> bool {
        self.function.is_none() && self.branches == 0 && self.context.timing == Timing::Now
    }

    fn defined(&self) -> Context {
        Context { is_defined: true, ..self.context }
    }

    pub fn function_body(&mut self, function: &Function<'a>, context: Context) -> bool {
        self.inside(function.span, true, context, |walker| {
            walker.visit_formal_parameters(&function.params);
            function.body.iter().for_each(|body| walker.visit_function_body(body));
        })
    }

    pub fn define_function(&mut self, target: Target, function: &Function<'a>) {
        let uses_this = self.function_body(function, self.defined());
        self.note(target, How::Set(if uses_this { Shape::Method } else { Shape::Function }), function.span);
    }

    pub fn define_class(&mut self, target: Target, class: &Class<'a>) {
        // What is done with a class may be done with the one that it extends.
        if let Some(base) = &class.heritage {
            self.assign(target.clone(), &base.expression, class.span);
        }
        self.class_body(class, Context { is_handed: true, ..self.defined() });
        self.note(target, How::Set(Shape::Method), class.span);
    }

    pub fn class_body(&mut self, class: &Class<'a>, context: Context) {
        class.decorators.iter().for_each(|it| self.visit_decorator(it));
        for element in &class.body.body {
            element.property_key().into_iter().for_each(|key| self.visit_property_key(key));
            match element {
                ClassElement::MethodDefinition(it) => {
                    self.unit().traits |= if it.kind.is_accessor() { RUNS_ON_READ } else { 0 };
                    self.function_body(&it.value, context);
                }
                ClassElement::PropertyDefinition(it) if let Some(value) = &it.value => {
                    let runs_now = it.r#static && !value.is_function();
                    let context = if runs_now { self.context } else { context };
                    self.inside(it.span, true, context, |walker| walker.visit_expression(value));
                }
                _ => drop(
                    self.inside(element.span(), true, self.context, |it| it.visit_class_element(element)),
                ),
            }
        }
    }
}

fn is_plain_literal(value: &Expression) -> bool {
    match value {
        Expression::RegExpLiteral(it) => !it.regex.flags.intersects(RegExpFlags::G | RegExpFlags::Y),
        Expression::UnaryExpression(it) => it.argument.is_number_literal() && !value.is_void(),
        _ => value.is_literal() && !value.is_null(),
    }
}
