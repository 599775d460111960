//! The names inside one calculator. Takes a name that a formula uses, and returns its slot or its column.
//!
//! Slots number the inputs and then the outputs. Columns number the values of the row at hand, such as the
//! state after one step of a simulation.

use kaisetsu_calc::formula::{Changes, Formula};
use kaisetsu_calc::model::{Input, InputKind, Output};
use kaisetsu_calc::value;

use crate::base::diagnostic::{Diagnostic, nearest, shorten};
use crate::base::text::Written;
use crate::figures::calculators::bind::{FoundFunction, Mention, STAND_IN, Scope, position};
use crate::figures::calculators::code::Named;
use crate::figures::calculators::entry::{Entry, Value};
use crate::figures::calculators::reader::Reader;
use crate::figures::calculators::{style, wording};

#[derive(Clone, Default)]
pub struct Names<'a> {
    pub functions: &'a [Named],
    pub data: &'a [Named],
    pub inputs: &'a [Input],
    /// The values of `[outputs]`, and then the hidden ones of `[let]`.
    pub outputs: &'a [Output],
    /// The columns of the simulation's rows, or none without a simulation. Formulas cannot use one whose name
    /// is empty.
    pub state: Vec<String>,
    /// For the simulation's own formulas, which cannot go over its run: the state that may hold a list.
    pub state_lists: Vec<&'a str>,
}

/// The calculator's names, and those of the row or point at hand.
pub struct Local<'a> {
    names: &'a Names<'a>,
    columns: &'a [String],
}

impl Names<'_> {
    pub fn scope<'a>(&'a self, columns: &'a [String]) -> Local<'a> {
        Local { names: self, columns }
    }

    /// The columns of a table or plot whose rows are the items of a list.
    pub fn row_columns() -> Vec<String> {
        vec!["index".into(), "row".into()]
    }

    /// Reads a value for the input at `slot`. For an input that takes text, a string is the text itself, and for any
    /// other it is a formula.
    pub fn setting(&self, reader: &Reader, slot: Option<usize>, entry: &Entry) -> Formula {
        let default = slot.map(|slot| &self.inputs[slot].default);
        match (&entry.value, default) {
            (Value::Text(text), Some(value::Value::Text(_))) if !text.as_str().starts_with('\'') => {
                Formula::Constant(value::Value::from(text.as_str()).into())
            }
            (Value::List(_), Some(value::Value::List(_))) => Formula::Constant(literal(reader, entry).into()),
            _ => reader.formula(entry, &self.scope(&[])),
        }
    }

    pub fn slots(&self) -> impl Iterator<Item = &str> + Clone {
        self.input_names().chain(self.outputs.iter().map(|output| &*output.name))
    }

    pub fn input_names(&self) -> impl Iterator<Item = &str> + Clone {
        self.inputs.iter().map(|input| &*input.name)
    }

    /// The slot of the input that a plot or a table varies, or `None` if the name is new.
    pub fn varied(&self, reader: &Reader, name: &Written<String>) -> Option<usize> {
        reader.check_name(&name.value, &name.place);
        let slot = self.slots().position(|known| known == name.value)?;
        if slot >= self.inputs.len() {
            let message = format!("`{}` has a formula, so it cannot be varied", shorten(&name.value));
            let problem = Diagnostic::error("calc-name", message).at(&name.place);
            reader.report(problem.hint("vary an input, or a new name"));
        }
        (slot < self.inputs.len()).then_some(slot)
    }

    /// Reads the other inputs for a plot's line, as in `set = { fps = 30 }`.
    pub fn changes(&self, reader: &Reader, set: Option<&Entry>) -> Changes {
        let change = |entry: &Entry| {
            let slot = reader.keep(position(&entry.name(), "input", self.input_names()))?;
            Some((slot, self.setting(reader, Some(slot), entry)))
        };
        reader.entries(set).iter().filter_map(change).collect()
    }

    /// Reads a line of a plot or a column of a table, which is a formula, or a table with `formula` and these
    /// other `keys`. A formula that is just a name gets the label, unit and style of that name.
    pub fn shown(
        &self,
        reader: &Reader,
        entry: &Entry,
        columns: &[String],
        keys: &[&str],
    ) -> (Output, Formula) {
        let written = reader.formula_entry(entry, keys);
        let formula = written.map_or(STAND_IN, |entry| reader.formula(entry, &self.scope(columns)));
        let plain = match (&formula, written.map(|entry| &entry.value)) {
            (Formula::Slot(slot), _) => self.heading(*slot),
            (_, Some(Value::Text(text))) => titled(heading_of(text.as_str())),
            (_, Some(Value::Number(number))) => titled(&wording::in_full(&number.value())),
            _ => Output::default(),
        };
        let heading = reader.dress(plain, entry);
        let style = if entry.get("format").is_some() { heading.style } else { value::Style::default() };
        (heading, style::checked(formula, style, || reader.mark(entry.place.clone())))
    }

    pub fn heading(&self, slot: usize) -> Output {
        let Some(input) = self.inputs.get(slot) else {
            return self.outputs[slot - self.inputs.len()].clone();
        };
        let unit = if let InputKind::Number(range) = &input.kind { &*range.unit } else { "" };
        Output { label: input.label.clone(), unit: unit.into(), ..titled(&input.name) }
    }
}

/// A column of `row` is called by its own name.
pub fn heading_of(formula: &str) -> &str {
    let quoted = formula
        .trim()
        .strip_prefix("row['")
        .and_then(|rest| rest.strip_suffix("']"))
        .filter(|it| !it.contains('\''));
    quoted.unwrap_or(formula.trim().trim_start_matches("row."))
}

/// A list, text or number of TOML as a value.
pub fn literal(reader: &Reader, entry: &Entry) -> value::Value {
    match &entry.value {
        Value::Number(number) => number.value(),
        Value::Switch(switch) => f64::from(*switch).into(),
        Value::Text(text) => text.as_str().into(),
        Value::List(items) => items.iter().map(|item| literal(reader, item)).collect(),
        _ => reader.keep(Err(entry.should_be("numbers, texts or lists", "[2, 5, 8]"))).unwrap_or_default(),
    }
}

pub fn titled(name: &str) -> Output {
    Output { name: name.into(), label: name.into(), ..Output::default() }
}

impl Scope for Local<'_> {
    fn resolve(&self, Mention { calculator, name, set }: Mention) -> Result<Formula, Diagnostic> {
        if let Some(calculator) = calculator {
            return Err(only_in_prose(&calculator, &name));
        }
        let columns = if set.is_empty() { self.columns } else { &[] };
        if self.names.state.contains(&name.value) && !columns.contains(&name.value) {
            let short = shorten(&name.value);
            let message = format!("`{short}` changes at each step of the simulation");
            let hint = format!(
                "say which value: `final({short})`, `max({short})`, `min({short})` or `sum({short})`"
            );
            return Err(Diagnostic::error("calc-invalid", message).at(&name.place).hint(hint));
        }
        if self.names.functions.iter().any(|(known, _)| *known == name.value)
            && self.names.slots().all(|it| it != name.value)
            && !columns.contains(&name.value)
        {
            let short = shorten(&name.value);
            let problem = Diagnostic::error("calc-name", format!("`{short}` is a function")).at(&name.place);
            return Err(problem.hint(format!("call it with its arguments in order, as in `{short}(1, 2)`")));
        }
        let data = self.names.data.iter().map(|(known, _)| known.as_str()).filter(|_| set.is_empty());
        let known = columns.iter().map(String::as_str).chain(self.names.slots()).chain(data);
        let index = position(&name, "name", known.clone()).map_err(|problem| {
            let has_texts = self.names.inputs.iter().any(|input| input.default.number().is_none())
                || !self.names.functions.is_empty()
                || !self.names.data.is_empty();
            match nearest(&name.value, known) {
                None if has_texts => problem
                    .hint(format!("if it is a text, put it in single quotes: `'{}'`", shorten(&name.value))),
                _ => problem,
            }
        })?;
        let Some(slot) = index.checked_sub(columns.len()) else { return Ok(Formula::Column(index)) };
        if set.is_empty() {
            return Ok(Formula::Slot(slot));
        }
        let change = |(name, value)| Ok((position(&name, "input", self.names.input_names())?, value));
        Ok(Formula::WhatIf(slot, set.into_iter().map(change).collect::<Result<_, Diagnostic>>()?))
    }

    fn functions(&self) -> &[Named] {
        self.names.functions
    }

    fn function(&self, calculator: Option<&Written<String>>, name: &Written<String>) -> FoundFunction {
        match calculator {
            Some(calculator) => Some(Err(only_in_prose(calculator, name))),
            None => {
                self.functions().iter().find(|(known, _)| *known == name.value).map(|(_, index)| Ok(*index))
            }
        }
    }

    fn data(&self, calculator: Option<&Written<String>>, name: &Written<String>) -> Option<Option<usize>> {
        let is_meant = calculator.is_none() && !self.columns.contains(&name.value);
        self.names.data.iter().find(|(known, _)| is_meant && *known == name.value).map(|(_, file)| *file)
    }

    fn is_calculator(&self, first: &str, second: &str) -> bool {
        let (names, columns) = (self.names, self.columns.iter().chain(&self.names.state).map(String::as_str));
        let mut known = names.slots().chain(columns).chain(names.data.iter().map(|(name, _)| name.as_str()));
        !known.any(|name| name == first) && names.slots().any(|name| name == second)
    }

    fn is_state(&self, name: &str) -> bool {
        !self.names.state_lists.contains(&name) && self.names.state.iter().any(|state| state == name)
    }

    fn row(&self) -> Result<Box<dyn Scope + '_>, &'static str> {
        if self.names.state.is_empty() {
            return Err("add a [simulation]; the last item of a list is `x[len(x) - 1]`");
        }
        Ok(Box::new(self.names.scope(&self.names.state)))
    }
}

fn only_in_prose(calculator: &Written<String>, name: &Written<String>) -> Diagnostic {
    Diagnostic::error("calc-name", "only spans and claims can name a calculator")
        .at(&calculator.place)
        .hint(format!("write `{}` alone", shorten(&name.value)))
}
