//! The sizes past which input is refused. `docs/limits.md` states them for authors.

/// Bytes in a chapter, a quoted source, a template or a settings file.
pub const TEXT_BYTES: u64 = 8 << 20;
/// Bytes in a notebook, which holds its pictures too.
pub const NOTEBOOK_BYTES: u64 = 64 << 20;
/// Bytes in `kaisetsu.lock`, which holds a copy of every excerpt.
pub const LOCK_BYTES: u64 = 128 << 20;
/// How many files and folders, and how many links to folders, an input folder may hold. One that links lead
/// to by several paths counts once for each.
pub const FOLDER_ENTRIES: usize = 500_000;
pub const LINKED_FOLDERS: usize = 2_000;
/// Bytes in a line that is still highlighted.
pub const HIGHLIGHTED_LINE_BYTES: usize = 4_000;
/// Includes in a chapter of an mdBook book: how many, how deep, and the bytes of the files that they read.
pub const INCLUDES: usize = 50_000;
pub const INCLUDE_DEPTH: usize = 10;
pub const INCLUDED_FILE_BYTES: usize = 256 << 20;
/// Bytes that one run of a book's preprocessor prints, and how many times `preprocess_timeout` it may take in all.
pub const PREPROCESSOR_BYTES: usize = 256 << 20;
pub const PREPROCESSOR_TIMEOUTS: u32 = 10;
/// Bytes in a chapter's front matter.
pub const FRONT_MATTER_BYTES: usize = 64 << 10;
/// Bytes in one piece of maths notation.
pub const MATH_BYTES: usize = 2_000;
/// Levels of quotes, lists and emphasis in a chapter, and of entries in `SUMMARY.md`.
pub const NESTING: usize = 100;
/// Lines in a quoted source.
pub const SOURCE_LINES: usize = 200_000;
/// Lines and bytes that the excerpts of one chapter show together.
pub const QUOTED_LINES: usize = 400_000;
pub const QUOTED_BYTES: usize = 32 << 20;
/// Lines on each side of an `excerpt-diff`.
pub const DIFF_LINES: usize = 5_000;
/// Files in the diff of a commit or of two folders, and bytes in one that is still shown.
pub const DIFF_FILES: usize = 500;
pub const DIFF_FILE_BYTES: usize = 512 << 10;
pub const TUTORIAL_STEPS: usize = 2_000;
/// Bytes, boxes and arrows in a diagram. Its layout takes far more than linear time.
pub const DIAGRAM_BYTES: usize = 30_000;
pub const DIAGRAM_BOXES: usize = 100;
pub const DIAGRAM_ARROWS: usize = 150;
/// The last resort against a layout that never ends.
pub const DIAGRAM_SECONDS: u64 = 60;
/// Lines in a transcript or in what one of its commands prints, and bytes that all its commands print.
pub const TRANSCRIPT_LINES: usize = 5_000;
pub const TRANSCRIPT_BYTES: usize = 2 << 20;
/// How long a transcript may run, unless it has a `timeout`.
pub const TRANSCRIPT_SECONDS: u32 = 30;

/// Where the first line starts that is too long to highlight.
pub fn overlong_line(text: &str) -> Option<usize> {
    let mut start = 0;
    for end in memchr::memchr_iter(b'\n', text.as_bytes()).chain([text.len()]) {
        if end - start > HIGHLIGHTED_LINE_BYTES {
            return Some(start);
        }
        start = end + 1;
    }
    None
}
