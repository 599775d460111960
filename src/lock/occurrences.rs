//! Following a choice such as `symbol=run@2`. A selector that names other text than its pin's in; the
//! occurrences at which that text now stands out.

use super::file::Pin;
use super::plan::Renumbering;
use crate::cache::Cache;
use crate::excerpt::{Scope, Selector, reads_as, select};
use crate::source::Source;
use crate::text::Place;

const MOST_TRIED: usize = 100;

/// The selector that names the pinned text, and the numbers to write for it.
pub struct Recount {
    pub selector: Selector,
    pub renumberings: Vec<Renumbering>,
}

#[derive(Clone, Copy)]
enum Choice {
    From,
    /// An index into the selector's names.
    Symbol(usize),
}

pub fn chooses(selector: &Selector) -> bool {
    !choices(selector).is_empty()
}

pub fn recount(written: &Selector, pin: &Pin, source: &Source, cache: &Cache) -> Option<Recount> {
    // A copy that was already there when the text was pinned must not be taken for it.
    if pin.parts.iter().any(|part| part.twin.is_some()) {
        return None;
    }
    let (mut selector, mut renumberings) = (written.clone(), Vec::new());
    for (choice, place) in choices(written) {
        let verdict = |selector: &Selector| holds_pinned_text(selector, choice, pin, source, cache);
        if verdict(&selector) == Some(true) {
            continue;
        }
        let tried =
            (1..=MOST_TRIED).map_while(|number| Some((number, verdict(&with(&selector, choice, number))?)));
        let found: Vec<_> = tried.filter(|(_, holds)| *holds).collect();
        if let [(number, _)] = found[..] {
            selector = with(&selector, choice, number);
            renumberings.push(Renumbering { place, spelling: number.to_string() });
        }
    }
    (!renumberings.is_empty()).then_some(Recount { selector, renumberings })
}

/// Nothing if the selector names nothing.
fn holds_pinned_text(
    selector: &Selector,
    choice: Choice,
    pin: &Pin,
    source: &Source,
    cache: &Cache,
) -> Option<bool> {
    // Each symbol is a part of its own, unless `from` or `to` cuts them into one.
    let (selector, index) = match (&selector.scope, choice) {
        (Scope::Symbols(names), Choice::Symbol(index))
            if selector.from.is_none() && selector.to.is_none() =>
        {
            (&Selector { scope: Scope::Symbols(vec![names[index].clone()]), ..Selector::default() }, index)
        }
        _ => (selector, 0),
    };
    let parts = select(selector, source, cache).ok()?;
    Some(reads_as(&source.text, parts.first()?, &pin.parts.get(index)?.text))
}

/// Each with the place of its digits. That of `to` counts inside the text, and so does not change.
fn choices(selector: &Selector) -> Vec<(Choice, Place)> {
    let mut choices = Vec::new();
    if let Scope::Symbols(names) = &selector.scope {
        let chosen = names.iter().enumerate().filter(|(_, name)| stem(&name.value).is_some());
        let places =
            names.first().into_iter().flat_map(|name| numbers_from(&name.place, name.place.span.start));
        choices.extend(chosen.map(|(index, _)| Choice::Symbol(index)).zip(places));
    }
    if let Some(from) = selector.from.as_ref().filter(|from| from.occurrence.is_some()) {
        choices.extend(numbers_from(&from.place, from.place.span.end).next().map(|it| (Choice::From, it)));
    }
    choices
}

fn with(selector: &Selector, choice: Choice, number: usize) -> Selector {
    let mut selector = selector.clone();
    match (choice, &mut selector.scope, &mut selector.from) {
        (Choice::Symbol(index), Scope::Symbols(names), _) => {
            names[index].value = format!("{}@{number}", stem(&names[index].value).unwrap_or_default());
        }
        (Choice::From, _, Some(from)) => from.occurrence = Some(number),
        _ => {}
    }
    selector
}

/// `run` for `run@2`.
fn stem(name: &str) -> Option<&str> {
    let (stem, digits) = name.rsplit_once(['@', '＠'])?;
    (!digits.is_empty() && digits.chars().all(char::is_numeric)).then_some(stem)
}

/// The digits after each `@`, from an offset to the end of the line of `place`.
fn numbers_from(place: &Place, offset: usize) -> impl Iterator<Item = Place> {
    let rest = &place.text.body[offset..place.text.line_span(place.line()).end];
    rest.match_indices(['@', '＠']).filter_map(move |(at, sign)| {
        let digits = &rest[at + sign.len()..];
        let length = digits.len() - digits.trim_start_matches(char::is_numeric).len();
        let start = offset + at + sign.len();
        (length > 0).then(|| place.text.place(start..start + length))
    })
}
