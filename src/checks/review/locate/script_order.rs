//! The order of the statements at the top level of a script, or in a function that has no symbol. Takes a place in a source, and returns the statements
//! that must stay above it and below it.
//!
//! Definitions and imports may change places freely, and so may two plain values that do not name each other.

use super::spot::{CONTROL_WORDS, DEFINING_WORDS, Spot, holders};
use crate::base::cache::Cache;
use crate::base::text::LineRange;
use crate::base::text::diff::{is_in_word, words};
use crate::checks::review::lock::{Hashes, Surroundings};
use crate::sources::files::{Fingerprint, Liveness, Source};
use crate::sources::languages::{Facts, scripts};
use crate::sources::symbols::Kind;

/// The languages that run a file from top to bottom.
const SCRIPTS: [&str; 16] = [
    "Batch File",
    "C#",
    "Dockerfile",
    "HTML",
    "JavaScript",
    "Julia",
    "Lua",
    "PHP",
    "PowerShell",
    "Python",
    "R",
    "Ruby",
    "Shell",
    "SQL",
    "TSX",
    "TypeScript",
];
const NOT_STATEMENTS: [&str; 11] =
    ["import", "from", "using", "require", "namespace", "function", "else", "end", "fi", "done", "esac"];
/// How many statements are recorded on each side, and how many lines away we look for them.
const REACH: usize = 6;
const FURTHEST: usize = 1_000;

/// The statements above the spot and those below it, each nearest first.
pub fn record(spot: &Spot, cache: &Cache) -> [Hashes; 2] {
    let (source, text, range) = (spot.source, &spot.source.text, spot.code);
    let language = language_of(source);
    // In a function that has a symbol, `judge` compares the order.
    let is_in_function = spot.symbol.is_none()
        && spot
            .blocks
            .iter()
            .any(|&it| defines_a_function(text.line(it)) && !text.line(it).contains("class "));
    if spot.is_statement || !SCRIPTS.contains(&language) && !is_in_function {
        return Default::default();
    }
    let in_html = (language == "HTML").then(|| scripts(&text.body));
    let is_statement = |number: usize| {
        let end = text.line_span(number).end;
        in_html.as_ref().is_none_or(|all| all.iter().any(|it| (it.start_byte..it.end_byte).contains(&end)))
            && is_statement(source, number, cache)
    };
    let own: Vec<_> =
        range.numbers().take(FURTHEST).filter(|&it| is_statement(it)).map(|it| text.line(it)).collect();
    if own.is_empty() {
        return Default::default();
    }
    // The statements beside the code count, and so do those beside a block that holds it.
    let parent = |number: usize| source.nesting().enclosing(number).next();
    let blocks = spot.blocks.iter().copied().take_while(|&it| !defines_a_function(text.line(it)));
    let levels: Vec<_> = [range.first].into_iter().chain(blocks).map(parent).collect();
    let matters = |&number: &usize| {
        let line = text.line(number);
        let is_on_one_side = || {
            let places = source.line_index().places_of(Fingerprint::of(line));
            places.last() < Some(&range.first) || places.first() > Some(&range.last)
        };
        levels.contains(&parent(number))
            && !spot.blocks.contains(&number)
            && is_statement(number)
            && is_on_one_side()
            && own.iter().any(|own| !are_independent(own, line))
    };
    let side = |numbers: &mut dyn Iterator<Item = usize>| {
        let statements = numbers.take(FURTHEST).filter(matters).take(REACH);
        Hashes(statements.map(|number| Fingerprint::of(text.line(number))).collect())
    };
    [side(&mut (1..range.first).rev()), side(&mut (range.last + 1..=text.line_count()))]
}

/// Whether a recorded statement now stands only on the other side of the code.
pub fn has_changed(pinned: &Surroundings, spot: &Spot) -> bool {
    let places = |&statement: &Fingerprint| spot.source.line_index().places_of(statement);
    pinned.after.0.iter().filter_map(|it| places(it).first()).any(|first| *first > spot.range.last)
        || pinned.before.0.iter().filter_map(|it| places(it).last()).any(|last| *last < spot.range.first)
}

/// A program without an extension is a script if it names its interpreter.
fn language_of(source: &Source) -> &'static str {
    match Facts::of_path(&source.path).name {
        "Plain Text" if source.text.body.starts_with("#!") => "Shell",
        name => name,
    }
}

fn is_statement(source: &Source, number: usize, cache: &Cache) -> bool {
    let line = source.text.line(number).trim();
    let first = words(line).next().map_or("", |(_, word)| word);
    let is_item = line.ends_with(',') || number > 1 && source.text.line(number - 1).trim_end().ends_with(',');
    let is_link =
        ["export {", "export *", "export default", "module.exports"].iter().any(|it| line.starts_with(it))
            || line.contains("= require(")
            || first == "use" && language_of(source) == "PHP";
    // `import "./a.js"` is there only to run that file.
    let is_run = first == "import" && line["import".len()..].trim_start().starts_with(['"', '\'']);
    let is_in_definition = || {
        let around = holders(source.symbols(cache).unwrap_or_default(), LineRange::new(number, number));
        around.iter().any(|symbol| symbol.kind != Kind::Constant)
    };
    source.liveness(cache)[number - 1] == Liveness::Live
        && (first.starts_with(is_in_word) || ["$", ".", "(", "["].contains(&first))
        && line.contains(char::is_alphanumeric)
        && !(NOT_STATEMENTS.contains(&first) && !is_run
            || is_item && !line.contains('(')
            || is_link
            || defines_a_function(line))
        && !is_in_definition()
}

/// In a language without symbols: `f() {`, `fun f(`, `void f(int a) {` or `f <- function(`.
fn defines_a_function(line: &str) -> bool {
    let Some((start, rest)) = line.trim().split_once('(') else {
        return line.trim_start().starts_with("function ");
    };
    let names: Vec<_> = start.split_whitespace().collect();
    let is_head = rest.strip_suffix('{').is_some_and(|it| it.trim_end().ends_with(')'))
        && (names.len() > 1 || rest.starts_with(')'))
        && names
            .iter()
            .all(|name| name.chars().all(|it| is_in_word(it) || it == '-') && !CONTROL_WORDS.contains(name));
    // `sub(a)` and `f = fn(a)` are calls.
    let before_name = &names[..names.len().saturating_sub(1)];
    is_head || start.contains("<- function") || before_name.iter().any(|word| DEFINING_WORDS.contains(word))
}

fn are_independent(a: &str, b: &str) -> bool {
    let names = |line, name| words(line).any(|(_, word)| word == name);
    assigned(a).zip(assigned(b)).is_some_and(|(of_a, of_b)| !names(a, of_b) && !names(b, of_a))
}

/// The name that a line such as `const SPEED = 2 * WALK;` gives a value to, if it calls nothing.
fn assigned(line: &str) -> Option<&str> {
    let (target, value) = line.split_once('=').or_else(|| line.split_once("<-"))?;
    let target = target.split(':').next()?.trim_end();
    let calls = value.contains("$(")
        || value
            .match_indices('(')
            .any(|(at, _)| value[..at].trim_end().ends_with(|it| is_in_word(it) || it == '>'));
    (target.ends_with(is_in_word) && !target.contains('(') && !calls)
        .then(|| Some(words(target).last()?.1))?
}
