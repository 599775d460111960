//! Keeps a printed `--accept=CHAPTER:LINE` working after the author has edited the prose, as we asked them to.
//! Takes the names that were typed, and returns them with today's lines.

use std::collections::BTreeSet;

use super::acceptance::Acceptance;
use super::stage::{Reviewed, Side};

/// `open` has every name that could be accepted.
pub fn with_todays_lines(
    acceptance: &Acceptance,
    reviewed: &[Reviewed],
    open: &BTreeSet<String>,
) -> Acceptance {
    let Acceptance::Only(names) = acceptance else { return Acceptance::All };
    let sides: Vec<_> = reviewed.iter().flat_map(|excerpt| &excerpt.sides).collect();
    let today = |name: &String| match open.contains(name) {
        true => name.clone(),
        false => {
            by_pin(name, &sides, open).or_else(|| by_line(name, &sides, open)).unwrap_or_else(|| name.clone())
        }
    };
    Acceptance::Only(names.iter().map(|spellings| spellings.each_ref().map(today)).collect())
}

/// `a.md:7@d73c9da7` is the excerpt with that pin, wherever in the chapter it stands.
fn by_pin(name: &str, sides: &[&Side], open: &BTreeSet<String>) -> Option<String> {
    let (line, id) = name.rsplit_once('@')?;
    let chapter = line.rsplit_once(':')?.0;
    let owners = sides.iter().filter(|it| it.usage.request.place.text.name == chapter);
    let lines = owners.filter(|it| it.pin().is_some_and(|pin| pin.id == id)).map(|it| it.usage.line());
    // An excerpt and a copy of it share a pin, until `pin` has given the copy its own.
    match lines.collect::<Vec<_>>().as_slice() {
        [only] => Some(only.clone()),
        several => several.iter().find(|it| *it == line && open.contains(*it)).cloned(),
    }
}

/// A line that names nothing means the nearest excerpt, if that is the only change in its chapter.
fn by_line(name: &str, sides: &[&Side], open: &BTreeSet<String>) -> Option<String> {
    let split = |name: &str| {
        name.rsplit_once(':').and_then(|(file, line)| Some((file.to_owned(), line.parse().ok()?)))
    };
    let (chapter, wanted): (String, f64) = split(name)?;
    let distance = |name: &String| split(name).filter(|it| it.0 == chapter).map(|it| (it.1 - wanted).abs());
    let changes: Vec<_> = open.iter().filter(|it| distance(it).is_some()).collect();
    let [only] = changes[..] else { return None };
    let mut others = sides.iter().map(|it| it.usage.line()).filter(|it| it != only);
    others.all(|other| distance(&other).is_none_or(|it| Some(it) > distance(only))).then(|| only.clone())
}
