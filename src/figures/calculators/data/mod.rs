//! Reads a calculator's `[data]`. Takes each file that it names, and returns what formulas read of it.
//!
//! ```text
//! file      Reads one file as a value.
//! sheet     Splits a CSV or TSV file into a header and rows.
//! cells     Turns the text of a column into numbers, texts and empty cells.
//! pool      Holds what formulas take from the files, and keeps only the parts that they read.
//! ```

mod cells;
mod file;
pub mod pool;
mod sheet;

pub use file::DataFile;
