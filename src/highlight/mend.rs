//! A context of a grammar in; the same, taught some newer syntax, out.

use syntect::parsing::Regex;
use syntect::parsing::syntax_definition::{Context, Pattern};

/// A context of the JavaScript grammar, part of an expression there, and what replaces that part.
const JAVASCRIPT: [(&str, &str, &str); 2] = [
    // `export class` and `export function`, which the grammar knows only after `default`.
    ("export-extended", r"\bdefault\b", r"\bdefault\b|(?=\b(?:async|class|function)\b)"),
    // `1_000` and `1n`.
    ("literal-number", r"\b[0-9]+(\.[0-9]*)?", r"\b[0-9][0-9_]*(\.[0-9_]*|n)?"),
];

pub fn mend(grammar: &str, name: &str, context: &mut Context) {
    for (_, old, new) in JAVASCRIPT.iter().filter(|mend| grammar == "JavaScript" && name == mend.0) {
        for pattern in &mut context.patterns {
            if let Pattern::Match(pattern) = pattern {
                pattern.regex = Regex::new(pattern.regex.regex_str().replace(old, new));
            }
        }
    }
}
