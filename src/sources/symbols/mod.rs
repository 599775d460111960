//! Finds the definitions in source code. Takes a file's path and text, and returns its symbols.

mod branches;
mod c;
mod collect;
mod find;
mod index;
mod lead_in;
mod name;
mod patterns;
#[cfg(test)]
mod tests;

use std::ops::Range;

use serde::{Deserialize, Serialize};

pub use find::{find, matching, suggestion};

use crate::base::text::LineRange;
use crate::sources::languages::{Facts, read_trees};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Symbol {
    /// With its owners, joined by `.`: `Clock.tick`.
    pub name: String,
    pub kind: Kind,
    /// With the comments, attributes and decorators directly above.
    pub lines: LineRange,
    /// The bytes of a constant's or variable's initial value.
    pub value: Option<Range<usize>>,
    /// How many other symbols enclose this one.
    pub depth: usize,
    /// Declared inside a function's body. An outline leaves these out.
    pub is_local: bool,
    /// Only announced here, like a prototype in C or an overload's signature in TypeScript.
    pub is_declaration: bool,
    /// One entry of the file's index, which says nothing about this symbol itself; see `index.rs`.
    index_entry: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    Function,
    Method,
    Type,
    Constant,
    Module,
}

/// The symbols in the order of the file. `None` for a language without a grammar, or for a text that runs out
/// of the parser's budget.
pub fn outline(path: &str, text: &str) -> Option<Vec<Symbol>> {
    let facts = Facts::of_path(path);
    let grammar = facts.grammar?;
    let simplified = grammar.has_preprocessor.then(|| c::simplify(text));
    let simplified =
        simplified.or_else(|| grammar.misreads_margin_comments.then(|| without_margin_comments(text)));
    let text = simplified.as_deref().unwrap_or(text);
    let patterns = patterns::Patterns::of(grammar);
    let symbols_of = |text: &str| {
        read_trees(facts, text, |trees| {
            let mut symbols = Vec::new();
            trees.iter().for_each(|tree| collect::symbols(tree, &patterns, text, &mut symbols));
            symbols
        })
    };
    let mut symbols = symbols_of(text)?;
    for variant in if grammar.reads_first_branch_only { branches::variants(text) } else { Vec::new() } {
        // A definition that goes on past its branch is one that we have, under another first line.
        let is_new = |Symbol { lines, .. }: &Symbol| {
            let branch = variant.uncovered.partition_point(|branch| branch.end <= lines.last);
            variant.uncovered.get(branch).is_some_and(|branch| branch.start <= lines.first)
        };
        symbols.extend(symbols_of(&variant.text)?.into_iter().filter(is_new));
        symbols.sort_by_key(|symbol| symbol.lines.first);
        // An `#else` in a string hid nothing.
        symbols.dedup();
    }
    index::build(&mut symbols);
    Some(symbols)
}

/// Overwrites with spaces each unindented `#` comment that stands above indented code.
fn without_margin_comments(text: &str) -> String {
    let mut is_above_indented = false;
    let mask = |line: &str| {
        let code = line.trim_start();
        if !code.is_empty() && !code.starts_with('#') {
            is_above_indented = code.len() < line.len();
        }
        // A line with three quotes may be the end of a string.
        let is_masked = is_above_indented && line.starts_with('#') && !line.contains("\"\"\"");
        if is_masked { " ".repeat(line.len()) } else { line.into() }
    };
    let mut lines: Vec<String> = text.rsplit('\n').map(mask).collect();
    lines.reverse();
    lines.join("\n")
}
