//! Every excerpt of the site and the lock in; for each, where its code stands now and its state out.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use rayon::prelude::*;

use super::file::{Key, Lock, Pin};
use super::follow::{Followed, follow};
use super::marks::carry_marks;
use super::problems;
use crate::diagnostic::{Diagnostic, Report};
use crate::excerpt::{ExcerptBlock, Found, Request, Scope, WrittenRange, dedented, select};
use crate::limits;
use crate::parse::{Chapter, Volume};
use crate::source::{Source, Sources};
use crate::text::{LineRange, Lines};

/// An excerpt, without the findings for sides whose problem is reported.
pub struct Reviewed<'a> {
    pub chapter: &'a Chapter,
    pub block: &'a ExcerptBlock,
    pub quote: Option<Finding<'a>>,
    pub before: Option<Finding<'a>>,
}

impl<'a> Reviewed<'a> {
    pub fn findings(&self) -> impl Iterator<Item = &Finding<'a>> {
        self.before.iter().chain(&self.quote)
    }
}

pub struct Finding<'a> {
    pub request: &'a Request,
    pub marks: Vec<&'a WrittenRange>,
    pub key: Key,
    pub pin: Option<&'a Pin>,
    pub found: Found,
}

impl Finding<'_> {
    /// Each range that the chapter holds, and what it should say now.
    pub fn numbers(&self) -> impl Iterator<Item = (&WrittenRange, WrittenRange)> {
        let marks = self.marks.iter().zip(&self.found.marks).map(|(&mark, &now)| (mark, mark.moved_to(now)));
        self.selected_numbers().chain(marks)
    }

    pub fn selected_numbers(&self) -> impl Iterator<Item = (&WrittenRange, WrittenRange)> {
        let ranges = if let Scope::Lines(ranges) = &self.request.selector.scope { &ranges[..] } else { &[] };
        ranges.iter().zip(&self.found.parts).filter_map(|(written, part)| {
            let now = part.extent()?;
            let is_unmoved =
                written.within(self.found.source.text.line_count(), "").is_ok_and(|range| range == now);
            Some((written, if is_unmoved { written.clone() } else { written.moved_to(now) }))
        })
    }
}

/// In the order of the volumes, their chapters and their excerpts.
pub fn review<'a>(
    volumes: &'a [Volume],
    lock: Option<&'a Lock>,
    sources: &Sources,
    report: &Report,
) -> Vec<Reviewed<'a>> {
    let chapters: Vec<&Chapter> =
        volumes.iter().flat_map(|volume| &volume.chapters).map(Arc::as_ref).collect();
    let pins = lock.map(|lock| pins_in_force(&chapters, lock, sources)).unwrap_or_default();
    let review_chapter = |chapter: &'a Chapter| {
        let mut reviewed = Vec::new();
        let (mut lines, mut bytes) = (0, 0);
        for block in &chapter.excerpts {
            let side = |request, marks| report.keep(examine(request, marks, &pins, sources));
            let quote = side(&block.quote, block.numbered_marks().collect());
            let excerpt = Reviewed {
                chapter,
                block,
                quote,
                before: block.before.as_ref().and_then(|before| side(before, Vec::new())),
            };
            for Finding { found, .. } in excerpt.findings() {
                for range in found.parts.iter().flat_map(Lines::ranges) {
                    lines += range.count();
                    bytes += found.source.text.line_span(range.last).end
                        - found.source.text.line_span(range.first).start;
                }
            }
            if lines > limits::QUOTED_LINES || bytes > limits::QUOTED_BYTES {
                report.add(problems::quotes_too_much().at(&block.quote.place));
                return Vec::new();
            }
            reviewed.push(excerpt);
        }
        reviewed
    };
    chapters.into_par_iter().flat_map_iter(review_chapter).collect()
}

fn key_of(request: &Request) -> Key {
    (crate::site_path::join("", &request.path.value), request.selector.to_string())
}

/// The pins that speak for the chapters' excerpts.
///
/// An author who renumbers excerpts by hand may give one the numbers that another was pinned with. That shows
/// as lines which hold the text of a pin that no excerpt claims any more. Such an excerpt is new, not moved.
fn pins_in_force<'a>(chapters: &[&Chapter], lock: &'a Lock, sources: &Sources) -> HashMap<Key, &'a Pin> {
    let blocks = chapters.iter().flat_map(|chapter| &chapter.excerpts);
    let requests = blocks.flat_map(|block| block.before.iter().chain([&block.quote]));
    let requests: HashMap<Key, &Request> = requests.map(|request| (key_of(request), request)).collect();
    let (claimed, mut unclaimed): (Vec<_>, Vec<_>) =
        lock.0.iter().partition(|(key, _)| requests.contains_key(key));
    let mut pins: HashMap<_, _> = claimed.into_iter().map(|(key, pin)| (key.clone(), pin)).collect();

    let files: BTreeSet<_> = unclaimed.iter().map(|(_, pin)| &pin.file).collect();
    let texts_of =
        |pin: &Pin| (pin.file.clone(), pin.parts.iter().map(|part| part.text.clone()).collect::<Vec<_>>());
    let mut displaced: HashMap<_, Vec<_>> = HashMap::new();
    for (key, pin) in lock.0.iter().filter(|(key, _)| files.contains(&key.0)) {
        if let Some(request) =
            requests.get(key).filter(|request| matches!(request.selector.scope, Scope::Lines(_)))
            && let Ok(source) = sources.get(&request.path.value, &request.path.place)
            && let Ok(parts) = select(&request.selector, &source, sources.cache)
            && !is_same(pin, &parts, &source)
        {
            let texts = parts.iter().map(|part| dedented(&source.text, part)).collect();
            displaced.entry((pin.file.clone(), texts)).or_default().push((key, pin));
        }
    }
    while let Some((_, pin)) = unclaimed.pop() {
        for (key, pin) in displaced.remove(&texts_of(pin)).unwrap_or_default() {
            pins.remove(key);
            unclaimed.push((key, pin));
        }
    }
    pins
}

fn examine<'a>(
    request: &'a Request,
    marks: Vec<&'a WrittenRange>,
    pins: &HashMap<Key, &'a Pin>,
    sources: &Sources,
) -> Result<Finding<'a>, Diagnostic> {
    let source = sources.get(&request.path.value, &request.path.place)?;
    let key = key_of(request);
    let pin = pins.get(&key).copied();
    let parts = match (&request.selector.scope, pin) {
        (Scope::Lines(ranges), Some(pin)) if ranges.len() == pin.parts.len() => {
            follow_ranges(ranges, pin, &source)?
        }
        _ => select(&request.selector, &source, sources.cache)?,
    };
    let found = Found {
        marks: carry_marks(&marks, request, pin, &parts, &source.text),
        is_stale: pin.is_some_and(|pin| !is_same(pin, &parts, &source)),
        source,
        parts,
    };
    Ok(Finding { request, marks, key, pin, found })
}

fn follow_ranges(ranges: &[WrittenRange], pin: &Pin, source: &Source) -> Result<Vec<Lines>, Diagnostic> {
    let line_count = source.text.line_count();
    let follow_one =
        |(written, part): (&WrittenRange, _)| match follow(part, written.first.unwrap_or(1), source) {
            // An open end reaches the end of the file, whatever was added there.
            Followed::At(range) | Followed::Changed(range) => {
                let range = LineRange::new(
                    written.first.map_or(1, |_| range.first),
                    written.last.map_or(line_count, |_| range.last),
                );
                Ok(Lines::from_iter([range]))
            }
            Followed::Unsure(places) => Err(problems::unsure(written, &places, source)),
            Followed::Gone => Err(problems::gone(written, &part.text, source)),
        };
    ranges.iter().zip(&pin.parts).map(follow_one).collect()
}

fn is_same(pin: &Pin, parts: &[Lines], source: &Source) -> bool {
    pin.parts.len() == parts.len()
        && pin.parts.iter().zip(parts).all(|(pinned, part)| pinned.text == dedented(&source.text, part))
}
