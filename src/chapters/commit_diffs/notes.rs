//! Places the notes and marks of a diff of several files. Takes the fence and its excerpts, and puts each
//! note and mark on its file and line.

use crate::base::diagnostic::{Diagnostic, Report, shorten};
use crate::base::text::{LineRange, Lines};
use crate::sources::excerpt::{Change, Excerpt, ExcerptBlock, Mark, Needle, Note, Quote, Row};

const MOST_LISTED: usize = 10;

/// A line of one of the diffs.
#[derive(Clone, Copy)]
struct Hit {
    file: usize,
    number: usize,
    is_removed: bool,
}

/// Call this before the excerpts are folded, since folded lines are not searched.
pub fn place(block: &ExcerptBlock, excerpts: &mut [Excerpt], report: &Report) {
    for note in &block.notes {
        let Some(Hit { file, number, is_removed }) = report.keep(find(&note.from, excerpts)) else {
            continue;
        };
        let Quote { source, lines, .. } = excerpts[file].side(is_removed);
        let last =
            note.to.as_ref().map_or(Some(number), |to| report.keep(to.line_after(number, source, lines)));
        let lines = LineRange::new(number, last.unwrap_or(number));
        excerpts[file].notes.push(Note { lines, is_on_removed: is_removed, content: note.content });
    }
    for mark in &block.marks {
        let Mark::Text(needle) = mark else { continue };
        let Some(hit) = report.keep(find(needle, excerpts)) else { continue };
        for row in &mut excerpts[hit.file].rows {
            if let Row::Line(line) = row {
                line.is_marked |= (line.number, line.is_removed()) == (hit.number, hit.is_removed);
            }
        }
    }
}

/// A note is about the change, so added lines are searched first, then removed ones, and only then the rest.
fn find(needle: &Needle, excerpts: &[Excerpt]) -> Result<Hit, Diagnostic> {
    let hits_among = |change: Option<Change>| {
        let in_file = |(file, excerpt): (usize, &Excerpt)| {
            let lines: Lines = excerpt.lines().filter(|it| it.change == change).map(|it| it.number).collect();
            let is_removed = change == Some(Change::Removed);
            let numbers = needle.all_lines(&excerpt.side(is_removed).source, &lines);
            numbers.into_iter().map(move |number| Hit { file, number, is_removed })
        };
        excerpts.iter().enumerate().flat_map(in_file).collect::<Vec<_>>()
    };
    let kinds = [Some(Change::Added), Some(Change::Removed), None].map(hits_among);
    let first_kind = kinds.iter().find(|hits| !hits.is_empty()).map_or(&[][..], Vec::as_slice);
    let (all, text) = (kinds.concat(), shorten(&needle.text));
    let problem = match (needle.occurrence, first_kind) {
        (None, [only]) => return Ok(*only),
        (Some(number), _) if number <= all.len() => return Ok(all[number - 1]),
        (_, []) => {
            let problem = Diagnostic::error("text-missing", format!("`{text}` is in no file of this change"));
            return Err(problem.at(&needle.place).hint("copy a piece of an added or removed line exactly"));
        }
        (Some(number), _) => Diagnostic::error(
            "text-missing",
            format!("there is no `{text}`@{number}: the last is @{}", all.len()),
        ),
        (None, _) => {
            Diagnostic::error("text-ambiguous", format!("`{text}` is on more than one line of this change"))
        }
    };
    let describe = |(hit, occurrence): (&Hit, usize)| {
        let source = &excerpts[hit.file].side(hit.is_removed).source;
        let which = if hit.is_removed { "removed line" } else { "line" };
        format!(
            "@{occurrence} is {which} {} of `{}`: {}",
            hit.number,
            source.path,
            shorten(source.text.line(hit.number).trim())
        )
    };
    Err(problem.at(&needle.place).detail(all.iter().take(MOST_LISTED).zip(1..).map(describe)).hint(
        "quote more of the line, or choose one by writing `@1`, `@2`, … after the closing quote or backtick",
    ))
}
