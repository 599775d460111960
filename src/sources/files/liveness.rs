//! Tells which lines of a source can run, so that a pin notices when its code is switched off. Takes the text
//! and its colours, and returns a verdict for each line.
//!
//! We look for the common ways to switch code off: a comment, a string, `#if 0`, `if (false)` and an earlier
//! `return`.

use serde::{Deserialize, Serialize};

use crate::base::text::Text;
use crate::base::text::diff::words;
use crate::sources::highlight::{Highlights, Literals, Matter};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Liveness {
    Blank,
    Comment,
    /// It has nothing outside strings and comments.
    Literal,
    SwitchedOff,
    Live,
}

/// Index 0 of the result is line 1.
pub fn of_lines(text: &Text, colours: &Highlights) -> Vec<Liveness> {
    // For each open `#if`, whether it is `#if 0`.
    let mut conditions: Vec<bool> = Vec::new();
    // Lines are switched off until one is indented less than this.
    let mut off_from: Option<usize> = None;
    // The indentation of a `return` that deeper lines may continue, as `.map(…)` does.
    let mut continued: Option<usize> = None;
    let liveness = |number| {
        let line = text.line(number);
        let (content, by_colour) = (line.trim_start(), by_colour(line, colours, number));
        if let Some(directive) = content.strip_prefix('#') {
            match words(directive).map(|(_, word)| word).take(2).collect::<Vec<_>>()[..] {
                ["if", "0" | "false"] => conditions.push(true),
                ["if" | "ifdef" | "ifndef", _] => conditions.push(false),
                ["else" | "elif", ..] => conditions.last_mut().into_iter().for_each(|is_off| *is_off = false),
                ["endif", ..] => drop(conditions.pop()),
                _ => {}
            }
        }
        if by_colour != Liveness::Live {
            return by_colour;
        }
        let indent = line.len() - content.len();
        off_from = off_from.filter(|from| indent >= *from || content == "{");
        continued = continued.filter(|from| indent > *from);
        let is_off = off_from.is_some() && continued.is_none()
            || conditions.iter().rev().take(crate::base::limits::NESTING).any(|it| *it);
        if off_from.is_none() {
            off_from = switches_off(content, || colours.bare(number, line, Literals::Strings, "0"))
                .map(|deeper| indent + deeper);
            continued = off_from.filter(|from| *from == indent);
        }

        if is_off { Liveness::SwitchedOff } else { Liveness::Live }
    };
    (1..=text.line_count()).map(liveness).collect()
}

fn by_colour(line: &str, colours: &Highlights, number: usize) -> Liveness {
    let mut verdict = Liveness::Blank;
    for (span, matter) in colours.pieces(number, line, Literals::Strings) {
        verdict = match matter {
            Matter::Code if line[span].trim().is_empty() => verdict,
            Matter::Code => return Liveness::Live,
            Matter::Comment if verdict != Liveness::Literal => Liveness::Comment,
            Matter::Comment | Matter::Literal => Liveness::Literal,
        };
    }
    verdict
}

/// If this line switches off the lines below it, how much deeper they are indented: at least 1 for
/// `if (false)`, and 0 for `return`.
fn switches_off(content: &str, bare: impl Fn() -> String) -> Option<usize> {
    let (_, first) = words(content).next()?;
    match first {
        "if" | "while" => {
            let mut rest =
                words(content).skip(1).map(|(_, word)| word).filter(|word| !matches!(*word, "(" | ")"));
            let is_false = matches!(rest.next()?, "false" | "False" | "0");
            (is_false && matches!(rest.next(), None | Some("{" | ":" | "then" | "do" | "&" | "and")))
                .then_some(1)
        }
        // These count only if the statement ends on this line, and has no condition as in `return if done`.
        "return" | "throw" | "raise" => {
            let code = bare();
            let (is_indented, code) = (code.starts_with([' ', '\t']), code.trim());
            let is_conditional = words(code).any(|(_, word)| matches!(word, "if" | "unless"));
            let is_name = words(code).nth(1).is_some_and(|(_, word)| matches!(word, ":" | "=" | "."));
            let is_closed = code.matches(['(', '[', '{']).count() == code.matches([')', ']', '}']).count()
                && code.ends_with(|last: char| last.is_alphanumeric() || ")]}_".contains(last));
            // A line of prose may start with "return" too, but is seldom indented.
            let has_ended = code.ends_with(';') || is_closed && (is_indented || words(code).count() <= 2);
            (has_ended && !is_conditional && !is_name).then_some(0)
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sources::highlight::{Language, highlight};

    /// The lines that have `x` in them and can run.
    fn live(path: &str, code: &str) -> Vec<usize> {
        let text = Text::new(path, code);
        let lines = of_lines(&text, &highlight(code, Language::of_file(path, code)));
        (1..=lines.len())
            .filter(|&it| text.line(it).contains('x') && lines[it - 1] == Liveness::Live)
            .collect()
    }

    #[test]
    fn each_way_to_switch_code_off_ends_where_it_should() {
        assert_eq!(
            live("a.js", "/*\nx();\n*/\nx();\nf(`\nx();\n`);\nif (false) {\n  x();\n}\nx();"),
            [4, 11]
        );
        assert_eq!(live("a.js", "if (a) {\n  return;\n  x();\n}\nx();\nif (0 < a) {\n  x();\n}"), [5, 7]);
        assert_eq!(live("a.c", "#if 0\n#ifdef A\n#else\nx();\n#endif\n#else\nx();\n#endif\nx();"), [7, 9]);
        assert_eq!(live("a.py", "if False:\n  x()\nx()\n'''\nx()\n'''"), [3]);
        assert_eq!(live("a.rb", "def f\n  return if a\n  x\nend"), [3]);
    }

    #[test]
    fn a_return_switches_off_what_follows_it_but_not_its_own_further_lines() {
        assert_eq!(live("a.py", "def f():\n    return g(a, '(')\n    x()\nx()"), [4]);
        assert_eq!(live("a.go", "func f() {\n\treturn 0, nil\n\tx()\n}\nvar x int"), [5]);
        assert_eq!(live("a.js", "if (a) {\n  return; // Off.\n  x();\n}\nx();"), [5]);
        assert_eq!(live("a.js", "function f() {\n  return g(a)\n    .x();\n  x();\n}"), [3]);
        assert_eq!(live("a.js", "function f() {\n  return a +\n  x;\n}"), [3]);
        assert_eq!(live("a.yml", "a:\n  return: b\n  x: c"), [3]);
    }
}
