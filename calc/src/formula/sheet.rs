//! A calculator's formulas in the form that a page carries, with each name replaced by a number.
//!
//! That number is called a slot. With the inputs `speed` and `fps` and the output `step = "speed / fps"`, the slots
//! are 0, 1 and 2, and the formula for `step` divides `Slot(0)` by `Slot(1)`.

use serde::{Deserialize, Serialize};

use super::Operation;
use crate::prelude::*;
use crate::value::{Computed, Value};

/// The formulas of one calculator. The first slots are its inputs, and then comes one for each of `values`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Sheet {
    pub values: Vec<Formula>,
    pub simulation: Option<Simulation>,
    /// Of each value from a data file, only the parts that the formulas read.
    pub data: Vec<Computed>,
}

/// A calculator's `[simulation]`. Running it makes one row for each step. With the state `y` and `v`, a row is
/// `[step, y, v]`, and [`Formula::Column`] reads from it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Simulation {
    pub start: Vec<Formula>,
    /// What one step does, in order: each is a column of the row, and the formula for its new value.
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

/// Says where a part of a formula was written. The builder keeps the list of places, and so can point at the `/` that
/// divided by zero.
pub type Mark = u32;

/// Other values for some inputs, as in `peak(fps = 30)`. Each is an input's slot and a formula for it.
pub type Changes = Vec<(usize, Formula)>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Formula {
    Number(f64),
    /// A text, or an exact integer.
    Constant(Computed),
    /// By its index in [`Sheet::data`].
    Data(usize),
    Slot(usize),
    /// A column of the simulation's current row, or of a plot's point.
    Column(usize),
    /// An operator or a function, such as `a + b` or `clamp(a, b, c)`. Only a list has more than three arguments.
    Apply(Operation, Mark, Vec<Formula>),
    /// A formula over a whole simulation. With the operation `Most`, it is the largest value at any step. With no
    /// operation, it is the value at the last step.
    OverRun(Option<Operation>, Mark, Box<Formula>),
    /// A value as it would be with other inputs, such as `peak(fps = 30)`.
    WhatIf(usize, Changes),
    /// A value of one of the page's calculators, such as `jump.peak` in the prose. The number says which, and the
    /// formulas are the inputs that it changes.
    Outside(usize, Vec<Formula>),
    Code(Call),
}

/// A plain number takes less room in the page without its bound on errors, which follows from it.
impl From<Computed> for Formula {
    fn from(value: Computed) -> Self {
        if let Value::Number(number) = value.held { Self::Number(number) } else { Self::Constant(value) }
    }
}

impl Formula {
    /// Whether every build of the wasm can work it out: it reads no simulation, and has only plain operations.
    pub fn is_plain(&self) -> bool {
        self.has_only(Operation::is_plain)
    }

    /// Whether it reads no simulation, and all its operations pass a test.
    pub fn has_only(&self, passes: fn(Operation) -> bool) -> bool {
        let mut all = true;
        self.walk(&mut |part| {
            all &= !matches!(part, Self::OverRun(..))
                && !matches!(part, Self::Apply(operation, ..) if !passes(*operation));
            all
        });
        all
    }

    /// Calls `visit` on the formula and, where that returns true, on its parts.
    pub fn walk(&self, visit: &mut dyn FnMut(&Self) -> bool) {
        match self {
            _ if !visit(self) => {}
            Self::Number(_) | Self::Constant(_) | Self::Data(_) | Self::Slot(_) | Self::Column(_) => {}
            Self::Apply(_, _, parts)
            | Self::Outside(_, parts)
            | Self::Code(Call { arguments: parts, .. }) => {
                parts.iter().for_each(|part| part.walk(visit));
            }
            Self::OverRun(_, _, part) => part.walk(visit),
            Self::WhatIf(_, changes) => changes.iter().for_each(|(_, part)| part.walk(visit)),
        }
    }
}

/// A call of a function under `[code]`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Call {
    /// See [`super::Code::call`].
    pub site: u32,
    pub mark: Mark,
    pub arguments: Vec<Formula>,
}
