//! The part of the walk that notes a class: its methods, and what `new` runs.

use oxc_ast::ast::{Class, ClassElement};
use oxc_ast_visit::VisitJs;

use super::Walker;
use crate::figures::runners::javascript::facts::{Call, Link, Name, Native, Origin};

impl<'a> Walker<'_, 'a> {
    /// A class counts as the function that `new` runs: its fields' values, then its constructor.
    pub(super) fn class(&mut self, class: &Class<'a>) {
        let (own, outer) = (self.enter(Some(class.span)), self.names.this);
        self.open.pop();
        let (itself, instance) = (self.function_at(class.span), vec![Origin::of(Name::This(own))]);
        let (mut constructors, mut named) = (Vec::new(), itself.clone());
        if let Some(parent) = class.heritage_expression() {
            self.visit_expression(parent);
            constructors = self.names.origins(parent);
            self.assign(Name::Property("super".into()), constructors.clone());
            // It shares the objects in its parent's static fields.
            named.extend(constructors.iter().map(|it| it.clone().linked(Link::Contains)));
        }
        self.names.this = Some(own);
        for element in &class.body.body {
            let key = element.property_key().and_then(|key| key.name()).map(String::from);
            let runs_with_new = element.is_property() && !element.r#static();
            self.open.extend(runs_with_new.then_some(own));
            self.visit_class_element(element);
            match element {
                ClassElement::MethodDefinition(it) if it.kind.is_constructor() => {
                    constructors.extend(self.function_at(it.value.span))
                }
                ClassElement::MethodDefinition(it) => {
                    self.method(
                        &key.unwrap_or_default(),
                        it.kind.is_get(),
                        it.kind.is_set(),
                        self.function_at(it.value.span),
                    );
                }
                ClassElement::PropertyDefinition(it) => {
                    let value = it.value.iter().flat_map(|it| self.names.origins(it)).collect();
                    self.store(if runs_with_new { instance.clone() } else { itself.clone() }, key, value);
                }
                _ => {}
            }
            self.open.truncate(self.open.len() - usize::from(runs_with_new));
        }
        self.names.this = outer;
        // `this.constructor.count++` changes the class.
        if let Some(id) = class.id.as_ref().filter(|_| self.names.parsed.text(class).contains(".constructor"))
        {
            let named = Origin::of(self.names.of_symbol(id.symbol_id())).linked(Link::Contains);
            self.assign(Name::This(own), vec![named]);
        }
        let made = constructors.iter().map(|it| Origin { is_result: true, ..it.clone() });
        self.bodies[own].assignments.push((Name::Returned(own), made.chain(instance.clone()).collect()));
        let arguments = vec![vec![Origin::of(Name::Arguments(own))]];
        let call = Call {
            callee: constructors,
            receiver: instance,
            arguments,
            is_in_order: false,
            native: Native::Anything,
        };
        if !call.callee.is_empty() {
            self.bodies[own].calls.push(call);
        }
        class.id.iter().for_each(|id| self.declare(id.symbol_id(), named.clone()));
    }
}
