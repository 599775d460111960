//! Reads a value from the source. Takes `{ file, symbol }` or `{ file, after }`, and returns the number and
//! its line.

mod changes;
mod comments;
pub mod counted;
mod elsewhere;
mod literal;

use std::ops::Range;
use std::sync::Arc;

use kaisetsu_calc::value::Computed;

use self::comments::Comments;
use crate::base::diagnostic::{Diagnostic, shorten};
use crate::base::text::{LineRange, Place, Written};
use crate::figures::calculators::entry::Entry;
use crate::figures::calculators::reader::Reader;
use crate::sources::files::Source;
use crate::sources::languages::Facts;
use crate::sources::symbols;
pub use counted::CountedValue;

const MOST_CANDIDATES: usize = 8;
const IN_COMMENT: &str = "a comment need not say what the code does; read the value from the code, or quote the comment from its opening sign on";

/// Where a value comes from.
pub struct Origin {
    /// The input whose default it is, if any.
    pub input: Option<usize>,
    pub source: Arc<Source>,
    pub lines: LineRange,
}

pub fn is_one(entry: &Entry) -> bool {
    let has = |key| entry.get(key).is_some();
    (has("file") || has("symbol") || has("after")) && !has("value")
}

pub fn read(
    reader: &Reader,
    table: &Entry,
    input: Option<usize>,
    origins: &mut Vec<Origin>,
) -> Option<Computed> {
    let by_text = table.get("after").is_some();
    reader.allow(
        table,
        if by_text { &["file", "at", "after", "occurrence"] } else { &["file", "at", "symbol", "after"] },
    );
    let source = source(reader, table)?;
    let (value, span) = match table.get("after") {
        Some(after) => {
            let occurrence = table.get("occurrence").map(|entry| reader.whole_number(entry, 1, u8::MAX));
            let occurrence = occurrence.map_or(Some(None), |found| found.map(Some))?;
            // A search reads the whole file.
            reader.spend(source.text.body.len() / 16, &after.place)?;
            let found = after_text(reader, &source, (reader.text(after)?, &after.place), occurrence);
            reader.keep(found.map_err(|problem| problem.at(&after.place)))?
        }
        None => {
            let symbol = reader.need(table, "symbol", "\"GRAVITY\"` or `after = \"gravity =\"")?;
            let found = by_symbol(reader, &source, (reader.text(symbol)?, &symbol.place));
            reader.keep(found.map_err(|problem| problem.at(&symbol.place)))?
        }
    };
    let lines = LineRange::new(source.text.line_at(span.start), source.text.line_at(span.end - 1));
    origins.push(Origin { input, source, lines });
    Some(value)
}

pub fn source(reader: &Reader, table: &Entry) -> Option<Arc<Source>> {
    let (path, place) = match (table.get("file"), &reader.chapter.front.source) {
        (None, Some(default)) => (&*default.value, &default.place),
        _ => {
            let file = reader.need(table, "file", "\"game.js\"")?;
            (reader.text(file)?, &file.place)
        }
    };
    reader.keep(
        reader.context.sources.at(revision(reader, table)?.as_ref()).and_then(|view| view.get(path, place)),
    )
}

/// The entry's revision, or else its chapter's. `Some(None)` if neither has one, and `None` after a problem.
pub fn revision(reader: &Reader, table: &Entry) -> Option<Option<Written<String>>> {
    let Some(at) = table.get("at") else { return Some(reader.chapter.front.at.clone()) };
    Some(Some(Written { value: reader.text(at)?.to_owned(), place: at.place.clone() }))
}

fn by_symbol(
    reader: &Reader,
    source: &Arc<Source>,
    (query, place): (&str, &Place),
) -> Result<(Computed, Range<usize>), Diagnostic> {
    let Some(known) = source.symbols(reader.context.sources.cache) else {
        let problem =
            Diagnostic::error("calc-constant", format!("symbols cannot be found in `{}`", source.path));
        return Err(
            problem.hint(format!("name the text before the number: `after = \"{} =\"`", shorten(query)))
        );
    };
    let symbol = symbols::find(&source.path, Some(known), query)?;
    if query.contains(['@', '＠']) {
        let namesakes: Vec<_> = known
            .iter()
            .filter(|it| it.name.rsplit('.').next() == symbol.name.rsplit('.').next())
            .take(u8::MAX.into())
            .collect();
        let lines = namesakes
            .iter()
            .map(|it| it.value.as_ref().map_or(it.lines.last, |value| source.text.line_at(value.start)))
            .collect();
        let picked = namesakes.iter().position(|it| std::ptr::eq(*it, symbol));
        let (place, source, selector) = (place.clone(), Arc::clone(source), format!("symbol={query}"));
        let counted = picked.map(|picked| CountedValue { place, source, selector, lines, picked });
        reader.counted.borrow_mut().extend(counted);
    }
    let refuse = |line, hint| {
        let message = format!("cannot read `{}` as a number", shorten(query));
        Diagnostic::error("calc-constant", message).detail([quote(source, line)]).hint(hint)
    };
    let span =
        symbol.value.clone().ok_or_else(|| refuse(symbol.lines.last, "name a constant that has a value"))?;
    let (body, line) = (&source.text.body, source.text.line_at(span.start));
    let declaration = &body[source.text.line_span(line).start..span.start];
    // With a count, the author has said which of its values is meant.
    if !query.contains(['@', '＠']) {
        let name =
            if symbol.is_local { symbol.name.rsplit('.').next().unwrap_or_default() } else { &symbol.name };
        unchanged(reader, source, (name, place), span.start, |_| true)?;
    }
    let value = literal::arithmetic(&body[span.clone()], declaration, Facts::of_path(&source.path));
    Ok((value.map_err(|hint| refuse(line, hint))?, span))
}

fn after_text(
    reader: &Reader,
    source: &Arc<Source>,
    (text, place): (&str, &Place),
    occurrence: Option<u8>,
) -> Result<(Computed, Range<usize>), Diagnostic> {
    let body = &source.text.body;
    let number_after = |(at, _): (usize, &str)| {
        let rest = &body[at + text.len()..];
        let skipped = rest.bytes().take(200).take_while(|byte| b" \t=:\"'(".contains(byte)).count();
        literal::starts_with_number(&rest[skipped..]).then_some(at + text.len() + skipped)
    };
    let found = body.match_indices(text).filter_map(|found| Some((found.0, number_after(found)?)));
    let comments = Comments::of(source, reader.context.sources.cache);
    let (mut starts, mut in_comments) = (Vec::new(), Vec::new());
    for (at, start) in found.take(usize::from(u8::MAX)) {
        // An author who quotes the comment's own sign means the comment.
        let is_unmeant = comments.hold(start) && !comments.start_within(at..start);
        // `occurrence` counts numbers in comments too, as sites that use it rely on that.
        if is_unmeant {
            in_comments.push(start)
        }
        if !is_unmeant || occurrence.is_some() {
            starts.push(start)
        }
    }
    let problem = |message: &str, shown: &[usize]| {
        let lines =
            shown.iter().take(MOST_CANDIDATES).map(|start| quote(source, source.text.line_at(*start)));
        let message = format!("{message} after `{}` in `{}`", shorten(text), source.path);
        Diagnostic::error("calc-constant", message).detail(lines)
    };
    let start = match (&starts[..], occurrence) {
        ([], _) if !in_comments.is_empty() => {
            return Err(problem("only a comment has a number", &in_comments).hint(IN_COMMENT));
        }
        ([], _) => {
            return Err(problem("there is no number", &[]).hint("quote the text just before it, exactly"));
        }
        ([only], None) => *only,
        (_, None) => {
            let hint = "quote more of the text, or add `occurrence = 2` for the second";
            return Err(problem("there is more than one number", &starts).hint(hint));
        }
        (_, Some(occurrence)) => *starts.get(usize::from(occurrence) - 1).ok_or_else(|| {
            problem("there are too few numbers", &starts)
                .hint(format!("`occurrence` can be {} at most", starts.len()))
        })?,
    };
    if in_comments.contains(&start) {
        return Err(problem("this occurrence is in a comment", &[start]).hint(IN_COMMENT));
    }
    if let Some(picked) = occurrence.map(|number| usize::from(number) - 1) {
        let lines = starts.iter().map(|at| source.text.line_at(*at)).collect();
        let (place, source, selector) =
            (place.clone(), Arc::clone(source), format!("after={text}@{}", picked + 1));
        reader.counted.borrow_mut().push(CountedValue { place, source, selector, lines, picked });
    }
    let before = body[..start].trim_end().strip_suffix('=').unwrap_or_default().trim_end();
    let name = &before[before.trim_end_matches(|it: char| it.is_alphanumeric() || it == '_').len()..];
    if !name.is_empty() && occurrence.is_none() {
        unchanged(reader, source, (name, place), start, |change| change.is_sure)?;
    }
    let value = literal::leading_number(&body[start..], Facts::of_path(&source.path));
    Ok((value.map_err(|hint| problem("cannot read the number", &[start]).hint(hint))?, start..start + 1))
}

/// A variable that the sources change does not keep the number that stands beside its name, at the offset `value`.
fn unchanged(
    reader: &Reader,
    source: &Arc<Source>,
    (name, place): (&str, &Place),
    value: usize,
    counts: fn(&changes::Change) -> bool,
) -> Result<(), Diagnostic> {
    let sources = reader.context.sources;
    let here = changes::of(source, name, Some(value), sources.cache).into_iter();
    let mut symbols = source.symbols(sources.cache).unwrap_or_default().iter();
    let symbol = symbols.rfind(|it| it.value.as_ref().is_some_and(|span| span.start == value));
    let others = symbol.into_iter().flat_map(|symbol| elsewhere::changes(source, symbol, place, sources));
    let all = here.map(|change| (Arc::clone(source), change)).chain(others);
    let found: Vec<_> = all.filter(|(_, change)| counts(change)).collect();
    if found.is_empty() {
        return Ok(());
    }
    let (short, last) = (shorten(name), shorten(name.rsplit('.').next().unwrap_or(name)));
    Err(Diagnostic::error("calc-constant", format!("`{short}` is changed after it gets its first value"))
        .detail(found.iter().take(MOST_CANDIDATES).map(|(source, change)| quote(source, change.line)))
        .hint(format!(
            "let a function under [code] return it; if you mean the value that it starts with, write `after = \"{last} =\", occurrence = 1`"
        )))
}

fn quote(source: &Source, line: usize) -> String {
    format!("{}:{line}: {}", source.text.name, shorten(source.text.line(line).trim()))
}
