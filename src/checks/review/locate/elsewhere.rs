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
use crate::checks::review::lock::{Lock, Pin, PinnedPart};
use crate::sources::excerpt::{Request, Scope};
use crate::sources::files::{Fingerprint, Memory, Source, Sources};

pub struct Search<'a> {
    lock: &'a Lock,
    pub sources: &'a Sources<'a>,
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
        keep_likeliest(&mut found, pin, old.is_none());
        match found.len() {
            0 | 1 => Ok(found.pop()),
            _ if found.iter().all(|it| it.state.is_changed()) => Ok(None),
            _ => Err(ambiguous(request, pin, &found)),
        }
    }

    /// Whether lines in another file can be trusted to be the pinned ones. A line like `return 0;` is
    /// everywhere.
    fn is_distinctive(&self, pin: &Pin, located: &Located, is_file_gone: bool) -> bool {
        let is_supported = |(part, lines): (&PinnedPart, &Lines)| {
            let spot = lines.extent().map(|range| Spot::new(&located.source, range, self.sources.cache));
            part.symbol().is_some()
                || is_file_gone
                    && spot.is_some_and(|spot| !nearest_agree(&part.around, &spot).contains(&Some(false)))
        };
        is_long(pin)
            || is_file_gone && same_name(&located.source.path, pin)
            || pin.parts.iter().zip(&located.parts).all(is_supported)
    }
}

/// Drops each find that another has a better claim than.
fn keep_likeliest(found: &mut Vec<Located>, pin: &Pin, is_file_gone: bool) {
    let (is_exact, has_name) =
        (|it: &Located| !it.state.is_changed(), |it: &Located| same_name(&it.source.path, pin));
    // A file of the same name is more likely to be the one that is gone than a file that is only similar.
    if is_file_gone && found.iter().any(has_name) {
        found.retain(|it| is_exact(it) || has_name(it));
    }
    if found.iter().any(|it| it.state != State::Changed(Cause::CopiedFile)) {
        found.retain(|it| it.state != State::Changed(Cause::CopiedFile));
    }
    // Sibling files often resemble each other. So similar code competes with an exact copy only if it is
    // in a file of the same name, or is a definition that left a file which still exists.
    if found.iter().any(is_exact) && (is_file_gone || pin.parts.iter().all(|it| it.symbol().is_none())) {
        found.retain(|it| is_exact(it) || has_name(it));
    }
    // In a renamed folder of samples, many files are called `main.go` and look alike. Their folders tell them apart.
    let shared = |it: &Located| {
        it.source.path.rsplit('/').zip(pin.file.rsplit('/')).take_while(|(a, b)| a == b).count()
    };
    if is_file_gone && let Some(most @ 2..) = found.iter().filter(|it| is_exact(it)).map(shared).max() {
        found.retain(|it| shared(it) >= most);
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

/// Shorter text is too common to be followed to another file by itself.
pub fn is_long(pin: &Pin) -> bool {
    const FEWEST_LINES: usize = 3;
    pin.text().lines().filter(|line| Fingerprint::of(line).has_word()).count() >= FEWEST_LINES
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
