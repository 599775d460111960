//! One token of code, and the comments that count as code because tools obey them.

use xxhash_rust::xxh3::xxh3_64;

/// Comments that a compiler or an interpreter obeys.
pub const DIRECTIVES: [&str; 7] =
    ["#!", "//go:", "// +build", "//export ", "# frozen_string_literal", "# -*-", "{-#"];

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

pub fn is_directive(comment: &str) -> bool {
    DIRECTIVES.iter().any(|start| comment.starts_with(start))
}
