//! The outline of a file while it is written. Takes a use at a node, and notes it in the unit around that.

use oxc_ast::AstKind as Node;
use oxc_semantic::NodeId;
use oxc_span::{GetSpan, Span};
use rustc_hash::{FxHashMap, FxHashSet};

use super::outline::{ANY_KEY, Form, How, Outline, Request, Site, Target, Unit, Use};
use crate::figures::runners::javascript::parse::{Parsed, range};

pub struct Walker<'a> {
    pub parsed: &'a Parsed<'a>,
    pub outline: Outline,
    pub users_of_this: FxHashSet<NodeId>,
    /// The unit that starts at a node.
    pub units: FxHashMap<NodeId, usize>,
    /// The names and functions that are stored at a target, and so are not handed over.
    pub stored: FxHashMap<NodeId, Target>,
    /// The uses of a list's items so far. The rows of a long table all say the same, and once is enough.
    pub items: FxHashSet<(Target, How, Site)>,
}

impl<'a> Walker<'a> {
    /// Adds a unit, whose code is at this node if it has any.
    pub fn start(&mut self, node: Option<Node>, span: Span, form: Form) -> &mut Unit {
        self.units.extend(node.map(|it| (it.node_id(), self.outline.units.len())));
        self.outline.units.push_mut(Unit { span: range(span), form, ..Unit::default() })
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
        while !self.units.contains_key(&inner.node_id()) {
            let outer = Some(self.parsed.parent(inner)).filter(|it| it.as_program().is_none())?;
            let is_body = outer.is_function_like() && inner.as_binding_identifier().is_none();
            // The value of a field is worked out when its object is made, like the body of a method.
            let field = outer.as_property_definition().filter(|it| it.key.span() != inner.span());
            if field.is_some_and(|it| !it.r#static) || is_body {
                site.is_defined = self.stored.contains_key(&outer.node_id());
                // A generator's body runs when its result is used, wherever that ends up.
                site.is_handed |= !site.is_defined || outer.as_function().is_some_and(|it| it.generator);
            }
            inner = outer;
        }
        let unit = self.units[&inner.node_id()];
        let callbacks = self.outline.units[unit].replacements.iter().filter(|it| it.0.contains(&site.offset));
        Some(Site { unit, timing: callbacks.map(|it| it.1).max().unwrap_or_default(), ..site })
    }

    pub fn note(&mut self, node: Node<'a>, target: Target, how: How) {
        let Some(site) = self.site(node) else { return };
        let is_new = !target.path.contains(&ANY_KEY.into())
            || self.items.insert((target.clone(), how.clone(), Site { offset: 0, ..site }));
        self.outline.units[site.unit].uses.extend(is_new.then_some(Use { target, how, site }));
    }
}
