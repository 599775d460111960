//! How much the author's code may use. `docs/running-code.md` states these for authors.

/// How many statements one call of JavaScript may run, counting those that load its files.
pub const MOST_STEPS: usize = 5_000_000;
/// How long one call may take in the build. This stops a loop whose few steps are slow, such as `includes`.
pub const MOST_SECONDS: u64 = 10;
/// How long a page waits for all the calls of one figure. A browser is many times faster than the build's engine.
pub const MOST_PAGE_SECONDS: u64 = 3;
/// Function calls and turns of loops in one call of wasm.
pub const MOST_WASM_STEPS: u32 = 2_000_000;
/// The same for a call that is traced, which also has to write its values.
pub const MOST_TRACED_WASM_STEPS: u32 = 10_000_000;
/// Calls of wasm inside one another. A browser allows about as many.
pub const MOST_WASM_DEPTH: usize = 10_000;
/// The embedded engine's memory for a page, and a wasm module's for a call.
pub const MOST_BYTES: usize = 256 << 20;
/// The length of an array that is made as in `new Array(n)`.
pub const MOST_ITEMS: usize = 10_000_000;
/// The items and fields of one result, at all its depths.
pub const MOST_IN_RESULT: usize = 1_000_000;
/// Files that one function's imports lead to.
pub const MOST_FILES: usize = 2_000;
/// The size of a wasm module. A browser refuses to compile a larger one synchronously.
pub const MOST_MODULE_BYTES: usize = 4 << 20;
