//! Resolves a mention such as ``[`Clock.tick`]``, and returns the definition that it means.
//!
//! The nearest files are searched first: the chapter's `source`, then the files that it quotes, then those
//! that any chapter quotes.

use std::sync::Arc;

use super::Mention;
use super::all_files::AllFiles;
use super::outside::is_from_outside;
use super::quoted::{Quoted, shows};
use crate::base::diagnostic::{Diagnostic, Report, list_some, shorten, suggest};
use crate::base::text::{LineRange, Written};
use crate::pages::resolve::{Chapter, Target, symbol_links};
use crate::sources::files::{Source, Sources};
use crate::sources::symbols;

const MOST_LISTED: usize = 8;

type Definition = (Arc<Source>, LineRange);

pub fn resolve(
    written: &Written<String>,
    chapter: &Chapter,
    quoted: &Quoted,
    sources: &Sources,
    report: &Report,
) -> Mention {
    let parsed = &chapter.parsed;
    match definition(written, chapter, quoted, sources) {
        Ok((source, lines)) => report
            .keep(quoted.definition(&source, lines, chapter, &written.place))
            .map_or(Mention::Unlinked, Mention::Linked),
        Err(problem) => {
            // In a chapter that quotes no code, the brackets may mean anything, so say nothing.
            if parsed.front.source.is_some() || parsed.has_excerpt_fence {
                report.add(problem.at(&written.place));
            } else if !parsed.excerpts.is_empty() {
                // Its only excerpts are a book's includes, so it was not written with mentions in mind.
                report.add(problem.into_notice().at(&written.place));
            }
            Mention::Unknown
        }
    }
}

fn definition(
    written: &Written<String>,
    chapter: &Chapter,
    quoted: &Quoted,
    sources: &Sources,
) -> Result<Definition, Diagnostic> {
    let name = written.value.trim_end_matches("()");
    let sources = &sources.at(chapter.parsed.front.at.as_ref()).map_err(Diagnostic::into_warning)?;
    let mut own: Vec<_> =
        chapter.excerpts.iter().rev().map(|excerpt| Arc::clone(&excerpt.quote.source)).collect();
    // Of a file that the chapter shows at several revisions, the last one counts.
    own.sort_by(|a, b| a.path.cmp(&b.path));
    own.dedup_by(|a, b| a.path == b.path);
    let default: Vec<_> = chapter
        .parsed
        .front
        .source
        .iter()
        .filter_map(|it| sources.get(&it.value, &written.place).ok())
        .collect();
    let mut found = defined_in(&default, name, sources);
    if found.is_empty() {
        found = defined_in(&own, name, sources);
    }
    let all = || quoted.all_files(sources, &written.place);
    if found.is_empty() {
        found = defined_in(&all().that_may_define(name), name, sources);
    }
    // `game.js#frame` names its file, but Ruby's `Clock#tick` does not.
    if found.is_empty()
        && name.split_once('#').is_some_and(|(file, _)| file.trim_end_matches('.').contains(['.', '/']))
        && let Target::Source { source, lines } =
            symbol_links::symbol_target(name, &written.place, chapter, sources)
                .map_err(Diagnostic::into_warning)?
    {
        return Ok((source, lines));
    }
    if found.iter().filter(|(source, lines, _)| shows(chapter, source, *lines)).count() == 1 {
        found.retain(|(source, lines, _)| shows(chapter, source, *lines));
    }
    match &found[..] {
        [(source, lines, _)] => Ok((Arc::clone(source), *lines)),
        [] => {
            let near = [default, own].concat();
            let is_file = name.contains('.') && sources.get(name, &written.place).is_ok();
            let problem = unknown(name, &near, sources);
            let is_outside =
                || is_from_outside(&written.value, [&AllFiles::new(near, sources), &all()], sources);
            Err(if is_file || is_outside() { problem.into_notice() } else { problem })
        }
        several => {
            let choice = |(source, lines, spelling): &(Arc<Source>, _, _)| {
                format!("{}#{spelling}  at line {lines}", source.path)
            };
            let name = shorten(name);
            Err(Diagnostic::notice("symbol-ambiguous", format!("`{name}` names {} symbols", several.len()))
                .detail(several.iter().take(MOST_LISTED).map(choice))
                .hint(format!("mention one of these, or link to it: [`{name}`](symbol:FILE#NAME)")))
        }
    }
}

/// The symbols in these files that `name` may mean, each with the spelling that means it alone.
fn defined_in(files: &[Arc<Source>], name: &str, sources: &Sources) -> Vec<(Arc<Source>, LineRange, String)> {
    let mut found = Vec::new();
    for source in files {
        let matching = symbols::matching(source.symbols(sources.cache).unwrap_or_default(), name);
        found.extend(matching.into_iter().map(|(it, spelling)| (Arc::clone(source), it.lines, spelling)));
    }
    // The `!` is part of the name of Ruby's `save!`, and not of Rust's `vec!`.
    name.strip_suffix('!').filter(|_| found.is_empty()).map_or(found, |bare| defined_in(files, bare, sources))
}

fn unknown(name: &str, files: &[Arc<Source>], sources: &Sources) -> Diagnostic {
    let near = files.iter().find_map(|source| symbols::suggestion(source.symbols(sources.cache)?, name));
    let unread: Vec<_> = files.iter().filter(|source| source.symbols(sources.cache).is_none()).collect();
    let unread = list_some(unread.iter().map(|source| format!("`{}`", source.path)));
    let name = shorten(name);
    Diagnostic::warning("symbol-missing", format!("no quoted file defines `{name}`"))
        .detail((!unread.is_empty()).then(|| format!("Symbols are not known in {unread}.")))
        .hint(suggest(near, &format!("name its file, as in [`FILE#{name}`], or leave out the brackets")))
}
