//! Teaches syntect's grammars some newer syntax, such as Java's `"""` strings. Takes one context of a
//! grammar, and adds rules to it.

use syntect::parsing::syntax_definition::{Context, MatchOperation, Pattern};

use super::own::{self, Then};

pub fn mend(grammar: &str, name: &str, context: &mut Context) {
    match grammar {
        // C23 allows `1'000`, whose quote would otherwise open a character literal.
        "C" | "Objective-C" if name == "numbers" => {
            context
                .patterns
                .insert(0, own::pattern((r"\b[0-9][\w.]*(?:'\w[\w.]*)+", "constant", Then::Stay)));
        }
        "Java" => open_before_strings(context, r#"""""#, "java-text-block"),
        "C#" => open_before_strings(context, r#"\$*("{3,})"#, "c-sharp-raw-string"),
        _ => {}
    }
}

/// If a string can start in this context, tries the pattern `opening` first. It leads to our context
/// `inside`.
fn open_before_strings(context: &mut Context, opening: &'static str, inside: &'static str) {
    let opens_string = |pattern: &Pattern| {
        let Pattern::Match(rule) = pattern else { return None };
        let groups = rule.captures.iter().flatten().flat_map(|(_, scopes)| scopes);
        let mut scopes = rule.scope.iter().chain(groups).map(|scope| scope.build_string());
        let is_opening = rule.regex.regex_str().contains('"')
            && scopes.any(|scope| scope.starts_with("punctuation.definition.string.begin"));
        is_opening.then_some(if matches!(rule.operation, MatchOperation::Set(_)) {
            Then::Become(inside)
        } else {
            Then::Enter(inside)
        })
    };
    let first = context.patterns.iter().enumerate().find_map(|(index, it)| Some((index, opens_string(it)?)));
    if let Some((index, then)) = first {
        context.patterns.insert(index, own::pattern((opening, "", then)));
    }
}
