//! Notices when code is the same but runs at another time: under another condition, or in another order at the top
//! level of a script. Takes a place in a source. Records those circumstances, or compares them with a pin's.

use xxhash_rust::xxh3::xxh3_64;

use super::script_order;
use super::spot::Spot;
use super::verdict::{Cause, Located};
use crate::base::cache::Cache;
use crate::base::text::LineRange;
use crate::base::text::diff::{is_in_word, words};
use crate::checks::review::lock::{Hashes, Part, Pin, Surroundings};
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
    let is_that_part = |part: &Part, range: LineRange| {
        pin.parts.len() == 1
            || part.text == dedented(&source.text, &[range].into_iter().collect())
            || part.code == source.tokens(cache).hash(range)
    };
    let of_part = |part: &Part, range: LineRange| {
        let Surroundings { conditions, guards, after, before, .. } = &part.around;
        let has_conditions = !conditions.is_empty() || !guards.0.is_empty();
        let has_any = has_conditions || !after.0.is_empty() || !before.0.is_empty();
        (has_any && is_that_part(part, range)).then_some(())?;
        let spot = Spot::new(source, range, cache);
        let condition = has_conditions.then(|| changed_condition(&part.around, &spot, cache)).flatten();
        condition.or_else(|| script_order::has_changed(&part.around, &spot).then_some(Cause::Order))
    };
    pin.parts.iter().zip(parts).find_map(|(part, lines)| of_part(part, lines.extent()?))
}

/// A test that the code stands under may not change at all, though new ones may come. An earlier way out may be
/// rewritten or removed, but not turned round.
fn changed_condition(pinned: &Surroundings, spot: &Spot, cache: &Cache) -> Option<Cause> {
    let now = spot.source.conditions(cache).above(spot.code.first).take(2 * MOST_CONDITIONS);
    let (branches, guards): (Vec<_>, Vec<_>) = now.partition(|it| it.is_branch);
    let is_same = |was: &str, now: &Condition| tokens(was).eq(tokens(&spelling(now)));
    let cause = |was: Option<&String>, now: Option<&&Condition>| Cause::Condition {
        was: was.cloned(),
        now: now.map(|it| (it.line, spelling(it))),
    };
    if let Some(lost) = pinned.conditions.iter().find(|was| !branches.iter().any(|now| is_same(was, now))) {
        let new = branches.iter().find(|now| !pinned.conditions.iter().any(|was| is_same(was, now)));
        return Some(cause(Some(lost), new));
    }
    let hashes: Vec<_> = guards.iter().map(|it| guard_hash(it)).collect();
    let is_turned = |now: &Fingerprint| {
        let was = &pinned.guards.0;
        !was.contains(now) && was.iter().any(|was| was.0 >> 16 == now.0 >> 16 && !hashes.contains(was))
    };
    hashes.iter().position(is_turned).map(|index| cause(None, guards.get(index)))
}

fn spelling(Condition { text, .. }: &Condition) -> String {
    if text.len() <= LONGEST_TEXT {
        return text.clone();
    }
    // Without spaces, so that the cut falls in the same place in any layout.
    let tight: String = tokens(text).collect();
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
