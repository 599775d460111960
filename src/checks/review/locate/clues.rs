//! Finds the files that may hold some code. Takes clues, which are hashes of words, lines and file names. Reads each
//! possible file once, and notes which clues it has.

use std::collections::{BTreeSet, HashSet};

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64;

use crate::base::site_path;
use crate::base::text::diff::is_in_word;
use crate::checks::review::lock::Pin;
use crate::sources::files::Sources;
use crate::sources::languages::family;

/// How many files are opened for one pin.
const MOST_OPENED: usize = 12;
/// We rank the files that have one of a pin's `RAREST_CLUES`, by how many of its `RARE_CLUES` they have.
const RAREST_CLUES: usize = 3;
const RARE_CLUES: usize = 32;
const MOST_RANKED_FOR_A_CLUE: usize = 100;

pub struct Index {
    paths: Vec<String>,
    /// For each wanted clue, the files that have it, as ascending indexes into `paths`.
    holders: FxHashMap<u64, Vec<u32>>,
}

impl Index {
    /// Reads the files that are of the same family as one of `files`.
    pub fn new<'f>(
        files: impl Iterator<Item = &'f str>,
        wanted: impl Iterator<Item = u64>,
        sources: &Sources,
    ) -> Self {
        let mut holders: FxHashMap<_, Vec<u32>> = wanted.map(|it| (it, Vec::new())).collect();
        let families: HashSet<_> = files.map(family).collect();
        let mut paths = sources.all_paths();
        paths.retain(|path| families.contains(&family(path)));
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

    pub fn files_with_all(&self, clues: &[u64]) -> impl Iterator<Item = &str> {
        let mut holders: Vec<_> = clues.iter().filter_map(|clue| self.holders.get(clue)).collect();
        holders.sort_by_key(|files| files.len());
        let rarest = holders.first().map_or(&[][..], |files| files);
        let has_all = move |file: &&u32| holders.iter().all(|files| files.binary_search(file).is_ok());
        rarest.iter().filter(has_all).map(|file| &*self.paths[*file as usize])
    }

    /// The few files that have the most clues of a pin, without those that had its code all along.
    pub fn likely_files(&self, pin: &Pin) -> Vec<&str> {
        let clues: BTreeSet<_> = clues_of(pin).collect();
        let mut holders: Vec<_> =
            clues.iter().filter_map(|clue| self.holders.get(clue)).filter(|it| !it.is_empty()).collect();
        holders.sort_by_key(|files| files.len());
        holders.truncate(RARE_CLUES);
        // The rarest clues may be left only in the pin's own file, such as in a comment or a call.
        let is_other = |file: &&u32| {
            let path = &self.paths[**file as usize];
            *path != pin.file && family(path) == family(&pin.file) && !pin.copies_in.contains(path)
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

/// Hashes of the words and the lines of a text.
fn clues(text: &str) -> impl Iterator<Item = u64> {
    let words = text.split(|letter| !is_in_word(letter));
    words.chain(text.lines().map(str::trim)).filter(|clue| !clue.is_empty()).map(hash)
}

pub fn clues_of(pin: &Pin) -> impl Iterator<Item = u64> {
    let texts = pin.parts.iter().flat_map(|part| [&part.text].into_iter().chain(&part.around.symbol));
    texts.flat_map(|text| clues(text)).chain([hash(site_path::file_name(&pin.file))])
}

pub fn hash(text: &str) -> u64 {
    xxh3_64(text.as_bytes())
}
