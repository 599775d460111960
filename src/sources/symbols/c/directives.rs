//! Hides every directive but `#define` from the grammar. Takes a file, masks those, and returns the tokens of
//! its code.
//!
//! All the branches of an `#if` stay, so that each one's definitions can be quoted. But if they are
//! alternative pieces of one statement, only the first stays.

use std::ops::Range;

use super::tokens::{self, Mask};

struct Conditional {
    /// The count of tokens and of open brackets at the `#if`.
    tokens: usize,
    depth: isize,
    branch: Branch,
}

#[derive(Clone, Copy, PartialEq)]
enum Branch {
    Kept,
    /// Under `#if 0`.
    Off,
    /// This branch and all later ones are masked.
    Dropped,
}

pub fn resolve(text: &str, mask: &mut Mask) -> Vec<Range<usize>> {
    let mut code: Vec<Range<usize>> = Vec::new();
    let mut conditionals: Vec<Conditional> = Vec::new();
    let (mut at, mut depth) = (0, 0);
    while at < text.len() {
        let is_kept = conditionals.last().is_none_or(|open| open.branch == Branch::Kept);
        let mut end = at + tokens::length(&text[at..]);
        let token = &text[at..end];
        if token == "#" {
            let pieces = directive(text, at);
            end = pieces.last().map_or(end, |piece| piece.end);
            let mut words =
                pieces.iter().map(|piece| &text[piece.clone()]).filter(|word| !tokens::is_comment(word));
            let (name, argument) = (words.nth(1).unwrap_or_default(), words.next());
            match name {
                "if" | "ifdef" | "ifndef" => {
                    let is_off = argument == Some("0") && words.next().is_none();
                    let branch = if is_off { Branch::Off } else { Branch::Kept };
                    let branch = if is_kept { branch } else { Branch::Dropped };
                    conditionals.push(Conditional { tokens: code.len(), depth, branch });
                }
                "else" | "elif" | "elifdef" | "elifndef" => {
                    if let Some(open) = conditionals.last_mut() {
                        let last = code[open.tokens..].last().map_or(";", |last| &text[last.clone()]);
                        let is_whole = open.depth == depth && matches!(last, ";" | "}" | ",");
                        let goes_on = is_whole && open.branch != Branch::Dropped;
                        open.branch = if goes_on { Branch::Kept } else { Branch::Dropped };
                    }
                }
                "endif" => drop(conditionals.pop()),
                _ => {}
            }
            if name == "define" && is_kept { mask_define(text, &pieces, mask) } else { mask.blank(at..end) }
        } else if !is_kept {
            mask.blank(at..end);
        } else if !is_space(token) && !tokens::is_comment(token) {
            depth += isize::from(matches!(token, "{" | "(")) - isize::from(matches!(token, "}" | ")"));
            code.push(at..end);
        }
        at = end;
    }
    code
}

fn is_space(token: &str) -> bool {
    token.trim_start_matches('\\').trim_ascii().is_empty()
}

/// The tokens and comments from a `#` to the end of its line, with its continuations.
fn directive(text: &str, mut at: usize) -> Vec<Range<usize>> {
    let mut pieces = Vec::new();
    while at < text.len() && !text[at..].starts_with('\n') {
        let piece = at..at + tokens::length(&text[at..]);
        at = piece.end;
        if !is_space(&text[piece.clone()]) {
            pieces.push(piece);
        }
    }
    pieces
}

/// Masks a `#define` so that the grammars read it correctly. They would end it at a `/*`, even in a string,
/// and take a `//` comment for part of its value. After an empty macro with a trailing space, they would take
/// the next line for its value.
fn mask_define(text: &str, pieces: &[Range<usize>], mask: &mut Mask) {
    let is_comment = |piece: &Range<usize>| tokens::is_comment(&text[piece.clone()]);
    let code: Vec<_> = pieces.iter().filter(|piece| !is_comment(piece)).collect();
    let [hash, _, name, value @ ..] = code.as_slice() else { return };
    let end = value.last().unwrap_or(name).end;
    for piece in pieces.iter().filter(|piece| text[(*piece).clone()].contains('/')) {
        mask.fill(piece.clone(), if is_comment(piece) { b' ' } else { b'_' });
        for (at, _) in text[piece.clone()].match_indices('\n').filter(|_| piece.start < end) {
            mask.fill(piece.start + at - 1..piece.start + at, b'\\');
        }
    }
    let line_end = text[end..].find('\n').map_or(text.len(), |at| end + at);
    mask.blank(end..line_end);
    match value.first() {
        None => {
            let line_start = hash.start + text[hash.start..end].rfind('\n').map_or(0, |at| at + 1);
            mask.align_right(line_start..line_end, line_end - end);
        }
        // Nothing reads the value of a macro with parameters, so pad it with zeros to make sure that it has
        // one.
        Some(first) if first.start == name.end && text[first.start..].starts_with('(') => {
            mask.fill(end..line_end, b'0')
        }
        Some(_) => {}
    }
}
