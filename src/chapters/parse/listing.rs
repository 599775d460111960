//! Blocks of typed code. A listing is one that is more than its text, such as an mdBook fence with `{{#include}}`
//! in it.
//!
//! It may hide some lines until the reader asks for them, and it may hold excerpts between its typed lines. A
//! `Dialect` makes one from a fence. The page and the search index both read it from here.

use crate::base::text::Lines;
use crate::sources::excerpt::Quote;
use crate::sources::highlight::Language;

/// An ordinary block of code.
#[derive(Debug)]
pub struct Fence {
    /// The language as the author wrote it; empty for none.
    pub word: String,
    pub language: Language,
    pub title: Option<String>,
    pub marked: Lines,
    pub code: String,
}

#[derive(Debug)]
pub struct Listing {
    /// The typed text, without the prefixes that hide lines. Nothing stands where an excerpt goes.
    pub fence: Fence,
    /// The typed lines that are hidden.
    pub hidden: Lines,
    /// In order.
    pub insertions: Vec<Insertion>,
    /// The rule by which the lines of the excerpts are hidden.
    pub hiding: Option<Hiding>,
    /// For the `<code>` element, beside the class of its language.
    pub classes: Vec<String>,
    /// For the `<pre>` element.
    pub attributes: Vec<(&'static str, String)>,
    /// Each line needs an element of its own, for a script to work on.
    pub has_rows: bool,
}

/// An excerpt's place in the typed text.
#[derive(Debug)]
pub struct Insertion {
    /// Counted from 1.
    pub line: usize,
    /// In bytes, from 0.
    pub column: usize,
    /// An index into the chapter's `excerpts`.
    pub excerpt: usize,
    /// The rest of the file comes along, as hidden lines.
    pub brings_whole_file: bool,
}

impl Insertion {
    /// The lines of an excerpt that are in the page, hidden or not. The rest of a file that the chapter does not
    /// name yet is not.
    pub fn published(&self, quote: &Quote) -> impl Iterator<Item = usize> {
        let (source, is_whole) = (&quote.source, self.brings_whole_file && !quote.is_followed_here);
        let numbers =
            quote.lines.extent().map(|it| if is_whole { 1..=source.text.line_count() } else { it.numbers() });
        let is_published =
            move |it: &usize| quote.lines.contains(*it) || is_whole && !source.regions(true).is_marker(*it);
        numbers.into_iter().flatten().filter(is_published)
    }
}

/// What a line starts with, after its indentation, to be hidden.
#[derive(Debug)]
pub struct Hiding {
    pub prefix: String,
    /// A space or the end of the line must follow.
    pub is_whole_word: bool,
}

impl Hiding {
    /// For a hidden line, the bytes that hide it: `# ` in `  # use a;`.
    pub fn sign(&self, line: &str) -> Option<std::ops::Range<usize>> {
        let text = line.trim_start();
        let rest = text.strip_prefix(&self.prefix)?;
        let rest = if self.is_whole_word && !rest.is_empty() { rest.strip_prefix(' ')? } else { rest };
        Some(line.len() - text.len()..line.len() - rest.len())
    }
}

impl Listing {
    /// The lines of an excerpt that a reader sees at first.
    pub fn shown(&self, insertion: &Insertion, quote: &Quote) -> Lines {
        let is_hidden = |number| {
            self.hidden.contains(insertion.line)
                || self.hiding.as_ref().is_some_and(|it| it.sign(quote.source.text.line(number)).is_some())
        };
        quote.lines.numbers().filter(|&number| !is_hidden(number)).collect()
    }

    /// Each typed line with its number, and the excerpts that stand in it.
    pub fn typed_lines(&self) -> impl Iterator<Item = (usize, &str, &[Insertion])> {
        self.fence.code.split_terminator('\n').zip(1..).map(|(text, number)| {
            let from = self.insertions.partition_point(|insertion| insertion.line < number);
            let to = self.insertions.partition_point(|insertion| insertion.line <= number);
            (number, text, &self.insertions[from..to])
        })
    }

    /// The one excerpt, if nothing else is typed.
    pub fn lone_insertion(&self) -> Option<&Insertion> {
        let [insertion] = &self.insertions[..] else { return None };
        self.fence.code.trim().is_empty().then_some(insertion)
    }
}
