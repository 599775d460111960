//! Answers "who may change this target, and when?".
//!
//! A change in a function happens wherever that function may be called. So the search starts at the change, and
//! goes back from each function to the code that calls it or hands it over, until it reaches the top level.

use rustc_hash::FxHashSet;

use super::outline::{Context, Form, How, Shape, Target, Timing, Variable};
use super::program::{Program, Site};
use super::values::is_built_in;
use crate::figures::runners::javascript::globals;

pub struct Change {
    /// The unit and offset of the change itself.
    pub origin: (usize, usize),
    /// The top-level code that leads to it.
    pub unit: usize,
    pub offset: usize,
    pub when: When,
    /// It assigns the target, and so keeps no hold of an object.
    pub is_set: bool,
    /// A function on the way is handed to other code, which may call it again.
    pub is_handed: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum When {
    Loading,
    Later,
    /// Someone else may call the function that the unit defines.
    Exposed,
}

impl Program {
    /// Who may change the value at a target or, if `is_deep`, anything inside it.
    pub fn changes(&self, target: &Target, is_deep: bool) -> Vec<Change> {
        let trusted = self.values.trusted(target);
        let (is_deep, shape) = (is_deep || trusted != *target, self.values.shape(&trusted.cut(0)));
        let is_foreign = self.is_foreign(&target.variable);
        let around = self.changes.around(&trusted, is_deep).into_iter();
        let counts = |(site, depth): &(&Site, usize)| {
            !is_foreign && (is_deep || site.is_set || *depth < trusted.path.len())
        };
        let mut sites: Vec<Site> = around.filter(counts).map(|(site, _)| *site).collect();

        let is_function = matches!(shape, Shape::Function | Shape::Method);
        let declared = self.declarations.get(&target.variable).and_then(|units| units.first());
        let is_declared_as =
            |keyword: &str| declared.is_some_and(|it| self.units[*it].form == Form::Variable(keyword.into()));
        let is_open = !is_function
            && !is_built_in(&target.variable)
            && (shape != Shape::Plain || is_declared_as("let") || is_declared_as("var"));
        let is_global =
            matches!(&target.variable, Variable::Global(it) if !globals::is_in("console module", it));
        let wildcards = [
            (Variable::Anything, is_open && !is_foreign),
            (Variable::AnyGlobal, is_open && is_global && (declared.is_none() || is_declared_as("var"))),
            (Variable::AnyImport, matches!(target.variable, Variable::Exports(_))),
            (Variable::AnyClass, is_function && is_deep),
        ];
        for (variable, _) in wildcards.into_iter().filter(|(_, applies)| *applies) {
            let is_faint = is_foreign || matches!(variable, Variable::AnyClass | Variable::AnyImport);
            sites.extend(
                self.changes
                    .around(&Target::of(variable), true)
                    .iter()
                    .map(|(it, _)| Site { is_faint, ..**it }),
            );
        }
        let mut changes = self.traced_back(sites);

        // A file that changes another's value does so only if something loads it.
        let own = if let Variable::Top(file, _) | Variable::Exports(file) = target.variable {
            Some(file)
        } else {
            None
        };
        let others = changes.iter().map(|it| self.files[it.unit]).filter(|file| Some(*file) != own);
        let loaded = self.with_importers(others).into_iter().map(|file| Target::of(Variable::Loaded(file)));
        changes.extend(self.traced_back(
            loaded.flat_map(|it| self.changes.around(&it, false)).map(|(site, _)| *site).collect(),
        ));
        changes
    }

    /// The units that may use a variable's value while the files load.
    pub fn loading_users(&self, variable: &Variable) -> Vec<usize> {
        let users = self.traced_back(self.mentions.get(variable).cloned().unwrap_or_default());
        users.iter().filter(|it| it.when == When::Loading).map(|it| it.unit).collect()
    }

    fn traced_back(&self, sites: Vec<Site>) -> Vec<Change> {
        // One way to each unit is enough to judge by. A message is more help if it can list each line.
        let is_few = sites.len() <= 50;
        let mut pending: Vec<_> =
            sites.into_iter().rev().map(|site| (site, (site.unit, site.offset))).collect();
        let (mut changes, mut seen) = (Vec::new(), FxHashSet::default());
        while let Some((Site { unit, offset, context, is_faint, is_set }, origin)) = pending.pop() {
            let (is_later, is_handed) = (context.timing == Timing::Later, context.is_handed);
            if context.timing == Timing::User
                || is_later && is_faint
                || !seen.insert((
                    is_few.then_some(origin),
                    unit,
                    context.is_defined,
                    is_later,
                    is_handed,
                    is_faint,
                    is_set,
                ))
            {
                continue;
            }
            let mut found =
                |unit, offset, when| changes.push(Change { origin, unit, offset, when, is_set, is_handed });
            if !context.is_defined {
                found(unit, offset, if is_later { When::Later } else { When::Loading });
                let is_above = |it: &&usize| **it < unit && self.files[**it] == self.files[unit];
                let is_statement = self.units[unit].form == Form::Statement && !is_later;
                for returner in self.returners.iter().filter(is_above).filter(|_| is_statement) {
                    found(*returner, self.units[*returner].span.start, When::Loading);
                }
            }
            for set in self.units[unit].uses.iter().filter(|it| it.context.timing == Timing::Now) {
                let holds = match set.how {
                    How::Set(Shape::Function | Shape::Method) => context.is_defined,
                    How::Set(Shape::Unknown) => is_handed && !is_later,
                    _ => false,
                };
                for holder in holds.then(|| self.values.slots(&set.target)).into_iter().flatten() {
                    if !is_faint && !self.exposed.around(&holder, false).is_empty() {
                        found(unit, self.units[unit].span.start, When::Exposed);
                    }
                    for (caller, _) in self.runs.around(&self.values.trusted(&holder), true) {
                        let timing = if is_later { Timing::Later } else { caller.context.timing };
                        let context = Context {
                            timing,
                            is_handed: is_handed || caller.context.is_handed,
                            ..caller.context
                        };
                        pending.push((Site { context, is_faint, is_set, ..*caller }, origin));
                    }
                }
            }
        }
        changes
    }
}
