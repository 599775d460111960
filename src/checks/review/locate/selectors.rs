//! Repairs a selector that has lost its pinned code, as when `run` was renamed or `run@2` became `run@3`.
//! Takes the selector, its pin and the source. Returns a selector for that code, or for what it became.

use super::likeness::likeness;
use crate::base::cache::Cache;
use crate::base::text::Lines;
use crate::base::text::diff::{is_in_word, share, words};
use crate::checks::review::lock::{Pin, PinnedPart};
use crate::sources::excerpt::{Scope, Selector, dedented, select};
use crate::sources::files::Source;
use crate::sources::symbols::{self, Symbol};

const MOST_OCCURRENCES: usize = 100;

/// Whether the selector could land on a copy of the code, as `lines=`, `from=` and `@2` can. A unique name or
/// a region marker cannot.
pub fn is_found_by_text(selector: &Selector) -> bool {
    let counts_lines = matches!(&selector.scope, Scope::Include(it) if !it.ranges().is_empty());
    counts_lines
        || matches!(selector.scope, Scope::Lines(_))
        || selector.from.is_some()
        || counts_occurrences(selector)
}

/// Whether it has a count that code outside the excerpt can shift. That of `to` is none, since it counts from the
/// excerpt's first line.
pub fn counts_occurrences(selector: &Selector) -> bool {
    selector.from.as_ref().is_some_and(|from| from.occurrence.is_some())
        || matches!(&selector.scope, Scope::Symbols(names) if names.iter().any(|it| split_count(&it.value).1.is_some()))
}

/// Corrects the counts in a selector: `run@2` becomes `run@3` once another `run` is added above it. If the
/// code has changed too, it picks the most similar occurrence. Returns `None` if no count changes.
pub fn recounted(
    written: &Selector,
    pin: &Pin,
    (source, cache): (&Source, &Cache),
    is_pinned: &dyn Fn(&PinnedPart, &Lines) -> bool,
) -> Option<Selector> {
    let mut selector = written.clone();
    // Tries each number in place of one count, and returns that which picks the part with this index.
    let best = |selector: &Selector, index: usize, set: &dyn Fn(&mut Selector, usize)| {
        let index = if selector.from.is_none() && selector.to.is_none() { index } else { 0 };
        let lines_of = |selector: &Selector| {
            select(&one_by_one(selector)[index], source, cache).ok()?.into_iter().next()
        };
        let (part, as_written, mut trial) = (pin.parts.get(index)?, lines_of(selector), selector.clone());
        let mut similar = Vec::new();
        for number in 1..=MOST_OCCURRENCES {
            set(&mut trial, number);
            let Some(lines) = lines_of(&trial) else { break };
            if is_pinned(part, &lines) {
                return Some(number);
            }
            // Skip exact copies, which are known to be other code here. Picking one would hide the change.
            let (text, is_written) = (dedented(&source.text, &lines), Some(&lines) == as_written.as_ref());
            similar.extend(
                (text != part.text || is_written).then(|| (likeness(&part.text, &text), is_written, number)),
            );
        }
        similar.into_iter().max_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1))).map(|(.., number)| number)
    };
    let names = if let Scope::Symbols(names) = &written.scope { &names[..] } else { &[] };
    for (index, name) in names.iter().enumerate().filter(|(_, it)| split_count(&it.value).1.is_some()) {
        let set = |selector: &mut Selector, number: usize| {
            if let Scope::Symbols(names) = &mut selector.scope {
                names[index].value = format!("{}@{number}", split_count(&name.value).0);
            }
        };
        let number = best(&selector, index, &set)?;
        set(&mut selector, number);
    }
    if written.from.as_ref().is_some_and(|from| from.occurrence.is_some()) {
        let set =
            |it: &mut Selector, number| it.from.iter_mut().for_each(|from| from.occurrence = Some(number));
        let number = best(&selector, 0, &set)?;
        set(&mut selector, number);
    }
    (selector.to_string() != written.to_string()).then_some(selector)
}

/// A selector for each part: `symbol=a` and `symbol=b` for `symbol=a,b`. One with `from` or `to` has only one.
pub fn one_by_one(selector: &Selector) -> Vec<Selector> {
    let alone = |name| Selector { scope: Scope::Symbols(vec![name]), ..Selector::default() };
    match &selector.scope {
        Scope::Symbols(names) if selector.from.is_none() && selector.to.is_none() => {
            names.iter().cloned().map(alone).collect()
        }
        _ => vec![selector.clone()],
    }
}

/// Replaces each name that the file lacks with the name of the symbol whose body is most like the pinned one.
pub fn renamed(written: &Selector, pin: &Pin, (source, cache): (&Source, &Cache)) -> Option<Selector> {
    let (mut selector, symbols) = (written.clone(), source.symbols(cache)?);
    let Scope::Symbols(names) = &mut selector.scope else { return None };
    let find = |name: &str| symbols::find(&source.path, Some(symbols), name).ok();
    for (name, part) in names.iter_mut().zip(&pin.parts).filter(|(name, _)| find(&name.value).is_none()) {
        let symbol = by_body(part, &name.value, source, symbols)?;
        // Write as many owners as the old name had (`tick`, not `Clock.tick`), if that names the symbol.
        let owners = name.value.replace("::", ".").matches('.').count();
        let short = symbol
            .name
            .rmatch_indices('.')
            .nth(owners)
            .map_or(&*symbol.name, |(at, _)| &symbol.name[at + 1..]);
        let counted = (1..=MOST_OCCURRENCES).map(|number| format!("{}@{number}", symbol.name));
        let mut spellings = [short.into(), symbol.name.clone()].into_iter().chain(counted);
        name.value =
            spellings.find(|it| !it.contains(' ') && find(it).is_some_and(|it| std::ptr::eq(it, symbol)))?;
    }
    Some(selector)
}

/// Finds a renamed symbol: the one whose lines are most like the pinned text, ignoring its own name. At least
/// half of the lines must agree, and a tie gives `None`.
pub fn by_body<'a>(
    part: &PinnedPart,
    old_name: &str,
    source: &Source,
    symbols: &'a [Symbol],
) -> Option<&'a Symbol> {
    const MOST_COMPARED: usize = 3_000;
    fn lines<'t>(text: &'t str, name: &str) -> Vec<Vec<&'t str>> {
        let name = name.rsplit(['.', ':']).next().unwrap_or(name);
        let line = |line| words(line).map(|(_, word)| word).filter(|word| *word != name).collect::<Vec<_>>();
        let mut lines: Vec<_> =
            text.lines().map(line).filter(|it| it.iter().any(|word| word.starts_with(is_in_word))).collect();
        // Without its name, the first line is much the same in every function.
        lines.drain(..usize::from(lines.len() > 1));
        lines
    }
    let old = lines(&part.text, old_name);
    let is_of_its_size = |symbol: &&Symbol| symbol.lines.count() <= 4 * part.text.lines().count() + 8;
    let score = |symbol: &'a Symbol| {
        let text = &source.text;
        let new = &text.body[text.line_span(symbol.lines.first).start..text.line_span(symbol.lines.last).end];
        (share(old.iter(), lines(new, &symbol.name).iter()), symbol)
    };
    let mut scores: Vec<_> = symbols.iter().filter(is_of_its_size).take(MOST_COMPARED).map(score).collect();
    scores.sort_by(|a, b| b.0.total_cmp(&a.0));
    match scores[..] {
        [(best, symbol), ref rest @ ..] if best >= 0.5 && rest.first().is_none_or(|next| next.0 < best) => {
            Some(symbol)
        }
        _ => None,
    }
}

/// `run` and `2` for `run@2`.
pub fn split_count(name: &str) -> (&str, Option<&str>) {
    match name.rsplit_once(['@', '＠']) {
        Some((stem, digits)) if !digits.is_empty() && digits.chars().all(char::is_numeric) => {
            (stem, Some(digits))
        }
        _ => (name, None),
    }
}
