//! The builds of the wasm. The engines of a page in; the smallest build that has them all out.
//!
//! Most pages have only their author's formulas, and need not download the built-in calculators.

use crate::model::EngineFinder;
use crate::{authored, built_in};

/// Its file is `static/wasm/NAME.wasm`.
#[derive(Clone, Copy)]
pub struct Build {
    pub name: &'static str,
    /// The feature of `kaisetsu-wasm` that makes it.
    pub feature: &'static str,
    pub find: EngineFinder,
}

pub const FORMULAS: Build = Build { name: "calc-formulas", feature: "", find: authored::find };
pub const RATES: Build = Build {
    name: "calc-rates",
    feature: "rates",
    find: |name, plan| authored::find(name, plan).or_else(|| built_in::find_rates(name, plan)),
};
pub const ALL: Build = Build {
    name: "calc",
    feature: "all",
    find: |name, plan| (RATES.find)(name, plan).or_else(|| built_in::find_pauses(name, plan)),
};

/// Each has all the engines of the one before it.
pub const BUILDS: [Build; 3] = [FORMULAS, RATES, ALL];

/// The index in [`BUILDS`] of the smallest build that can run an engine.
pub fn smallest_for(engine: &crate::model::PackedEngine) -> usize {
    let has_it = |build: &Build| (build.find)(&engine.name, &engine.plan).is_some();
    BUILDS.iter().position(has_it).unwrap_or(BUILDS.len() - 1)
}
