//! The outline of a file while it is written. Takes a use at a node, and notes it in the unit around that.

use oxc_ast::AstKind as Node;
use oxc_semantic::NodeId;
use oxc_span::{GetSpan, Span};
use rustc_hash::{FxHashMap, FxHashSet};

use super::outline::{Form, How, Outline, Request, Site, Unit, Use};
use super::target::{Target, Variable};
use crate::figures::runners::javascript::parse::{Parsed, range};

pub struct Walker<'a> {
    pub parsed: &'a Parsed<'a>,
    /// The built-in functions that the program replaces, so that their names tell nothing.
    pub replaced: &'a [Target],
    pub outline: Outline,
    pub users_of_this: FxHashSet<NodeId>,
    /// The unit that starts at a node.
    pub units: FxHashMap<NodeId, usize>,
    /// Where a declaration, an assignment or a part of a literal stores its value.
    pub holders: FxHashMap<NodeId, Vec<Target>>,
    /// The object of each literal, function and class that is stored.
    pub made: FxHashMap<NodeId, Target>,
    /// What `this` names in a function that is written in its object. To call it on another hands that over.
    pub this: FxHashMap<NodeId, Target>,
    /// How many more uses of local variables the value at hand may be followed to.
    pub uses_left: usize,
}

impl<'a> Walker<'a> {
    /// Adds a unit, whose code is at this node if it has any.
    pub fn start(&mut self, node: Option<Node>, span: Span, form: Form) -> &mut Unit {
        self.units.extend(node.map(|it| (it.node_id(), self.outline.units.len())));
        self.outline.units.push_mut(Unit { span: range(span), form, ..Unit::default() })
    }

    /// Adds a unit inside the unit `whole`, and returns its index.
    pub fn start_part(&mut self, whole: usize, node: Option<Node>, span: Span, form: Form) -> usize {
        let part = self.outline.units.len();
        self.start(node, span, form).distance = part - whole;
        *self.outline.units[whole].parts.push_mut(part)
    }

    /// The index of a request, which is added if it is new.
    pub fn request(&mut self, text: &oxc_ast::ast::StringLiteral, is_import: bool) -> usize {
        let (all, offset) = (&mut self.outline.requests, range(text.span).start);
        let known = all.iter().position(|it| text.value == it.path.as_str() && it.is_import == is_import);
        let new = || Request { path: text.value.into(), offset, is_import, is_bare: false };
        all.extend(known.is_none().then(new));
        known.unwrap_or(all.len() - 1)
    }

    /// `None` for a type or an import, which is in no unit.
    pub fn site(&self, node: Node<'a>) -> Option<Site> {
        let (mut site, mut inner) = (Site { offset: range(node.span()).start, ..Site::default() }, node);
        site.unit = loop {
            if let Some(unit) = self.units.get(&inner.node_id()) {
                break *unit;
            }
            let outer = Some(self.parsed.parent(inner)).filter(|it| it.as_program().is_none())?;
            // The value of a field is worked out when its object is made, like the body of a method.
            let is_field = outer
                .as_property_definition()
                .is_some_and(|it| !it.r#static && it.key.span() != inner.span());
            if is_field || outer.is_function_like() && inner.as_binding_identifier().is_none() {
                // A generator's body runs when its result is used, wherever that ends up.
                site.is_handed |= outer.as_function().is_some_and(|it| it.generator);
                match self.made.get(&outer.node_id()) {
                    Some(Target { variable: Variable::Made(body, ..), .. }) => break *body,
                    _ => site.is_handed |= !self.parsed.is_called_at_once(outer),
                }
            }
            inner = outer;
        };
        let callbacks =
            self.outline.units[site.unit].replacements.iter().filter(|it| it.0.contains(&site.offset));
        site.is_inner = site.is_handed || self.outline.units[site.unit].form == Form::Body;
        Some(Site { timing: callbacks.map(|it| it.1).max().unwrap_or_default(), ..site })
    }

    pub fn note(&mut self, node: Node<'a>, target: Target, how: How) {
        if let Some(site) = (target.variable != Variable::Unnamed).then(|| self.site(node)).flatten() {
            self.outline.units[site.unit].uses.push(Use { target, how, site });
        }
    }

    /// Like `Parsed::owner_and_method`, but with no owner if the program replaces that function.
    pub fn callee(&self, callee: &'a oxc_ast::ast::Expression<'a>) -> (Option<&'a str>, Option<&'a str>) {
        let (owner, method) = self.parsed.owner_and_method(callee);
        let name = |owner| method.iter().fold(Target::global(owner), |it, key| it.with(key));
        (owner.filter(|owner| !self.replaced.iter().any(|it| it.holds(&name(owner)))), method)
    }
}
