//! Binds a formula. Takes its text and a scope, and returns a `Formula` in which every name and function has
//! been looked up.

use std::f64::consts::{E, PI};

use kaisetsu_calc::formula::{self, Call, FUNCTIONS, Form, Formula, Mark, Name, Operation, Syntax};
use kaisetsu_calc::value;

use super::code::Named;
use super::entry::{Entry, Value, normal};
use super::reader::Reader;
use super::wording;
use crate::base::diagnostic::{Diagnostic, did_you_mean, shorten};
use crate::base::text::{Passage, Written};

/// Takes the place of a formula whose problem has been reported, so that reading can go on.
pub const STAND_IN: Formula = Formula::Number(0.0);
const CONSTANTS: [(&str, f64); 3] = [("pi", PI), ("π", PI), ("e", E)];
/// With one argument, these go over a list, or over the whole run of the simulation.
const FOLDS: [(&str, Option<Operation>); 5] = [
    ("final", None),
    ("sum", Some(Operation::Sum)),
    ("mean", Some(Operation::Mean)),
    ("min", Some(Operation::Least)),
    ("max", Some(Operation::Most)),
];

/// A name as a formula uses it: `name`, `calculator.name` or `calculator.name(input = value)`.
pub struct Mention {
    pub calculator: Option<Written<String>>,
    pub name: Written<String>,
    pub set: Vec<(Written<String>, Formula)>,
}

/// The result of looking up a function of `[code]` or a file of `[data]`. `None` means that the name is not one, and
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

    /// Looks up a file under `[data]` in the same way.
    fn data(&self, calculator: Option<&Written<String>>, name: &Written<String>) -> Option<Option<usize>>;

    /// Whether `first.second` names a calculator's value, and not a field of the value `first`.
    fn is_calculator(&self, first: &str, second: &str) -> bool;

    /// Whether a name stands for each state of the simulation in turn, when it is inside `max(…)` or the like.
    fn is_state(&self, _name: &str) -> bool {
        false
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
            Value::Number(number) => Some(number.clone().into()),
            Value::List(items) => {
                let items = items.iter().map(|item| self.formula(item, scope)).collect();
                Some(Formula::Apply(Operation::List, self.mark(entry.place.clone()), items))
            }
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
        let part = |operation, span: &formula::Span, whole, key| {
            Ok(Formula::Apply(operation, self.mark(span), vec![whole, key]))
        };
        let field = |whole, name: &Name| {
            let key = Formula::Constant(value::Value::from(&*name.text).into());
            part(Operation::Field, &name.span, whole, key)
        };
        let bound = match &syntax.form {
            Form::Constant(value) => Ok(value.clone().into()),
            Form::Operator(operation, sign, operands) => {
                Ok(Formula::Apply(*operation, self.mark(sign), self.bind_all(operands, scope)))
            }
            Form::Field(whole, name) => field(self.bind(whole, scope), name),
            Form::Item(whole, key) => {
                part(Operation::Item, &key.span, self.bind(whole, scope), self.bind(key, scope))
            }
            Form::Call { calculator, name, arguments } => {
                let (calculator, written) =
                    (calculator.as_ref().map(|it| self.written(it)), self.written(name));
                match scope.function(calculator.as_ref(), &written) {
                    Some(Ok(Some(function))) => self.code(function, name, arguments, scope),
                    Some(other) => other.map(|_| STAND_IN),
                    None => self.call(name, arguments, scope),
                }
            }
            Form::Reference { calculator: Some(first), name, set }
                if set.is_empty() && !scope.is_calculator(&normal(&first.text), &normal(&name.text)) =>
            {
                self.reference(None, first, &[], scope).and_then(|whole| field(whole, name))
            }
            Form::Reference { calculator, name, set } => {
                self.reference(calculator.as_ref(), name, set, scope)
            }
        };
        let place = self.text.place(syntax.span.clone());
        let folded = bound.and_then(|bound| self.reader.data.borrow_mut().folded(bound, &place));
        self.reader.keep(folded).unwrap_or(STAND_IN)
    }

    fn reference(
        &self,
        calculator: Option<&Name>,
        name: &Name,
        set: &[(Name, Syntax)],
        scope: &dyn Scope,
    ) -> Result<Formula, Diagnostic> {
        let is_bare = calculator.is_none() && set.is_empty();
        let (calculator, name) = (calculator.map(|name| self.written(name)), self.written(name));
        if let Some(file) = scope.data(calculator.as_ref(), &name).filter(|_| set.is_empty()) {
            return Ok(
                file.map_or(STAND_IN, |file| self.reader.data.borrow_mut().whole_file(file, &name.place))
            );
        }
        let constant = CONSTANTS.iter().find(|(known, _)| is_bare && *known == name.value);
        let set = set.iter().map(|(name, value)| (self.written(name), self.bind(value, scope))).collect();
        match (scope.resolve(Mention { calculator, name, set }), constant) {
            (Err(unknown), Some((_, value))) if unknown.code == "calc-name" => Ok(Formula::Number(*value)),
            (found, _) => found,
        }
    }

    /// A call of a function under `[code]`.
    fn code(
        &self,
        function: usize,
        name: &Name,
        arguments: &[Syntax],
        scope: &dyn Scope,
    ) -> Result<Formula, Diagnostic> {
        let (library, written) = (&self.reader.library, self.written(name));
        if let Some(arity) = library.function(function).runner.arity().filter(|it| *it != arguments.len()) {
            let plural = if arity == 1 { "" } else { "s" };
            let message =
                format!("`{}` takes {arity} value{plural}, not {}", shorten(&written.value), arguments.len());
            return Err(Diagnostic::error("calc-name", message)
                .at(&written.place)
                .hint("pass one for each of its parameters"));
        }
        let arguments = self.bind_all(arguments, scope);
        Ok(Formula::Code(Call {
            site: library.add_site(function, written.value),
            mark: self.mark(&name.span),
            arguments,
        }))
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
            if let Some(fold) = fold.filter(|_| !reads_state(argument, scope)) {
                return Ok(Formula::Apply(fold, mark, vec![self.bind(argument, scope)]));
            }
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

/// Whether a formula uses the simulation's state, other than through `final`, which takes it itself.
fn reads_state(syntax: &Syntax, scope: &dyn Scope) -> bool {
    match &syntax.form {
        Form::Reference { calculator, name, .. }
            if scope.is_state(&normal(&calculator.as_ref().unwrap_or(name).text)) =>
        {
            true
        }
        Form::Call { name, .. } if name.text == "final" => false,
        form => form.parts().into_iter().any(|part| reads_state(part, scope)),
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
    let known = FUNCTIONS.iter().map(|(name, ..)| *name).chain(["final", "sum", "mean"]);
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
