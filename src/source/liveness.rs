//! Which lines of a source are code that can run. Its text and its colours in; a verdict for each line out.
//!
//! Code is switched off in a few common ways, and those are what we look for: it is put in a comment or a
//! string, under `#if 0` or `if (false)`, or after a `return`.

use serde::{Deserialize, Serialize};

use crate::highlight::Highlights;
use crate::text::Text;
use crate::text::diff::words;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Liveness {
    Blank,
    Comment,
    /// It has nothing outside strings and comments.
    Literal,
    SwitchedOff,
    Live,
}

/// By line, from the first.
pub fn of_lines(text: &Text, colours: &Highlights) -> Vec<Liveness> {
    // For each open `#if`, whether it is `#if 0`.
    let mut conditions: Vec<bool> = Vec::new();
    // Lines are switched off until one is indented less than this.
    let mut off_from: Option<usize> = None;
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
        let is_off = off_from.is_some() || conditions.iter().rev().take(crate::limits::NESTING).any(|it| *it);
        off_from = off_from.or_else(|| switches_off(content).map(|deeper| indent + deeper));
        if is_off { Liveness::SwitchedOff } else { Liveness::Live }
    };
    (1..=text.line_count()).map(liveness).collect()
}

fn by_colour(line: &str, colours: &Highlights, number: usize) -> Liveness {
    let is_blank = |span| line.get(span).is_none_or(|it: &str| it.trim().is_empty());
    let (mut verdict, mut done) = (Liveness::Blank, 0);
    for (run, class) in colours.line(number).filter(|(_, class)| matches!(*class, "c" | "s" | "e")) {
        if !is_blank(done..run.start) {
            return Liveness::Live;
        }
        verdict =
            if class == "c" && verdict != Liveness::Literal { Liveness::Comment } else { Liveness::Literal };
        done = run.end;
    }
    if is_blank(done..line.len()) { verdict } else { Liveness::Live }
}

/// How much deeper than this line the lines are that it switches off, if it does.
fn switches_off(content: &str) -> Option<usize> {
    let (_, first) = words(content).next()?;
    match first {
        "if" | "while" => {
            let mut rest =
                words(content).skip(1).map(|(_, word)| word).filter(|word| !matches!(*word, "(" | ")"));
            let is_false = matches!(rest.next()?, "false" | "False" | "0");
            (is_false && matches!(rest.next(), None | Some("{" | ":" | "then" | "do" | "&" | "and")))
                .then_some(1)
        }
        // A statement that ends on this line, and is under no condition as in `return if done`.
        "return" | "throw" | "raise" => {
            let is_conditional = words(content).any(|(_, word)| matches!(word, "if" | "unless"));
            let content = content.trim_end();
            (!is_conditional
                && (content.ends_with(';')
                    || words(content).count() <= 2 && content.ends_with(char::is_alphanumeric)))
            .then_some(0)
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::highlight::{Language, highlight};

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
}
