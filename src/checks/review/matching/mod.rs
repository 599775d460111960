//! Decides which pin belongs to which excerpt. Takes the excerpts and the lock, and returns a `Pairing` for
//! each excerpt.
//!
//! Both the author and `pin` edit selectors, so a selector alone cannot say whose pin is whose. The prose
//! above an excerpt, its place in the chapter and the text that it quotes are evidence too.

mod across_chapters;
mod align;
mod in_chapter;
mod pairing;

use std::collections::{HashMap, HashSet};

use pairing::{MOST_CANDIDATES, is_similar_prose};
pub use pairing::{Pairing, text_as_written};
use rayon::prelude::*;

use super::groups::Groups;
use super::lock::Lock;
use super::usage::Use;
use crate::sources::files::Sources;
use in_chapter::ChapterMatch;
pub use in_chapter::may_mend;

/// `uses` has one list for each chapter, and the result has the same shape.
pub fn match_pins<'a>(uses: &[Vec<Use>], lock: &'a Lock, sources: &Sources) -> Vec<Vec<Pairing<'a>>> {
    let names: HashSet<_> = uses.iter().filter_map(|it| Some(&it.first()?.chapter.name)).collect();
    let (filed, orphans): (Vec<_>, Vec<_>) = lock.pins.iter().partition(|pin| names.contains(&pin.chapter));
    // If one branch renamed a chapter, the other's versions of its pins are filed under the old name.
    let homes: HashMap<_, _> = filed.iter().map(|pin| (&pin.id, &pin.chapter)).collect();
    let versions = orphans.iter().filter_map(|&pin| Some((*homes.get(&pin.id)?, pin)));
    let by_chapter = Groups::of(filed.iter().map(|&pin| (&pin.chapter, pin)).chain(versions));
    let in_chapter = |uses| {
        let uses: &Vec<Use> = uses;
        ChapterMatch::new(
            uses,
            uses.first().map_or(&[], |first| by_chapter.get(&&first.chapter.name)),
            sources,
        )
    };
    let mut chapters: Vec<_> = uses.par_iter().map(in_chapter).collect();
    if chapters.iter().any(|chapter| !chapter.not_as_pinned().is_empty()) {
        across_chapters::pair_moved(&mut chapters, &orphans);
        chapters.iter_mut().for_each(|chapter| chapter.pair_edited(sources));
        across_chapters::offer_left_behind(&mut chapters, lock);
        across_chapters::pair_copies(&mut chapters, lock);
    }
    across_chapters::add_versions(&mut chapters, lock);
    chapters.into_iter().map(|chapter| chapter.pairings).collect()
}

/// Whether each of one chapter's `uses` finds its pin in that chapter, or the lock has no pin to find.
pub fn needs_no_other_chapter(uses: &[Use], lock: &Lock, sources: &Sources) -> bool {
    let Some(first) = uses.first() else { return true };
    let own: Vec<_> = lock.pins.iter().filter(|pin| pin.chapter == first.chapter.name).collect();
    lock.pins.is_empty() || ChapterMatch::new(uses, &own, sources).not_as_pinned().is_empty()
}
