//! Takes an expression that names a target, and notes what the code around it does with the value. Whatever
//! is not listed here counts as handing it over.

use oxc_ast::AstKind::{self as Node, *};
use oxc_ast::ast::Argument;
use oxc_span::GetSpan;

use super::outline::{ANY_KEY, How, Shape, Target, Variable};
use super::walker::Walker;
use crate::figures::runners::javascript::globals;
use crate::figures::runners::javascript::tree::is_wrapper;

/// If it gets more than a plain value, the right side has a note that says so.
const SET: How = How::Set(Shape::Plain);
const SET_UNKNOWN: How = How::Set(Shape::Unknown);

impl<'a> Walker<'a> {
    /// `whole` starts as `node`, and moves out to each expression that passes the value on, as `a || b` does.
    pub fn note_use(&mut self, node: Node<'a>, whole: Node<'a>, target: Target) {
        let (parsed, parent) = (self.parsed, self.parsed.parent(whole));
        let (is_first, is_last) = (parsed.is_first(whole), parent.span().end == whole.span().end);
        let is_alone = parsed.inner(whole).span() == node.span();
        let is_declared = matches!(node, BindingIdentifier(_));
        let is_assignment = matches!(whole, AssignmentExpression(_));
        let is_subject = |it: &oxc_ast::ast::CallExpression| it.arguments[0].span() == whole.span();
        let is_bare_built_in = target.variable.is_built_in() && target.path.is_empty();
        let is_function = |it: &Argument| it.as_expression().is_some_and(|it| it.is_function());
        let statement = || parsed.parent(parsed.parent(parent));
        let how = match parent {
            // `(0, lib.run)()` calls it without its object, as `new` does.
            SequenceExpression(_) if is_last && parsed.is_called(parent) => How::New,
            LogicalExpression(it) if is_first && it.operator.is_and() => How::Test,
            SequenceExpression(_) if is_last => return self.note_use(node, parent, target),
            ConditionalExpression(_) if !is_first => return self.note_use(node, parent, target),
            LogicalExpression(_) => return self.note_use(node, parent, target),
            _ if is_wrapper(parent) => return self.note_use(node, parent, target),

            // It is declared, or assigned to.
            VariableDeclarator(_) if is_first && !matches!(statement(), ForOfStatement(_)) => SET,
            Function(_) | Class(_) | BindingProperty(_) if is_declared => SET,
            TSEnumDeclaration(_) => How::Set(Shape::Record),
            _ if is_declared => SET_UNKNOWN,
            AssignmentExpression(it) if is_first && it.operator.is_assign() => SET,
            AssignmentExpression(_) | UpdateExpression(_) if is_first => {
                self.note(node, target.clone(), How::Read);
                SET
            }
            UnaryExpression(it) if it.operator.is_delete() => SET,
            ForOfStatement(_) | ForInStatement(_) if is_first => SET_UNKNOWN,
            ArrayAssignmentTarget(_) | AssignmentTargetRest(_) => SET_UNKNOWN,
            AssignmentTargetPropertyIdentifier(_) | AssignmentTargetWithDefault(_) if is_first => SET_UNKNOWN,
            AssignmentTargetPropertyProperty(_) if is_last => SET_UNKNOWN,

            // It is taken apart. A key that is taken from it alone has a note of its own.
            _ if parent.is_member_expression_kind() && is_first && is_alone => return,
            VariableDeclarator(it) if !it.id.is_binding_identifier() => return self.note_items(node, target),
            ForOfStatement(_) | SpreadElement(_) => return self.note_items(node, target),

            CallExpression(it) if parsed.required(it).is_some() => return,
            CallExpression(it) if is_first && parsed.hands_over_list(it) => {
                target.split().inspect(|(list, _)| self.note(node, list.clone(), How::Pass));
                How::Call
            }
            CallExpression(_) | TaggedTemplateExpression(_) if is_first => How::Call,
            NewExpression(_) if is_first => How::New,
            CallExpression(it) => match (parsed.owner_and_method(&it.callee), &it.arguments[..]) {
                (name, all) if globals::reads_arguments(name) && !all.iter().any(is_function) => How::Read,
                ((Some("Object"), Some("values" | "entries")), _) => return self.note_items(node, target),
                ((Some("Object"), Some("assign")), _) if !is_subject(it) => {
                    return self.note_items(node, target);
                }
                ((Some("Object"), Some("defineProperty")), [_, Argument::StringLiteral(key), _])
                    if is_subject(it) && target == Target::of(Variable::Exports(0)) =>
                {
                    return self.note(node, target.with(&key.value), SET_UNKNOWN);
                }
                // `extend(Date, { … })`
                (_, all)
                    if is_bare_built_in
                        && !target.is_namespace()
                        && (it.callee.get_inner_expression().is_function()
                            || all.len() > 1 && is_subject(it)) =>
                {
                    return self.note_items(node, target);
                }
                _ => How::Pass,
            },

            // `[Array, String].forEach((it) => (it.prototype.last = …))`
            ArrayExpression(_) if is_bare_built_in && parsed.parent(parent).is_member_expression_kind() => {
                return self.note(node, target.with("prototype"), How::Pass);
            }

            // At most a plain value is taken from it.
            UnaryExpression(it) if it.operator.is_typeof() || it.operator.is_not() => How::Test,
            IfStatement(_) | ConditionalExpression(_) => How::Test,
            AssignmentExpression(it) if !it.operator.is_assign() && !it.operator.is_logical() => How::Read,
            TemplateLiteral(_) if !matches!(parsed.parent(parent), TaggedTemplateExpression(_)) => How::Read,
            ComputedMemberExpression(_) if !is_first => How::Read,
            UnaryExpression(_) | BinaryExpression(_) | SwitchStatement(_) | SwitchCase(_) => How::Read,
            ExpressionStatement(_) | SequenceExpression(_) if is_assignment => return,
            _ if matches!(parent, ExpressionStatement(_)) || parent.is_iteration_statement() => How::Read,
            _ => How::Pass,
        };
        self.note(node, target, how);
    }

    fn note_items(&mut self, node: Node<'a>, target: Target) {
        self.note(node, target.with(ANY_KEY), How::Pass);
    }
}
