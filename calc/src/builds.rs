//! The wasm comes in several builds, so that a page downloads little that it does not use. A page whose only
//! calculator is `speed / fps` gets `calc-plain.wasm`, which cannot even draw a chart.
//!
//! An author's calculator is plain if it has only inputs and outputs: no plot, table or simulation, and none of
//! the functions that [`crate::formula::Operation::is_plain`] rules out. It may call `[code]`.

use crate::authored::Program;
use crate::formula::{Formula, Operation};
use crate::model::{Calculator, EngineFinder, InputKind};
use crate::span::Span;
use crate::{authored, built_in};

/// Its file is `static/wasm/NAME.wasm`.
#[derive(Clone, Copy)]
pub struct Build {
    pub name: &'static str,
    /// The feature of `kaisetsu-wasm` that makes it.
    pub feature: &'static str,
    pub find: EngineFinder,
    /// Otherwise it runs only plain formulas, in the prose too.
    pub has_full_formulas: bool,
    /// Otherwise it lacks what [`crate::included::VALUES`] lists.
    pub has_values: bool,
}

pub const PLAIN: Build = Build {
    name: "calc-plain",
    feature: "",
    find: authored::find_plain,
    has_full_formulas: false,
    has_values: false,
};
pub const VALUES: Build = Build { name: "calc-values", feature: "values", has_values: true, ..PLAIN };
pub const RATES: Build = Build {
    name: "calc-rates",
    feature: "rates",
    find: |name, plan| authored::find_plain(name, plan).or_else(|| built_in::find_rates(name, plan)),
    ..PLAIN
};
pub const BUILT_IN: Build = Build {
    name: "calc-built-in",
    feature: "built-in",
    find: |name, plan| (RATES.find)(name, plan).or_else(|| built_in::find_pauses(name, plan)),
    ..VALUES
};
pub const FORMULAS: Build = Build {
    name: "calc-formulas",
    feature: "formulas",
    find: authored::find,
    has_full_formulas: true,
    has_values: true,
};
pub const ALL: Build = Build {
    name: "calc",
    feature: "all",
    find: |name, plan| {
        let built_in = || built_in::find_rates(name, plan).or_else(|| built_in::find_pauses(name, plan));
        authored::find(name, plan).or_else(built_in)
    },
    ..FORMULAS
};

/// From the smallest to the largest.
pub const BUILDS: [Build; 6] = [PLAIN, VALUES, RATES, BUILT_IN, FORMULAS, ALL];

/// The index in [`BUILDS`] of the smallest build that can run a page's calculators, and the formulas in its prose.
pub fn smallest_for(calculators: &[&Calculator], spans: &[&Span]) -> usize {
    let is_plain = spans.iter().all(|span| span.formula.is_plain());
    let is_numeric = |formula: &Formula| formula.has_only(Operation::is_numeric);
    let needs_values = |calculator: &&Calculator| {
        let program = Program::read(&calculator.engine.name, &calculator.engine.plan).unwrap_or_default();
        calculator
            .inputs
            .iter()
            .any(|input| matches!(input.kind, InputKind::Text { .. } | InputKind::List(_)))
            || !program.sheet.values.iter().all(is_numeric)
    };
    let has_values = calculators.iter().any(needs_values)
        || spans
            .iter()
            .any(|span| !is_numeric(&span.formula) || span.references.iter().any(|it| it.what_if.is_some()));
    let can_run = |build: &Build| {
        (is_plain || build.has_full_formulas)
            && (!has_values || build.has_values)
            && calculators.iter().all(|it| (build.find)(&it.engine.name, &it.engine.plan).is_some())
    };
    BUILDS.iter().position(can_run).unwrap_or(BUILDS.len() - 1)
}
