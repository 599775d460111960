//! One token of code.

use xxhash_rust::xxh3::xxh3_64;

/// A word, a sign or a string. A string of several lines is one token on each of them.
#[derive(Debug)]
pub struct Token {
    pub line: usize,
    pub text: u64,
    /// A hash of whatever has meaning between the token before and this one, such as the end of a block.
    pub joint: u64,
}

impl Token {
    /// The hashes go into the lock, so they must be the same on every kind of machine.
    pub fn new(line: usize, text: &str, joint: [i32; 4]) -> Self {
        let joint = xxh3_64(joint.map(i32::to_le_bytes).as_flattened());
        Self { line, text: xxh3_64(text.as_bytes()), joint }
    }
}

/// Whether a `(` after this start of a line may open a macro's parameters. It does only if no space stands before it.
pub fn is_macro_name(start: &str) -> bool {
    let directive = start.trim_start().strip_prefix('#').unwrap_or_default();
    let mut words = directive.split_whitespace();
    words.next() == Some("define")
        && words.next().is_some_and(|name| !name.contains('('))
        && words.next().is_none()
}
