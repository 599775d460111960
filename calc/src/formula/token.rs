//! A formula's text in; its numbers, names and signs out.

use unicode_ident::{is_xid_continue, is_xid_start};

use super::{MOST_CHARACTERS, Mistake, MistakeKind, Span};
use crate::number;
use crate::prelude::*;
use crate::value::{Computed, Value, unquote};

#[derive(Clone, Debug, PartialEq)]
pub enum Token {
    /// A number or a text.
    Constant(Computed),
    Name,
    /// In its usual spelling: `×` is `*`, and `&&` is `and`.
    Sign(&'static str),
    End,
}

/// Each way to write a sign, and its usual spelling. The first match is taken, so `<=` must come before `<`.
const SIGNS: [(&str, &str); 27] = [
    ("**", "^"),
    ("<=", "<="),
    (">=", ">="),
    ("==", "=="),
    ("!=", "!="),
    ("&&", "and"),
    ("||", "or"),
    ("≤", "<="),
    ("≦", "<="),
    ("≥", ">="),
    ("≧", ">="),
    ("≠", "!="),
    ("!", "not"),
    ("+", "+"),
    ("-", "-"),
    ("*", "*"),
    ("/", "/"),
    ("%", "%"),
    ("^", "^"),
    ("<", "<"),
    (">", ">"),
    ("=", "="),
    ("(", "("),
    (")", ")"),
    ("[", "["),
    ("]", "]"),
    (",", ","),
];

/// The ASCII character that a full-width or typeset one stands for.
fn narrow(character: char) -> char {
    match character {
        '×' => '*',
        '÷' => '/',
        // In a field it is a slip for a minus, but in a formula it is a letter, as in `スピード`.
        'ー' => character,
        _ => number::narrow(character),
    }
}

/// Whether a formula can refer to something by this name.
pub fn is_name(text: &str) -> bool {
    matches!(tokens(text).as_deref(), Ok([(Token::Name, span), _]) if span.len() == text.len())
}

/// The last token is `End`.
pub fn tokens(text: &str) -> Result<Vec<(Token, Span)>, Mistake> {
    let (offsets, characters): (Vec<_>, Vec<_>) =
        text.char_indices().take(MOST_CHARACTERS + 1).map(|(at, character)| (at, narrow(character))).unzip();
    if let Some(&extra) = offsets.get(MOST_CHARACTERS) {
        return Err(Mistake { kind: MistakeKind::TooLong, span: extra..extra });
    }
    let offset = |index: usize| offsets.get(index).copied().unwrap_or(text.len());
    let mut tokens = Vec::new();
    let mut index = 0;
    while index < characters.len() {
        if characters[index].is_whitespace() {
            index += 1;
            continue;
        }
        let (token, length) = match characters[index] {
            '\'' | '"' | '‘' | '’' | '“' | '”' => quoted(&text[offset(index)..]),
            _ => first_token(&characters[index..]),
        };
        let span = offset(index)..offset(index + length);
        tokens.push((token.map_err(|kind| Mistake { kind, span: span.clone() })?, span));
        index += length;
    }
    let end = text.trim_end().len();
    tokens.push((Token::End, end..end));
    Ok(tokens)
}

fn quoted(rest: &str) -> (Result<Token, MistakeKind>, usize) {
    unquote(rest).map_or((Err(MistakeKind::UnclosedText), 1), |(text, end)| {
        (Ok(Token::Constant(Value::from(text).into())), rest[..end].chars().count())
    })
}

fn first_token(rest: &[char]) -> (Result<Token, MistakeKind>, usize) {
    match rest {
        ['0'..='9', ..] | ['.', '0'..='9', ..] => number(rest),
        ['.', ..] => (Ok(Token::Sign(".")), 1),
        [first, ..] if *first == '_' || is_xid_start(*first) => word(rest),
        _ => {
            let starts =
                |spelling: &str| spelling.chars().enumerate().all(|(at, c)| rest.get(at) == Some(&c));
            match SIGNS.iter().find(|(spelling, _)| starts(spelling)) {
                Some((spelling, sign)) => (Ok(Token::Sign(sign)), spelling.chars().count()),
                None => (Err(MistakeKind::StrayCharacter), 1),
            }
        }
    }
}

fn number(rest: &[char]) -> (Result<Token, MistakeKind>, usize) {
    let has_radix = matches!(rest, ['0', 'x' | 'X' | 'b' | 'B', ..]);
    let is_part = |at: usize| {
        let is_digit = |at: usize| rest.get(at).is_some_and(char::is_ascii_digit);
        match rest[at] {
            '0'..='9' | '.' | '_' => true,
            letter if has_radix => letter.is_ascii_alphabetic(),
            'e' | 'E' => is_digit(at + 1) || matches!(rest.get(at + 1), Some('+' | '-')) && is_digit(at + 2),
            '+' | '-' => matches!(rest[at - 1], 'e' | 'E'),
            _ => false,
        }
    };
    let length = (0..rest.len()).take_while(|&at| is_part(at)).count();
    let digits: String = rest[..length].iter().filter(|&&character| character != '_').collect();
    (Computed::written(&digits).map(Token::Constant).ok_or(MistakeKind::BadNumber), length)
}

fn word(rest: &[char]) -> (Result<Token, MistakeKind>, usize) {
    let length = rest.iter().take_while(|&&character| is_xid_continue(character)).count();
    let token = match String::from_iter(&rest[..length]).as_str() {
        "and" => Token::Sign("and"),
        "or" => Token::Sign("or"),
        "not" => Token::Sign("not"),
        "true" => Token::Constant(1.0.into()),
        "false" => Token::Constant(0.0.into()),
        _ => Token::Name,
    };
    (Ok(token), length)
}
