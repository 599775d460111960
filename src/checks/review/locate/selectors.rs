//! Repairs a selector that has lost its pinned code, as when `run` was renamed or `run@2` became `run@3`.
//! Takes the selector, its pin and the source. Returns a selector for that code, or for what it became.

use super::likeness::likeness;
use crate::base::cache::Cache;
use crate::base::text::Lines;
use crate::base::text::diff::{is_in_word, share, words};
use crate::checks::review::lock::{Part, Pin};
use crate::sources::excerpt::{Scope, Selector, dedented, select};
use crate::sources::files::Source;
use crate::sources::symbols::{self, Symbol};

const MOST_OCCURRENCES: usize = 100;

/// Which `@N` of a selector is meant: that of `from="text"@2`, or that of a name in `symbol=run@2`.
#[derive(Clone, Copy)]
enum Count {
    From,
    /// Holds the index of the name in the selector's list.
    Symbol(usize),
}

/// Whether the selector could land on a copy of the code, as `lines=`, `from=` and `@2` can. A unique name or
/// a region marker cannot.
pub fn is_found_by_text(selector: &Selector) -> bool {
    let counts_lines = matches!(&selector.scope, Scope::Include(it) if !it.ranges().is_empty());
    counts_lines
        || matches!(selector.scope, Scope::Lines(_))
        || selector.from.is_some()
        || counts_occurrences(selector)
}

pub fn counts_occurrences(selector: &Selector) -> bool {
    !counts(selector).is_empty()
}

/// Corrects the counts in a selector: `run@2` becomes `run@3` once another `run` is added above it. If the
/// code has changed too, it picks the most similar occurrence. Returns `None` if no count changes.
pub fn recounted(
    written: &Selector,
    pin: &Pin,
    (source, cache): (&Source, &Cache),
    is_pinned: &dyn Fn(&Part, &Lines) -> bool,
) -> Option<Selector> {
    let mut selector = written.clone();
    for count in counts(written) {
        let (alone, part) = on_its_own(&selector, count, pin)?;
        let lines_of = |selector: &Selector| select(selector, source, cache).ok()?.into_iter().next();
        let tried = (1..=MOST_OCCURRENCES)
            .map_while(|number| Some((number, lines_of(&with(&alone.0, alone.1, number))?)));
        let tried: Vec<_> = tried.collect();
        let as_written = lines_of(&alone.0);
        let most_similar = || {
            let texts = tried.iter().map(|(number, lines)| (*number, lines, dedented(&source.text, lines)));
            // Skip exact copies, which are known to be other code here. Picking one would hide the change.
            let texts =
                texts.filter(|(_, lines, text)| *text != part.text || Some(*lines) == as_written.as_ref());
            let ranked = texts.map(|(number, lines, text)| {
                (likeness(&part.text, &text), Some(lines) == as_written.as_ref(), number)
            });
            ranked.max_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1))).map(|(.., number)| number)
        };
        let same = tried.iter().find(|(_, lines)| is_pinned(part, lines)).map(|(number, _)| *number);
        selector = with(&selector, count, same.or_else(most_similar)?);
    }
    (selector.to_string() != written.to_string()).then_some(selector)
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
    part: &Part,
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

/// Isolates the part that one count picks, so that other numbers can be tried for it. For the second name of
/// `symbol=a,b@2`, it returns `symbol=b@2`, the count in that selector, and the pinned part for `b`. A
/// selector with `from` or `to` has only one part, and stays whole.
fn on_its_own<'p>(selector: &Selector, count: Count, pin: &'p Pin) -> Option<((Selector, Count), &'p Part)> {
    match (&selector.scope, count) {
        (Scope::Symbols(names), Count::Symbol(index)) if selector.from.is_none() && selector.to.is_none() => {
            let alone = Selector { scope: Scope::Symbols(vec![names[index].clone()]), ..Selector::default() };
            Some(((alone, Count::Symbol(0)), pin.parts.get(index)?))
        }
        _ => Some(((selector.clone(), count), pin.parts.first()?)),
    }
}

/// The counts that code outside the excerpt can shift. That of `to` is not one, since it counts from the
/// excerpt's first line.
fn counts(selector: &Selector) -> Vec<Count> {
    let names = if let Scope::Symbols(names) = &selector.scope { &names[..] } else { &[] };
    let counted = (0..names.len()).filter(|&index| split_count(&names[index].value).1.is_some());
    let from = selector.from.as_ref().and_then(|from| from.occurrence).map(|_| Count::From);
    counted.map(Count::Symbol).chain(from).collect()
}

fn with(selector: &Selector, count: Count, number: usize) -> Selector {
    let mut selector = selector.clone();
    match (count, &mut selector.scope, &mut selector.from) {
        (Count::Symbol(index), Scope::Symbols(names), _) => {
            names[index].value = format!("{}@{number}", split_count(&names[index].value).0);
        }
        (Count::From, _, Some(from)) => from.occurrence = Some(number),
        _ => {}
    }
    selector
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
