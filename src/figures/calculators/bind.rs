//! Binds a formula. Takes its text and a scope, and returns a `Formula` in which every name and function has
//! been looked up.

use std::f64::consts::{E, PI};

use kaisetsu_calc::formula::{self, FUNCTIONS, Form, Formula, Mark, Name, Operation, Syntax};

use super::code::Named;
use super::entry::{Entry, Value, normal};
use super::reader::Reader;
use super::wording;
use crate::base::diagnostic::{Diagnostic, did_you_mean, shorten};
use crate::base::text::{Passage, Written};
use crate::figures::runners::Step;

/// Takes the place of a formula whose problem has been reported, so that reading can go on.
pub const STAND_IN: Formula = Formula::Number(0.0);
const CONSTANTS: [(&str, f64); 3] = [("pi", PI), ("π", PI), ("e", E)];
/// With one argument, these go over the whole run of the simulation.
const FOLDS: [(&str, Option<Operation>); 4] = [
    ("final", None),
    ("sum", Some(Operation::Add)),
    ("min", Some(Operation::Min)),
    ("max", Some(Operation::Max)),
];

/// A name as a formula uses it: `name`, `calculator.name` or `calculator.name(input = value)`.
pub struct Mention {
    pub calculator: Option<Written<String>>,
    pub name: Written<String>,
    pub set: Vec<(Written<String>, Formula)>,
}

/// The result of looking up a function of `[code]`. `None` means that the name is not one, and
/// `Some(Ok(None))` that it is one whose problem was already reported.
pub type FoundFunction = Option<Result<Option<usize>, Diagnostic>>;

/// What names mean where a formula stands.
pub trait Scope {
    fn resolve(&self, mention: Mention) -> Result<Formula, Diagnostic>;

    /// The scope of one row of the simulation, or a hint on why there is none.
    fn row(&self) -> Result<Box<dyn Scope + '_>, &'static str>;

    /// The functions under `[code]` that a formula here can call by their names alone.
    fn functions(&self) -> &[Named];

    /// Looks up such a function, or with `calculator`, a function of that calculator.
    fn function(&self, calculator: Option<&Written<String>>, name: &Written<String>) -> FoundFunction;

    /// The column that holds this part of `row`, where rows come from code.
    fn row_column(&self, _path: Vec<Step>) -> Option<usize> {
        None
    }
}

pub struct Binder<'a> {
    pub reader: &'a Reader<'a>,
    pub text: &'a Passage,
}

impl Reader<'_> {
    /// A formula in quotes, or a bare number.
    pub fn formula(&self, entry: &Entry, scope: &dyn Scope) -> Formula {
        match &entry.value {
            Value::Number(number) => Some(Formula::Number(*number)),
            Value::Switch(switch) => Some(Formula::Number(f64::from(*switch))),
            Value::Text(text) => {
                self.syntax(text).map(|syntax| Binder { reader: self, text }.bind(&syntax, scope))
            }
            _ => self.keep(Err(entry.should_be("a formula in quotes, or a number", "\"2 * speed\""))),
        }
        .unwrap_or(STAND_IN)
    }

    pub fn syntax(&self, text: &Passage) -> Option<Syntax> {
        self.keep(formula::parse(text.as_str()).map_err(|mistake| wording::mistake(&mistake, text)))
    }
}

impl Binder<'_> {
    pub fn bind(&self, syntax: &Syntax, scope: &dyn Scope) -> Formula {
        let bound = match &syntax.form {
            _ if let Some(bound) = self.code(syntax, scope) => bound,
            Form::Field(..) | Form::Item(..) => unreachable!("`code` answers for every part"),
            Form::Number(number) => Ok(Formula::Number(*number)),
            Form::Operator(operation, sign, operands) => {
                Ok(Formula::Apply(*operation, self.mark(sign), self.bind_all(operands, scope)))
            }
            Form::Call { name, arguments, .. } => self.call(name, arguments, scope),
            Form::Reference { calculator, name, set } => {
                let is_bare = calculator.is_none() && set.is_empty();
                let constant = CONSTANTS.iter().find(|(known, _)| is_bare && *known == normal(&name.text));
                let mention = Mention {
                    calculator: calculator.as_ref().map(|name| self.written(name)),
                    name: self.written(name),
                    set: set
                        .iter()
                        .map(|(name, value)| (self.written(name), self.bind(value, scope)))
                        .collect(),
                };
                match (scope.resolve(mention), constant) {
                    (Err(unknown), Some((_, value))) if unknown.code == "calc-name" => {
                        Ok(Formula::Number(*value))
                    }
                    (found, _) => found,
                }
            }
        };
        self.reader.keep(bound).unwrap_or(STAND_IN)
    }

    pub fn written(&self, name: &Name) -> Written<String> {
        Written { value: normal(&name.text), place: self.text.place(name.span.clone()) }
    }

    fn bind_all(&self, parts: &[Syntax], scope: &dyn Scope) -> Vec<Formula> {
        parts.iter().map(|part| self.bind(part, scope)).collect()
    }

    fn call(&self, function: &Name, arguments: &[Syntax], scope: &dyn Scope) -> Result<Formula, Diagnostic> {
        let (Written { value: name, place }, mark) = (self.written(function), self.mark(&function.span));
        let problem = |message: String| Diagnostic::error("calc-name", message).at(&place);
        let fold = FOLDS.iter().find(|(known, _)| *known == name);
        if let (Some((_, fold)), [argument]) = (fold, arguments) {
            let message = format!("`{name}` of one value goes over the steps of a simulation");
            let row = scope.row().map_err(|hint| problem(message).hint(hint))?;
            return Ok(Formula::OverRun(*fold, mark, Box::new(self.bind(argument, &*row))));
        }
        let (operation, fewest, most) = match FUNCTIONS.iter().find(|(known, ..)| *known == name) {
            Some((_, operation, fewest, most)) => (*operation, *fewest, *most),
            None if fold.is_some() => (Operation::Add, 1, 1),
            None => {
                return Err(problem(format!("there is no function `{}`", shorten(&name)))
                    .hint(functions(&name, scope.functions())));
            }
        };
        if !(fewest..=most).contains(&arguments.len()) {
            let count = match most {
                _ if fewest == most => most.to_string(),
                usize::MAX => format!("{fewest} or more"),
                _ => format!("{fewest} or {most}"),
            };
            let plural = if most == 1 { "" } else { "s" };
            let hint = if name == "if" { "write `if(test, then, otherwise)`" } else { "check the commas" };
            return Err(
                problem(format!("`{name}` takes {count} value{plural}, not {}", arguments.len())).hint(hint)
            );
        }
        let arguments = self.bind_all(arguments, scope);
        Ok(if most > 3 {
            in_pairs(operation, mark, arguments)
        } else {
            Formula::Apply(operation, mark, arguments)
        })
    }

    pub fn mark(&self, span: &formula::Span) -> Mark {
        self.reader.mark(self.text.place(span.clone()))
    }
}

/// `max(a, b, c, d)` as `max(max(a, b), max(c, d))`.
fn in_pairs(operation: Operation, mark: Mark, mut arguments: Vec<Formula>) -> Formula {
    if arguments.len() == 1 {
        return arguments.remove(0);
    }
    let right = arguments.split_off(arguments.len() / 2);
    Formula::Apply(operation, mark, [arguments, right].map(|half| in_pairs(operation, mark, half)).into())
}

fn functions(wrong: &str, own: &[Named]) -> String {
    let known = FUNCTIONS.iter().map(|(name, ..)| *name).chain(["final", "sum"]);
    match wrong {
        "log" => "say which: `ln`, `log2` or `log10`".into(),
        "random" | "rand" => {
            "formulas have no random numbers; a function under [code] can use `Math.random`, which is seeded"
                .into()
        }
        _ => did_you_mean(wrong, own.iter().map(|(name, _)| name.as_str()).chain(known)),
    }
}

/// The index of `name` among the `known`, each of which is a `kind` such as "input".
pub fn position<'a>(
    name: &Written<String>,
    kind: &str,
    known: impl Iterator<Item = &'a str> + Clone,
) -> Result<usize, Diagnostic> {
    known.clone().position(|known| known == name.value).ok_or_else(|| {
        Diagnostic::error("calc-name", format!("there is no {kind} `{}`", shorten(&name.value)))
            .at(&name.place)
            .hint(did_you_mean(&name.value, known.filter(|name| !name.is_empty())))
    })
}

/// Calls `visit` on a formula and, where it returns true, on that formula's parts.
pub fn walk(formula: &Formula, visit: &mut dyn FnMut(&Formula) -> bool) {
    if visit(formula) {
        match formula {
            Formula::Number(_) | Formula::Slot(_) | Formula::Column(_) => {}
            Formula::Apply(_, _, parts) | Formula::Outside(_, parts) => {
                parts.iter().for_each(|part| walk(part, visit));
            }
            Formula::Code(call) => call.arguments.iter().for_each(|part| walk(part, visit)),
            Formula::OverRun(_, _, part) => walk(part, visit),
            Formula::WhatIf(_, changes) => changes.iter().for_each(|(_, part)| walk(part, visit)),
        }
    }
}
