//! Resolves links to definitions. Takes `frame`, `game.html#frame` or `game.html?at=v2#frame`, and returns
//! the lines of that symbol.

use std::sync::Arc;

use super::{Chapter, Target};
use crate::base::diagnostic::{Diagnostic, shorten};
use crate::base::site_path;
use crate::base::text::{Place, Written};
use crate::sources::files::{Source, Sources};
use crate::sources::symbols;

/// `written` is what follows `symbol:`.
pub fn symbol_target(
    written: &str,
    place: &Place,
    chapter: &Chapter,
    sources: &Sources,
) -> Result<Target, Diagnostic> {
    let written = site_path::decode(written);
    // JavaScript's private names start with `#`: `#tick` and `Clock.#tick` name no file.
    let (path, name) = match written.split_once('#') {
        Some((path, name)) if !path.is_empty() && !path.ends_with('.') => (path, name),
        _ => (default_source(chapter).ok_or_else(|| no_file(&written))?, &*written),
    };
    let (path, at) = path
        .split_once("?at=")
        .map_or((path, None), |(path, at)| (path, Some(Written { value: at.into(), place: place.clone() })));
    let path = if path.is_empty() { default_source(chapter).ok_or_else(|| no_file(name))? } else { path };
    let sources = &match at.as_ref().or(chapter.parsed.front.at.as_ref()) {
        None => as_last_quoted(path, chapter, sources),
        at => sources.at(at)?,
    };
    let definition = |source: Arc<Source>| {
        let lines = symbols::find(&source.path, source.symbols(sources.cache), name)?.lines;
        Ok(Target::Source { source, lines })
    };
    // Until `pin` has mended the chapter, a link goes where the excerpts of its file went.
    let excerpts = chapter.parsed.excerpts.iter().zip(&chapter.excerpts);
    let mut followed =
        excerpts.filter(|(block, it)| it.quote.is_followed_here && block.quote.path.value == path);
    let in_new_file =
        |problem| followed.find_map(|(_, it)| definition(it.quote.source.clone()).ok()).ok_or(problem);
    sources.get(path, place).and_then(definition).or_else(in_new_file)
}

/// Where to read a linked file. If the chapter quotes it only at revisions, a link means the last of those.
fn as_last_quoted<'a>(path: &str, chapter: &Chapter, sources: &Sources<'a>) -> Sources<'a> {
    let mut quoted =
        chapter.excerpts.iter().map(|excerpt| &excerpt.quote.source).filter(|source| source.path == path);
    let is_on_disk = quoted.clone().any(|source| source.commit.is_none());
    let last = quoted.next_back().filter(|_| !is_on_disk);
    last.map_or_else(|| sources.clone(), |source| sources.beside(source))
}

/// The `source` of the front matter, or else the one file that the chapter quotes.
fn default_source(Chapter { parsed, excerpts, .. }: &Chapter) -> Option<&str> {
    // The diff of a commit or of folders names no file itself.
    let path = |index: usize| match parsed.excerpts[index].finished.as_ref().and(excerpts.get(index)) {
        Some(excerpt) => &*excerpt.quote.source.path,
        None => &*parsed.excerpts[index].quote.path.value,
    };
    let mut quoted = (0..parsed.excerpts.len()).map(path);
    let named = parsed.front.source.as_ref().map(|source| &*source.value);
    named.or_else(|| quoted.next().filter(|first| quoted.all(|path| path == *first)))
}

fn no_file(name: &str) -> Diagnostic {
    let name = shorten(name);
    Diagnostic::warning("link-broken", format!("nothing says which file defines `{name}`"))
        .hint(format!("write `FILE#{name}`, or put `source: FILE` in the front matter"))
}
