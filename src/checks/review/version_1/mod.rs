//! Turns a version 1 lock into today's, as it is read. Takes its text and the chapters, and gives each excerpt a
//! pin of its own. The pinned text stays as it was, so a change that nobody accepted still stops the build.

mod stored;

use std::collections::HashSet;
use std::sync::Arc;

use stored::{SharedPin, line_above};

use super::groups::Groups;
use super::locate::{block_hash, exact_copies};
use super::lock::{Lock, Pin, PinnedPart};
use super::matching::{may_mend, text_as_written};
use super::usage::Use;
use crate::base::cache::Cache;
use crate::base::diagnostic::Diagnostic;
use crate::base::text::{LineRange, Text};
use crate::chapters::parse::ParsedEdition;
use crate::sources::files::{Fingerprint, Source, Sources};

/// `newer` are the pins on the other side of a merge conflict. An excerpt that has one of those needs no old one.
pub fn upgrade(
    file: &Arc<Text>,
    editions: &[ParsedEdition],
    newer: &[Pin],
    sources: &Sources,
) -> Result<Lock, Diagnostic> {
    let shared = stored::parse(file)?;
    let chapters = editions.iter().flat_map(|edition| &edition.chapters);
    let uses: Vec<_> =
        chapters.flat_map(|it| it.excerpts.iter().flat_map(|block| Use::all_of(it, block))).collect();
    let users = Groups::of(uses.iter().map(|it| ((&it.file, &it.selector), it)));
    let by_file = Groups::of(shared.iter().map(|it| (&it.pin.file, it)));
    let unused: Vec<_> =
        shared.iter().filter(|it| users.get(&(&it.pin.file, &it.pin.selector)).is_empty()).collect();
    let pin_for = |usage: &Use| {
        let alike = users.0.get(&(&usage.file, &usage.selector))?;
        let (old, unconfirmed) = choose(usage, alike, by_file.get(&&usage.file), &unused, sources)?;
        Some(Pin { unconfirmed, ..own_pin(usage, &old.pin, sources) })
    };
    let newer_by_chapter = Groups::of(newer.iter().map(|pin| (&pin.chapter, pin)));
    let mut pins = Vec::new();
    for of_chapter in uses.chunk_by(|a, b| a.chapter.name == b.chapter.name) {
        let newer = newer_by_chapter.get(&&of_chapter[0].chapter.name);
        let lacking = of_chapter.iter().filter(|usage| !has_pin(usage, of_chapter, newer));
        pins.extend(Pin::with_unique_ids(lacking.filter_map(pin_for).collect()));
    }
    // A pin that no excerpt took has no chapter. `pin` counts it as dropped.
    let texts: HashSet<_> = pins.iter().chain(newer).map(|pin| (pin.file.clone(), pin.text())).collect();
    let left =
        unused.iter().map(|it| it.pin.clone()).filter(|it| !texts.contains(&(it.file.clone(), it.text())));
    pins.extend(Pin::with_unique_ids(left.collect()));
    Ok(Lock { pins, ..Lock::default() })
}

/// Whether one of `pins` is the excerpt's. One branch may have renumbered an excerpt to the very numbers that a new
/// one has on the other branch. Then only the prose tells them apart.
fn has_pin(usage: &Use, of_chapter: &[Use], pins: &[&Pin]) -> bool {
    let alike: Vec<_> = pins.iter().filter(|pin| usage.is_spelled_like(pin)).collect();
    let users = of_chapter.iter().filter(|it| (&it.file, &it.selector) == (&usage.file, &usage.selector));
    !alike.is_empty() && users.count() <= alike.len() || alike.iter().any(|pin| pin.prose == usage.prose)
}

fn own_pin(usage: &Use, shared: &Pin, sources: &Sources) -> Pin {
    let mut pin = Pin { chapter: usage.chapter.name.clone(), prose: usage.prose.clone(), ..shared.clone() };
    // A pin for `lines=` applied to every mark without listing them. But once the author has renumbered the
    // excerpt, its marks are in today's numbers too.
    if pin.selector.starts_with("lines=") && usage.is_spelled_like(&pin) {
        pin.marks = usage.spelled_marks();
    }
    let source = sources.get(&pin.file, &usage.request.place).ok();
    pin.parts.iter_mut().for_each(|it| rehash(it, &shared.file, source.as_deref(), sources.cache));
    pin
}

/// The excerpt's pin, and whether the author must confirm that it is. A pin for `lines=` knows its excerpts by the
/// line of prose above each, since the author may have renumbered them. `alike` are all the excerpts with this file
/// and selector, and `unused` the pins whose file and selector no excerpt has.
fn choose<'p>(
    usage: &Use,
    alike: &[&Use],
    of_file: &[&'p SharedPin],
    unused: &[&'p SharedPin],
    sources: &Sources,
) -> Option<(&'p SharedPin, bool)> {
    let (line, text) = (line_above(&usage.request.place), text_as_written(usage, sources));
    let knows_prose = |it: &&SharedPin| it.lines_above.contains(&line);
    let has_text = |it: &&SharedPin| Some(it.pin.text()) == text;
    let renumbered = of_file.iter().copied().filter(knows_prose).find(has_text);
    let Some(&own) = of_file.iter().find(|it| usage.is_spelled_like(&it.pin)) else {
        let is_mended = |it: &&SharedPin| {
            let is_akin = it.pin.file == usage.file || it.pin.selector == usage.selector;
            it.lines_above.is_empty() && is_akin && may_mend(usage, &it.pin, sources)
        };
        let unused = || unused.iter().copied();
        let edited = renumbered.or_else(|| unused().find(knows_prose)).or_else(|| unused().find(is_mended));
        return edited.map(|it| (it, false));
    };
    if own.lines_above.is_empty() || has_text(&own) {
        return Some((own, false));
    }
    if knows_prose(&own) {
        // The author may have renumbered it, and hit the numbers that another excerpt was pinned with.
        return Some((own, renumbered.is_some() && unused.iter().any(|it| it.pin.file == usage.file)));
    }
    // The prose was probably edited. But if more excerpts have this selector than the pin was made for,
    // this one may be new, unless it translates one of them.
    let is_original = |it: &&Use| {
        it.chapter.path == usage.chapter.path
            && it.chapter.name != usage.chapter.name
            && own.lines_above.contains(&line_above(&it.request.place))
    };
    let may_be_new = alike.len() > own.lines_above.len() && !alike.iter().any(is_original);
    Some(renumbered.map_or((own, may_be_new), |it| (it, false)))
}

/// Gives a part the hashes that a pin has today. `source` is its file as it is now.
fn rehash(part: &mut PinnedPart, path: &str, source: Option<&Source>, cache: &Cache) {
    // If the text is misread by itself, as a method outside its class may be, the hash just matches nothing.
    let alone = Source::new(path, Text::new("", &part.text));
    part.code = alone.tokens(cache).hash(LineRange::new(1, alone.text.line_count()));
    let Some(source) = source else { return };
    // Version 1 hashed the whole first line of a block.
    for block in &mut part.around.blocks.0 {
        let line = source.line_index().places_of(*block).first().map(|&number| source.text.line(number));
        *block = line.map_or(*block, block_hash);
    }
    // It knew blocks by indentation alone, and took an `#ifdef` or a `[section]` for a mere neighbour.
    let copies = exact_copies(&part.text, source).unwrap_or_default();
    let openers =
        copies.iter().flat_map(|it| source.nesting().enclosing(it.first)).map(|it| source.text.line(it));
    let missed =
        openers.filter(|it| it.starts_with(['#', '[']) && part.around.above.0.contains(&Fingerprint::of(it)));
    part.around.blocks.0.extend(missed.map(block_hash).collect::<Vec<_>>());
}
