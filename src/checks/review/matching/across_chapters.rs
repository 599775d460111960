//! Finds pins for the excerpts that have none in their own chapter, because they were moved, copied or
//! translated. Takes the pairings of every chapter and the lock, and fills in those pairings.

use std::collections::{HashMap, HashSet};

use super::in_chapter::ChapterMatch;
use super::{MOST_CANDIDATES, Pairing, is_similar_prose};
use crate::checks::review::lock::{Lock, Pin};

/// How many pins with an excerpt's selector are searched for one with similar prose.
const MOST_COMPARED: usize = 200;

/// Pairs excerpts that were cut and pasted, or whose chapter was renamed or split, with the pins they left
/// behind.
pub fn pair_moved<'a>(chapters: &mut [ChapterMatch<'_, 'a>], lock: &'a Lock) {
    if chapters.iter().all(|chapter| chapter.unpaired().is_empty()) {
        return;
    }
    let names: HashSet<_> = chapters.iter().filter_map(|it| Some(&it.uses.first()?.chapter.name)).collect();
    let orphans = lock.pins.iter().filter(|pin| !names.contains(&pin.chapter));
    let free: Vec<&Pin> = chapters.iter().flat_map(ChapterMatch::free_pins).chain(orphans).collect();
    let by_spelling = grouped(&free, |pin| (&*pin.file, &*pin.selector));
    let by_both = grouped(&free, |pin| (&*pin.file, &*pin.selector, &*pin.prose));
    let by_prose = grouped(&free, |pin| &*pin.prose);

    let mut given = HashSet::new();
    for chapter in &mut *chapters {
        for index in chapter.unpaired() {
            let usage = &chapter.uses[index];
            let spelled_alike =
                by_spelling.get(&(&*usage.file, &*usage.selector)).map_or(&[][..], Vec::as_slice);
            let similar = spelled_alike
                .iter()
                .take(MOST_COMPARED)
                .filter(|it| is_similar_prose(&it.prose, &usage.prose));
            let similar: Vec<_> = by_both
                .get(&(&*usage.file, &*usage.selector, &*usage.prose))
                .map_or_else(|| similar.copied().collect(), |same| some(same));
            // The same prose with another selector means that the excerpt was moved and also edited.
            let edited = by_prose.get(&*usage.prose).filter(|it| !usage.prose.is_empty() && it.len() == 1);
            chapter.pairings[index] = match edited {
                _ if !similar.is_empty() => Pairing::sure(some(&similar)),
                Some(edited) => Pairing::sure(edited.clone()),
                None => Pairing { pins: some(spelled_alike), may_be_new: true, is_copy: false },
            };
            let Pairing { pins, may_be_new, .. } = &chapter.pairings[index];
            given.extend(pins.iter().filter(|_| !may_be_new).map(|pin| (&pin.chapter, &pin.id)));
        }
    }
    chapters.iter_mut().for_each(|chapter| chapter.give_away(|pin| given.contains(&(&pin.chapter, &pin.id))));
}

/// Offers a copied or translated excerpt the pin of its original. A new excerpt means the file as it is
/// today, but a copy may have numbers that were already out of date when it was made.
pub fn pair_copies<'a>(chapters: &mut [ChapterMatch<'_, 'a>], lock: &'a Lock) {
    if chapters.iter().all(|chapter| chapter.unpaired().is_empty()) {
        return;
    }
    let by_both =
        grouped(&lock.pins.iter().collect::<Vec<_>>(), |pin| (&*pin.file, &*pin.selector, &*pin.prose));
    // The excerpts that share a selector in all the languages of one chapter.
    let mut counterparts: HashMap<_, Vec<(usize, usize)>> = HashMap::new();
    for (number, uses) in chapters.iter().map(|chapter| chapter.uses).enumerate() {
        for (index, usage) in uses.iter().enumerate() {
            counterparts
                .entry((&usage.chapter.path, &usage.file, &usage.selector))
                .or_default()
                .push((number, index));
        }
    }
    // A translation that was begun before `pin` renumbered its original has the earlier numbers.
    let mut renumbered: HashMap<_, Vec<(usize, &Pin)>> = HashMap::new();
    for (number, chapter) in chapters.iter().enumerate() {
        let uses = chapter.uses;
        for (usage, pairing) in uses.iter().zip(&chapter.pairings) {
            for (pin, was) in pairing.pins.iter().filter_map(|&pin| Some((pin, pin.was.as_ref()?))) {
                let key = (&usage.chapter.path, &usage.file, &was.selector);
                renumbered.entry(key).or_default().push((number, pin));
            }
        }
    }
    // An excerpt that took a pin without having its prose may only stand where the pin's own excerpt used to.
    let pairs = chapters.iter().flat_map(|chapter| chapter.uses.iter().zip(&chapter.pairings));
    let loose = pairs.filter(|(usage, pairing)| {
        !pairing.pins.iter().any(|pin| is_similar_prose(&pin.prose, &usage.prose))
    });
    let loose: Vec<_> = loose.flat_map(|(_, pairing)| pairing.pins.iter().copied()).collect();
    let loose = grouped(&loose, |pin| (&*pin.file, &*pin.selector));
    for number in 0..chapters.len() {
        for index in chapters[number].unpaired() {
            let usage = &chapters[number].uses[index];
            let all = &counterparts[&(&usage.chapter.path, &usage.file, &usage.selector)];
            let originals = all.iter().filter(|(other, _)| *other != number).take(MOST_CANDIDATES);
            let originals =
                originals.map(|&(other, index)| &chapters[other].pairings[index]).filter(|it| !it.is_copy);
            let mut pins: Vec<_> =
                originals.flat_map(|it| &it.pins).filter(|pin| usage.is_spelled_like(pin)).copied().collect();
            let is_one_to_one = all.chunk_by(|a, b| a.0 == b.0).all(|in_language| in_language.len() == 1);
            let may_be_new = pins.is_empty() || !is_one_to_one;
            if pins.is_empty() {
                let earlier = renumbered.get(&(&usage.chapter.path, &usage.file, &usage.selector));
                let earlier = earlier.into_iter().flatten().filter(|(other, _)| *other != number);
                pins.extend(earlier.map(|(_, pin)| *pin).take(MOST_CANDIDATES));
                pins.extend(loose.get(&(&*usage.file, &*usage.selector)).into_iter().flat_map(|it| some(it)));
            }
            pins.extend(
                by_both
                    .get(&(&*usage.file, &*usage.selector, &*usage.prose))
                    .into_iter()
                    .flat_map(|it| some(it)),
            );
            chapters[number].pairings[index] = Pairing { pins, may_be_new, is_copy: true };
        }
    }
}

/// Adds the versions of a pin that are filed under other chapters. A merge leaves those if one branch moved
/// an excerpt while the other branch pinned it again.
pub fn add_versions<'a>(chapters: &mut [ChapterMatch<'_, 'a>], lock: &'a Lock) {
    let by_id = grouped(&lock.pins.iter().collect::<Vec<_>>(), |pin| &*pin.id);
    if by_id.len() == lock.pins.len() {
        return;
    }
    let owned: HashSet<_> = chapters
        .iter()
        .flat_map(|it| it.uses.iter().zip(&it.pairings))
        .flat_map(|(usage, pairing)| pairing.pins.iter().map(|pin| (usage.chapter.name.clone(), &pin.id)))
        .collect();
    for pairing in chapters.iter_mut().flat_map(|chapter| &mut chapter.pairings).filter(|it| !it.is_copy) {
        let versions = pairing.pins.iter().filter_map(|pin| by_id.get(&*pin.id)).flatten().copied();
        let is_new = |version: &&Pin| {
            !owned.contains(&(version.chapter.clone(), &version.id)) && !pairing.pins.contains(version)
        };
        let others: Vec<_> = versions.take(MOST_CANDIDATES).filter(is_new).collect();
        pairing.pins.extend(others);
    }
}

pub fn grouped<'a, T, K: std::hash::Hash + Eq>(
    items: &[&'a T],
    key: impl Fn(&'a T) -> K,
) -> HashMap<K, Vec<&'a T>> {
    let mut groups: HashMap<K, Vec<&T>> = HashMap::new();
    items.iter().for_each(|item| groups.entry(key(item)).or_default().push(item));
    groups
}

fn some<'a>(pins: &[&'a Pin]) -> Vec<&'a Pin> {
    pins.iter().take(MOST_CANDIDATES).copied().collect()
}
