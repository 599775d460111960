//! Pairs excerpts with the pins of a version 1 lock. Takes the pairings so far and those pins, and fills in
//! the excerpts that still lack one.
//!
//! Such a pin names no chapter, and serves every excerpt with its file and selector. For `lines=`, it also
//! has a hash of the line of prose above each of those excerpts.

use std::collections::HashMap;

use super::across_chapters::grouped;
use super::in_chapter::{ChapterMatch, may_mend};
use super::{MOST_CANDIDATES, Pairing, text_as_written};
use crate::checks::review::lock::{Pin, SharedPin, line_above};
use crate::checks::review::usage::Use;
use crate::sources::files::Sources;

/// How many pins or excerpts are searched for one that fits.
const MOST_COMPARED: usize = 200;

pub fn pair<'a>(chapters: &mut [ChapterMatch<'_, 'a>], pins: &'a [SharedPin], sources: &Sources) {
    if pins.is_empty() {
        return;
    }
    let pins: Vec<_> = pins.iter().collect();
    let uses: Vec<_> = chapters.iter().flat_map(|chapter| chapter.uses).collect();
    let users = grouped(&uses, |usage| (&*usage.file, &*usage.selector));
    let is_unused = |it: &&SharedPin| !users.contains_key(&(&*it.pin.file, &*it.pin.selector));
    let index = Index {
        by_spelling: grouped(&pins, |it| (&*it.pin.file, &*it.pin.selector)),
        by_text: grouped(&pins, |it| (it.pin.file.clone(), it.pin.text())),
        unused: pins.iter().copied().filter(is_unused).collect(),
        users,
        sources,
    };
    for chapter in chapters {
        for (usage, pairing) in chapter.uses.iter().zip(&mut chapter.pairings) {
            // A merge can bring pins of both formats. One of version 2 wins.
            if pairing.pins.iter().any(|pin| usage.is_spelled_like(pin)) {
                continue;
            }
            let edited = || pairing.pins.is_empty().then(|| index.edited(usage))?;
            if let Some(shared) = index.by_selector(usage).or_else(edited) {
                *pairing = shared;
            }
        }
    }
}

struct Index<'u, 'a> {
    /// The pins by file and selector. A key has several only after a merge conflict.
    by_spelling: HashMap<(&'a str, &'a str), Vec<&'a SharedPin>>,
    by_text: HashMap<(String, String), Vec<&'a SharedPin>>,
    /// The pins whose file and selector no excerpt has.
    unused: Vec<&'a SharedPin>,
    users: HashMap<(&'u str, &'u str), Vec<&'u Use<'u>>>,
    sources: &'u Sources<'u>,
}

impl<'a> Index<'_, 'a> {
    fn by_selector(&self, usage: &Use) -> Option<Pairing<'a>> {
        let key = (&*usage.file, &*usage.selector);
        let own = self.by_spelling.get(&key)?;
        let all = || own.iter().take(MOST_CANDIDATES).map(|it| &it.pin).collect();
        if own[0].lines_above.is_empty() {
            return Some(Pairing::sure(all()));
        }
        let mut known = made_for(usage, own);
        // The author may have renumbered the excerpt, and hit the numbers that another one was pinned with.
        let renumbered = self.quoted_as_written(usage);
        if !known.is_empty() {
            let has_left_a_pin = self.unused.iter().take(MOST_COMPARED).any(|it| it.pin.file == usage.file);
            known.extend(renumbered.into_iter().filter(|_| has_left_a_pin));
            return Some(Pairing::sure(known));
        }
        if !renumbered.is_empty() {
            return Some(Pairing::sure(renumbered));
        }
        // No pin knows the line above, so the prose was probably edited. But if more excerpts have this
        // selector than the pin was made for, this one may be new.
        let users = &self.users[&key];
        let is_original = |it: &&Use| {
            let (ours, theirs) = (usage.chapter, it.chapter);
            ours.path == theirs.path && ours.name != theirs.name && !made_for(it, own).is_empty()
        };
        let is_translation = users.iter().take(MOST_COMPARED).any(is_original);
        let may_be_new = users.len() > own[0].lines_above.len() && !is_translation;
        Some(Pairing { pins: all(), may_be_new, is_copy: false })
    }

    /// Finds the pin of an excerpt whose path or selector was edited, so that no pin has it.
    fn edited(&self, usage: &Use) -> Option<Pairing<'a>> {
        let unused = &self.unused[..self.unused.len().min(MOST_COMPARED)];
        let is_akin = |pin: &&Pin| pin.file == usage.file || pin.selector == usage.selector;
        let named = unused.iter().filter(|it| it.lines_above.is_empty()).map(|it| &it.pin);
        let mended =
            || named.filter(is_akin).take(MOST_CANDIDATES).find(|pin| may_mend(usage, pin, self.sources));
        let by_prose = self.quoted_as_written(usage).into_iter().chain(made_for(usage, unused)).next();
        by_prose.or_else(mended).map(|pin| Pairing::sure(vec![pin]))
    }

    /// The pins that were made under this excerpt's prose, for the text that its selector names now.
    fn quoted_as_written(&self, usage: &Use) -> Vec<&'a Pin> {
        let text = text_as_written(usage, self.sources);
        let pins = text.and_then(|text| self.by_text.get(&(usage.file.clone(), text)));
        pins.map(|pins| made_for(usage, pins)).unwrap_or_default()
    }
}

/// Those of `pins` that recorded the line of prose above this excerpt.
fn made_for<'a>(usage: &Use, pins: &[&'a SharedPin]) -> Vec<&'a Pin> {
    let line = line_above(&usage.request.place);
    pins.iter().filter(|it| it.lines_above.contains(&line)).take(MOST_CANDIDATES).map(|it| &it.pin).collect()
}
