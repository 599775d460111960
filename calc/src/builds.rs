//! The wasm comes in several builds, so that a page downloads little that it does not use. A page whose only
//! calculator is `speed / fps` gets `calc-plain.wasm`, which cannot even draw a chart.
//!
//! An author's calculator is plain if it has only inputs and outputs: no plot, table or simulation, and none of
//! the functions that [`crate::formula::Operation::is_plain`] rules out. It may call `[code]`.

use crate::formula::Formula;
use crate::model::{EngineFinder, PackedEngine};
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
}

pub const PLAIN: Build =
    Build { name: "calc-plain", feature: "", find: authored::find_plain, has_full_formulas: false };
pub const RATES: Build = Build {
    name: "calc-rates",
    feature: "rates",
    find: |name, plan| authored::find_plain(name, plan).or_else(|| built_in::find_rates(name, plan)),
    has_full_formulas: false,
};
pub const FORMULAS: Build =
    Build { name: "calc-formulas", feature: "formulas", find: authored::find, has_full_formulas: true };
pub const ALL: Build = Build {
    name: "calc",
    feature: "all",
    find: |name, plan| {
        let built_in = || built_in::find_rates(name, plan).or_else(|| built_in::find_pauses(name, plan));
        authored::find(name, plan).or_else(built_in)
    },
    has_full_formulas: true,
};

/// From the smallest to the largest.
pub const BUILDS: [Build; 4] = [PLAIN, RATES, FORMULAS, ALL];

/// The index in [`BUILDS`] of the smallest build that can run a page's engines, and the formulas in its prose.
pub fn smallest_for(engines: &[&PackedEngine], prose: &[&Formula]) -> usize {
    let is_plain = prose.iter().all(|formula| formula.is_plain());
    let can_run = |build: &Build| {
        (is_plain || build.has_full_formulas)
            && engines.iter().all(|engine| (build.find)(&engine.name, &engine.plan).is_some())
    };
    BUILDS.iter().position(can_run).unwrap_or(BUILDS.len() - 1)
}
