//! Takes the units of one file, and returns them with their targets as the whole program knows them.

use super::outline::{Context, How, Outline, Shape, Target, Timing, Unit, Use, Variable};
use super::values::on_global_object;

/// A file, as far as the analysis is concerned.
pub struct Linked<'a> {
    pub outline: &'a Outline,
    /// For each request, the index of its file.
    pub targets: Vec<Option<usize>>,
    /// It is a page's script, so its top-level names are globals.
    pub is_global: bool,
    /// Code that we cannot see may use its exports, or its globals.
    pub is_exposed: bool,
}

impl Linked<'_> {
    /// A target of this file, as the program knows it. `None` if it is in a file that is not there.
    pub fn target(&self, file: usize, target: &Target) -> Option<Target> {
        let other = |number: usize| if number == 0 { Some(file) } else { self.targets[number - 1] };
        let variable = match &target.variable {
            Variable::Top(_, name) if self.is_global => Variable::Global(name.clone()),
            Variable::Top(_, name) => Variable::Top(file, name.clone()),
            Variable::Exports(0) if self.is_global => Variable::AnyGlobal,
            Variable::Exports(number) => Variable::Exports(other(*number)?),
            Variable::Loaded(number) => Variable::Loaded(other(*number)?),
            variable => variable.clone(),
        };
        Some(on_global_object(Target { variable, path: target.path.clone() }))
    }

    pub fn variable(&self, file: usize, name: &str) -> Variable {
        if self.is_global { Variable::Global(name.into()) } else { Variable::Top(file, name.into()) }
    }

    pub fn unit(&self, file: usize, unit: &Unit, all: &[Linked], fires_events: bool) -> Unit {
        let mut uses = Vec::new();
        for Use { target, how, offset, context } in &unit.uses {
            let Some(target) = self.target(file, target) else { continue };
            let context = match context.timing {
                Timing::User if fires_events => Context { timing: Timing::Now, is_handed: true, ..*context },
                _ => *context,
            };
            let mut add = |how| uses.push(Use { target: target.clone(), how, offset: *offset, context });
            let How::Set(Shape::Same(other)) = how else {
                add(how.clone());
                continue;
            };
            let other = self.target(file, other);
            // The default export of a CommonJS file may be all its exports.
            if let Some(Target { variable: Variable::Exports(from), path }) = &other
                && path == &["default"]
                && !all[*from].outline.is_es_module
            {
                add(How::Set(Shape::Same(Target::of(Variable::Exports(*from)))));
            }
            add(How::Set(other.map_or(Shape::Unknown, Shape::Same)));
        }
        let (span, form, declares) = (unit.span.clone(), unit.form.clone(), unit.declares.clone());
        Unit { span, form, declares, uses, traits: unit.traits, returns: unit.returns, ..Unit::default() }
    }
}
