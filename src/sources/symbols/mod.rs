//! Finds the definitions in source code. Takes a file's path and text, and returns its symbols.

mod branches;
mod c;
mod collect;
mod find;
mod index;
mod lead_in;
mod name;
mod patterns;
mod symbol;
#[cfg(test)]
mod tests;

pub use symbol::{Kind, Symbol};

pub use find::{find, last_segment, last_segments_meant, listing, matching, suggestion};

use crate::base::site_path;
use crate::sources::languages::{Facts, Flaw, read_trees, without_magics};

/// The symbols in the order of the file. `None` for a language without a grammar, or for a text that runs out
/// of the parser's budget.
pub fn outline(path: &str, text: &str) -> Option<Vec<Symbol>> {
    let facts = Facts::of_path(path);
    let grammar = facts.grammar?;
    let simplified = match grammar.flaw {
        Some(Flaw::Preprocessor) => Some(c::simplify(text)),
        Some(Flaw::MarginComments) => Some(without_margin_comments(text)),
        _ => site_path::is_notebook(path).then(|| without_magics(text)),
    };
    let (text, definitions) = (simplified.as_deref().unwrap_or(text), grammar.definitions());
    let symbols_of = |text: &str| {
        read_trees(facts, text, |trees| {
            let mut symbols = Vec::new();
            trees.iter().for_each(|tree| collect::symbols(tree, definitions, text, &mut symbols));
            symbols
        })
    };
    let mut symbols = symbols_of(text)?;
    for variant in
        if grammar.flaw == Some(Flaw::FirstBranchOnly) { branches::variants(text) } else { Vec::new() }
    {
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
