//! Tells code from comments and strings, in any language that has colours. Takes a line and its colours, and
//! returns which stretches of it are which.

use std::ops::Range;

use super::Highlights;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Matter {
    Code,
    Comment,
    Literal,
}

/// What counts as `Matter::Literal`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Literals {
    /// Strings and regular expressions.
    Strings,
    /// Also numbers, and characters such as Lisp's `#\(`.
    All,
}

impl Highlights {
    /// The whole of `line`, whose number is `number`, as byte ranges in order. None is empty.
    pub fn pieces(&self, number: usize, line: &str, literals: Literals) -> Vec<(Range<usize>, Matter)> {
        let (mut pieces, mut done) = (Vec::new(), 0);
        for (run, class) in self.line(number).filter(|(run, _)| line.get(run.clone()).is_some()) {
            let matter = match class {
                "c" => Matter::Comment,
                "s" | "e" => Matter::Literal,
                "n" if literals == Literals::All => Matter::Literal,
                _ => continue,
            };
            pieces.extend([(done..run.start, Matter::Code), (run.clone(), matter)]);
            done = run.end;
        }
        pieces.push((done..line.len(), Matter::Code));
        pieces.retain(|(span, _)| !span.is_empty());
        pieces
    }

    /// The line with a space in place of each comment, and `filler` in place of each literal.
    pub fn bare(&self, number: usize, line: &str, literals: Literals, filler: &str) -> String {
        let text = |(span, matter): (Range<usize>, _)| match matter {
            Matter::Code => &line[span],
            Matter::Comment => " ",
            Matter::Literal => filler,
        };
        self.pieces(number, line, literals).into_iter().map(text).collect()
    }
}
