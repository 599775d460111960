//! Which optional parts of this crate are compiled in. The builder has them all, and each build of the wasm only
//! those that its calculators can reach. `builds` never gives a page a build that lacks something it needs.

/// Drawing charts and tables, and reading values off a chart.
pub const CHARTS: bool = cfg!(feature = "charts");

/// Fields for texts and lists, the operations that take values apart or write them in hex, and spans that change
/// an input, such as `jump.peak(fps = 30)`.
pub const VALUES: bool = cfg!(feature = "values");

/// Simulations, and the functions that [`crate::formula::Operation::is_plain`] rules out, such as `sin`.
pub const FULL_FORMULAS: bool = cfg!(feature = "full");

/// Bars, dots, logarithmic axes and handles, which the calculators about frame rates do without.
pub const FULL_CHARTS: bool = cfg!(feature = "full-charts");
