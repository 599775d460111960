//! Builds an excerpt for the page. Takes the excerpt as written and the lines found for it, and returns its
//! rows with marks and notes in place.

use std::sync::Arc;

use rayon::prelude::*;

use super::diffs::diff_rows;
use super::rows::rows;
use super::{Excerpt, ExcerptBlock, Mark, Note, NoteRequest, Quote, Request, Scope};
use crate::base::cache::Cache;
use crate::base::diagnostic::{Diagnostic, Report, line_too_long, shorten};
use crate::base::limits;
use crate::base::text::{LineRange, Lines};
use crate::sources::files::Source;
use crate::sources::highlight::Language;

/// Where the code of a request stands now.
#[derive(Debug)]
pub struct Found {
    pub source: Arc<Source>,
    pub parts: Vec<Lines>,
    /// The lines of each numbered mark, in today's numbers.
    pub marks: Vec<LineRange>,
    pub is_stale: bool,
    /// `source` is not the file that the chapter names.
    pub is_followed_here: bool,
}

impl Found {
    pub fn lines(&self) -> Lines {
        Lines::union(&self.parts)
    }
}

/// With `allows_stale`, a note or mark that lost its line in changed code is only a warning.
pub fn assemble(
    block: &ExcerptBlock,
    found: &Found,
    before: Option<&Found>,
    allows_stale: bool,
    cache: &Cache,
    report: &Report,
) -> Excerpt {
    if before.is_none() {
        warn_of_empty_region(&block.quote, found, report);
    }
    let is_stale = found.is_stale || before.is_some_and(|before| before.is_stale);
    let quote = quote_of(block, &block.quote, found, report);
    let before =
        block.before.as_ref().zip(before).map(|(request, found)| quote_of(block, request, found, report));
    let complain = |problem: Diagnostic| {
        report.add(if allows_stale && is_stale { problem.into_warning() } else { problem });
    };
    let marked = marked_lines(block, found, &quote, complain);
    let rows = match &before {
        Some(before) if before.lines.count().max(quote.lines.count()) > limits::DIFF_LINES => {
            let message =
                format!("a side of this diff is longer than the limit of {} lines", limits::DIFF_LINES);
            let problem = Diagnostic::error("excerpt-too-large", message);
            report.add(problem.at(&block.quote.place).hint("select less"));
            Vec::new()
        }
        Some(before) => diff_rows(
            (&before.source.text, rows(before, &Lines::default())),
            (&quote.source.text, rows(&quote, &marked)),
        ),
        None => rows(&quote, &marked),
    };
    let (title, trace, watches) = (block.title.clone(), block.trace.clone(), block.watches.clone());
    let mut excerpt = Excerpt { before, title, trace, watches, rows, is_stale, ..Excerpt::of(quote) };
    let notes = block.notes.par_iter().filter_map(|note| {
        let whole = || Some((excerpt.quote.lines.extent()?, false));
        let (lines, is_on_removed) = noted_lines(note, &excerpt).map_err(complain).ok().or_else(whole)?;
        Some(Note { lines, is_on_removed, content: note.content })
    });
    excerpt.notes = notes.collect();
    if let Some(context) = block.context {
        excerpt.fold(context, cache);
    }
    excerpt
}

fn warn_of_empty_region(request: &Request, found: &Found, report: &Report) {
    if let Scope::Region(region) = &request.selector.scope
        && found.lines().count() == 0
    {
        let message =
            format!("the region `{}` of `{}` has no lines", shorten(&region.name.value), found.source.path);
        let hint = "put its markers around the code, or remove this excerpt";
        report.add(Diagnostic::warning("region-empty", message).at(&region.name.place).hint(hint));
    }
}

fn quote_of(block: &ExcerptBlock, request: &Request, found: &Found, report: &Report) -> Quote {
    let (source, text) = (&found.source, &found.source.text);
    let language = block.language.unwrap_or_else(|| Language::of_file(&source.path, &text.body));
    let lines = found.lines();
    let is_overlong = |number: &usize| text.line_span(*number).len() > limits::HIGHLIGHTED_LINE_BYTES;
    if language != Language::default()
        && let Some(number) = lines.numbers().find(is_overlong)
    {
        let detail = format!("it is line {number} of `{}`", source.path);
        report.add(line_too_long().at(&request.place).detail([detail]));
    }
    Quote {
        language,
        lines,
        is_followed_here: found.is_followed_here,
        ..Quote::of(source, request.revision())
    }
}

fn marked_lines(block: &ExcerptBlock, found: &Found, quote: &Quote, complain: impl Fn(Diagnostic)) -> Lines {
    let mut numbered = found.marks.iter().copied();
    let place = |mark: &Mark| match mark {
        Mark::Text(needle) => {
            let line = needle.only_line(&quote.source, &quote.lines).map_err(&complain).ok()?;
            Some(LineRange::new(line, line))
        }
        Mark::Numbers(written) => {
            let range = numbered.next()?;
            if !quote.lines.contains(range.first) || !quote.lines.contains(range.last) {
                let message = format!("the mark `{written}` is outside this excerpt");
                let hint =
                    format!("marks use the file's own numbers, and this excerpt shows {}", quote.lines);
                complain(Diagnostic::error("mark-outside", message).at(&written.place).hint(hint));
            }
            Some(range)
        }
    };
    block.marks.iter().filter_map(place).collect()
}

/// The lines that a note is on, and whether they are removed lines. In a diff, those are searched if the new
/// side lacks the text.
fn noted_lines(note: &NoteRequest, excerpt: &Excerpt) -> Result<(LineRange, bool), Diagnostic> {
    let (after, before) = (excerpt.side(false), excerpt.side(true));
    let removed =
        || excerpt.lines().filter(|line| line.is_removed()).map(|line| line.number).collect::<Lines>();
    let is_on_removed = excerpt.before.is_some()
        && note.from.all_lines(&after.source, &after.lines).is_empty()
        && !note.from.all_lines(&before.source, &removed()).is_empty();
    let Quote { source, lines, .. } = excerpt.side(is_on_removed);
    let first = note.from.only_line(source, &if is_on_removed { removed() } else { lines.clone() })?;
    let last = note.to.as_ref().map_or(Ok(first), |to| to.line_after(first, source, lines))?;
    Ok((LineRange::new(first, last), is_on_removed))
}
