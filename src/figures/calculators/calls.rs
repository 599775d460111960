//! Binds calls of `[code]`. Takes the syntax of `delay(n)`, `step(v).y`, `table(n)[2]` or `row.wait`, and
//! returns its `Formula`.

use kaisetsu_calc::formula::{Call, Form, Formula, Name, Syntax};

use super::bind::{Binder, STAND_IN, Scope};
use super::entry::{Entry, Value};
use super::reader::Reader;
use crate::base::diagnostic::{Diagnostic, shorten};
use crate::figures::runners::{CallSite, Step};

/// What a formula calls the item at hand, in a table or plot whose rows come from code.
pub const ROW: &str = "row";

/// A call that is not registered with the library yet. For a table's `rows`, that has to wait until its
/// formulas are bound, since they say which columns to take from the result.
pub struct OpenCall {
    site: CallSite,
    call: Call,
}

impl OpenCall {
    pub fn close(self, reader: &Reader, columns: Option<Vec<Vec<Step>>>) -> Call {
        Call { site: reader.library.add_site(CallSite { columns, ..self.site }), ..self.call }
    }
}

impl Reader<'_> {
    /// Reads the call in a table's `rows` or a plot's `points`.
    pub fn array_call(&self, entry: &Entry, scope: &dyn Scope) -> Option<OpenCall> {
        let problem = || {
            entry.should_be(
                "a call of a function under [code]",
                &format!("{} = \"schedule(attempts)\"", entry.key),
            )
        };
        let Value::Text(text) = &entry.value else { return self.keep(Err(problem())) };
        let found = Binder { reader: self, text }.code_call(&self.syntax(text)?, scope);
        self.keep(found.unwrap_or_else(|| Err(problem())))?
    }
}

impl Binder<'_> {
    /// Binds a call of `[code]` or a part of `row`. `None` for anything else, such as a plain name or
    /// `sqrt(x)`.
    pub fn code(&self, syntax: &Syntax, scope: &dyn Scope) -> Option<Result<Formula, Diagnostic>> {
        if let Some(found) = self.code_call(syntax, scope) {
            return Some(
                found.map(|call| call.map_or(STAND_IN, |call| Formula::Code(call.close(self.reader, None)))),
            );
        }
        let (whole, steps) = parts(syntax);
        let place = self.text.place(syntax.span.clone());
        if let Some(path) = self.row_path(whole, &steps)
            && let Some(column) = scope.row_column(path)
        {
            return Some(Ok(Formula::Column(column)));
        }
        let message =
            format!("`{}` has no parts to choose from", shorten(&self.text.as_str()[whole.span.clone()]));
        let hint =
            "only a call of a function under [code] has fields and items, as in `f(x).y` and `f(x)[0]`";
        (!steps.is_empty()).then(|| Err(Diagnostic::error("calc-name", message).at(&place).hint(hint)))
    }

    /// `None` if this is no call of `[code]`, and `Some(Ok(None))` if the function's problem was already
    /// reported.
    fn code_call(&self, syntax: &Syntax, scope: &dyn Scope) -> Option<Result<Option<OpenCall>, Diagnostic>> {
        let (whole, steps) = parts(syntax);
        let Form::Call { calculator, name, arguments } = &whole.form else { return None };
        let (calculator, written) = (calculator.as_ref().map(|it| self.written(it)), self.written(name));
        let function = match scope.function(calculator.as_ref(), &written)? {
            Ok(Some(function)) => function,
            other => return Some(other.map(|_| None)),
        };
        if let Some(arity) =
            self.reader.library.function(function).arity().filter(|it| *it != arguments.len())
        {
            let plural = if arity == 1 { "" } else { "s" };
            let message =
                format!("`{}` takes {arity} value{plural}, not {}", shorten(&written.value), arguments.len());
            return Some(Err(Diagnostic::error("calc-name", message)
                .at(&written.place)
                .hint("pass one for each of its parameters")));
        }
        let indexes = steps.iter().filter_map(|step| step.err());
        let call = Call {
            site: 0,
            mark: self.mark(&name.span),
            arguments: arguments.iter().chain(indexes).map(|it| self.bind(it, scope)).collect(),
        };
        let path = steps
            .iter()
            .map(|step| step.map_or(Step::Index, |field| Step::Key(field.text.clone())))
            .collect();
        Some(Ok(Some(OpenCall {
            call,
            site: CallSite { function, name: written.value, arity: arguments.len(), path, columns: None },
        })))
    }

    /// The keys that `row`, `row.wait` or `row[0]` looks up in the row.
    fn row_path(&self, whole: &Syntax, steps: &[Access]) -> Option<Vec<Step>> {
        let Form::Reference { calculator, name, set } = &whole.form else { return None };
        let is_row = self.written(calculator.as_ref().unwrap_or(name)).value == ROW && set.is_empty();
        let first = calculator.as_ref().map(|_| Ok(name));
        let key = |step: &Access| match step {
            Ok(field) => Some(Step::Key(field.text.clone())),
            Err(Syntax { form: Form::Number(index), .. }) => Some(Step::Key(index.to_string())),
            Err(_) => None,
        };
        is_row.then(|| first.iter().chain(steps).map(key).collect())?
    }
}

/// A `.field`, or else the formula in an `[index]`.
type Access<'a> = Result<&'a Name, &'a Syntax>;

/// Splits `f(x).y[0]` into `f(x)` and its parts, `.y` and `[0]`.
fn parts(mut syntax: &Syntax) -> (&Syntax, Vec<Access<'_>>) {
    let mut steps = Vec::new();
    loop {
        let (whole, step) = match &syntax.form {
            Form::Field(whole, field) => (whole, Ok(field)),
            Form::Item(whole, index) => (whole, Err(&**index)),
            _ => return (syntax, steps),
        };
        steps.insert(0, step);
        syntax = whole;
    }
}
