//! Takes an expression that gives a value, follows that outwards through `.key`, `||` and the like, and notes
//! what is done with it there. Whatever is not listed here counts as storing it or handing it over.

use oxc_ast::AstKind::{self as Node, *};
use oxc_ast::ast::BinaryOperator::{StrictEquality, StrictInequality};
use oxc_ast::ast::{Argument, CallExpression as Call};
use oxc_span::GetSpan;

use super::outline::How::{self, *};
use super::target::{ANY_KEY, Shape, Target, Variable};
use super::walker::Walker;
use crate::figures::runners::javascript::globals::{self, is_in};
use crate::figures::runners::javascript::tree::{at, is_wrapper, key_of};

impl<'a> Walker<'a> {
    /// `source` gives the value, and `node` is the expression that it has reached so far.
    pub fn follow(&mut self, source: Node<'a>, node: Node<'a>, target: Target) {
        let (parsed, parent) = (self.parsed, self.parsed.parent(node));
        let (is_first, is_last) = (parsed.is_first(node), parent.span().end == node.span().end);
        let next = match parent {
            _ if parent.is_member_expression_kind() && is_first => match (&target.variable, &*key_of(parent))
            {
                (Variable::Anything, "exports") => Target::of(Variable::Exports(0)),
                (Variable::Anything, key) if is_in("resolve paths id filename", key) => return,
                (_, "__proto__") => return self.note(source, target, Pass),
                (_, key) => target.with(key),
            },
            // `(0, lib.run)()` calls it without its object, as `new` does.
            SequenceExpression(_) if is_last && parsed.is_called(parent) => {
                return self.note(source, target, New);
            }
            SequenceExpression(_) if is_last => target,
            LogicalExpression(it) if !is_first || !it.operator.is_and() => target,
            ConditionalExpression(_) if !is_first => target,
            _ if is_wrapper(parent) => target,
            AssignmentExpression(it) if is_first => {
                (!it.operator.is_assign()).then(|| self.note(source, target.clone(), Read));
                self.assign(source, parent, target.clone());
                // TypeScript writes `exports.a = exports.b = void 0`, which must not make one a name of the other.
                if parsed.assigns_constant(parent) {
                    return;
                }
                target
            }
            CallExpression(it) if !is_first && globals::freezes(self.callee(&it.callee)) => {
                self.note(source, target.with(ANY_KEY), Set);
                target
            }
            _ => return self.note_use(source, node, target),
        };
        self.follow(source, parent, next);
    }

    fn note_use(&mut self, source: Node<'a>, node: Node<'a>, target: Target) {
        let (parsed, parent) = (self.parsed, self.parsed.parent(node));
        let (is_first, is_last) = (parsed.is_first(node), parent.span().end == node.span().end);
        let is_assignment = matches!(parsed.inner(node), AssignmentExpression(_));
        let is_overwritten = match parent {
            ArrayAssignmentTarget(_) | AssignmentTargetRest(_) => true,
            AssignmentTargetPropertyProperty(_) => is_last,
            AssignmentTargetPropertyIdentifier(_) | AssignmentTargetWithDefault(_) => is_first,
            _ => is_first && matches!(parent, ForOfStatement(_) | ForInStatement(_)),
        };
        let how = match parent {
            // It is declared, or assigned to.
            _ if matches!(node, BindingIdentifier(_)) => return self.declare_name(node, target),
            _ if is_overwritten => return self.assign_new(source, Shape::Unknown, target),
            UnaryExpression(it) if it.operator.is_delete() => Set,
            UpdateExpression(_) => {
                return [Read, Set].into_iter().for_each(|it| self.note(source, target.clone(), it));
            }

            // It is called, or is an argument.
            CallExpression(it) if parsed.required(it).is_some() => return,
            CallExpression(it) if is_first => {
                match target.split().filter(|_| parsed.hands_over_list(it)) {
                    Some((list, _)) => self.note(source, list, Pass),
                    None => self.follow_items(source, it, &target),
                }
                How::Call
            }
            TaggedTemplateExpression(_) if is_first => How::Call,
            NewExpression(_) if is_first => New,
            CallExpression(it) => return self.note_argument(source, it, node, target),

            // At most a plain value is taken from it.
            ExpressionStatement(_) | SequenceExpression(_) if is_assignment => return,
            ExpressionStatement(_) | SequenceExpression(_) => Test,
            UnaryExpression(it) if it.operator.is_typeof() || it.operator.is_not() => Test,
            IfStatement(_) | ConditionalExpression(_) | LogicalExpression(_) => Test,
            AssignmentExpression(it) if !it.operator.is_assign() && !it.operator.is_logical() => Read,
            TemplateLiteral(_) if !matches!(parsed.parent(parent), TaggedTemplateExpression(_)) => Read,
            ObjectProperty(_) | BindingProperty(_) if !is_last => Read,
            BinaryExpression(it)
                if it.operator.is_in()
                    && let StringLiteral(key) = at(&it.left) =>
            {
                return self.note(source, target.with(&key.value), Test);
            }
            BinaryExpression(it)
                if matches!(it.operator, StrictEquality | StrictInequality)
                    || it.operator.is_equality()
                        && [&it.left, &it.right].iter().any(|it| it.is_null_or_undefined()) =>
            {
                Test
            }
            UnaryExpression(_) | BinaryExpression(_) | ComputedMemberExpression(_) => Read,
            SwitchStatement(_) | SwitchCase(_) => Read,
            ForOfStatement(it) => return self.follow_loop(source, &it.left, target),
            ForInStatement(_) => Read,
            _ if parent.is_iteration_statement() => Test,

            // `[Array, String].forEach((it) => (it.prototype.last = …))`
            ArrayExpression(_) if target.is_built_in() && key_of(parsed.parent(parent)) == "forEach" => {
                return self.note(source, target.with("prototype"), Pass);
            }
            _ => return self.store(source, parent, target),
        };
        self.note(source, target, how);
    }

    fn note_argument(&mut self, source: Node<'a>, call: &'a Call<'a>, node: Node<'a>, target: Target) {
        let (name, all) = (self.callee(&call.callee), &call.arguments[..]);
        let is_subject = all[0].span() == node.span() && all.len() > 1;
        let has_replacer =
            name.1 == Some("stringify") && !matches!(all.get(1), None | Some(Argument::NullLiteral(_)));
        // A function that is given keys in this way holds state, like any other object.
        let is_filled = name == (Some("Object"), Some("assign")) || target.is_prototype();
        if is_subject && is_filled && !target.variable.is_built_in() {
            self.note(source, target.with("(given)"), Set);
        }
        let is_open = target.is_built_in() || target == Target::of(Variable::Exports(0));
        let is_extended = is_subject || call.callee.get_inner_expression().is_function();
        let (target, how) = match (name, all) {
            _ if globals::reads_arguments(name) && !has_replacer => (target, Read),
            ((Some("Object"), Some("values" | "entries")), _) => (target.with(ANY_KEY), Pass),
            ((Some("Object"), Some("assign")), [_, _, ..]) if !is_subject => (target.with(ANY_KEY), Pass),
            ((Some("Object"), Some("defineProperty")), [_, Argument::StringLiteral(key), _])
                if is_subject && is_open =>
            {
                return self.assign_new(source, Shape::Unknown, target.with(&key.value));
            }
            // `Math.max.apply(Math, list)` and `Object.create(Object.prototype)` leave it as it is.
            ((_, Some("apply" | "call" | "bind" | "create")), _)
                if target.is_built_in() && node.span() == all[0].span() =>
            {
                (target, Read)
            }
            // `extend(Date, { … })` may change a built-in class, unlike `list.map(Number)`.
            _ if is_extended && target.is_built_in() && !target.is_prototype() => {
                self.assign_new(source, Shape::Unknown, target.with(ANY_KEY));
                (target, Pass)
            }
            _ => (target, Pass),
        };
        self.note(source, target, how);
    }
}
