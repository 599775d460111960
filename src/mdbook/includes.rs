//! Includes. A chapter in; its text with every include filled in, each piece still knowing its own file, out.
//!
//! mdBook includes text before it parses, and books rely on that for table rows and halves of lists. So this is
//! the one place that joins text. An include that has a fence to itself is left for `fences` to make an excerpt of.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

use super::directive::{Directive, Include, directives};
use crate::diagnostic::{Diagnostic, Report};
use crate::excerpt::{Selector, select};
use crate::load::Manuscript;
use crate::source::{Source, Sources};
use crate::text::{Lines, Passage, Place, Written};
use crate::{limits, site_path};

/// The includes that were left in place, by file and offset. Their paths are relative to `source_root`.
pub type Excerpts = HashMap<(String, usize), Include>;

pub struct Includer<'a> {
    sources: &'a Sources<'a>,
    report: &'a Report,
    excerpts: Mutex<Excerpts>,
    /// The includes of code that were filled in as text, by file and offset.
    unpinned: Mutex<BTreeMap<(String, usize), Place>>,
}

/// One chapter on its way.
struct Work {
    text: Passage,
    title: Option<String>,
    /// The includes being filled in, outermost first.
    open: Vec<Place>,
    count: usize,
    bytes_read: usize,
}

impl<'a> Includer<'a> {
    pub fn new(sources: &'a Sources<'a>, report: &'a Report) -> Self {
        Self { sources, report, excerpts: Mutex::default(), unpinned: Mutex::default() }
    }

    /// Reports, once for the whole book, the includes of code that are no excerpts.
    pub fn finish(self) -> Excerpts {
        let unpinned = self.unpinned.into_inner().unwrap_or_else(PoisonError::into_inner);
        if let Some(first) = unpinned.values().next() {
            let message = match unpinned.len() {
                1 => "this include is not pinned".into(),
                count => format!("{count} includes of code are not pinned, and this is the first"),
            };
            let hint =
                "only an include that has a fence to itself, and brings in no further directive, is pinned";
            self.report.add(Diagnostic::notice("include-unpinned", message).at(first).hint(hint));
        }
        self.excerpts.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn expand_chapter(&self, manuscript: &mut Manuscript) {
        let mut work = Work {
            text: manuscript.text.slice(0..0),
            title: None,
            open: Vec::new(),
            count: 0,
            bytes_read: 0,
        };
        self.report.keep(self.expand(&manuscript.text, false, "", &mut work));
        (manuscript.text, manuscript.title) = (work.text, work.title);
    }

    /// Each line after the first gets the `margin`. An error is a limit that ends the chapter; others are reported.
    fn expand(&self, text: &Passage, is_code: bool, margin: &str, work: &mut Work) -> Result<(), Diagnostic> {
        let directives = directives(text);
        let fences = if directives.is_empty() || is_code { Vec::new() } else { fence_bodies(text.as_str()) };
        let mut done = 0;
        for (span, directive) in directives {
            work.push(text, done..span.start, margin)?;
            done = span.end;
            let place = text.place(span.clone());
            let fence = fences
                .get(fences.partition_point(|(body, _)| body.end <= span.start))
                .filter(|(body, _)| body.start <= span.start);
            let margin = &format!("{margin}{}", margin_before(text.as_str(), span.start));
            match directive {
                Directive::Escaped => done = span.start + 1,
                Directive::Title(title) => work.title = Some(title),
                Directive::Include(include) => {
                    let is_alone =
                        fence.is_some_and(|(_, content)| content.trim() == &text.as_str()[span.clone()]);
                    self.include(
                        include,
                        &text.slice(span),
                        is_alone,
                        is_code || fence.is_some(),
                        margin,
                        work,
                    )?;
                }
                Directive::Playground(include) => {
                    work.text.push_at(&place, &format!("````rust\n{margin}"));
                    let is_alone = !is_code && fence.is_none();
                    self.include(include, &text.slice(span), is_alone, true, margin, work)?;
                    work.text.push_at(&place, &format!("\n{margin}````\n"));
                }
            }
        }
        work.push(text, done..text.as_str().len(), margin)
    }

    fn include(
        &self,
        include: Include,
        directive: &Passage,
        is_alone: bool,
        is_code: bool,
        margin: &str,
        work: &mut Work,
    ) -> Result<(), Diagnostic> {
        let place = directive.whole_place();
        let name = site_path::join(site_path::folder(&place.text.name), &include.path.value);
        let path = if include.path.value.starts_with('/') {
            include.path.value
        } else {
            self.sources.path_of(&name)
        };
        let include = Include { path: Written { value: path, ..include.path }, ..include };
        let Some(source) = self.report.keep(self.sources.get(&include.path.value, &include.path.place))
        else {
            return Ok(());
        };
        work.count += 1;
        work.bytes_read += source.text.body.len();
        if work.count > limits::INCLUDES || work.bytes_read > limits::INCLUDED_FILE_BYTES {
            return Err(too_much(work.open.first().unwrap_or(&place)));
        }
        let selector = Selector { scope: include.scope.clone(), ..Selector::default() };
        let piece = select(&selector, &source, self.sources.cache)
            .map(|parts| piece_of(&source, &Lines::union(&parts)));
        // Lines that are gone from their numbers may have moved, which only the lock can tell.
        if is_alone && !piece.as_ref().is_ok_and(|piece| !directives(piece).is_empty()) {
            let mut excerpts = self.excerpts.lock().unwrap_or_else(PoisonError::into_inner);
            excerpts.insert((place.text.name.clone(), place.span.start), include);
            return work.push(directive, 0..directive.as_str().len(), margin);
        }
        let Some(piece) = self.report.keep(piece) else { return Ok(()) };
        if is_code {
            let mut unpinned = self.unpinned.lock().unwrap_or_else(PoisonError::into_inner);
            unpinned.insert((place.text.name.clone(), place.span.start), place.clone());
        }
        work.enter(place)?;
        self.expand(&piece, is_code, margin, work)?;
        work.open.pop();
        Ok(())
    }
}

impl Work {
    fn enter(&mut self, place: Place) -> Result<(), Diagnostic> {
        let is_same = |open: &Place| open.text.name == place.text.name && open.span == place.span;
        let (code, message, from) = match self.open.iter().position(is_same) {
            Some(from) => ("include-cycle", "this include leads back to itself".into(), from),
            None if self.open.len() == limits::INCLUDE_DEPTH => (
                "nested-too-deep",
                format!("includes are nested deeper than the limit of {}", limits::INCLUDE_DEPTH),
                0,
            ),
            None => {
                self.open.push(place);
                return Ok(());
            }
        };
        let chain = self.open[from..].iter().map(|open| format!("through {open}"));
        Err(Diagnostic::error(code, message).at(&place).detail(chain).hint("remove one of these includes"))
    }

    fn push(&mut self, text: &Passage, span: Range<usize>, margin: &str) -> Result<(), Diagnostic> {
        let mut start = span.start;
        let breaks = text.as_str()[span.clone()].match_indices('\n').filter(|_| !margin.is_empty());
        for end in breaks.map(|(at, _)| span.start + at + 1).chain([span.end]) {
            if start > span.start {
                self.text.push_at(&text.place(start..start), margin);
            }
            self.text.push(text, start..end);
            start = end;
            if self.text.as_str().len() as u64 > limits::TEXT_BYTES {
                return Err(too_much(self.open.first().unwrap_or(&text.place(span))));
            }
        }
        Ok(())
    }
}

fn too_much(place: &Place) -> Diagnostic {
    let (count, mebibytes, read) =
        (limits::INCLUDES, limits::TEXT_BYTES >> 20, limits::INCLUDED_FILE_BYTES >> 20);
    let message = format!(
        "this chapter passes a limit: {count} includes, {read} MiB of included files, or {mebibytes} MiB of text"
    );
    Diagnostic::error("include-too-large", message).at(place).hint("include less, or split the chapter")
}

/// The lines, without a final line break.
fn piece_of(source: &Source, lines: &Lines) -> Passage {
    let text = &source.text;
    let mut piece = Passage::at(&text.place(0..0), "");
    for (index, range) in lines.ranges().iter().enumerate() {
        let line_break = usize::from(index + 1 < lines.ranges().len());
        let span = text.line_span(range.first).start..text.line_span(range.last).end + line_break;
        piece.push_at(&text.place(span.clone()), &text.body[span]);
    }
    piece
}

/// The span and the content of each fence, in order.
fn fence_bodies(markdown: &str) -> Vec<(Range<usize>, String)> {
    let mut fences = Vec::new();
    let mut events = Parser::new(markdown).into_offset_iter();
    while let Some((event, span)) = events.next() {
        if let Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(_))) = event {
            let texts = events.by_ref().map_while(|(event, _)| {
                if let Event::Text(text) = event { Some(text.into_string()) } else { None }
            });
            fences.push((span, texts.collect()));
        }
    }
    fences
}

/// The indentation and quote signs before a directive that starts its line, which keep it in its list or quote.
fn margin_before(text: &str, at: usize) -> &str {
    let before = text[..at].trim_end_matches([' ', '\t', '>']);
    if before.is_empty() || before.ends_with('\n') { &text[before.len()..at] } else { "" }
}
