//! Follows code that left its file. Takes a pin, and returns the other file below `source_root` that has its
//! code.

use std::sync::Arc;

use super::clues::{Index, clues_of};
use super::in_file::InFile;
use super::likeness::resembles;
use super::neighbours::nearest_agree;
use super::spot::Spot;
use super::verdict::{Cause, Located, State};
use crate::base::diagnostic::Diagnostic;
use crate::base::site_path;
use crate::base::text::Lines;
use crate::checks::review::lock::{Lock, Part, Pin};
use crate::sources::excerpt::{Request, Scope};
use crate::sources::files::{Fingerprint, Memory, Source, Sources};

/// With fewer lines than this, text alone is too common to be followed to another file.
pub const FEWEST_DISTINCTIVE_LINES: usize = 3;

pub struct Search<'a> {
    lock: &'a Lock,
    sources: &'a Sources<'a>,
    /// One index for each commit, keyed by its hash. The key `""` is for the files on the disk.
    indexes: Memory<Arc<Index>>,
}

impl<'a> Search<'a> {
    pub fn new(lock: &'a Lock, sources: &'a Sources<'a>) -> Self {
        Self { lock, sources, indexes: Memory::default() }
    }

    /// Looks for the one file that has the pinned code, or failing that, the one that has an edited form of
    /// it. `old` is the pin's own file, if it still exists.
    pub fn in_other_files(
        &self,
        request: &Request,
        pin: &Pin,
        old: Option<&Source>,
    ) -> Result<Option<Located>, Diagnostic> {
        let (sources, cache) = (&self.sources.at(request.at.as_ref())?, self.sources.cache);
        // Building the index must not use rayon. While it waited, this thread could pick up another excerpt
        // that needs the same index, and deadlock.
        let index = self.indexes.get(sources.commit.as_ref().map_or("", |it| &it.hash), || {
            let pins = &self.lock.pins;
            Arc::new(Index::new(pins.iter().map(|pin| &*pin.file), pins.iter().flat_map(clues_of), sources))
        });
        let is_whole_file = request.selector.to_string().is_empty();
        let text = pin.text();
        let try_file = |path: &str| {
            let source = sources.get(path, &request.place).ok()?;
            let mut located = InFile { request, pin, source: &source, cache }.follow().ok()?;
            let is_plausible = match located.state {
                State::Changed(_) => resembles(&text, &located.text()) && !located.has_lost(pin, cache),
                _ => !pin.had_copy_in(path),
            };
            if !located.state.is_changed() && old.is_some_and(|old| is_copy_of(&source, old)) {
                located.state = State::Changed(Cause::CopiedFile);
            }
            let is_named = !matches!(request.selector.scope, Scope::Lines(_) | Scope::File) || is_whole_file;
            (is_plausible && (is_named || self.is_distinctive(pin, &located, old.is_none())))
                .then_some(Located { is_in_another_file: true, ..located })
        };
        let mut found: Vec<_> = index.likely_files(pin).into_iter().filter_map(try_file).collect();
        // If the old file is gone, a file of the same name is more likely to be it than one that is only
        // similar.
        if old.is_none() && found.iter().any(|it| same_name(&it.source.path, pin)) {
            found.retain(|it| !it.state.is_changed() || same_name(&it.source.path, pin));
        }
        if found.iter().any(|it| it.state != State::Changed(Cause::CopiedFile)) {
            found.retain(|it| it.state != State::Changed(Cause::CopiedFile));
        }
        let unchanged = found.iter().filter(|it| !it.state.is_changed()).count();
        // Sibling files often resemble each other. So similar code competes with an exact copy only if it is
        // in a file of the same name, or is a definition that left a file which still exists.
        let is_definition =
            pin.parts.iter().any(|part| part.around.symbol.as_ref().is_some_and(|it| !it.is_empty()));
        found.retain(|it| {
            unchanged == 0
                || !it.state.is_changed()
                || same_name(&it.source.path, pin)
                || is_definition && old.is_some()
        });
        // In a renamed folder of samples, many files are called `main.go` and look alike. Their folders tell them apart.
        let shared = |it: &Located| {
            it.source.path.rsplit('/').zip(pin.file.rsplit('/')).take_while(|(a, b)| a == b).count()
        };
        let closest = found.iter().filter(|it| !it.state.is_changed()).map(shared).max().filter(|it| *it > 1);
        found.retain(|it| old.is_some() || closest.is_none_or(|most| shared(it) >= most));
        match found.len() {
            0 | 1 => Ok(found.pop()),
            _ if unchanged == 0 => Ok(None),
            _ => Err(ambiguous(request, pin, &found)),
        }
    }

    /// Whether lines in another file can be trusted to be the pinned ones. A line like `return 0;` is
    /// everywhere.
    fn is_distinctive(&self, pin: &Pin, located: &Located, is_file_gone: bool) -> bool {
        let is_supported = |(part, lines): (&Part, &Lines)| {
            let spot = lines.extent().map(|range| Spot::new(&located.source, range, self.sources.cache));
            part.around.symbol.as_ref().is_some_and(|name| !name.is_empty())
                || is_file_gone
                    && spot.is_some_and(|spot| !nearest_agree(&part.around, &spot).contains(&Some(false)))
        };
        pin.text().lines().filter(|line| Fingerprint::of(line).has_word()).count() >= FEWEST_DISTINCTIVE_LINES
            || is_file_gone && same_name(&located.source.path, pin)
            || pin.parts.iter().zip(&located.parts).all(is_supported)
    }
}

/// Whether `other` looks like a backup of `original` or an earlier step of a tutorial, because it has the
/// same name or nearly all the same lines. Code found in such a file was probably deleted, not moved.
fn is_copy_of(other: &Source, original: &Source) -> bool {
    const FEWEST_SHARED_LINES: usize = 2;
    let lines = original.text.body.lines().map(Fingerprint::of).filter(|line| line.has_word());
    let (shared, own): (Vec<_>, Vec<_>) =
        lines.partition(|&line| !other.line_index().places_of(line).is_empty());
    site_path::file_name(&other.path) == site_path::file_name(&original.path)
        || shared.len() >= FEWEST_SHARED_LINES.max(own.len() * 4)
}

pub fn same_name(path: &str, pin: &Pin) -> bool {
    site_path::file_name(path) == site_path::file_name(&pin.file)
}

fn ambiguous(request: &Request, pin: &Pin, found: &[Located]) -> Diagnostic {
    let describe = |it: &Located| {
        let how = if it.state.is_changed() { "similar code" } else { "the same code" };
        format!("{how} is in `{}`, at lines {}", it.source.path, Lines::union(&it.parts))
    };
    Diagnostic::error(
        "excerpt-ambiguous",
        format!("cannot tell which file the code pinned in `{}` went to", pin.file),
    )
    .at(&request.path.place)
    .detail(found.iter().map(describe))
    .hint("write the path that you mean here, then run `kaisetsu pin`")
}
