//! How much the author's code may use. `docs/running-code.md` states these for authors.

/// Statements that one call of JavaScript runs, with those that load its file.
pub const MOST_STEPS: usize = 5_000_000;
/// Function calls and turns of loops in one call of wasm.
pub const MOST_WASM_STEPS: u32 = 2_000_000;
/// The embedded engine's memory for a page, and a wasm module's for a call.
pub const MOST_BYTES: usize = 256 << 20;
/// Items in an array that is made by its length.
pub const MOST_ITEMS: usize = 10_000_000;
/// Items in an array that becomes a table or a plot.
pub const MOST_ROWS: usize = 10_000;
/// Files that one function's imports lead to.
pub const MOST_FILES: usize = 2_000;
/// A browser compiles no larger module at once.
pub const MOST_MODULE_BYTES: usize = 4 << 20;
