//! Just enough of C's tokens to see its brackets, words and directives, and a way to mask them.

use std::ops::Range;

/// The length of the token, comment or space that starts `rest`.
pub fn length(rest: &str) -> usize {
    let through =
        |from: usize, end: &str| rest[from..].find(end).map_or(rest.len(), |at| from + at + end.len());
    match rest.as_bytes() {
        [b'/', b'*', ..] => through(2, "*/"),
        [b'/', b'/', ..] => rest.find('\n').unwrap_or(rest.len()),
        [b':', b':', ..] | [b'\\', b'\n', ..] => 2,
        [quote @ (b'"' | b'\''), inside @ ..] => 1 + quoted_length(inside, *quote),
        [first, ..] if is_word_byte(*first) => {
            let continues = |&byte: &u8| is_word_byte(byte) || (byte == b'\'' && first.is_ascii_digit());
            let word = rest.bytes().take_while(continues).count();
            match raw_delimiter(rest, word) {
                Some(delimiter) => through(word, &format!("){delimiter}\"")),
                None => word,
            }
        }
        _ => 1,
    }
}

pub fn is_comment(token: &str) -> bool {
    token.starts_with("//") || token.starts_with("/*")
}

pub fn is_word(token: &str) -> bool {
    token.bytes().next().is_some_and(|first| is_word_byte(first) && !first.is_ascii_digit())
}

fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | 0x80..)
}

/// An unclosed quote ends with its line.
fn quoted_length(inside: &[u8], quote: u8) -> usize {
    let mut at = 0;
    loop {
        match inside.get(at) {
            None | Some(b'\n') => return at.min(inside.len()),
            Some(&byte) if byte == quote => return at + 1,
            Some(&byte) => at += 1 + usize::from(byte == b'\\'),
        }
    }
}

/// The `xy` of `R"xy(…)xy"`, which has at most 16 characters.
fn raw_delimiter(rest: &str, prefix: usize) -> Option<&str> {
    let inside = rest[prefix..].strip_prefix('"')?;
    let end = inside.bytes().take(17).position(|byte| byte == b'(')?;
    matches!(&rest[..prefix], "R" | "LR" | "uR" | "UR" | "u8R").then(|| &inside[..end])
}

/// A run of tokens, without comments and directives.
#[derive(Clone, Copy)]
pub struct Code<'a> {
    pub text: &'a str,
    pub tokens: &'a [Range<usize>],
}

impl<'a> Code<'a> {
    /// The text of a token, or `""` past the end.
    pub fn get(self, at: usize) -> &'a str {
        self.tokens.get(at).map_or("", |token| &self.text[token.clone()])
    }

    pub fn part(self, range: Range<usize>) -> Self {
        Self { tokens: &self.tokens[range], ..self }
    }

    pub fn bytes(self, range: Range<usize>) -> Range<usize> {
        self.tokens[range.start].start..self.tokens[range.end - 1].end
    }

    /// The index after the bracket that closes the one at `open`.
    pub fn after_group(self, open: usize) -> usize {
        let opening = self.get(open);
        let closing = match opening {
            "(" => ")",
            "[" => "]",
            "<" => ">",
            _ => "}",
        };
        let mut depth = 0;
        let closes = |&at: &usize| {
            depth += isize::from(self.get(at) == opening) - isize::from(self.get(at) == closing);
            depth == 0
        };
        (open..self.tokens.len()).find(closes).map_or(self.tokens.len(), |close| close + 1)
    }
}

/// The copy of a file that the grammar gets to see.
pub struct Mask(Vec<u8>);

impl Mask {
    pub fn new(text: &str) -> Self {
        Self(text.into())
    }

    pub fn into_text(self) -> String {
        String::from_utf8(self.0).expect("only whole tokens are masked")
    }

    pub fn fill(&mut self, bytes: Range<usize>, filler: u8) {
        self.0[bytes].iter_mut().filter(|byte| **byte != b'\n').for_each(|byte| *byte = filler);
    }

    pub fn blank(&mut self, bytes: Range<usize>) {
        self.fill(bytes, b' ');
    }

    /// Moves the `spaces` that end a line to its start.
    pub fn align_right(&mut self, line: Range<usize>, spaces: usize) {
        self.0[line].rotate_right(spaces);
    }

    /// Turns a macro into a comment. In front of a definition, it then still counts among that definition's
    /// lines.
    pub fn comment_out(&mut self, bytes: Range<usize>) {
        self.blank(bytes.clone());
        if let [a @ b' ', b @ b' ', .., c @ b' ', d @ b' '] = &mut self.0[bytes] {
            [*a, *b, *c, *d] = *b"/**/";
        }
    }
}
