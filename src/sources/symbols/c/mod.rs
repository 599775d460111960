//! Simplifies C and C++ for the grammars. Takes a file's text, and returns a copy in which all that needs a
//! preprocessor is masked, which mostly means overwritten with spaces.
//!
//! The grammars read code before preprocessing, so `class EXPORT Clock` or an `#ifdef` inside a statement
//! derails them. Masking moves no line break and no value, so ranges hold for the file as written.

pub mod declarator;
mod directives;
mod head;
mod tokens;

use head::Opens;
use tokens::{Code, Mask};

pub fn simplify(text: &str) -> String {
    let mut mask = Mask::new(text);
    let tokens = directives::resolve(text, &mut mask);
    let code = Code { text, tokens: &tokens };
    let (mut start, mut at) = (0, 0);
    while at < tokens.len() {
        let ends_label = || at > 0 && matches!(code.get(at - 1), "public" | "protected" | "private");
        match code.get(at) {
            "(" | "[" => at = code.after_group(at),
            end @ (";" | "{" | "}" | ":") if end != ":" || ends_label() => {
                let opens = head::mask_macros(code.part(start..at), end, &mut mask);
                start =
                    if end == "{" && opens != Opens::Declarations { code.after_group(at) } else { at + 1 };
                match opens {
                    Opens::Statements if end == "{" => hollow_out(code.part(at..start), &mut mask),
                    Opens::Enumerators => mask_list_macros(code.part(at..start), &mut mask),
                    _ => {}
                }
                at = start;
            }
            _ => at += 1,
        }
    }
    head::mask_macros(code.part(start..at), "}", &mut mask);
    mask.into_text()
}

/// Masks all of a function's body but its constants. Only those can be symbols, and macros could make the
/// rest unreadable.
fn hollow_out(body: Code<'_>, mask: &mut Mask) {
    let mut start = 0;
    for at in (0..body.tokens.len()).filter(|&at| matches!(body.get(at), ";" | "{" | "}")) {
        let first = start + usize::from(body.get(start) == "static");
        if !(body.get(at) == ";" && matches!(body.get(first), "const" | "constexpr")) {
            body.tokens[start..at].iter().for_each(|token| mask.blank(token.clone()));
        }
        if at > 0 && at + 1 < body.tokens.len() {
            mask.fill(body.bytes(at..at + 1), b';');
        }
        start = at + 1;
    }
}

/// Masks the likes of `ALL_KEYS(AS_ENUMERATOR)` in an enum.
fn mask_list_macros(list: Code<'_>, mask: &mut Mask) {
    let mut at = 1;
    while at < list.tokens.len() {
        let is_call = list.get(at + 1) == "(";
        let end = if is_call { list.after_group(at + 1) } else { at + 1 };
        if is_call && matches!(list.get(at - 1), "{" | "," | ")") && tokens::is_word(list.get(at)) {
            mask.blank(list.bytes(at..end));
        }
        at = end;
    }
}
