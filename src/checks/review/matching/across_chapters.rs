//! Finds pins for the excerpts that have none in their own chapter, because they were moved, copied or
//! translated. Takes the pairings of every chapter and the lock, and fills in those pairings.

use std::collections::HashSet;

use super::in_chapter::ChapterMatch;
use super::{MOST_CANDIDATES, Pairing, is_similar_prose};
use crate::checks::review::groups::Groups;
use crate::checks::review::lock::{Lock, Pin};
use crate::checks::review::usage::Use;

/// How many pins with an excerpt's selector are searched for one with similar prose.
const MOST_COMPARED: usize = 200;

/// Pairs excerpts that were cut and pasted, or whose chapter was renamed or split, with the pins they left
/// behind. `orphans` are the pins of chapters that are gone.
pub fn pair_moved<'a>(chapters: &mut [ChapterMatch<'_, 'a>], orphans: &[&'a Pin]) {
    let free: Vec<&Pin> =
        chapters.iter().flat_map(ChapterMatch::free_pins).chain(orphans.iter().copied()).collect();
    let by_spelling = Groups::of(free.iter().map(|&pin| ((&*pin.file, &*pin.selector), pin)));
    let by_both = Groups::of(free.iter().map(|&pin| ((&*pin.file, &*pin.selector, &*pin.prose), pin)));
    let by_prose = Groups::of(free.iter().map(|&pin| (&*pin.prose, pin)));

    let mut given = HashSet::new();
    for chapter in &mut *chapters {
        for index in chapter.unpaired() {
            let Use { file, selector, prose, .. } = &chapter.uses[index];
            let spelled_alike = by_spelling.get(&(file, selector));
            let mut similar = some(by_both.get(&(file, selector, prose)));
            if similar.is_empty() {
                similar = some(
                    spelled_alike.iter().take(MOST_COMPARED).filter(|it| is_similar_prose(&it.prose, prose)),
                );
            }
            let pairing = match by_prose.get(&&**prose) {
                _ if !similar.is_empty() => Pairing::sure(similar),
                // The same prose with another selector means that the excerpt was moved and also edited.
                &[edited] if !prose.is_empty() => Pairing::sure(vec![edited]),
                _ => Pairing { pins: some(spelled_alike), may_be_new: true, is_copy: false },
            };
            given.extend(
                pairing.pins.iter().filter(|_| !pairing.may_be_new).map(|pin| (&pin.chapter, &pin.id)),
            );
            chapter.pairings[index] = pairing;
        }
    }
    chapters.iter_mut().for_each(|chapter| chapter.give_away(|pin| given.contains(&(&pin.chapter, &pin.id))));
}

/// Offers a copied or translated excerpt the pin of its original. A new excerpt means the file as it is
/// today, but a copy may have numbers that were already out of date when it was made.
pub fn pair_copies<'a>(chapters: &mut [ChapterMatch<'_, 'a>], lock: &'a Lock) {
    let all = || chapters.iter().flat_map(|chapter| chapter.uses.iter().zip(&chapter.pairings));
    let held = || all().flat_map(|(usage, pairing)| pairing.pins.iter().map(move |&pin| (usage, pin)));
    // A chapter has the same `path` in every language, and another `name`.
    let languages =
        Groups::of(all().map(|(it, _)| ((&it.chapter.path, &it.file, &it.selector), &it.chapter.name)));
    let originals = held().filter(|(usage, pin)| usage.is_spelled_like(pin));
    let originals =
        Groups::of(originals.map(|(it, pin)| ((&it.chapter.path, &it.file, &it.selector), (it, pin))));
    // A translation that was begun before `pin` renumbered its original has the earlier numbers.
    let renumbered = held()
        .filter_map(|(it, pin)| Some(((&it.chapter.path, &it.file, &pin.was.as_ref()?.selector), (it, pin))));
    let renumbered = Groups::of(renumbered);
    // An excerpt that took a pin without having its prose may only stand where the pin's own excerpt used to.
    let loose = held().filter(|(usage, pin)| !is_similar_prose(&pin.prose, &usage.prose));
    let loose = Groups::of(loose.map(|(_, pin)| ((&pin.file, &pin.selector), pin)));
    let copied = Groups::of(lock.pins.iter().map(|pin| ((&pin.file, &pin.selector, &pin.prose), pin)));

    for own in chapters {
        for index in own.unpaired() {
            let Use { chapter, file, selector, prose, .. } = &own.uses[index];
            let key = (&chapter.path, file, selector);
            let translated = |held: &[(&Use, &'a Pin)]| {
                some(held.iter().filter(|(other, _)| other.chapter.name != chapter.name).map(|(_, pin)| pin))
            };
            let mut pins = translated(originals.get(&key));
            let may_be_new = pins.is_empty() || languages.get(&key).windows(2).any(|it| it[0] == it[1]);
            if pins.is_empty() {
                pins = [translated(renumbered.get(&key)), some(loose.get(&(file, selector)))].concat();
            }
            pins.extend(some(copied.get(&(file, selector, prose))));
            own.pairings[index] = Pairing { pins, may_be_new, is_copy: true };
        }
    }
}

/// An excerpt may have taken a pin with other numbers for its own, since it now shows that pin's code by chance. If a pin
/// with its very selector was left behind, the excerpt may as well have been moved here, so it is offered both.
pub fn offer_left_behind<'a>(chapters: &mut [ChapterMatch<'_, 'a>], lock: &'a Lock) {
    let sure = chapters.iter().flat_map(|chapter| &chapter.pairings).filter(|it| !it.may_be_new);
    let held: HashSet<_> = sure.flat_map(|pairing| &pairing.pins).map(|pin| &pin.id).collect();
    let left = lock.pins.iter().filter(|pin| !held.contains(&pin.id));
    let left = Groups::of(left.map(|pin| ((&pin.file, &pin.selector), pin)));
    for chapter in chapters {
        for index in chapter.not_as_pinned() {
            let Use { file, selector, .. } = &chapter.uses[index];
            let pins = &mut chapter.pairings[index].pins;
            // One without any pin has had its turn in `pair_moved`.
            if !pins.is_empty() {
                pins.extend(some(left.get(&(file, selector))));
            }
        }
    }
}

/// Adds the versions of a pin that are filed under other chapters. A merge leaves those if one branch moved
/// an excerpt while the other branch pinned it again.
pub fn add_versions<'a>(chapters: &mut [ChapterMatch<'_, 'a>], lock: &'a Lock) {
    let by_id = Groups::of(lock.pins.iter().map(|pin| (&pin.id, pin)));
    if by_id.0.len() == lock.pins.len() {
        return;
    }
    let owned: HashSet<_> = chapters
        .iter()
        .flat_map(|it| it.uses.iter().zip(&it.pairings))
        .flat_map(|(usage, pairing)| pairing.pins.iter().map(|pin| (usage.chapter.name.clone(), &pin.id)))
        .collect();
    for pairing in chapters.iter_mut().flat_map(|chapter| &mut chapter.pairings).filter(|it| !it.is_copy) {
        let versions = pairing.pins.iter().flat_map(|pin| by_id.get(&&pin.id)).copied();
        let is_new = |version: &&Pin| {
            !owned.contains(&(version.chapter.clone(), &version.id)) && !pairing.pins.contains(version)
        };
        let others: Vec<_> = versions.take(MOST_CANDIDATES).filter(is_new).collect();
        pairing.pins.extend(others);
    }
}

fn some<'p, 'a: 'p>(pins: impl IntoIterator<Item = &'p &'a Pin>) -> Vec<&'a Pin> {
    pins.into_iter().take(MOST_CANDIDATES).copied().collect()
}
