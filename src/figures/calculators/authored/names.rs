//! The names inside one calculator. Takes a name that a formula uses, and returns its slot or its column.
//!
//! Slots number the inputs and then the outputs. Columns number the values of the row at hand, such as the
//! state after one step of a simulation.

use std::cell::RefCell;

use kaisetsu_calc::authored::Rows;
use kaisetsu_calc::formula::{Changes, Formula};
use kaisetsu_calc::model::{Input, InputKind, Output};

use crate::base::diagnostic::{Diagnostic, shorten};
use crate::base::text::Written;
use crate::figures::calculators::bind::{FoundFunction, Mention, Scope, position};
use crate::figures::calculators::calls::OpenCall;
use crate::figures::calculators::code::Named;
use crate::figures::calculators::entry::{Entry, Value};
use crate::figures::calculators::reader::Reader;
use crate::figures::runners::Step;

#[derive(Clone, Default)]
pub struct Names<'a> {
    pub functions: &'a [Named],
    /// In a table or plot whose rows come from code: each part of `row`, such as `row.wait`, that its
    /// formulas have used so far.
    pub row_parts: Option<RefCell<Vec<Vec<Step>>>>,
    pub inputs: &'a [Input],
    /// The values of `[outputs]`, and then the hidden ones of `[let]`.
    pub outputs: &'a [Output],
    /// The columns of the simulation's rows, or none without a simulation. Formulas cannot use one whose name
    /// is empty.
    pub state: Vec<String>,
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

    /// The names for a table or plot whose rows come from code, and the columns that it starts with: only
    /// `index`.
    pub fn with_rows(&self) -> (Self, Vec<String>) {
        (Self { row_parts: Some(RefCell::default()), ..self.clone() }, vec!["index".into()])
    }

    /// Finishes the call that gives the rows. Bind all their formulas first, so that every column is known.
    pub fn rows(self, reader: &Reader, call: OpenCall) -> Rows {
        let parts = self.row_parts.unwrap_or_default().into_inner();
        Rows { width: 1 + parts.len(), call: call.close(reader, Some(parts)) }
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
            Some((slot, reader.formula(entry, &self.scope(&[]))))
        };
        reader.entries(set).iter().filter_map(change).collect()
    }

    /// Reads a line of a plot or a column of a table, which is a formula, or a table with `formula` and these
    /// other `keys`. A formula that is just a name gets the label, unit and digits of that name.
    pub fn shown(
        &self,
        reader: &Reader,
        entry: &Entry,
        columns: &[String],
        keys: &[&str],
    ) -> (Output, Formula) {
        let written = reader.formula_entry(entry, keys);
        let formula = written.map_or(crate::figures::calculators::bind::STAND_IN, |entry| {
            reader.formula(entry, &self.scope(columns))
        });
        let plain = match (&formula, written.map(|entry| &entry.value)) {
            (Formula::Slot(slot), _) => self.heading(*slot),
            (_, Some(Value::Text(text))) => titled(text.as_str().trim().trim_start_matches("row.")),
            (_, Some(Value::Number(number))) => titled(&number.to_string()),
            _ => Output::default(),
        };
        (reader.dress(plain, entry), formula)
    }

    pub fn heading(&self, slot: usize) -> Output {
        let Some(input) = self.inputs.get(slot) else {
            return self.outputs[slot - self.inputs.len()].clone();
        };
        let unit = if let InputKind::Number(range) = &input.kind { &*range.unit } else { "" };
        Output { label: input.label.clone(), unit: unit.into(), ..titled(&input.name) }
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
            let problem = Diagnostic::error("calc-name", format!("`{}` is a function", shorten(&name.value)))
                .at(&name.place);
            return Err(problem.hint(format!(
                "call it with its arguments in order, as in `{}(1, 2)`",
                shorten(&name.value)
            )));
        }
        let index = position(&name, "name", columns.iter().map(String::as_str).chain(self.names.slots()))?;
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

    fn row_column(&self, path: Vec<Step>) -> Option<usize> {
        let mut parts = self.names.row_parts.as_ref().filter(|_| self.columns == ["index"])?.borrow_mut();
        if !parts.contains(&path) {
            parts.push(path.clone());
        }
        Some(1 + parts.iter().position(|part| *part == path)?)
    }

    fn row(&self) -> Result<Box<dyn Scope + '_>, &'static str> {
        if self.names.state.is_empty() {
            return Err("add a [simulation], or give `min` and `max` two values or more");
        }
        Ok(Box::new(self.names.scope(&self.names.state)))
    }
}

fn only_in_prose(calculator: &Written<String>, name: &Written<String>) -> Diagnostic {
    Diagnostic::error("calc-name", "only spans and claims can name a calculator")
        .at(&calculator.place)
        .hint(format!("write `{}` alone", shorten(&name.value)))
}
