//! Notices when code is the same but runs at another time: under another condition, or in another order at the top
//! level of a script. Takes a place in a source. Records those circumstances, or compares them with a pin's.

use xxhash_rust::xxh3::xxh3_64;

use super::script_order;
use super::spot::Spot;
use super::verdict::{Cause, Located};
use crate::base::cache::Cache;
use crate::base::text::LineRange;
use crate::base::text::diff::{is_in_word, words};
use crate::checks::review::lock::{Hashes, Pin, PinnedPart, Surroundings};
use crate::sources::excerpt::dedented;
use crate::sources::files::{Condition, Fingerprint};

/// How many earlier ways out a pin records, nearest first.
const MOST_GUARDS: usize = 12;
/// How many conditions above one line are looked at. A long `else if` chain has one for each branch.
const MOST_CONDITIONS: usize = 200;
/// A longer condition is recorded as its start and a hash.
const LONGEST_TEXT: usize = 160;
/// Words that can turn a condition round, as a sign can.
const TURNING_WORDS: [&str; 12] =
    ["if", "unless", "while", "until", "not", "is", "and", "or", "true", "false", "True", "False"];

pub fn record(spot: &Spot, cache: &Cache, around: &mut Surroundings) {
    let conditions = || spot.source.conditions(cache).above(spot.code.first).take(MOST_CONDITIONS);
    around.conditions = conditions().filter(|it| it.is_branch).map(spelling).collect();
    // A definition does not run where it stands.
    let is_guard = |it: &&Condition| {
        !it.is_branch && spot.container.contains(it.line) && (spot.is_statement || !spot.is_whole)
    };
    around.guards = Hashes(conditions().filter(is_guard).take(MOST_GUARDS).map(guard_hash).collect());
    [around.after, around.before] = script_order::record(spot, cache);
}

/// The first change in the circumstances of any part.
pub fn change(pin: &Pin, located: &Located, cache: &Cache) -> Option<Cause> {
    let Located { source, parts, .. } = located;
    let is_that_part = |part: &PinnedPart, range: LineRange| {
        pin.parts.len() == 1
            || part.text == dedented(&source.text, &range.into())
            || part.code == source.tokens(cache).hash(range)
    };
    let of_part = |part: &PinnedPart, range: LineRange| {
        let spot = (!pin.partial && is_that_part(part, range)).then(|| Spot::new(source, range, cache))?;
        let condition = changed_condition(&part.around, &spot, cache).map(Cause::Condition);
        condition.or_else(|| script_order::has_changed(&part.around, &spot).then_some(Cause::Order))
    };
    pin.parts.iter().zip(parts).find_map(|(part, lines)| of_part(part, lines.extent()?))
}

/// The tests that the code stands under must all stay, and none may come. An earlier way out may be added, rewritten
/// or removed, but not turned round.
fn changed_condition(pinned: &Surroundings, spot: &Spot, cache: &Cache) -> Option<String> {
    let now = spot.source.conditions(cache).above(spot.code.first).take(MOST_CONDITIONS);
    let (mut new, guards): (Vec<_>, Vec<_>) = now.partition(|it| it.is_branch);
    let mut lost = None;
    for was in &pinned.conditions {
        match new.iter().position(|now| tokens(was).eq(tokens(&spelling(now)))) {
            Some(index) => drop(new.remove(index)),
            None => lost = lost.or(Some(was)),
        }
    }
    match (lost, new.first().map(|now| (spelling(now), now.line))) {
        (Some(was), Some((now, line))) => return Some(format!("`{was}` became `{now}`, at line {line}")),
        (Some(was), None) => return Some(format!("it no longer stands under `{was}`")),
        (None, Some((now, line))) => return Some(format!("it now stands under `{now}`, at line {line}")),
        (None, None) => {}
    }
    let hashes: Vec<_> = guards.iter().map(|it| guard_hash(it)).collect();
    let is_turned = |now: &Fingerprint| {
        let was = &pinned.guards.0;
        !was.contains(now) && was.iter().any(|was| was.0 >> 16 == now.0 >> 16 && !hashes.contains(was))
    };
    let turned = guards[hashes.iter().position(is_turned)?];
    Some(format!("line {} was turned into `{}`", turned.line, spelling(turned)))
}

fn spelling(Condition { text, .. }: &Condition) -> String {
    // Without spaces, so that the cut falls in the same place in any layout.
    let tight: String = tokens(text).collect();
    if tight.len() <= LONGEST_TEXT {
        return text.clone();
    }
    format!(
        "{}…{:08x}",
        &tight[..tight.floor_char_boundary(LONGEST_TEXT / 2)],
        xxh3_64(tight.as_bytes()) as u32
    )
}

/// The high half hashes the names alone, so it stays the same when the condition is turned round.
fn guard_hash(condition: &Condition) -> Fingerprint {
    let hash = |tokens: &[&str]| u32::from(xxh3_64(tokens.join(" ").as_bytes()) as u16);
    let all: Vec<_> = tokens(&condition.text).collect();
    let mut names = all.clone();
    names.retain(|word| word.starts_with(is_in_word) && !TURNING_WORDS.contains(word));
    names.sort_unstable();
    Fingerprint(hash(&names) << 16 | hash(&all))
}

fn tokens(text: &str) -> impl Iterator<Item = &str> {
    words(text).map(|(_, word)| if word == "'" { "\"" } else { word })
}
