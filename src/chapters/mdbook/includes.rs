//! Fills in `{{#include}}`. Takes a chapter, and returns its text with the included Markdown in it. Each
//! piece still knows its own file, for messages.
//!
//! mdBook includes text before it parses, and books rely on that for table rows and halves of lists. So this
//! is the one place that joins text. An include in a fence of code is left where it is, and `fences` later
//! makes an excerpt of it.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use super::directive::{Directive, Include, directives};
use super::fenced::{comments, fences, margin_at};
use super::{anchors, faults, rewritten};
use crate::base::diagnostic::{Diagnostic, Report};
use crate::base::sync::Mutex;
use crate::base::text::{Lines, Passage, Place, Written};
use crate::base::{limits, site_path};
use crate::chapters::load::{LoadedChapter, Words};
use crate::sources::excerpt::{Scope, select};
use crate::sources::files::{Source, Sources};

/// The includes of code in a book. Their paths are relative to `source_root`.
#[derive(Default)]
pub struct CodeIncludes {
    /// Those that were left in place to become excerpts, by file and offset.
    left: HashMap<(String, usize), Include>,
    /// Those that had to be filled in as text, by the name of their chapter.
    pub pasted: HashMap<String, Vec<Pasted>>,
}

impl CodeIncludes {
    pub fn left_at(&self, place: &Place) -> Option<&Include> {
        self.left.get(&(place.text.name.clone(), place.span.start))
    }
}

/// Code that is on the page as text. It is still pinned, but the page cannot follow it when it moves.
#[derive(Clone)]
pub struct Pasted {
    pub include: Include,
    pub lines: Lines,
}

pub struct Includer<'a> {
    sources: &'a Sources<'a>,
    report: &'a Report,
    found: Mutex<CodeIncludes>,
}

/// What stands around an include.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Context {
    Prose,
    Code,
    /// A fence that is turned into something else, such as a diagram.
    Input,
}

/// The state of one chapter while its includes are filled in.
struct Work<'a> {
    text: Passage,
    title: Option<String>,
    /// The includes being filled in, outermost first.
    open: Vec<Place>,
    count: usize,
    bytes_read: usize,
    pasted: Vec<Pasted>,
    words: &'a Words,
}

impl<'a> Includer<'a> {
    pub fn new(sources: &'a Sources<'a>, report: &'a Report) -> Self {
        Self { sources, report, found: Mutex::default() }
    }

    pub fn finish(self) -> CodeIncludes {
        self.found.into_inner()
    }

    pub fn expand_chapter(&self, loaded: &mut LoadedChapter, words: &Words) {
        let (title, open, pasted) = Default::default();
        let mut work =
            Work { text: loaded.text.slice(0..0), title, open, count: 0, bytes_read: 0, pasted, words };
        self.report.keep(self.expand(&loaded.text, Context::Prose, "", &mut work));
        (loaded.text, loaded.title) = (work.text, work.title);
        self.note_pasted(&loaded.name, work.pasted);
    }

    pub fn note_pasted(&self, chapter: &str, pasted: Vec<Pasted>) {
        if !pasted.is_empty() {
            self.found.lock().pasted.entry(chapter.into()).or_default().extend(pasted);
        }
    }

    /// Appends `text` to the chapter with its includes filled in, and `margin` before each line but the
    /// first. It fails only at a limit, which ends the chapter; other problems are reported.
    fn expand(
        &self,
        text: &Passage,
        context: Context,
        margin: &str,
        work: &mut Work,
    ) -> Result<(), Diagnostic> {
        let directives = directives(text);
        let is_prose = context == Context::Prose && !directives.is_empty();
        let (fences, comments) =
            if is_prose { (fences(text), comments(text.as_str())) } else { Default::default() };
        let mut done = 0;
        for (span, directive) in directives {
            work.push(text, done..span.start, margin)?;
            done = span.end;
            let next_fence = fences.get(fences.partition_point(|fence| fence.lines.end <= span.start));
            let fence = next_fence.filter(|fence| fence.lines.start <= span.start);
            let context =
                fence.map_or(context, |it| if it.shows_code { Context::Code } else { Context::Input });
            let own_margin = match context {
                Context::Prose => margin_at(text.as_str(), span.start),
                _ if let Some(before) = margin_before(text.as_str(), span.start) => before.into(),
                _ => fence.map(|it| it.margin.clone()).unwrap_or_default(),
            };
            let (margin, written) = (&format!("{margin}{own_margin}"), &text.slice(span.clone()));
            match directive {
                Directive::Escaped => done = span.start + 1,
                Directive::Title(title) => work.title = Some(title),
                _ if comments.iter().any(|comment| comment.contains(&span.start)) => {}
                Directive::Include(include) => self.include(include, written, context, margin, work)?,
                Directive::Playground(include, _) if context != Context::Prose => {
                    self.include(include, written, context, margin, work)?;
                }
                Directive::Playground(include, words) => {
                    let place = include.place.clone();
                    work.text.push_at(&place, &format!("````rust{words}\n{margin}"));
                    self.include(include, written, Context::Code, margin, work)?;
                    work.text.push_at(&place, &format!("\n{margin}````\n{margin}"));
                }
            }
        }
        work.push(text, done..text.as_str().len(), margin)
    }

    fn include(
        &self,
        include: Include,
        written: &Passage,
        context: Context,
        margin: &str,
        work: &mut Work,
    ) -> Result<(), Diagnostic> {
        let include = self.with_path_from_root(include);
        let place = include.place.clone();
        self.report.allow_stale_at(&place);
        work.count += 1;
        let piece = self.lines_of(&include).map(|(source, lines)| {
            work.bytes_read += source.text.body.len();
            if let Scope::Region(region) = &include.scope {
                anchors::unended(region, &source).into_iter().for_each(|problem| self.report.add(problem));
            }
            (piece_of(&source, &lines), lines)
        });
        if work.count > limits::INCLUDES || work.bytes_read > limits::INCLUDED_FILE_BYTES {
            return Err(too_much(work.open.first().unwrap_or(&place)));
        }
        let is_pinned = context == Context::Code && !rewritten::is_made_up(&place);
        // Leave it to become an excerpt, unless the code has directives of its own. That goes for missing
        // code too: its pin may find where it moved.
        if is_pinned && !piece.as_ref().is_ok_and(|(piece, _)| !directives(piece).is_empty()) {
            self.found.lock().left.insert((place.text.name.clone(), place.span.start), include);
            return work.push(written, 0..written.as_str().len(), margin);
        }
        let Some((piece, lines)) = self.report.keep(work.refuse_cycle(&place).and(piece)) else {
            let mark = faults::mark(written.as_str(), work.words);
            work.text.push_at(&place, if context == Context::Prose { &mark } else { written.as_str() });
            return Ok(());
        };
        if is_pinned {
            work.pasted.push(Pasted { include, lines });
        } else if context == Context::Code {
            let problem =
                Diagnostic::notice("include-unpinned", "an include that a preprocessor wrote is not pinned");
            self.report.add(problem.at(&place).hint("only an include in a file of yours can be renumbered"));
        }
        work.enter(place)?;
        self.expand(&piece, context, margin, work)?;
        work.open.pop();
        Ok(())
    }

    fn with_path_from_root(&self, include: Include) -> Include {
        if include.path.value.starts_with('/') {
            return include;
        }
        let name = site_path::join(site_path::folder(&include.place.text.name), &include.path.value);
        Include { path: Written { value: self.sources.path_of(&name), ..include.path }, ..include }
    }

    pub fn left_at(&self, place: &Place) -> Option<Include> {
        self.found.lock().left_at(place).cloned()
    }

    pub fn lines_of(&self, include: &Include) -> Result<(Arc<Source>, Lines), Diagnostic> {
        let source = self.sources.get(&include.path.value, &include.path.place)?;
        let lines = Lines::union(&select(&include.selector(), &source, self.sources.cache)?);
        Ok((source, lines))
    }
}

impl Work<'_> {
    fn refuse_cycle(&self, place: &Place) -> Result<(), Diagnostic> {
        let is_same = |open: &Place| open.text.name == place.text.name && open.span == place.span;
        let Some(from) = self.open.iter().position(is_same) else { return Ok(()) };
        let problem = Diagnostic::error("include-cycle", "this include leads back to itself");
        Err(self.with_chain(problem.at(place), from))
    }

    fn enter(&mut self, place: Place) -> Result<(), Diagnostic> {
        if self.open.len() == limits::INCLUDE_DEPTH {
            let message = format!("includes are nested deeper than the limit of {}", limits::INCLUDE_DEPTH);
            return Err(self.with_chain(Diagnostic::error("nested-too-deep", message).at(&place), 0));
        }
        self.open.push(place);
        Ok(())
    }

    fn with_chain(&self, problem: Diagnostic, from: usize) -> Diagnostic {
        let chain = self.open[from..].iter().map(|open| format!("through {open}"));
        problem.detail(chain).hint("remove one of these includes")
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

/// The indentation and quote signs before a directive that starts its line.
fn margin_before(text: &str, at: usize) -> Option<&str> {
    let before = text[..at].trim_end_matches([' ', '\t', '>']);
    (before.is_empty() || before.ends_with('\n')).then(|| &text[before.len()..at])
}
