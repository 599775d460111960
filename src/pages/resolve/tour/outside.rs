//! Takes a mention that no quoted file defines, and guesses whether it belongs to a library.
//!
//! Prose may speak of ``[`Vec::new`]`` or of a package's function, or tell the reader to press ``[`Ctrl`]``.
//! That is no sign that the code has changed.

use std::sync::Arc;

use super::all_files::{AllFiles, Use, words};
use crate::sources::files::{Source, Sources};
use crate::sources::symbols;

/// Names of standard libraries, which code uses without importing them.
const STANDARD: &str = "std core alloc Vec String str Option Some None Result Ok Err Box Rc Arc Cell RefCell Mutex \
    HashMap HashSet BTreeMap VecDeque Iterator IntoIterator From Into Clone Copy Debug Display Default Drop Send Sync \
    Duration Instant bool char usize isize u8 u16 u32 u64 i8 i16 i32 i64 f32 f64 vec println format panic assert \
    Math JSON Object Array Number Map Set Promise Date Error console window document performance setTimeout \
    setInterval requestAnimationFrame fetch System java Integer List int float list dict math os sys fmt \
    Hash Symbol Float Kernel Exception Comparable Enumerable Dictionary IEnumerable Task Optional Runnable string";

/// Keys of a keyboard, the answers to a prompt, and words that are values. Each may be in capitals too.
const PLAIN_WORDS: &str = "Ctrl ctrl Control Alt alt Option Shift Cmd cmd Command Meta Super Win Fn Enter Return Esc esc \
    Escape Tab Space Backspace Del Delete Ins Insert Home End PageUp PageDown PgUp PgDn CapsLock Up Down Left Right \
    ArrowUp ArrowDown ArrowLeft ArrowRight F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 Ok Cancel Yes yes No no True true \
    False false null nil undefined";

/// `name` is as it was written, with any `()`. `files` are the chapter's own, and all the quoted ones.
pub fn is_from_outside(name: &str, files: [&AllFiles; 2], sources: &Sources) -> bool {
    // No language with symbols has a name like `dev-dependencies` or `y/n`.
    let is_no_symbol = name.contains(['-', '/']) || name.chars().count() == 1;
    if is_no_symbol || PLAIN_WORDS.split_whitespace().any(|word| word == name || word.to_uppercase() == name)
    {
        return true;
    }
    let root = words(name).next().unwrap_or(name);
    let has_owner = words(name).nth(1).is_some();
    let defines_root = |file: &Arc<Source>| {
        !symbols::matching(file.symbols(sources.cache).unwrap_or_default(), root).is_empty()
    };
    // A bare name that is only called may be what a rename left behind, so it must be imported.
    let least = if has_owner { Use::Written } else { Use::MaybeImported };
    let is_used = words(STANDARD).any(|it| it == root)
        || files.iter().any(|it| it.use_of(root, sources) >= Some(least));
    is_used && !files.iter().flat_map(|it| it.that_may_define(root)).any(|file| defines_root(&file))
}
