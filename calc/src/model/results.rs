//! What a calculator answers: values, tables and charts, or a problem.

use serde::{Deserialize, Serialize};

use super::Chart;
use crate::prelude::*;
use crate::value::{Computed, Style};

/// The heading of a result, or of a table's column.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Output {
    pub name: String,
    pub label: String,
    pub unit: String,
    pub style: Style,
    /// The figure does not show it, but the prose and other formulas can use it.
    pub is_hidden: bool,
    /// Colours it like a chart's line, from 1 to 5; 0 for none.
    pub series: u8,
}

#[derive(Default)]
pub struct Results {
    /// One for each of the calculator's outputs, in order.
    pub outputs: Vec<Computed>,
    /// The point of the figure for these values, as a sentence; may be empty.
    pub verdict: String,
    pub charts: Vec<Chart>,
    pub tables: Vec<Table>,
}

#[derive(Debug, PartialEq)]
pub struct Problem {
    /// The index of the input that it stands beside. Without one it is about the whole figure.
    pub input: Option<usize>,
    /// If two inputs conflict, such as a start that is after its end, the second of them.
    pub other_input: Option<usize>,
    pub message: String,
}

impl Problem {
    pub fn general(message: String) -> Self {
        Self { input: None, other_input: None, message }
    }

    pub fn at(input: usize, message: String) -> Self {
        Self { input: Some(input), other_input: None, message }
    }
}

/// The first cell of a row is its heading.
#[derive(Default)]
pub struct Table {
    pub title: String,
    pub columns: Vec<Output>,
    pub rows: Vec<Vec<Cell>>,
    /// The row whose values are those of the controls, which is highlighted.
    pub current: Option<usize>,
    /// Starts closed, under its title.
    pub is_folded: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Cell {
    Number(f64),
    Text(String),
    Empty,
}
