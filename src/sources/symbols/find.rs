//! Looks up a symbol. Takes a name as the author wrote it and a file's symbols. Returns the one symbol that
//! is meant, or an error that lists the candidates.

use std::cmp::Reverse;

use super::{Kind, Symbol, index, name};
use crate::base::diagnostic::{Diagnostic, list_some, nearest, shorten};
use crate::base::text::LineRange;
use crate::sources::languages::{Facts, LANGUAGES};

const MOST_LISTED: usize = 12;
const MOST_SCANNED: usize = 3_000;
const MOST_COMPARED: usize = 40;
const OTHER_SELECTORS: &str = r#"`block="text"`, `region=NAME` or `from="text" to="text"`"#;

/// The one symbol that `query` names (`tick`, `Clock.tick`, `Clock::tick`, `tick@2`) among the whole
/// `outline` of the file at `path`. The caller adds the place to a problem.
pub fn find<'a>(path: &str, symbols: Option<&'a [Symbol]>, query: &str) -> Result<&'a Symbol, Diagnostic> {
    let symbols = symbols.ok_or_else(|| no_outline(path))?;
    let plain = reading(symbols, query);
    let (wanted, occurrence) = split_occurrence(&plain);
    let candidates = candidates(symbols, wanted);
    if candidates.is_empty() {
        return Err(missing(path, symbols, wanted));
    }
    let chosen = match occurrence {
        Some(number) => number.checked_sub(1).and_then(|index| candidates.get(index).copied()),
        None => obvious(&candidates),
    };
    chosen.ok_or_else(|| {
        let (wanted, count) = (shorten(wanted), candidates.len());
        let problem = if occurrence.is_some() {
            let message = format!("`{path}` has no `{}`: the last is `{wanted}@{count}`", shorten(query));
            Diagnostic::error("symbol-missing", message)
        } else {
            Diagnostic::error("symbol-ambiguous", format!("`{wanted}` names {count} symbols in `{path}`"))
        };
        with_choices(problem, symbols, &candidates)
    })
}

/// The symbols that `query` may mean, each with the name that means it alone.
pub fn matching<'a>(symbols: &'a [Symbol], query: &str) -> Vec<(&'a Symbol, String)> {
    let plain = reading(symbols, query);
    let (wanted, occurrence) = split_occurrence(&plain);
    let all = candidates(symbols, wanted);
    let meant = match occurrence {
        Some(number) => Vec::from_iter(all.get(number.wrapping_sub(1)).copied()),
        None => obvious(&all).map_or(all, |symbol| vec![symbol]),
    };
    meant.into_iter().take(MOST_LISTED).map(|symbol| (symbol, spelling(symbols, symbol))).collect()
}

/// The symbols outside of functions, each by the name that means it alone.
pub fn listing(path: &str, symbols: Option<&[Symbol]>) -> Result<Vec<(String, LineRange)>, Diagnostic> {
    let symbols = symbols.ok_or_else(|| no_outline(path))?;
    let entry = |symbol: &Symbol| (spelling(symbols, symbol).trim_matches('"').into(), symbol.lines);
    Ok(symbols.iter().filter(|symbol| !symbol.is_local).map(entry).collect())
}

/// The `tick` of `Clock.tick`.
pub fn last_segment(name: &str) -> &str {
    name.rsplit('.').next().unwrap_or(name)
}

/// The name of each symbol that `query` may mean ends with one of these.
pub fn last_segments_meant(query: &str) -> [String; 2] {
    [name::plain(query), name::plain_from_notation(query)]
        .map(|it| last_segment(split_occurrence(&it).0).into())
}

/// The query in the form that symbols are named in. A notation such as Ruby's `Clock#tick` is tried only if
/// the query names nothing as it stands.
fn reading(symbols: &[Symbol], query: &str) -> String {
    let names_some = |plain: &String| !candidates(symbols, split_occurrence(plain).0).is_empty();
    let plain = name::plain(query);
    let other = (!names_some(&plain)).then(|| name::plain_from_notation(query));
    other.filter(names_some).unwrap_or(plain)
}

fn split_occurrence(query: &str) -> (&str, Option<usize>) {
    match query.rsplit_once('@') {
        Some((name, digits)) if !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()) => {
            (name, Some(digits.parse().unwrap_or(usize::MAX)))
        }
        _ => (query, None),
    }
}

/// The symbols with exactly this name, or else those whose name ends with it.
fn candidates<'a>(symbols: &'a [Symbol], wanted: &str) -> Vec<&'a Symbol> {
    let mut found = index::ending_with(symbols, wanted);
    if found.iter().any(|symbol| symbol.name == wanted) {
        found.retain(|symbol| symbol.name == wanted);
    }
    found
}

/// The only candidate, or the only definition among declarations of the same name, or a class among its
/// constructors.
fn obvious<'a>(candidates: &[&'a Symbol]) -> Option<&'a Symbol> {
    let chosen = *candidates.iter().min_by_key(|symbol| symbol.is_declaration)?;
    let constructs = |other: &Symbol| {
        chosen.kind == Kind::Type
            && other.name.rsplit_once('.').is_some_and(|(owner, _)| owner == chosen.name)
    };
    let gives_way = |other: &Symbol| {
        constructs(other) || other.is_declaration && !chosen.is_declaration && other.name == chosen.name
    };
    candidates.iter().all(|&other| std::ptr::eq(other, chosen) || gives_way(other)).then_some(chosen)
}

fn with_choices(problem: Diagnostic, symbols: &[Symbol], candidates: &[&Symbol]) -> Diagnostic {
    let listed = &candidates[..candidates.len().min(MOST_LISTED)];
    let spellings: Vec<_> = listed.iter().map(|symbol| spelling(symbols, symbol)).collect();
    let width = spellings.iter().map(|spelling| spelling.chars().count()).max().unwrap_or_default();
    let rows = listed.iter().zip(&spellings).map(|(symbol, spelling)| {
        let unit = if symbol.lines.count() == 1 { "line" } else { "lines" };
        let remark = if symbol.is_declaration { " (declaration)" } else { "" };
        format!("{spelling:width$}  {unit} {}{remark}", symbol.lines)
    });
    let unlisted = candidates.len() - listed.len();
    let hint = match spellings.as_slice() {
        [only] => format!("write `{only}`"),
        _ => format!("write one of these in its place, such as `{}`", spellings[0]),
    };
    problem.detail(rows).detail((unlisted > 0).then(|| format!("and {unlisted} more"))).hint(hint)
}

/// What to write to get this symbol and no other.
fn spelling(symbols: &[Symbol], symbol: &Symbol) -> String {
    let namesakes = candidates(symbols, &symbol.name);
    let is_this = |other: &Symbol| std::ptr::eq(other, symbol);
    let spelling = if obvious(&namesakes).is_some_and(is_this) {
        symbol.name.clone()
    } else {
        format!("{}@{}", symbol.name, namesakes.iter().take_while(|other| !is_this(other)).count() + 1)
    };
    if spelling.contains(' ') { format!("\"{spelling}\"") } else { spelling }
}

fn missing(path: &str, symbols: &[Symbol], wanted: &str) -> Diagnostic {
    let hint = match suggestion(symbols, wanted) {
        Some(name) => format!("did you mean `{name}`?"),
        None if symbols.is_empty() => {
            format!("no definitions were found in it; quote it by {OTHER_SELECTORS}")
        }
        None => {
            // A file that is one class or namespace is better described by what that holds.
            let is_alone = |depth| symbols.iter().filter(|symbol| symbol.depth == depth).count() == 1;
            let deepest = (0..).find(|&depth| !is_alone(depth)).unwrap_or_default();
            let outline = symbols.iter().filter(|symbol| symbol.depth <= deepest && !symbol.is_local);
            format!("it has {}", list_some(outline.map(|symbol| format!("`{}`", shorten(&symbol.name)))))
        }
    };
    Diagnostic::error("symbol-missing", format!("`{path}` has no symbol `{}`", shorten(wanted))).hint(hint)
}

/// Tries the name as written and then its last segment, which finds a method that has changed its owner.
pub fn suggestion<'a>(symbols: &'a [Symbol], wanted: &str) -> Option<&'a str> {
    let last = wanted.rsplit('.').next()?;
    let closest = |wanted: &str| {
        let owners = wanted.matches('.').count();
        let tail =
            |name: &'a str| name.rmatch_indices('.').nth(owners).map_or(name, |(at, _)| &name[at + 1..]);
        let tails = symbols.iter().take(MOST_SCANNED).map(|symbol| tail(&symbol.name));
        let mut names: Vec<_> = tails.map(|name| (Reverse(shared_ends(wanted, name)), name)).collect();
        if names.len() > MOST_COMPARED {
            names.select_nth_unstable(MOST_COMPARED);
            names.truncate(MOST_COMPARED);
        }
        names.sort_unstable();
        nearest(wanted, names.into_iter().map(|(_, name)| name))
    };
    let moved = || candidates(symbols, last).first().map(|symbol| symbol.name.as_str());
    // A long owner that both share does not make two members alike.
    let has_like_end = |name: &&str| nearest(last, name.rsplit('.').next()).is_some();
    moved().or_else(|| closest(wanted).filter(has_like_end)).or_else(|| closest(last))
}

/// A cheap measure of likeness, to pick the few names that are worth an edit distance. A typo leaves the
/// start and the end of a name as they were.
fn shared_ends(a: &str, b: &str) -> usize {
    let is_same = |(a, b): &(u8, u8)| a.eq_ignore_ascii_case(b);
    let start = a.bytes().zip(b.bytes()).take_while(is_same).count();
    let end = a.bytes().rev().zip(b.bytes().rev()).take_while(is_same).count();
    (start + end).min(a.len()).saturating_sub(a.len().abs_diff(b.len()) / 2)
}

fn no_outline(path: &str) -> Diagnostic {
    let hint = format!("quote this file by {OTHER_SELECTORS}");
    if Facts::of_path(path).grammar.is_some() {
        let message = format!("`{path}` is too large or tangled to find symbols in");
        return Diagnostic::error("symbol-unreadable", message).hint(hint);
    }
    let known: Vec<_> = LANGUAGES.iter().filter(|it| it.grammar.is_some()).map(|it| it.name).collect();
    Diagnostic::error("symbol-language", format!("symbols are not known for the language of `{path}`"))
        .detail([format!("They are known for {}.", known.join(", "))])
        .hint(hint)
}
