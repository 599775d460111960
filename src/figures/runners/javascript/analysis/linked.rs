//! Takes the units of one file, and returns them with their targets as the whole program knows them.

use super::outline::{Context, Form, How, Outline, Shape, Target, Timing, Unit, Use, Variable};

/// A file, as far as the analysis is concerned.
pub struct Linked<'a> {
    pub outline: &'a Outline,
    /// For each request, the index of its file.
    pub targets: Vec<Option<usize>>,
    pub first_unit: usize,
    /// It is a page's script, so its top-level names are globals.
    pub is_global: bool,
    /// Code that we cannot see may use its exports, or its globals.
    pub is_exposed: bool,
}

impl Linked<'_> {
    /// `None` if the target is in a file that is not there.
    fn target(&self, file: usize, target: &Target) -> Option<Target> {
        let other = |number: usize| if number == 0 { Some(file) } else { self.targets[number - 1] };
        let variable = match &target.variable {
            Variable::Top(_, name) => self.variable(file, name),
            Variable::Exports(0) if self.is_global => Variable::AnyGlobal,
            Variable::Exports(number) => Variable::Exports(other(*number)?),
            Variable::Loaded(number) => Variable::Loaded(other(*number)?),
            variable => variable.clone(),
        };
        Some(Target::of(variable).joined(&target.path))
    }

    pub fn variable(&self, file: usize, name: &str) -> Variable {
        if self.is_global { Variable::Global(name.into()) } else { Variable::Top(file, name.into()) }
    }

    pub fn unit(&self, file: usize, unit: &Unit, all: &[Linked], fires_events: bool) -> Unit {
        let mut uses = Vec::new();
        for each in &unit.uses {
            let Some(target) = self.target(file, &each.target) else { continue };
            let context = Context { timing: Timing::Later, ..each.context };
            let context = match each.context.timing {
                Timing::User if fires_events => Context { timing: Timing::Now, ..context },
                // All that counts of a user's listener is that it names the variable.
                Timing::User => {
                    uses.push(Use { target: target.cut(0), how: How::Name, context, ..*each });
                    continue;
                }
                _ => each.context,
            };
            let mut add = |how| uses.push(Use { target: target.clone(), how, context, ..*each });
            let How::Set(Shape::Same(other)) = &each.how else {
                add(each.how.clone());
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
        let mut unit = Unit { uses, ..unit.clone() };
        if let Form::Member(parent) = &mut unit.form {
            *parent += self.first_unit;
        }
        unit
    }
}
