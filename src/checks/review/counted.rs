//! Guards the values that a calculator picks by counting, as in `occurrence = 2`: a new line in the source
//! can make the count pick another value. Takes those values and the lock's record of them. Reports each
//! count that may have slipped, and returns the record for the next lock.

use std::collections::BTreeSet;

use xxhash_rust::xxh3::xxh3_64;

use super::acceptance::Acceptance;
use super::locate::place_of_line;
use super::lock::ValuePin;
use crate::base::cache::Cache;
use crate::base::diagnostic::{Diagnostic, Report, for_shell, shorten};
use crate::figures::calculators::CountedValue;
use crate::sources::files::Source;

/// Reports the counts that may have slipped, during a build. A value that is not in the lock yet passes.
pub fn check(values: &[&CountedValue], pins: &[ValuePin], cache: &Cache, report: &Report) {
    values.iter().filter_map(|value| compare(value, pins, cache).1).for_each(|problem| report.add(problem));
}

/// The records that `build` writes: the old ones, and one for each value that has none.
pub fn with_new(values: &[&CountedValue], pins: &[ValuePin], cache: &Cache) -> Vec<ValuePin> {
    let now = values.iter().map(|value| compare(value, pins, cache).0);
    let new: BTreeSet<_> = now.filter(|now| !pins.iter().any(|pin| is_of_same_value(pin, now))).collect();
    pins.iter().cloned().chain(new).collect()
}

/// The records that `pin` writes. A value whose count may have slipped keeps its old record, unless the
/// author accepts it. `keeps_unused` also keeps the records of values that no calculator names.
pub fn plan(
    values: &[&CountedValue],
    pins: &[ValuePin],
    (acceptance, keeps_unused): (&Acceptance, bool),
    cache: &Cache,
    report: &Report,
) -> Vec<ValuePin> {
    let mut next = Vec::new();
    for value in values {
        match compare(value, pins, cache) {
            (now, Some(problem)) if !acceptance.covers(&names(value)) => {
                report.add(problem);
                next.extend(pins.iter().filter(|pin| is_of_same_value(pin, &now)).cloned());
            }
            (now, _) => next.push(now),
        }
    }
    let is_unused = |pin: &&ValuePin| keeps_unused && !next.iter().any(|it| is_of_same_value(pin, it));
    next.extend(pins.iter().filter(is_unused).cloned().collect::<Vec<_>>());
    next.sort();
    next.dedup();
    next
}

/// The names by which `--accept` knows a value.
pub fn names(CountedValue { place, source, .. }: &CountedValue) -> [String; 3] {
    [format!("{}:{}", place.text.name, place.line()), place.text.name.clone(), source.path.clone()]
}

/// The record of the value as it is now, and the problem if the lock's differs.
fn compare(value: &CountedValue, pins: &[ValuePin], cache: &Cache) -> (ValuePin, Option<Diagnostic>) {
    let CountedValue { place, source, selector, lines, picked } = value;
    let places: Vec<_> = lines.iter().map(|&line| hash_of_place(source, line, cache)).collect();
    let alike = |among: &[String]| among.iter().filter(|it| **it == places[*picked]).count();
    let now = ValuePin {
        chapter: place.text.name.clone(),
        file: source.path.clone(),
        selector: source
            .commit
            .as_ref()
            .map_or(selector.clone(), |it| format!("{selector} at={}", it.subject)),
        place: places[*picked].clone(),
        copy: [alike(&places[..=*picked]), alike(&places)],
        occurrences: lines.len(),
    };
    let recorded: Vec<_> = pins.iter().filter(|pin| is_of_same_value(pin, &now)).collect();
    // If the pinned line is nowhere, we take it to be edited in place, unless an occurrence came or went.
    let fits = |was: &&ValuePin| match places.contains(&was.place) {
        true => (&was.place, was.copy) == (&now.place, now.copy),
        false => was.occurrences == now.occurrences,
    };
    let problem = recorded.first().filter(|_| !recorded.iter().any(fits)).map(|was| {
        let line = |index: usize| format!("line {}: {}", lines[index], shorten(source.text.line(lines[index]).trim()));
        let pinned = places.iter().position(|it| *it == was.place && *it != now.place).filter(|_| was.copy[1] == 1);
        let accept = for_shell(&names(value)[0]);
        Diagnostic::error("value-moved", format!("this count may now pick another value of `{}`", source.path))
            .at(place)
            .detail([format!("it picks {}", line(*picked))])
            .detail(pinned.map(|index| format!("the one that was pinned is now number {}, on {}", index + 1, line(index))))
            .hint(format!("write the number that you mean and run `kaisetsu pin`, or keep this one with `kaisetsu pin --accept={accept}`"))
    });
    (now, problem)
}

/// Identifies a line by its symbol, its blocks, its letters and those of the line above. Digits are left out,
/// because the value itself may change freely.
fn hash_of_place(source: &Source, line: usize, cache: &Cache) -> String {
    let lines = [line - 1, line].map(|number| if number == 0 { "" } else { source.text.line(number) });
    let letters: String = lines.concat().chars().filter(|letter| letter.is_alphabetic()).collect();
    format!("{:08x}", xxh3_64(format!("{} {letters}", place_of_line(source, line, cache)).as_bytes()) as u32)
}

fn is_of_same_value(a: &ValuePin, b: &ValuePin) -> bool {
    (&a.chapter, &a.file, &a.selector) == (&b.chapter, &b.file, &b.selector)
}
