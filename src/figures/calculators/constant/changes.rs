//! Finds where a source changes a variable after giving it its first value, as `SPEED *= 2` does. Takes the source and
//! the variable, and returns those lines. It goes by names, and so works in every language.

use crate::base::cache::Cache;
use crate::sources::files::Source;
use crate::sources::highlight::{Literals, Matter};
use crate::sources::symbols::{Kind, Symbol};

/// A declaration with one of these words cannot be assigned again.
const FIXED: [&str; 4] = ["const", "constexpr", "final", "define"];
/// Words that may stand before an assignment. Any other, such as `let` or `int`, declares a new variable.
const BEFORE_STATEMENT: [&str; 7] = ["else", "do", "then", "return", "try", "begin", "await"];
const GLOBAL_OBJECTS: [&str; 2] = ["window", "globalThis"];
const COMPOUND: [&str; 17] = [
    "++", "--", "+=", "-=", "*=", "/=", "%=", "^=", "|=", "&=", "**=", "//=", "<<=", ">>=", ">>>=", "||=",
    "&&=",
];

pub struct Change {
    pub line: usize,
    /// It builds on the old value, as `*=` does, and stands in no function.
    pub is_sure: bool,
    /// Nothing stands before the name, as `config.` may.
    pub is_bare: bool,
}

#[derive(PartialEq)]
enum Use {
    Declares,
    Assigns,
    Updates,
    Reads,
}

/// What stands before a first value in its statement, such as `static int SPEED = `.
pub fn declaration(source: &Source, value: usize) -> &str {
    let text = &source.text;
    text.body[text.line_span(text.line_at(value)).start..value].rsplit(';').next().unwrap_or_default()
}

pub fn is_fixed(declaration: &str) -> bool {
    !declaration.contains('{') && declaration.split(|it| !is_in_name(it)).any(|word| FIXED.contains(&word))
}

/// `name` may have its owner in front, as in `Config.SPEED`. `value` is the offset of its first value, or `None` if
/// that is in another file.
pub fn of(source: &Source, name: &str, value: Option<usize>, cache: &Cache) -> Vec<Change> {
    let text = &source.text;
    let (owner, name) = name
        .rsplit_once('.')
        .map_or(("", name), |(owner, name)| (owner.rsplit('.').next().unwrap_or(owner), name));
    let mentions = text.body.match_indices(name).map(|(at, _)| at).filter(|at| {
        !text.body[..*at].ends_with(is_in_name) && !text.body[at + name.len()..].starts_with(is_in_name)
    });
    let use_at = |at: usize| {
        let line = text.line_span(text.line_at(at));
        classify(&text.body[line.start..at], &text.body[at + name.len()..line.end], owner, &source.path)
    };
    let uses: Vec<_> = mentions.map(|at| (at, use_at(at))).collect();
    let own_name = uses.iter().map(|(at, _)| *at).rfind(|at| Some(*at) < value);
    let changes =
        |(at, kind): &&(usize, Use)| matches!(kind, Use::Assigns | Use::Updates) && Some(*at) != own_name;
    if value.is_some_and(|it| is_fixed(declaration(source, it))) || !uses.iter().any(|it| changes(&it)) {
        return Vec::new();
    }
    let colours = source.colours(cache);
    let is_code = |at: usize| {
        let line = text.line_at(at);
        let pieces = colours.pieces(line, text.line(line), Literals::Strings);
        pieces
            .iter()
            .all(|(run, matter)| !run.contains(&(at - text.line_span(line).start)) || *matter == Matter::Code)
    };
    let symbols = source.symbols(cache).unwrap_or_default();
    let home = value.and_then(|it| function_around(symbols, text.line_at(it)));
    let has_its_own = value.is_none()
        && uses.iter().any(|(at, kind)| {
            let line = text.line_at(*at);
            *kind == Use::Declares
                && function_around(symbols, line).is_none()
                && !text.line(line).contains("extern ")
        });
    let change = |(at, kind): &(usize, Use)| {
        let line = text.line_at(*at);
        let function = function_around(symbols, line).filter(|it| Some(*it) != home);
        let is_outside = home.is_some_and(|home| !home.lines.contains(line));
        let is_bare = !text.body[..*at].ends_with(['.', ':']);
        let is_local = is_bare && has_its_own
            || function.is_some_and(|function| {
                let inside =
                    || uses.iter().filter(|(other, _)| function.lines.contains(text.line_at(*other)));
                let says_global = |other: &usize| {
                    ["global", "nonlocal"]
                        .iter()
                        .any(|it| text.line(text.line_at(*other)).trim_start().starts_with(it))
                };
                is_bare
                    && match source.path.rsplit('.').next() {
                        Some("py" | "php") => !inside().any(|(other, _)| says_global(other)),
                        _ => inside().any(|(other, it)| {
                            other < at && *it == Use::Declares && Some(*other) != own_name
                        }),
                    }
            });
        (!is_outside && !is_local && is_code(*at)).then_some(Change {
            line,
            is_sure: *kind == Use::Updates && function.is_none(),
            is_bare,
        })
    };
    uses.iter().filter(changes).filter_map(change).collect()
}

fn function_around(symbols: &[Symbol], line: usize) -> Option<&Symbol> {
    symbols.iter().rfind(|it| matches!(it.kind, Kind::Function | Kind::Method) && it.lines.contains(line))
}

fn is_in_name(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// What a line does with a name, from the text before and after it.
fn classify(before: &str, after: &str, owner: &str, path: &str) -> Use {
    let last_word = |text: &str| text[text.trim_end_matches(is_in_name).len()..].to_owned();
    let (mut before, after) = (before.trim_end_matches('$').trim_end(), after.trim_start());
    if let Some(object) = ["::", ".", "->"].iter().find_map(|sign| before.strip_suffix(sign)) {
        let word = last_word(object);
        if word != owner && !(owner.is_empty() && GLOBAL_OBJECTS.contains(&&*word)) {
            return Use::Reads;
        }
        before = object[..object.len() - word.len()].trim_end();
    }
    let assigns = |rest: &str| rest.starts_with('=') && !rest.starts_with("==") && !rest.starts_with("=>");
    // The rest of `[SPEED, size] = …` or `SPEED, size = …`.
    let after_list = after.trim_start_matches(|it: char| is_in_name(it) || ", ]}".contains(it));
    let is_listed = after.starts_with([',', ']', '}']) && assigns(after_list) && {
        let start = before.trim_end_matches(|it: char| is_in_name(it) || ", ".contains(it));
        start.is_empty() && !before.ends_with(is_in_name) && !after.starts_with(']')
            || start.trim_start().trim_start_matches([';', '(']).trim() == "["
            || start.trim() == "({"
    };
    let (word, is_in_brackets) =
        (last_word(before), before.matches('(').count() > before.matches(')').count());
    // In Lua, `--` starts a comment.
    let is_sign = |sign: &&&str| **sign != "--" || !path.ends_with(".lua");
    let is_parameter = is_in_brackets
        && after.starts_with([',', ')', ':', '='])
        && (after.contains(['{', '>']) || after.ends_with(':'));
    let is_test =
        before.split(|it| !is_in_name(it)).any(|word| ["if", "while", "for", "switch"].contains(&word));
    match () {
        () if COMPOUND.iter().filter(is_sign).any(|sign| after.starts_with(sign)) => Use::Updates,
        () if COMPOUND[..2].iter().filter(is_sign).any(|sign| before.ends_with(sign)) => Use::Updates,
        () if after.starts_with(":=")
            || !word.is_empty()
                && !BEFORE_STATEMENT.contains(&&*word)
                && (assigns(after) || after.starts_with([':', ';'])) =>
        {
            Use::Declares
        }
        () if is_parameter && !after.starts_with("==") && !is_test => Use::Declares,
        () if assigns(after) && !(is_in_brackets && before.ends_with(['(', ','])) || is_listed => {
            Use::Assigns
        }
        () => Use::Reads,
    }
}
