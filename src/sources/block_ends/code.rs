//! Prepares a file for finding blocks. Takes its text, and returns its lines without comments and with
//! strings masked, so that a bracket or an `end` inside those does not count.

use crate::base::cache::Cache;
use crate::base::text::{Text, pattern};
use crate::sources::highlight::{self, Highlights, Language, Literals};
use crate::sources::languages::Facts;

/// What stands for a string, a regular expression or a literal such as Lisp's `#\(`.
const FILLER: &str = "\"";

pub struct Code<'a> {
    pub text: &'a Text,
    pub facts: &'static Facts,
    highlights: Highlights,
    has_grammar: bool,
}

impl<'a> Code<'a> {
    pub fn of(path: &str, text: &'a Text, cache: &Cache) -> Self {
        let language = Language::of_file(path, &text.body);
        let highlights = highlight::cached(&text.body, language, cache);
        Self { text, facts: Facts::of_path(path), highlights, has_grammar: language != Language::default() }
    }

    /// The numbers of the lines after this one.
    pub fn after(&self, number: usize) -> std::ops::RangeInclusive<usize> {
        number + 1..=self.text.line_count()
    }

    /// A line's code, trimmed, without comments and with its strings masked.
    pub fn line(&self, number: usize) -> String {
        let line = self.text.line(number);
        if !self.has_grammar {
            let quoted = pattern!(r#""(\\.|[^"\\])*"|'(\\.|[^'\\])'|((^|\s)(//|#\s|--\s).*)"#);
            let fill =
                |found: &regex::Captures| if found.get(3).is_some() { String::new() } else { FILLER.into() };
            return quoted.replace_all(line, fill).trim().into();
        }
        self.highlights.bare(number, line, Literals::All, FILLER).trim().into()
    }

    /// Counted in columns, so that a tab equals eight spaces.
    pub fn indentation(&self, number: usize) -> usize {
        let blanks = self.text.line(number).chars().take_while(|letter| letter.is_whitespace());
        blanks.fold(0, |column, blank| if blank == '\t' { column / 8 * 8 + 8 } else { column + 1 })
    }

    /// Whether the line starts inside a string that an earlier line opened.
    pub fn continues_string(&self, number: usize) -> bool {
        let is_string = |class: &str| matches!(class, "s" | "e");
        let first = self.highlights.line(number).next();
        let starts_in_one = first.is_some_and(|(run, class)| run.start == 0 && is_string(class));
        let ends_in_one = |earlier: usize| {
            let last = self.highlights.line(earlier).last();
            last.is_some_and(|(run, class)| run.end == self.text.line(earlier).len() && is_string(class))
        };
        starts_in_one && (1..number).rev().find(|&it| !self.text.line(it).is_empty()).is_some_and(ends_in_one)
    }

    /// The line that ends the heredoc which this line opens, as `EOS` ends `<<~EOS`.
    pub fn heredoc_end(&self, number: usize) -> Option<usize> {
        /// Keeps a file that is full of `1<<BITS` from taking quadratic time.
        const LONGEST: usize = 2_000;
        let opener = pattern!(r#"<<[-~]? ?['"\\]?([A-Z][A-Z0-9_]*)"#);
        let word = opener.captures_iter(self.text.line(number)).last()?.get(1)?.as_str();
        self.after(number).take(LONGEST).find(|&later| self.text.line(later).trim() == word)
    }
}
