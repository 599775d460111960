//! Finds a line by its text, as for `from="reset()"@2` or a note. Takes the text, which we call a needle, and
//! the lines to search. Returns the line that holds it.

use std::fmt;

use memchr::memmem::Finder;

use crate::base::diagnostic::{Diagnostic, shorten};
use crate::base::site_path::composed;
use crate::base::text::{LineRange, Lines, Place};
use crate::sources::files::Source;

const MOST_CANDIDATES: usize = 10;
/// Keeps thousands of misses in one long excerpt from taking quadratic time.
const MOST_COMPARED: usize = 200;

#[derive(Clone, Debug)]
pub struct Needle {
    pub text: String,
    /// The 2 of `@2`: which of the lines that hold the text is meant.
    pub occurrence: Option<usize>,
    pub place: Place,
}

impl Needle {
    /// The only line that holds the text, or the chosen one of several.
    pub fn only_line(&self, source: &Source, within: &Lines) -> Result<usize, Diagnostic> {
        let wanted = self.occurrence.unwrap_or(MOST_CANDIDATES + 1);
        let found: Vec<_> = self.lines(source, within).take(wanted).collect();
        match (self.occurrence, &found[..]) {
            (None, &[line]) => Ok(line),
            (Some(_), &[.., line]) if found.len() == wanted => Ok(line),
            (_, []) => Err(self.missing(source, within, "")),
            _ => Err(self.ambiguous(source, &found, "")),
        }
    }

    pub fn all_lines(&self, source: &Source, within: &Lines) -> Vec<usize> {
        self.lines(source, within).collect()
    }

    /// The next line after `start` that holds the text, or else `start` itself if it does.
    pub fn line_after(&self, start: usize, source: &Source, within: &Lines) -> Result<usize, Diagnostic> {
        let later = within.clipped(LineRange::new(start + 1, usize::MAX));
        let wanted = self.occurrence.unwrap_or(1);
        let found: Vec<_> = self.lines(source, &later).take(wanted).collect();
        let may_be_start = self.occurrence.is_none() && start > 0;
        let after = if start > 0 { format!(" after line {start}") } else { String::new() };
        match found[..] {
            [.., line] if found.len() == wanted => Ok(line),
            _ if may_be_start && !self.all_lines(source, &Lines::from_iter([start])).is_empty() => Ok(start),
            [] => Err(self.missing(source, &later, &after)),
            _ => Err(self.ambiguous(source, &found, &after)),
        }
    }

    /// `ゲ` may be typed as one character and stored as `ケ` and a voicing mark, or the other way round.
    /// If no line has the text as it is typed, those that have it in another such spelling count.
    fn lines(&self, source: &Source, within: &Lines) -> impl Iterator<Item = usize> {
        let mut exact = self.exact_lines(source, within).peekable();
        let wanted = (exact.peek().is_none() && !self.text.is_ascii()).then(|| composed(&self.text));
        let respelt = wanted.into_iter().flat_map(move |wanted| {
            let holds = move |line: &str| !line.is_ascii() && composed(line).contains(&wanted);
            within.numbers().filter(move |&number| holds(source.text.line(number)))
        });
        exact.chain(respelt)
    }

    fn exact_lines(&self, source: &Source, within: &Lines) -> impl Iterator<Item = usize> {
        let (text, finder) = (&source.text, Finder::new(&self.text));
        within.ranges().iter().flat_map(move |range| {
            let (mut at, end) = (text.line_span(range.first).start, text.line_span(range.last).end);
            let finder = finder.clone();
            std::iter::from_fn(move || {
                let line = text.line_at(at + finder.find(text.body.as_bytes().get(at..end)?)?);
                at = text.line_span(line).end + 1;
                Some(line)
            })
        })
    }

    fn missing(&self, source: &Source, within: &Lines, condition: &str) -> Diagnostic {
        let scope = if within.count() == source.text.line_count() { "" } else { "this part of " };
        let message = format!("`{}` is not in {scope}`{}`{condition}", shorten(&self.text), source.path);
        let wanted = shorten(&self.text);
        let likeness = |line: usize| strsim::sorensen_dice(&wanted, &shorten(source.text.line(line).trim()));
        let mut nearest: Vec<_> =
            within.numbers().take(MOST_COMPARED).map(|line| (likeness(line), line)).collect();
        nearest.sort_by(|a, b| b.0.total_cmp(&a.0));
        let nearest = nearest.into_iter().take(3).filter(|(likeness, _)| *likeness > 0.1);
        Diagnostic::error("text-missing", message)
            .at(&self.place)
            .detail(nearest.map(|(_, line)| format!("nearest: {}", show_line(source, line))))
            .hint("copy a piece of the line exactly as the file now has it")
    }

    fn ambiguous(&self, source: &Source, found: &[usize], condition: &str) -> Diagnostic {
        let (text, path, last) = (shorten(&self.text), &source.path, found.len());
        let (code, message) = match self.occurrence {
            Some(wanted) => {
                ("text-missing", format!("there is no `{text}`@{wanted}{condition}: the last is @{last}"))
            }
            None => ("text-ambiguous", format!("`{text}` is on more than one line of `{path}`")),
        };
        let candidates = found.iter().take(MOST_CANDIDATES).zip(1..);
        Diagnostic::error(code, message)
        .at(&self.place)
        .detail(candidates.map(|(&line, occurrence)| format!("@{occurrence} is {}", show_line(source, line))))
            .detail((found.len() > MOST_CANDIDATES).then(|| "…".into()))
            .hint("quote more of the line, or choose one by writing `@1`, `@2`, … after the closing quote or backtick")
    }
}

fn show_line(source: &Source, line: usize) -> String {
    format!("line {line}: {}", shorten(source.text.line(line).trim()))
}

impl fmt::Display for Needle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\"{}\"", self.text.replace('\\', "\\\\").replace('"', "\\\""))?;
        self.occurrence.map_or(Ok(()), |number| write!(f, "@{number}"))
    }
}
