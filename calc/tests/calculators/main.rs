//! The pacing core and the calculators, through the interfaces that the builder and the wasm use.

mod built_ins;
mod charts;
mod committed_wasm;
mod driver;
mod editing;
mod lists;
mod numbers;
mod pacing;
mod timeline;
