//! Guesses which name a line of code defines, so that search can rank definitions first. Takes the line, and
//! returns the name.
//!
//! It goes by the shape of the line. That is enough for ranking, and works in any language and on fragments
//! that no parser would take.

use serde::Serialize;

/// The defined name follows one of these.
const DECLARING: &[&str] = &[
    "class",
    "def",
    "define",
    "defmodule",
    "defp",
    "enum",
    "fn",
    "fun",
    "func",
    "function",
    "interface",
    "macro_rules",
    "module",
    "namespace",
    "proc",
    "struct",
    "sub",
    "trait",
    "type",
    "union",
];
/// A line that starts with one of these uses names, whatever its shape.
const USING: &[&str] = &[
    "assert", "await", "case", "catch", "defer", "elif", "else", "for", "foreach", "from", "go", "if",
    "impl", "import", "loop", "match", "new", "return", "switch", "throw", "try", "use", "while", "with",
    "yield",
];

#[derive(Serialize)]
pub struct Definition {
    pub name: String,
    /// Its line in the section's code, counted from 0.
    line: usize,
    /// A variable inside a function, which readers seldom look up.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub local: bool,
}

impl Definition {
    pub fn on(text: &str, line: usize) -> Option<Self> {
        let (name, local) = defined_name(text)?;
        Some(Self { name: name.into(), line, local })
    }
}

/// The name that a line defines, and whether that is a local variable.
fn defined_name(line: &str) -> Option<(&str, bool)> {
    let code = without_lead_in(line.trim_ascii());
    // The head is the words before the first sign that ends a declaration's name: `static int step` or `const x`.
    let end = code.find(|sign| !is_in_name(sign) && !" \t*&!".contains(sign)).unwrap_or(code.len());
    let (head, rest) = code.split_at(end);
    let words = || head.split(|sign| !is_in_name(sign)).filter(|word| !word.is_empty());
    let (first, last) = (words().next()?, words().next_back()?);
    if code.starts_with('*')
        || USING.contains(&first)
        || first.starts_with(|sign: char| sign.is_ascii_digit())
    {
        return None;
    }
    let mut declared = words().skip_while(|word| !DECLARING.contains(word));
    if let (Some(keyword), Some(name)) = (declared.next(), declared.next()) {
        // In C, `struct clock *now` only mentions the type.
        let only_mentions = matches!(keyword, "struct" | "enum" | "union") && declared.next().is_some();
        if !only_mentions && words().take_while(|word| *word != keyword).count() < 4 {
            return Some((name, false));
        }
    }
    let has_type = words().nth(1).is_some();
    match rest.as_bytes() {
        _ if DECLARING.contains(&last) => None,
        [b'(', ..] => {
            // A call can open a block too, for a callback or an object that it is given.
            let is_call = rest.contains("=>") || rest.contains("function") || !rest.contains(')');
            let opens_body = rest.ends_with('{') && !is_call;
            let goes_on_below = has_type && rest.ends_with([')', ',', '(']);
            (opens_body || goes_on_below).then_some((last, false))
        }
        [b'=', b'=' | b'>', ..] => None,
        [b'=', ..] | [b':', b' ', ..] => {
            let is_constant = last.len() > 1 && !last.contains(char::is_lowercase);
            let is_outermost = !line.starts_with([' ', '\t']);
            let is_function = rest.contains("=>") || rest.starts_with("= function");
            let declares = rest.contains('=') && (has_type || is_constant && is_outermost);
            declares.then_some((last, !(is_constant || is_outermost || is_function)))
        }
        _ => None,
    }
}

/// Drops what would end the head early: the `#` of `#define`, Rust's `pub(crate)` and Go's receiver.
fn without_lead_in(code: &str) -> &str {
    let is_bracketed = code.starts_with("pub(") || code.starts_with("func (");
    match code.split_once(')').filter(|_| is_bracketed) {
        Some((_, after)) => after.trim_ascii_start(),
        None if code.starts_with("#define") => &code[1..],
        None => code,
    }
}

fn is_in_name(sign: char) -> bool {
    sign.is_alphanumeric() || sign == '_' || sign == '$'
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn functions_types_and_constants_are_found_in_many_languages() {
        for line in [
            "export async function tick(now) {",
            "  tick(now) {",
            "  const tick = (now) => {",
            "    def tick(self):",
            "pub(crate) fn tick<T>(now: T) -> f64 {",
            "func (c *Clock) tick(now int) error {",
            "static inline int tick(struct clock *c)",
            "struct clock *tick(void) {",
            "class tick extends Base {",
            "type tick struct {",
            "#define tick 16",
            "let tick: number = 0;",
        ] {
            assert_eq!(defined_name(line), Some(("tick", false)), "{line}");
        }
        assert_eq!(defined_name("MAX_DT = 0.05"), Some(("MAX_DT", false)));
        assert_eq!(defined_name("    let mut dt = now - last;"), Some(("dt", true)));
    }

    #[test]
    fn uses_define_nothing() {
        for line in [
            "tick(now);",
            "  if (tick(now)) {",
            "  return tick(now)",
            "  clock.tick(now, {",
            "  tick(now, {",
            "test('tick', () => {",
            "  tick = 3;",
            "// The function tick runs once.",
            " * The function tick runs once.",
            "# def tick():",
            "while tick == 3:",
        ] {
            assert_eq!(defined_name(line), None, "{line}");
        }
    }
}
