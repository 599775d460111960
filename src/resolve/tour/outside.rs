//! Takes a mention that no quoted file defines, and guesses whether it belongs to a library.
//!
//! Prose may speak of ``[`Vec::new`]`` or of a package's function. That is no sign that the code has changed.

use std::sync::Arc;

use crate::source::{Source, Sources};
use crate::symbols;

/// Names of standard libraries, which code uses without importing them.
const STANDARD: &str = "std core alloc Vec String str Option Some None Result Ok Err Box Rc Arc Cell RefCell Mutex \
    HashMap HashSet BTreeMap VecDeque Iterator IntoIterator From Into Clone Copy Debug Display Default Drop Send Sync \
    Duration Instant bool char usize isize u8 u16 u32 u64 i8 i16 i32 i64 f32 f64 vec println format panic assert \
    Math JSON Object Array Number Map Set Promise Date Error console window document performance setTimeout \
    setInterval requestAnimationFrame fetch System java Integer List int float list dict math os sys fmt";

const IMPORTS: [&str; 7] = ["use ", "pub use ", "import ", "from ", "using ", "require ", "#include"];

/// `files` are all the quoted ones.
pub fn is_from_outside(name: &str, files: &[Arc<Source>], sources: &Sources) -> bool {
    let root = words(name).next().unwrap_or(name);
    let has_owner = words(name).nth(1).is_some();
    let has_root = |text: &str| words(text).any(|word| word == root);
    let defines_root = |file: &Arc<Source>| {
        !symbols::matching(file.symbols(sources.cache).unwrap_or_default(), root).is_empty()
    };
    // A bare name that is only called may be what a rename left behind, so it must be imported.
    let uses_root = |file: &Arc<Source>| match file.symbols(sources.cache) {
        Some(_) if !has_owner => file.text.body.lines().filter(|line| is_import(line)).any(has_root),
        _ => has_root(&file.text.body),
    };
    !files.iter().any(defines_root) && (has_root(STANDARD) || files.iter().any(uses_root))
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_').filter(|word| !word.is_empty())
}

/// Whether the line imports a package, and not a neighbouring file.
fn is_import(line: &str) -> bool {
    let is_own = ["./", "crate::", "super::", "from ."].iter().any(|sign| line.contains(sign));
    !is_own && (IMPORTS.iter().any(|start| line.trim_start().starts_with(start)) || line.contains("require("))
}
