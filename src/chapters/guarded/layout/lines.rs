//! A document sorted into prose, code and markup. It answers where the paragraphs around a line are.

use std::ops::Range;
use std::sync::Arc;

use crate::base::text::{LineRange, Place, Text, Written, pattern};

/// How many lines away from a quote its paragraph may be.
const FURTHEST_PROSE: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Blank,
    Prose,
    Heading,
    /// A directive, an include, or the first line of a tab or an admonition.
    Markup,
    /// The first line of a comment.
    Comment,
    /// Text in which nothing has a meaning: code, front matter, or the rest of a comment.
    Verbatim,
}

pub struct Layout {
    pub text: Arc<Text>,
    /// Index 0 is line 1.
    pub kinds: Vec<Kind>,
    /// In order. Those that hold more Markdown, such as MyST's `{note}`, are not among them.
    pub fences: Vec<Fence>,
    /// Those of reStructuredText and of MyST.
    pub directives: Vec<Directive>,
}

pub struct Fence {
    /// With the opening and the closing line.
    pub lines: LineRange,
    pub opening: Range<usize>,
    pub closing: Option<Range<usize>>,
    /// What follows the opening marks.
    pub info: Written<String>,
}

pub struct Directive {
    pub lines: LineRange,
    pub name: String,
    pub argument: Written<String>,
    pub options: Vec<(String, Written<String>)>,
}

impl Fence {
    pub fn body(&self) -> Range<usize> {
        self.lines.first + 1..self.lines.last + usize::from(self.closing.is_none())
    }
}

impl Directive {
    pub fn option(&self, key: &str) -> Option<&Written<String>> {
        self.options.iter().find(|(it, _)| it == key).map(|(_, value)| value)
    }
}

impl Layout {
    pub fn kind(&self, line: usize) -> Kind {
        self.kinds.get(line.wrapping_sub(1)).copied().unwrap_or(Kind::Blank)
    }

    pub fn lines(&self) -> impl Iterator<Item = (usize, &str)> {
        (1..=self.text.line_count()).map(|number| (number, self.text.line(number)))
    }

    /// `piece` must be a slice of the document's own text.
    pub fn place(&self, piece: &str) -> Place {
        let start = piece.as_ptr().addr() - self.text.body.as_ptr().addr();
        self.text.place(start..start + piece.len())
    }

    pub fn written(&self, piece: &str) -> Written<String> {
        Written { value: piece.into(), place: self.place(piece) }
    }

    /// A line without its indentation and its `>`.
    pub fn content(&self, line: usize) -> &str {
        self.text.line(line).trim_start_matches([' ', '\t', '>']).trim_end()
    }

    pub fn fence_around(&self, line: usize) -> Option<&Fence> {
        let index = self.fences.partition_point(|fence| fence.lines.last < line);
        self.fences.get(index).filter(|fence| fence.lines.contains(line))
    }

    /// A line with the fence that it stands in.
    pub fn block_at(&self, line: usize) -> LineRange {
        self.fence_around(line).map_or(LineRange::new(line, line), |fence| fence.lines)
    }

    /// The paragraph that a line of prose is in.
    pub fn paragraph_at(&self, line: usize) -> LineRange {
        let is_prose = |number: &usize| self.kind(*number) == Kind::Prose;
        let first = (1..line).rev().take(FURTHEST_PROSE).take_while(is_prose).last();
        let last = (line + 1..).take(FURTHEST_PROSE).take_while(is_prose).last();
        LineRange::new(first.unwrap_or(line), last.unwrap_or(line))
    }

    /// The nearest paragraph above some lines. If the section has none so far, it is the heading.
    pub fn above(&self, lines: LineRange) -> Option<LineRange> {
        let line = self.first_words((1..lines.first).rev())?;
        Some(if self.kind(line) == Kind::Heading {
            LineRange::new(line, line)
        } else {
            self.paragraph_at(line)
        })
    }

    /// The nearest paragraph below some lines, in the same section.
    pub fn below(&self, lines: LineRange) -> Option<LineRange> {
        let line = self.first_words(lines.last + 1..=self.kinds.len())?;
        (self.kind(line) == Kind::Prose).then(|| self.paragraph_at(line))
    }

    fn first_words(&self, lines: impl Iterator<Item = usize>) -> Option<usize> {
        lines.take(FURTHEST_PROSE).find(|&line| matches!(self.kind(line), Kind::Prose | Kind::Heading))
    }

    pub(super) fn set(&mut self, lines: LineRange, kind: Kind) {
        self.kinds[lines.first - 1..lines.last].fill(kind);
    }
}

/// Splits a line into what its quotes, lists and indentation put before it, and the rest.
pub fn split_margin(line: &str) -> (&str, &str) {
    line.split_at(
        pattern!(r"^(?:[ \t>]|(?:[-+*:]|[0-9#]{1,9}[.)])[ \t])*").find(line).map_or(0, |it| it.end()),
    )
}

/// How many columns a margin takes.
pub fn width(margin: &str) -> usize {
    margin.chars().fold(0, |column, sign| if sign == '\t' { column / 4 * 4 + 4 } else { column + 1 })
}

pub fn indentation(line: &str) -> usize {
    width(&line[..line.len() - line.trim_start_matches([' ', '\t', '>']).len()])
}
