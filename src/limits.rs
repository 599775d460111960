//! The sizes past which input is refused. `docs/limits.md` states them for authors.

/// Bytes in a chapter, a quoted source, a template or a settings file.
pub const TEXT_BYTES: u64 = 8 << 20;
/// Bytes in `kaisetsu.lock`, which holds a copy of every excerpt.
pub const LOCK_BYTES: u64 = 128 << 20;
/// Bytes in a line that is still highlighted.
pub const HIGHLIGHTED_LINE_BYTES: usize = 4_000;
/// Levels of quotes, lists and emphasis in a chapter, and of entries in `SUMMARY.md`.
pub const NESTING: usize = 100;
/// Bytes of source that the excerpts of one chapter show, each line counted as at least 32.
pub const QUOTED_BYTES_PER_CHAPTER: usize = 32 << 20;
