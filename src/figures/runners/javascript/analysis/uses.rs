//! Takes the code of a unit, and notes in the outline each use that it makes of a top-level name or a global.

use oxc_ast::AstKind as Node;
use oxc_semantic::NodeId;
use oxc_span::{GetSpan, Span};
use rustc_hash::FxHashSet;

use super::fate::{Fate, SET_TO_ANYTHING};
use super::names::Names;
use super::outline::{ANY_KEY, Context, Form, How, Outline, Shape, Target, Timing, Unit, Use, Variable};
use super::timing::Callback;
use crate::figures::runners::javascript::parse::range;

pub struct Walker<'a> {
    pub names: &'a Names<'a>,
    pub outline: Outline,
    at: Position,
    /// Each `for (i = 0; …)` so far: the variable that it sets, and the code that sees only that value.
    counters: Vec<(Target, Span)>,
    /// A table of many rows sets the same few targets again and again. Once is enough.
    stored: FxHashSet<(usize, Target, Shape, Context)>,
}

/// Where a node stands. Its children start from this.
#[derive(Clone, Copy, Default)]
struct Position {
    unit: usize,
    context: Context,
    /// The innermost function around it.
    function: Option<Span>,
    callback: Option<Callback>,
    /// It is a literal object whose keys are units of their own.
    is_split: bool,
}

impl<'a> Walker<'a> {
    pub fn new(names: &'a Names<'a>, outline: Outline) -> Self {
        Self { names, outline, at: Position::default(), counters: Vec::new(), stored: FxHashSet::default() }
    }

    pub fn start(&mut self, span: Span, form: Form, declares: Vec<String>) {
        self.at = Position { unit: self.outline.units.len(), ..Position::default() };
        self.outline.units.push(Unit { span: range(span), form, declares, ..Unit::default() });
    }

    pub fn unit(&mut self) -> &mut Unit {
        &mut self.outline.units[self.at.unit]
    }

    /// Goes through a node and all that is inside it.
    pub fn walk(&mut self, root: Node<'a>) {
        let (nodes, first, outside) = (self.names.parsed.nodes, root.node_id().index(), self.at);
        let mut positions = Vec::new();
        for node in (first..nodes.len()).map(|index| nodes.kind(NodeId::new(index))) {
            self.at = match nodes.parent_id(node.node_id()).index().checked_sub(first) {
                Some(parent) => positions[parent],
                None if positions.is_empty() => outside,
                None => break,
            };
            let fate = self.names.fate(node);
            self.enter(node, &fate);
            self.note_value(node, &fate);
            self.note_declared(node);
            if let Some(variable) = self.names.unseen(node, &fate, &mut self.outline, self.at.unit) {
                self.note(Target::of(variable), How::Call, node.span());
            }
            if node.is_function_like() {
                self.enter_body(node);
            }
            positions.push(self.at);
        }
    }

    /// Turns the position of a node's parent into its own.
    fn enter(&mut self, node: Node<'a>, fate: &Fate) {
        let (names, span, outer) = (self.names, node.span(), self.at);
        if let (true, Node::ObjectExpression(object)) = (outer.is_split, names.parent(node)) {
            // Its span takes in the comma, so that it can be cut out.
            let next = object.properties.partition_point(|it| it.span().start <= span.start);
            let end = object.properties.get(next).map_or(object.span.end - 1, |it| it.span().start);
            self.start(Span::new(span.start, end), Form::Member(outer.unit), Vec::new());
            self.outline.units[outer.unit].members.push(self.at.unit);
        }
        if let Some(callback) = outer.callback.filter(|it| it.span.contains_inclusive(span)) {
            self.at.context.timing = outer.context.timing.max(callback.timing);
        }
        self.at.callback = names.callback(node);
        if let Some(Callback { timing, cut: (span, text), .. }) = self.at.callback {
            let timing = timing.max(self.at.context.timing);
            self.unit().replacements.push((range(span), timing, text.into()));
        }
        let is_fixed = |it: &Target| !it.path.iter().any(|key| key == ANY_KEY);
        self.at.is_split = matches!(fate, Fate::Stored(it) | Fate::Merged(it) if is_fixed(it))
            && names.is_top_level(node)
            && names.shape(node) == Shape::Record;
        // The value of an object's field is worked out when the object is made, like the body of a method.
        if let Node::PropertyDefinition(it) = names.parent(node)
            && !it.r#static
            && it.key.span() != span
        {
            self.enter_body(node);
        }
    }

    fn enter_body(&mut self, node: Node<'a>) {
        let (names, parent) = (self.names, self.names.parent(node));
        let is_in_class = matches!(names.parent(parent), Node::ClassBody(_));
        let whole = if is_in_class { names.parent(names.parent(parent)) } else { node };
        match names.is_top_level(whole) && matches!(names.fate(whole), Fate::Stored(_)) {
            true => self.at.context.is_defined = true,
            false => self.at.context.is_handed = true,
        }
        self.at.function = Some(node.span());
    }

    fn note(&mut self, mut target: Target, mut how: How, span: Span) {
        if !matches!(how, How::Set(_)) && self.is_counter(&target, span) {
            how = How::Name;
        } else if how == How::Pass && target == Target::of(Variable::Global("module".into())) {
            target.variable = Variable::Exports(0);
        }
        let (offset, context) = (span.start as usize, self.at.context);
        self.unit().uses.push(Use { target, how, offset, context });
    }

    /// Old scripts use one global `i` for all their loops, and that must not tie the loops together.
    fn is_counter(&self, target: &Target, span: Span) -> bool {
        let runs_with = |body: &Span| self.at.function.is_none_or(|it| it.contains_inclusive(*body));
        self.counters
            .iter()
            .any(|(it, body)| body.contains_inclusive(span) && it == target && runs_with(body))
    }

    /// Notes that `holder` is another name for `value`.
    pub fn link(&mut self, holder: Target, value: Target, span: Span) {
        self.note(value.clone(), How::Name, span);
        self.note(holder, How::Set(Shape::Same(value)), span);
    }

    fn note_value(&mut self, node: Node<'a>, fate: &Fate) {
        let (names, span) = (self.names, node.span());
        if *fate == Fate::Split || *fate == Fate::Dropped && node.as_assignment_expression().is_some() {
            return;
        }
        if let Some(declared) = names.local(node) {
            self.note_local(node, declared, fate);
        }
        match (fate, names.target(node)) {
            (Fate::Stored(holder), value) => self.store(holder, value, node),
            (_, None) | (Fate::Merged(_), _) => {}
            (Fate::Used(how), Some(target)) => self.note(target, how.clone(), span),
            (Fate::AtKey(key, how), Some(target)) => self.note(target.with(key), how.clone(), span),
            (Fate::Updated, Some(target)) => {
                self.note(target.clone(), How::Read, span);
                self.note(target, How::Set(Shape::Plain), span);
            }
            (Fate::Dropped | Fate::Split, Some(target)) => self.note(target, How::Read, span),
        }
    }

    /// A name that is declared. If a value is stored in it there, that has a note of its own.
    fn note_declared(&mut self, node: Node<'a>) {
        let (names, parent) = (self.names, self.names.parent(node));
        let symbol = node.as_binding_identifier().and_then(|it| it.symbol_id.get());
        let Some(target) = symbol.and_then(|it| names.top_symbol(it)) else { return };
        let shape = match parent {
            Node::Function(_) | Node::Class(_) | Node::BindingProperty(_) => return,
            Node::VariableDeclarator(_) if names.fate(names.parent(parent)) != SET_TO_ANYTHING => {
                Shape::Plain
            }
            Node::TSEnumDeclaration(_) => {
                self.note(target.with(ANY_KEY), How::Set(Shape::Plain), node.span());
                Shape::Record
            }
            _ => Shape::Unknown,
        };
        self.note(target, How::Set(shape), node.span());
    }

    fn store(&mut self, holder: &Target, value: Option<Target>, node: Node<'a>) {
        let (names, span) = (self.names, node.span());
        let is_counter = value.as_ref().is_some_and(|it| self.is_counter(it, span));
        if let Some(value) = value {
            let is_opaque = matches!(value.variable, Variable::AnyImport | Variable::Anything)
                || node.is_specific_id_reference("module");
            if self.at.function.is_none() && !is_counter && !is_opaque {
                return self.link(holder.clone(), value, span);
            }
            self.unit().keeps_state |= is_opaque;
            self.note(value, How::Pass, span);
        }
        let shape = match node {
            _ if is_counter => Shape::Plain,
            // A key that starts as `null` often gets an object through another name, such as `this`.
            Node::NullLiteral(_) if !holder.path.is_empty() => Shape::Unknown,
            _ => names.shape(node),
        };
        let mut around = names.parsed.nodes.ancestor_kinds(node.node_id()).take(3);
        if let Some(whole) = around.find_map(Node::as_for_statement).filter(|_| node.is_literal()) {
            let start = whole.init.as_ref().map(GetSpan::span).filter(|it| it.contains_inclusive(span));
            self.counters.extend(start.map(|it| (holder.clone(), Span::new(it.end, whole.span.end))));
        }
        if names.is_list_of_numbers(node) {
            self.note(holder.with(ANY_KEY), How::Set(Shape::Plain), span);
        }
        if self.stored.insert((self.at.unit, holder.clone(), shape.clone(), self.at.context)) {
            self.note(holder.clone(), How::Set(shape), span);
        }
    }

    /// A local variable is no target. But a closure or a callback may change it once its function has
    /// returned.
    fn note_local(&mut self, node: Node<'a>, declared: Span, fate: &Fate) {
        if matches!(fate, Fate::Used(How::Read | How::Test) | Fate::Dropped) {
            return;
        }
        let is_called = matches!(fate, Fate::Used(How::Call | How::New)) && node.is_identifier();
        let is_captured = self.at.function.is_some_and(|it| !it.contains_inclusive(declared));
        match self.at.context.timing {
            Timing::Now => self.unit().keeps_state |= is_captured && !is_called,
            // Such a timer is left in, and so its statement cannot run.
            Timing::Later => self.unit().replacements.retain(|(cut, ..)| {
                !cut.contains(&(node.span().start as usize)) || cut.contains(&(declared.start as usize))
            }),
            Timing::User => {}
        }
    }
}
