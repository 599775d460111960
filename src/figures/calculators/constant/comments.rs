//! Tells whether a place in a source is inside a comment, so that `after = "…"` does not take its number from
//! one. It asks the highlighter, which knows that for every language.

use std::ops::Range;

use crate::base::cache::Cache;
use crate::sources::files::Source;
use crate::sources::highlight::{Highlights, Literals, Matter};

pub struct Comments<'a> {
    source: &'a Source,
    highlights: Highlights,
}

impl<'a> Comments<'a> {
    pub fn of(source: &'a Source, cache: &Cache) -> Self {
        Self { source, highlights: source.colours(cache) }
    }

    pub fn hold(&self, offset: usize) -> bool {
        self.around(offset).is_some()
    }

    /// Whether `span` ends inside a comment and includes that comment's opening sign, as `// limit:` does.
    pub fn start_within(&self, span: Range<usize>) -> bool {
        let opens =
            |start: &usize| !self.source.text.body[*start..].trim_start().starts_with(char::is_alphanumeric);
        let lead = |start: usize| {
            start + self.source.text.body[start..].len() - self.source.text.body[start..].trim_start().len()
        };
        self.around(span.end).filter(opens).is_some_and(|start| span.start <= lead(start))
    }

    /// Where, on its line, the comment that holds a byte starts.
    fn around(&self, offset: usize) -> Option<usize> {
        let line = self.source.text.line_at(offset);
        let span = self.source.text.line_span(line);
        if self.highlights.line(line).next().is_none() {
            // A format without a grammar, such as a `.conf`, most likely starts its comments with one of
            // these signs.
            let before = &self.source.text.body[span.start..offset];
            let opens = |at: &usize| before[..*at].chars().next_back().is_none_or(char::is_whitespace);
            let signs = ["# ", "// ", "; "].into_iter().filter_map(|sign| before.find(sign).filter(opens));
            let first = before
                .trim_start()
                .starts_with(['#', ';'])
                .then_some(0)
                .filter(|_| !before.contains("#define"));
            return signs.chain(first).min().map(|at| span.start + at);
        }
        let pieces = self.highlights.pieces(line, self.source.text.line(line), Literals::Strings);
        let (run, matter) = pieces.into_iter().find(|(run, _)| run.contains(&(offset - span.start)))?;
        (matter == Matter::Comment).then_some(span.start + run.start)
    }
}
