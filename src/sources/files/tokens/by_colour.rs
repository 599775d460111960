//! Finds tokens in a language that has no syntax tree here. Takes a source's text and colours, and returns
//! its tokens.
//!
//! The highlighter tells comments and strings from the rest. The table of languages says what layout means.

use super::{Obeyed, Token, is_macro_name};
use crate::base::limits;
use crate::base::text::Text;
use crate::base::text::diff::{is_in_word, words};
use crate::sources::highlight::{Highlights, Literals, Matter};
use crate::sources::languages::{Facts, Layout};

/// Languages in which `f( a+b )` means `f(a + b)`. In the shell, in Swift or in YAML, a space beside a sign can
/// change the meaning, so there only the number of spaces is ignored.
const FREELY_SPACED: [&str; 11] =
    ["Dart", "GLSL", "Graphviz", "JSON", "Kotlin", "Objective-C", "R", "Scala", "SQL", "TOML", "Zig"];

pub fn read(path: &str, text: &Text, colours: &Highlights) -> Vec<Token> {
    let facts = Facts::of_path(path);
    let (mut tokens, mut obeyed) = (Vec::new(), Obeyed::new(facts.name));
    let (mut last_indent, mut last_piece, mut blank_lines) = (0, None::<Piece>, Vec::new());
    for number in 1..=text.line_count() {
        let line = text.line(number);
        let pieces = pieces(line, colours, number, &mut obeyed);
        let is_comment = pieces.is_empty() && !line.trim().is_empty();
        if facts.layout == Layout::Exact || line.len() > limits::HIGHLIGHTED_LINE_BYTES {
            tokens.extend((!is_comment).then(|| Token::new(number, line, [0; 4])));
            continue;
        }
        // A backslash continues a command only at the very end of its line, and only onto the very next.
        let is_continued = number > 1 && text.line(number - 1).ends_with('\\');
        if is_continued && pieces.is_empty() || line.trim_end().ends_with('\\') && !line.ends_with('\\') {
            tokens.push(Token::new(number, "\\", [-2; 4]));
        }
        let Some(first) = pieces.first() else {
            blank_lines.extend((!is_comment).then_some(number));
            continue;
        };
        // An empty line has no colour, so it is taken to be inside a string that goes on around it.
        let is_in_string = first.is_string && last_piece.is_some_and(|last| last.is_string);
        let blank_lines = blank_lines.drain(..).filter(|_| is_in_string);
        tokens.extend(blank_lines.map(|number| Token::new(number, text.line(number), [-1; 4])));

        let indent = (line.len() - line.trim_start().len()) as i32;
        let deeper = if facts.layout == Layout::Indented { indent - last_indent } else { 0 };
        let breaks = facts.layout != Layout::Free || is_in_string || line.trim_start().starts_with('#');
        for (index, piece) in pieces.iter().enumerate() {
            let is_apart = index == 0 || pieces[index - 1].start + pieces[index - 1].text.len() < piece.start;
            let is_apart = is_apart
                && (last_piece.is_some_and(|last| spacing_matters(facts, last, *piece))
                    || piece.text == "(" && is_macro_name(&line[..piece.start]));
            let (breaks, deeper) = if index == 0 { (breaks.into(), deeper) } else { (0, 0) };
            let joint = [breaks, deeper, is_apart.into(), 0];
            tokens.push(Token::new(number, piece.text, joint));
            last_piece = Some(*piece);
        }
        last_indent = indent;
    }
    tokens
}

/// A word, a sign, or the part of a string that is on one line.
#[derive(Clone, Copy)]
struct Piece<'a> {
    start: usize,
    text: &'a str,
    is_string: bool,
}

fn pieces<'a>(line: &'a str, colours: &Highlights, number: usize, obeyed: &mut Obeyed) -> Vec<Piece<'a>> {
    let mut pieces = Vec::new();
    for (span, matter) in colours.pieces(number, line, Literals::Strings) {
        let (start, text) = (span.start, &line[span]);
        match matter {
            Matter::Code => pieces.extend(words(text).map(|(at, text)| Piece {
                start: start + at,
                text,
                is_string: false,
            })),
            Matter::Comment if !obeyed.is_obeyed(number, text) => {}
            Matter::Comment => pieces.push(Piece { start, text: text.trim(), is_string: true }),
            Matter::Literal => pieces.push(Piece { start, text, is_string: true }),
        }
    }
    pieces
}

fn spacing_matters(facts: &Facts, left: Piece, right: Piece) -> bool {
    let is_one_of = |signs: &str, piece: Piece| !piece.is_string && signs.contains(piece.text);
    let is_beside = |signs: &str| is_one_of(signs, left) || is_one_of(signs, right);
    if facts.name == "CSS" {
        // `a :hover` and `a:hover` select different elements.
        return !(is_beside("{};,") || is_one_of(":(", left) || is_one_of(")", right));
    }
    // Two words, or two signs as in `- -`, would run together.
    let is_word = |piece: Piece| piece.is_string || piece.text.starts_with(is_in_word);
    !FREELY_SPACED.contains(&facts.name) || !is_beside("()[]{};,") && is_word(left) == is_word(right)
}
