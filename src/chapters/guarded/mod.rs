//! Reads the documents that the setting `guard` names, which another tool publishes. Takes a loaded site, and
//! returns each document as a chapter that has nothing but excerpts. From there on, they are pinned like any other.
//!
//! `layout` finds a document's prose, fences and directives. Each way of quoting code then has one reader.

mod code_imports;
mod document;
pub mod layout;
mod links;
mod literal_includes;
mod marked_fences;
mod mkdocs;
mod other_includes;
mod snippets;

use std::collections::HashSet;
use std::sync::Arc;

use document::{Document, Quote};
use layout::{Kind, Layout, Syntax};
use rayon::prelude::*;

use crate::base::diagnostic::{Diagnostic, Report, Severity, shorten};
use crate::base::disk::MANIFEST_FILE;
use crate::base::site_path;
use crate::base::text::{LineRange, Passage, Place, pattern};
use crate::chapters::load::{self, LoadedSite, SETTINGS_FILE};
use crate::chapters::parse::ParsedChapter;
use crate::sources::excerpt::{Form, Guest};
use crate::sources::files::Sources;

const READERS: [fn(&Document) -> Vec<Quote>; 6] = [
    marked_fences::read,
    links::read,
    snippets::read,
    literal_includes::read,
    code_imports::read,
    other_includes::read,
];
/// How many bytes before a link are enough to tell it from others.
const LEAD_BYTES: usize = 600;

/// Returns the documents, and their texts. With `is_locked`, what cannot be guarded is an error.
pub fn read(
    site: &LoadedSite,
    sources: &Sources,
    is_locked: bool,
    report: &Report,
) -> (Vec<Arc<ParsedChapter>>, Vec<Passage>) {
    let complain = |problem: Diagnostic| {
        report.add(if is_locked && problem.severity == Severity::Warning {
            problem.into_error()
        } else {
            problem
        })
    };
    let read = |name: &String| {
        let loaded = load::chapter(name, name, &site.settings, sources.disk, report)?;
        let layout = layout::layout(&loaded.text.whole_place().text);
        let document = Document { layout, settings: &site.settings, sources };
        Some((Arc::new(as_chapter(&document, &complain)), loaded.text))
    };
    let (chapters, texts): (Vec<_>, Vec<_>) =
        names(site, sources, &complain).par_iter().filter_map(read).unzip();
    if !chapters.is_empty() && chapters.iter().all(|it| it.excerpts.is_empty()) {
        let problem =
            Diagnostic::notice("guard-empty", "the guarded documents quote no code that can be pinned");
        report.add(
            problem.in_file(SETTINGS_FILE).hint("to guard a fence, write `<!-- excerpt PATH -->` above it"),
        );
    }
    (chapters, texts)
}

/// Warns of each include of another tool in a site's own chapters.
pub fn check_chapters(site: &LoadedSite, report: &Report) {
    let chapters = site.editions.par_iter().flat_map(|edition| &edition.chapters);
    chapters.filter(|chapter| other_includes::may_have_any(chapter.text.as_str())).for_each(|chapter| {
        let layout = layout::layout(&chapter.text.whole_place().text);
        let problems = other_includes::in_chapter(&layout).into_iter();
        problems
            .filter(|(lines, _)| !is_exempt(&layout, *lines))
            .for_each(|(_, problem)| report.add(problem));
    });
}

/// The documents, sorted. One that has several names, through symbolic links, is read once under its real one.
fn names(site: &LoadedSite, sources: &Sources, complain: &dyn Fn(Diagnostic)) -> Vec<String> {
    let (guard, disk) = (&site.settings.guard, sources.disk);
    let chapters = site.editions.iter().flat_map(|edition| &edition.chapters);
    let chapters: HashSet<_> = chapters.map(|chapter| &chapter.name).collect();
    let (mut names, mut unmatched) = (Vec::new(), Vec::new());
    for pattern in &guard.patterns {
        let mut files = pattern.value.files(disk.root());
        // A built site has the Markdown of each of its pages.
        files.retain(|name| {
            !site_path::folders_of(name).any(|it| disk.root().join(it).join(MANIFEST_FILE).exists())
        });
        let documents: Vec<_> = files.iter().filter(|name| Syntax::of(name).is_some()).collect();
        let others: Vec<_> = documents.iter().copied().filter(|name| !chapters.contains(name)).collect();
        let (what, hint) = match () {
            _ if files.is_empty() => (
                "no file",
                "a pattern starts at the folder of kaisetsu.toml, and `*` stays in one folder; `**` does not",
            ),
            _ if documents.is_empty() => ("no document", "kaisetsu reads Markdown, MDX and reStructuredText"),
            _ => (
                "only this site's own chapters",
                "their excerpts are pinned anyway; if another tool publishes them, remove the setting `content`",
            ),
        };
        if others.is_empty() {
            let message = format!("`{}` matches {what}", shorten(&pattern.value.text));
            unmatched.push(Diagnostic::warning("guard-unmatched", message).at(&pattern.place).hint(hint));
        }
        names.extend(others.into_iter().filter(|name| !guard.excepts(name)).cloned());
    }
    let has_nothing = chapters.is_empty() && names.is_empty();
    unmatched
        .into_iter()
        .for_each(|problem| complain(if has_nothing { problem.into_error() } else { problem }));
    let real = |name: &String| disk.real_path(name).ok();
    names.sort_by_cached_key(|name| {
        (real(name).is_none_or(|it| !it.ends_with(name.trim_start_matches("../"))), name.clone())
    });
    let mut seen = HashSet::new();
    names.retain(|name| real(name).is_none_or(|path| seen.insert(path)));
    names.sort();
    names
}

fn as_chapter(document: &Document, complain: &dyn Fn(Diagnostic)) -> ParsedChapter {
    let layout = &document.layout;
    let mut quotes: Vec<_> = READERS.iter().flat_map(|read| read(document)).collect();
    quotes.sort_by_key(|quote| quote.lines.first);
    let name = layout.text.name.clone();
    let mut chapter = ParsedChapter { path: name.clone(), name, ..ParsedChapter::default() };
    // What stands in a marked fence is the source's text, and quotes nothing itself.
    let mut end_of_copy = 0;
    for Quote { lines, reading } in quotes {
        if lines.first <= end_of_copy || is_exempt(layout, lines) {
            continue;
        }
        let (mut block, form) = match reading {
            Ok(read) => read,
            Err(problem) if problem.hint.is_some() => {
                complain(problem);
                continue;
            }
            Err(problem) => {
                let comment = match Syntax::of(&chapter.name) {
                    Some(Syntax::Rst) => ".. unguarded",
                    Some(Syntax::Mdx) => "{/* unguarded */}",
                    _ => "<!-- unguarded -->",
                };
                complain(problem.hint(format!(
                    "quote the code in another way, or write `{comment}` above this to leave it so"
                )));
                continue;
            }
        };
        end_of_copy = if matches!(form, Form::Copy(_)) { lines.last } else { end_of_copy };
        let place = &block.quote.place;
        let previous = chapter.excerpts.last().filter(|it| it.quote.place.line() == place.line());
        let earlier_on_line =
            previous.and_then(|it| it.guest.as_ref()).map_or(0, |it| it.earlier_on_line + 1);
        let echo = links::echo(layout, &block.quote);
        // The numbers in a link's words change, so its lead ends before them.
        let prose = lead(layout, lines, echo.as_ref().map_or(place, |it| &it.place));
        let highlights_by_number = highlights_by_number(layout, lines);
        block.guest = Some(Guest { lines, earlier_on_line, prose, echo, highlights_by_number, form });
        chapter.excerpts.push(block);
    }
    chapter
}

/// The words before a link, or the paragraph above any other quote. Links to lines are taken out.
fn lead(layout: &Layout, lines: LineRange, place: &Place) -> String {
    let text = &layout.text;
    let span = match layout.kind(place.line()) {
        Kind::Prose | Kind::Heading => {
            text.line_span(layout.paragraph_at(place.line()).first).start..place.span.start
        }
        _ => {
            layout.above(lines).map_or(0..0, |it| text.line_span(it.first).start..text.line_span(it.last).end)
        }
    };
    let start = text.body.ceil_char_boundary(span.end.saturating_sub(LEAD_BYTES).max(span.start));
    let words = pattern!(r#"([0-9][-–0-9L]*`?\]\()?[^\s(<"]*#(L|lines-)[0-9][-:0-9CL]*"#)
        .replace_all(&text.body[start..span.end], "");
    words.split_whitespace().filter(|word| *word != ">").collect::<Vec<_>>().join(" ")
}

/// Whether a quote has MkDocs' `hl_lines`, Docusaurus' `{1,3-4}` or Sphinx's `emphasize-lines`.
fn highlights_by_number(layout: &Layout, lines: LineRange) -> bool {
    const MOST_OPTIONS: usize = 30;
    let is_in_info = |info: &str| pattern!(r"hl_lines|\{[0-9][-0-9, ]*\}").is_match(info);
    let is_option = |line| layout.content(line).trim_start_matches(':').starts_with("emphasize-lines:");
    layout.fence_around(lines.last).is_some_and(|fence| is_in_info(&fence.info.value))
        || lines.numbers().take(MOST_OPTIONS).any(is_option)
}

/// Whether the comment `unguarded` stands above a quote, or above the paragraph that it is in.
fn is_exempt(layout: &Layout, lines: LineRange) -> bool {
    let is_prose = layout.kind(lines.first) == Kind::Prose;
    let first = if is_prose { layout.paragraph_at(lines.first).first } else { lines.first };
    let above = (1..first).rev().map(|line| layout.content(line)).find(|line| !line.is_empty());
    above.is_some_and(|line| pattern!(r"(<!--|\{/\*|^\.\.)\s*unguarded(?-u:\b)").is_match(line))
}
