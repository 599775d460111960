//! Turns a version 1 lock into today's, as it is read. Takes its text and the chapters, and gives each excerpt a
//! pin of its own. The pinned text stays as it was, so a change that nobody accepted still stops the build.

mod stored;

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use stored::{SharedPin, line_above};

use super::locate::{block_hash, exact_copies};
use super::lock::{Lock, Part, Pin};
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
    let old = OldPins::new(&shared, &uses, sources);
    let mut by_chapter: HashMap<&str, Vec<&Pin>> = HashMap::new();
    newer.iter().for_each(|pin| by_chapter.entry(&pin.chapter).or_default().push(pin));
    let mut pins = Vec::new();
    for of_chapter in uses.chunk_by(|a, b| a.chapter.name == b.chapter.name) {
        let newer = by_chapter.get(&*of_chapter[0].chapter.name).map_or(&[][..], Vec::as_slice);
        let lacking = of_chapter.iter().filter(|usage| !has_pin(usage, of_chapter, newer));
        pins.extend(Pin::with_unique_ids(lacking.filter_map(|usage| old.pin_for(usage)).collect()));
    }
    // A pin that no excerpt took has no chapter. `pin` counts it as dropped.
    let texts: HashSet<_> = pins.iter().chain(newer).map(|pin| (pin.file.clone(), pin.text())).collect();
    let left = old
        .unused
        .iter()
        .map(|it| it.pin.clone())
        .filter(|it| !texts.contains(&(it.file.clone(), it.text())));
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

type Spelling<'a> = (&'a str, &'a str);

struct OldPins<'a> {
    by_file: HashMap<&'a str, Vec<&'a SharedPin>>,
    /// The pins whose file and selector no excerpt has.
    unused: Vec<&'a SharedPin>,
    users: HashMap<Spelling<'a>, Vec<&'a Use<'a>>>,
    sources: &'a Sources<'a>,
}

impl<'a> OldPins<'a> {
    fn new(pins: &'a [SharedPin], uses: &'a [Use<'a>], sources: &'a Sources<'a>) -> Self {
        let (mut by_file, mut users) = (HashMap::<_, Vec<_>>::new(), HashMap::<_, Vec<_>>::new());
        pins.iter().for_each(|it| by_file.entry(&*it.pin.file).or_default().push(it));
        uses.iter().for_each(|it| users.entry((&*it.file, &*it.selector)).or_default().push(it));
        let unused =
            pins.iter().filter(|it| !users.contains_key(&(&*it.pin.file, &*it.pin.selector))).collect();
        Self { by_file, unused, users, sources }
    }

    fn pin_for(&self, usage: &Use) -> Option<Pin> {
        let (old, unconfirmed) = self.choose(usage)?;
        let (chapter, prose) = (usage.chapter.name.clone(), usage.prose.clone());
        let mut pin = Pin { chapter, prose, unconfirmed, ..old.pin.clone() };
        // A pin for `lines=` applied to every mark without listing them. But once the author has renumbered the
        // excerpt, its marks are in today's numbers too.
        if pin.selector.starts_with("lines=") && usage.is_spelled_like(&pin) {
            pin.marks = usage.marks.iter().map(ToString::to_string).collect();
        }
        let source = self.sources.get(&pin.file, &usage.request.place).ok();
        pin.parts.iter_mut().for_each(|it| rehash(it, &old.pin.file, source.as_deref(), self.sources.cache));
        Some(pin)
    }

    /// The excerpt's pin, and whether the author must confirm that it is. A pin for `lines=` knows its excerpts
    /// by the line of prose above each, since the author may have renumbered them.
    fn choose(&self, usage: &Use) -> Option<(&'a SharedPin, bool)> {
        let (line, text) = (line_above(&usage.request.place), text_as_written(usage, self.sources));
        let knows_prose = |it: &&SharedPin| it.lines_above.contains(&line);
        let has_text = |it: &&SharedPin| Some(it.pin.text()) == text;
        let of_file = || self.by_file.get(&*usage.file).into_iter().flatten().copied();
        let renumbered = of_file().filter(knows_prose).find(has_text);
        let Some(own) = of_file().find(|it| usage.is_spelled_like(&it.pin)) else {
            let unused = || self.unused.iter().copied();
            let is_mended = |it: &&SharedPin| {
                let is_akin = it.pin.file == usage.file || it.pin.selector == usage.selector;
                it.lines_above.is_empty() && is_akin && may_mend(usage, &it.pin, self.sources)
            };
            let edited =
                renumbered.or_else(|| unused().find(knows_prose)).or_else(|| unused().find(is_mended));
            return edited.map(|it| (it, false));
        };
        if own.lines_above.is_empty() || has_text(&own) {
            return Some((own, false));
        }
        if knows_prose(&own) {
            // The author may have renumbered it, and hit the numbers that another excerpt was pinned with.
            return Some((
                own,
                renumbered.is_some() && self.unused.iter().any(|it| it.pin.file == usage.file),
            ));
        }
        // The prose was probably edited. But if more excerpts have this selector than the pin was made for,
        // this one may be new, unless it translates one of them.
        let users = &self.users[&(&*own.pin.file, &*own.pin.selector)];
        let is_original = |it: &&Use| {
            it.chapter.path == usage.chapter.path
                && it.chapter.name != usage.chapter.name
                && own.lines_above.contains(&line_above(&it.request.place))
        };
        let may_be_new = users.len() > own.lines_above.len() && !users.iter().any(is_original);
        Some(renumbered.map_or((own, may_be_new), |it| (it, false)))
    }
}

/// Gives a part the hashes that a pin has today. `source` is its file as it is now.
fn rehash(part: &mut Part, path: &str, source: Option<&Source>, cache: &Cache) {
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
