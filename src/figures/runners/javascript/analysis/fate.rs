//! Takes an expression, and says what the code around it does with its value. Whatever is not listed here
//! counts as handing it over, so a gap can only make the build ask.

use oxc_ast::AstKind as Node;
use oxc_ast::ast::*;
use oxc_span::GetSpan;

use super::names::{Names, is_choice, is_wrapper, key_of, top};
use super::outline::{ANY_KEY, DEFAULT, How, Shape, Target, Variable};
use crate::figures::runners::javascript::globals;

#[derive(PartialEq)]
pub enum Fate {
    Used(How),
    /// It becomes the value of this target.
    Stored(Target),
    /// Its keys become keys of this target.
    Merged(Target),
    /// It is read and set, as in `n += 1`.
    Updated,
    /// Something is done with one of its keys, which the text does not write after it.
    AtKey(String, How),
    /// Only a key is taken from it, and that has a fate of its own.
    Split,
    Dropped,
}

const PASSED: Fate = Fate::Used(How::Pass);
const READ: Fate = Fate::Used(How::Read);
/// If it gets more than a plain value, the right side says so.
const SET: Fate = Fate::Used(How::Set(Shape::Plain));
pub const SET_TO_ANYTHING: Fate = Fate::Used(How::Set(Shape::Unknown));

fn items_taken() -> Fate {
    Fate::AtKey(ANY_KEY.into(), How::Pass)
}

fn stored(target: Option<Target>) -> Fate {
    target.map_or(PASSED, Fate::Stored)
}

impl<'a> Names<'a> {
    pub fn fate(&self, node: Node<'a>) -> Fate {
        let name = |it: &BindingIdentifier| self.top_symbol(it.symbol_id());
        let is_nested = || self.parsed.nodes.ancestor_kinds(node.node_id()).any(Node::is_function_like);
        match node {
            // Outside strict mode, even a function in a block is a top-level name.
            Node::Function(it @ Function { id: Some(id), .. }) if it.is_declaration() => {
                stored((!is_nested()).then(|| top(&id.name)))
            }
            Node::Class(it @ Class { id: Some(id), .. }) if it.is_declaration() => stored(name(id)),
            Node::BindingProperty(it) => stored(self.bound(&it.value)),
            // What a class works out once may end up at any of its keys.
            Node::StaticBlock(_) | Node::PropertyDefinition(PropertyDefinition { r#static: true, .. }) => {
                self.inside(self.parent(self.parent(node)), ANY_KEY)
            }
            _ => self.fate_in(self.parent(node), node),
        }
    }

    fn bound(&self, pattern: &BindingPattern) -> Option<Target> {
        let BindingPattern::BindingIdentifier(it) = pattern else { return None };
        self.top_symbol(it.symbol_id())
    }

    fn fate_in(&self, parent: Node<'a>, node: Node<'a>) -> Fate {
        let is_first = self.first_child(parent).node_id() == node.node_id();
        let is = |it: &Expression| it.span() == node.span();
        let is_type = || self.unwrapped(parent).span() != self.unwrapped(node).span();
        match parent {
            // The value goes on to the code around the parent.
            _ if is_wrapper(parent) && is_type() => Fate::Dropped,
            _ if is_wrapper(parent) || self.is_frozen(parent) && !is_first => self.fate(parent),
            Node::ConditionalExpression(_) if is_first => READ,
            Node::SequenceExpression(it) if !it.expressions.last().is_some_and(is) => Fate::Dropped,
            _ if is_choice(parent) => match self.fate(parent) {
                Fate::Split => PASSED,
                fate => fate,
            },

            // It is assigned to.
            Node::AssignmentExpression(it) if is_first && it.operator.is_assign() => SET,
            Node::AssignmentExpression(_) | Node::UpdateExpression(_) if is_first => Fate::Updated,
            Node::UnaryExpression(it) if it.operator.is_delete() => SET,
            Node::ForInStatement(_) if is_first => SET,
            Node::ForOfStatement(_) | Node::AssignmentTargetWithDefault(_) if is_first => SET_TO_ANYTHING,
            Node::ArrayAssignmentTarget(_) | Node::AssignmentTargetRest(_) => SET_TO_ANYTHING,
            Node::AssignmentTargetPropertyIdentifier(_) if is_first => SET_TO_ANYTHING,
            Node::AssignmentTargetPropertyProperty(_) if !is_first => SET_TO_ANYTHING,

            // It is stored, or taken apart.
            _ if parent.is_member_expression_kind() && is_first => Fate::Split,
            Node::VariableDeclarator(it) if it.init.as_ref().is_some_and(is) => match &it.id {
                BindingPattern::BindingIdentifier(_) => stored(self.bound(&it.id)),
                BindingPattern::ObjectPattern(it) if it.rest.is_none() => Fate::Split,
                _ => items_taken(),
            },
            Node::AssignmentExpression(it) if !it.operator.is_assign() && !it.operator.is_logical() => READ,
            Node::AssignmentExpression(_) => stored(self.target(parent)),
            Node::ArrayExpression(_) => self.inside(parent, ANY_KEY),
            Node::ObjectProperty(it) if !is_first => self.inside(self.parent(parent), &key_of(&it.key)),
            Node::ExportDefaultDeclaration(_) => Fate::Stored(top(DEFAULT)),
            Node::TSExportAssignment(_) => Fate::Stored(Target::of(Variable::Exports(0))),
            Node::ForOfStatement(_) | Node::SpreadElement(_) => items_taken(),
            // What is done with a class may be done with the one that it extends.
            Node::Class(Class { heritage: Some(it), .. }) if is(&it.expression) => match self.fate(parent) {
                fate @ Fate::Stored(_) => fate,
                _ => Fate::Used(How::New),
            },

            // It is a part of a call.
            Node::CallExpression(_) if self.request(parent).is_some() => Fate::Split,
            Node::CallExpression(_) | Node::TaggedTemplateExpression(_) if is_first => Fate::Used(How::Call),
            Node::NewExpression(_) if is_first => Fate::Used(How::New),
            Node::CallExpression(it) => self.argument(node, &it.callee, &it.arguments),
            Node::NewExpression(it) => self.argument(node, &it.callee, &it.arguments),

            // At most a plain value is taken from it.
            Node::UnaryExpression(it) if it.operator.is_typeof() => Fate::Used(How::Test),
            Node::TemplateLiteral(_) if self.parent(parent).as_tagged_template_expression().is_none() => READ,
            Node::UnaryExpression(_) | Node::BinaryExpression(_) | Node::ComputedMemberExpression(_) => READ,
            Node::IfStatement(_) | Node::SwitchStatement(_) | Node::SwitchCase(_) => READ,
            Node::ObjectProperty(_) | Node::BindingProperty(_) => READ,
            _ if parent.as_expression_statement().is_some() || parent.is_iteration_statement() => {
                Fate::Dropped
            }
            _ => PASSED,
        }
    }

    /// The fate of what stands at a key of a literal.
    fn inside(&self, literal: Node<'a>, key: &str) -> Fate {
        let (Fate::Stored(holder) | Fate::Merged(holder)) = self.fate(literal) else { return PASSED };
        Fate::Stored(holder.with(key))
    }

    /// An argument is handed over, unless a built-in function is known to do less with it.
    fn argument(&self, node: Node<'a>, callee: &'a Expression<'a>, all: &'a [Argument<'a>]) -> Fate {
        let Ok(index) = all.binary_search_by_key(&node.span().start, |it| it.span().start) else {
            return Fate::Dropped;
        };
        match (self.owner_and_method(callee), all) {
            (name, _) if globals::is_inert(name) => READ,
            ((Some("Object"), Some("keys" | "hasOwn")), _) => READ,
            // As a statement, `Object.assign(a, { b })` is `a.b = b`.
            ((Some("Object"), Some("assign")), [object, Argument::ObjectExpression(keys)])
                if let Some(object) = object.as_expression().and_then(|it| self.target(self.inner(it)))
                    && self.shape(Node::ObjectExpression(keys)) == Shape::Record
                    && self.fate(self.parent(node)) == Fate::Dropped =>
            {
                if index == 0 {
                    Fate::Used(How::Name)
                } else {
                    Fate::Merged(object)
                }
            }
            ((Some("Object"), Some("defineProperty")), [_, key, _]) if index == 0 => {
                let key = if let Argument::StringLiteral(it) = key { it.value.as_str() } else { ANY_KEY };
                Fate::AtKey(key.into(), How::Set(Shape::Unknown))
            }
            ((Some("Object"), Some("assign")), _) if index > 0 => items_taken(),
            ((Some("Object"), Some("values" | "entries")) | (Some("Set" | "Map"), None), _) => items_taken(),
            ((_, Some("push" | "unshift" | "fill" | "splice")), _) => {
                let list = self.split(self.inner(callee)).and_then(|(list, _)| self.target(list));
                stored(list.map(|it| it.with(ANY_KEY)))
            }
            // `$(window)` only wraps it.
            ((Some(_), None), [_]) if node.is_specific_id_reference("window") => Fate::Split,
            _ => PASSED,
        }
    }
}
