//! Follows code that left its file. Takes a pin, and returns the other file below `source_root` that has its
//! code.
//!
//! The search goes by clues: the words, the lines and the file name in a pin. The first search reads each
//! possible file once and notes which clues it has. After that, a search opens only the few files that have
//! the most clues of its pin.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64;

use super::in_file::InFile;
use super::likeness::resembles;
use super::neighbours::nearest_agree;
use super::spot::Spot;
use super::verdict::{Cause, Located, State};
use crate::base::diagnostic::Diagnostic;
use crate::base::site_path;
use crate::base::text::Lines;
use crate::base::text::diff::is_in_word;
use crate::checks::review::lock::{Lock, Part, Pin};
use crate::sources::excerpt::{Request, Scope};
use crate::sources::files::{Fingerprint, Memory, Source, Sources};
use crate::sources::languages::Facts;

/// How many files are opened for one pin.
const MOST_OPENED: usize = 12;
/// We rank the files that have one of a pin's `RAREST_CLUES`, by how many of its `RARE_CLUES` they have.
const RAREST_CLUES: usize = 3;
const RARE_CLUES: usize = 32;
const MOST_RANKED_FOR_A_CLUE: usize = 100;
/// With fewer lines than this, text alone is too common to be followed to another file.
const FEWEST_DISTINCTIVE_LINES: usize = 3;

pub struct Search<'a> {
    lock: &'a Lock,
    sources: &'a Sources<'a>,
    /// One index for each commit, keyed by its hash. The key `""` is for the files on the disk.
    indexes: Memory<Arc<Index>>,
}

struct Index {
    paths: Vec<String>,
    /// For each clue of any pin, the files that have it, as ascending indexes into `paths`.
    holders: FxHashMap<u64, Vec<u32>>,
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
            Arc::new(Index::new(self.lock, sources))
        });
        let is_whole_file = request.selector.to_string().is_empty();
        let text = pin.text();
        let try_file = |path: &str| {
            let source = sources.get(path, &request.place).ok()?;
            let mut located = InFile { request, pin, source: &source, cache }.follow().ok()?;
            let is_plausible = match located.state {
                State::Changed(_) => resembles(&text, &located.text()) && !located.has_lost(pin, cache),
                _ => !pin.copies_in.iter().any(|it| it == path),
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

impl Index {
    fn new(lock: &Lock, sources: &Sources) -> Self {
        let pins = || lock.pins.iter();
        let mut holders: FxHashMap<_, Vec<u32>> =
            pins().flat_map(clues_of).map(|it| (it, Vec::new())).collect();
        let kinds: HashSet<_> = pins().map(|pin| kind(&pin.file)).collect();
        let mut paths = sources.all_paths();
        paths.retain(|path| kinds.contains(&kind(path)));
        for (number, path) in (0..).zip(&paths) {
            let Some(text) = sources.glance_at(path) else { continue };
            for clue in clues(&text).chain([hash(site_path::file_name(path))]) {
                if let Some(files) = holders.get_mut(&clue).filter(|files| files.last() != Some(&number)) {
                    files.push(number);
                }
            }
        }
        Self { paths, holders }
    }

    fn likely_files(&self, pin: &Pin) -> Vec<&str> {
        let clues: BTreeSet<_> = clues_of(pin).collect();
        let mut holders: Vec<_> =
            clues.iter().filter_map(|clue| self.holders.get(clue)).filter(|it| !it.is_empty()).collect();
        holders.sort_by_key(|files| files.len());
        holders.truncate(RARE_CLUES);
        // The rarest clues may be left only in the pin's own file, such as in a comment or a call.
        let is_other = |file: &&u32| {
            self.paths[**file as usize] != pin.file && kind(&self.paths[**file as usize]) == kind(&pin.file)
        };
        let others = holders
            .iter()
            .map(|files| files.iter().take(MOST_RANKED_FOR_A_CLUE).filter(is_other).collect::<Vec<_>>());
        let files: BTreeSet<_> = others.filter(|it| !it.is_empty()).take(RAREST_CLUES).flatten().collect();
        let score = |file: &u32| holders.iter().filter(|files| files.binary_search(file).is_ok()).count();
        let mut ranked: Vec<_> =
            files.into_iter().map(|file| (std::cmp::Reverse(score(file)), *file)).collect();
        ranked.sort_unstable();
        let best = ranked.first().map_or(0, |(score, _)| score.0);
        let close = ranked.into_iter().take(MOST_OPENED).filter(|(score, _)| score.0 * 2 >= best);
        close.map(|(_, file)| &*self.paths[file as usize]).collect()
    }
}

/// The group of files among which code can move, which is usually one language. JavaScript, TypeScript and
/// HTML form one group, and so do C and C++.
fn kind(path: &str) -> String {
    match Facts::of_path(path).name {
        "JavaScript" | "TypeScript" | "TSX" | "HTML" => "JavaScript".into(),
        "C" | "C++" => "C".into(),
        "Plain Text" => site_path::file_name(path).rsplit_once('.').map_or("", |(_, it)| it).to_lowercase(),
        name => name.into(),
    }
}

/// Hashes of the words and the lines of a text.
fn clues(text: &str) -> impl Iterator<Item = u64> {
    let words = text.split(|letter| !is_in_word(letter));
    words.chain(text.lines().map(str::trim)).filter(|clue| !clue.is_empty()).map(hash)
}

fn clues_of(pin: &Pin) -> impl Iterator<Item = u64> {
    let texts = pin.parts.iter().flat_map(|part| [&part.text].into_iter().chain(&part.around.symbol));
    texts.flat_map(|text| clues(text)).chain([hash(site_path::file_name(&pin.file))])
}

fn hash(text: &str) -> u64 {
    xxh3_64(text.as_bytes())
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

fn same_name(path: &str, pin: &Pin) -> bool {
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
