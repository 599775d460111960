//! Room for libraries that recurse once for each level of their input, such as a parser of nested brackets.
//! Running out of stack ends the program without a message of ours.

/// What the main thread has on Linux and macOS. Every command runs with this much, on Windows too.
pub const USUAL: usize = 8 << 20;

/// Runs `work` with at least `bytes` of free stack. A large stack costs no memory until it is used.
pub fn with_room<T>(bytes: usize, work: impl FnOnce() -> T) -> T {
    /// For the frames that `work` needs whatever its input is.
    const MARGIN: usize = 512 << 10;
    stacker::maybe_grow(bytes + MARGIN, bytes + 2 * MARGIN, work)
}
