//! Finds where pinned code is today. Takes an excerpt and its pin. Returns the lines to show, and whether
//! they are still the pinned code.

mod circumstances;
mod clues;
mod copies;
mod elsewhere;
mod in_file;
mod judge;
mod likeness;
mod neighbours;
mod older_copies;
mod propose;
mod script_order;
mod selectors;
mod spot;
mod verdict;

use std::sync::Arc;

pub use copies::exact_copies;
pub use elsewhere::Search;
pub use judge::record_surroundings;
pub use older_copies::note_older_copies;
pub use selectors::{is_found_by_text, one_by_one, split_count};
pub use spot::{block_hash, place_of_line};
pub use verdict::{Cause, Located, State};

use super::lock::Pin;
use super::usage::Use;
use crate::base::cache::Cache;
use crate::base::diagnostic::{Diagnostic, list_some};
use in_file::InFile;

/// Whether the located lines are exactly the code of `pin`. After a merge, this checks lines that one
/// version of a pin found against the other version.
pub fn is_code_of(pin: &Pin, usage: &Use, located: &Located, cache: &Cache) -> bool {
    let Located { source, parts, .. } = located;
    let in_file = InFile { request: usage.request, pin, source, cache };
    in_file.verify(parts, is_found_by_text(&usage.request.selector)) == State::Same
        && circumstances::change(pin, located, cache).is_none()
}

pub fn locate(usage: &Use, pin: &Pin, search: &Search) -> Result<Located, Diagnostic> {
    let mut located = find(usage, pin, search)?;
    if !located.state.is_changed()
        && usage.block.patch().is_none()
        && let Some(cause) = circumstances::change(pin, &located, search.sources.cache)
    {
        located.state = State::Changed(cause);
    }
    Ok(located)
}

fn find(usage: &Use, pin: &Pin, search: &Search) -> Result<Located, Diagnostic> {
    let (request, cache) = (usage.request, search.sources.cache);
    let source = usage.source(search.sources);
    if !usage.is_spelled_like(pin) {
        return InFile { request, pin, source: &source?, cache }.behind_edited_selector();
    }
    let here = source.clone().and_then(|source| InFile { request, pin, source: &source, cache }.follow());
    let is_missing = match &here {
        Ok(located) => located.has_lost(pin, cache),
        Err(problem) => {
            ["source-missing", "symbol-missing", "region-missing", "text-missing", "excerpt-gone"]
                .contains(&problem.code)
        }
    };
    if !is_missing || usage.block.patch().is_some() {
        return here;
    }
    let found = search.in_other_files(request, pin, source.as_ref().ok().map(Arc::as_ref))?;
    let copies = list_some(pin.copies_in.iter().map(|path| format!("`{path}`")));
    let older =
        format!("a copy was in {copies} all along, so that is no move; if you mean it, write its path");
    let here = here.map_err(|problem| problem.detail((!pin.copies_in.is_empty()).then_some(older)));
    // If we can only guess at changed code, prefer the guess in the excerpt's own file.
    found.filter(|found| here.is_err() || !matches!(found.state, State::Changed(_))).map_or(here, Ok)
}
