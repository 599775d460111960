//! Notes the other files that already have a pin's code, such as a test with a copy of it. Takes new pins, and fills
//! in their `copies_in`. If the code is deleted later, finding it in one of those files is no move.

use rayon::prelude::*;

use super::clues::{Index, hash};
use super::copies::exact_copies;
use super::elsewhere::{is_long, same_name};
use super::verdict::Located;
use crate::base::text::diff::{is_in_word, words};
use crate::base::text::{Lines, Place};
use crate::checks::review::lock::{Pin, PinnedPart};
use crate::sources::files::{Liveness, Source, Sources};
use crate::sources::languages::family;

/// For one pin, how many files are parsed in search of its code in another layout.
const MOST_PARSED: usize = 12;

/// Each pin comes with its code on the disk, and the place of its excerpt.
pub fn note_older_copies(mut pins: Vec<(&mut Pin, &Located, &Place)>, sources: &Sources) {
    if pins.is_empty() {
        return;
    }
    let clues: Vec<_> = pins.iter().map(|(pin, located, _)| needed_words(pin, located, sources)).collect();
    let index = Index::new(pins.iter().map(|(pin, ..)| &*pin.file), clues.iter().flatten().copied(), sources);
    pins.par_iter_mut().zip(&clues).for_each(|((pin, _, place), clues)| {
        let others =
            index.files_with_all(clues).filter(|it| *it != pin.file && family(it) == family(&pin.file));
        let mut parsed = 0..MOST_PARSED;
        let has_copy = |path: &&str| {
            let Ok(source) = sources.get(path, place) else { return false };
            let mut has = |part: &PinnedPart| {
                let restyled = |code| source.tokens(sources.cache).places_of(code).next().is_some();
                exact_copies(&part.text, &source).is_none_or(|copies| !copies.is_empty())
                    || parsed.next().is_some() && part.code.is_some_and(restyled)
            };
            could_be_followed(pin, &source) && pin.parts.iter().all(&mut has)
        };
        let found: Vec<_> = others.filter(has_copy).take(Pin::MOST_COPIES).map(String::from).collect();
        pin.copies_in.extend(found);
        pin.copies_in.sort();
        pin.copies_in.dedup();
        pin.copies_in.truncate(Pin::MOST_COPIES);
    });
}

/// The words that any copy has, whatever its layout and comments.
fn needed_words(pin: &Pin, Located { source, parts, .. }: &Located, sources: &Sources) -> Vec<u64> {
    let liveness = source.liveness(sources.cache);
    let lines = || parts.iter().flat_map(Lines::numbers);
    let has_code = lines().any(|number| liveness[number - 1] == Liveness::Live);
    let code = lines().filter(|number| !has_code || liveness[number - 1] == Liveness::Live).map(|number| {
        let line = source.text.line(number);
        let comment = ["//", "/*", "#", "--", "*/"].iter().filter_map(|signs| line.find(signs)).min();
        &line[..comment.filter(|at| has_code && !line[..*at].trim().is_empty()).unwrap_or(line.len())]
    });
    let symbols = pin.parts.iter().filter_map(|part| part.around.symbol.as_deref());
    let all = code.chain(symbols).flat_map(words).filter(|(_, word)| word.starts_with(is_in_word));
    let mut hashes: Vec<_> = all.map(|(_, word)| hash(word)).collect();
    hashes.sort_unstable();
    hashes.dedup();
    hashes
}

/// A line such as `import os` is in many files, but is followed only along with its neighbours.
fn could_be_followed(pin: &Pin, other: &Source) -> bool {
    let has_neighbours = |part: &PinnedPart| {
        let nearest = [&part.around.above, &part.around.below].into_iter().filter_map(|side| side.0.first());
        nearest.filter(|it| it.has_word()).all(|it| !other.line_index().places_of(*it).is_empty())
    };
    same_name(&other.path, pin)
        || is_long(pin)
        || pin.parts.iter().all(|it| it.symbol().is_some() || has_neighbours(it))
}
