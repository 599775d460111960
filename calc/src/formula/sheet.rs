//! Formulas with every name bound to a slot: what the builder makes, and what a page carries.

use serde::{Deserialize, Serialize};

use super::Operation;

/// The formulas of one calculator. Its slots are its inputs, then `values`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Sheet {
    pub values: Vec<Formula>,
    pub simulation: Option<Simulation>,
}

/// A row of the run holds the step's number, then the state.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Simulation {
    pub start: Vec<Formula>,
    /// A column of the row and its new value, in order.
    pub update: Vec<(usize, Formula)>,
    pub until: Option<Formula>,
    /// Without it, `until` must be met within [`super::MOST_STEPS`].
    pub steps: Option<Formula>,
    pub mark: Mark,
}

impl Simulation {
    pub fn formulas(&self) -> impl Iterator<Item = &Formula> {
        let updates = self.update.iter().map(|(_, formula)| formula);
        self.start.iter().chain(updates).chain(&self.until).chain(&self.steps)
    }
}

/// A number by which the builder finds where a fault was written.
pub type Mark = u32;

/// Inputs by slot, and the values to give them.
pub type Changes = Vec<(usize, Formula)>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Formula {
    Number(f64),
    Slot(usize),
    /// A column of the simulation's current row, or of a plot's point.
    Column(usize),
    /// At most three arguments.
    Apply(Operation, Mark, Vec<Formula>),
    /// A formula at every row of the run, folded by an operation. Without one, at the last row.
    OverRun(Option<Operation>, Mark, Box<Formula>),
    /// A slot's value under other inputs.
    WhatIf(usize, Changes),
    /// What the page knows by this number, given these arguments: a value of any of its calculators.
    Outside(usize, Vec<Formula>),
    Code(Call),
}

/// A call of a function under `[code]`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Call {
    /// See [`super::Code::call`].
    pub site: u32,
    pub mark: Mark,
    /// The function's own, then one for each `[index]` into its result.
    pub arguments: Vec<Formula>,
}
