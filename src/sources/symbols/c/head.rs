//! Masks macros that stand for attributes, like the `EXPORT` of `class EXPORT Clock`. Takes a declaration's
//! tokens up to its `;` or `{`, masks such macros, and returns what the brace opens.
//!
//! A declaration names one type and one thing, so any further name must be a macro.

use std::ops::Range;

use super::tokens::{Code, Mask, is_word};

#[derive(PartialEq)]
pub enum Opens {
    Declarations,
    Statements,
    Enumerators,
    Values,
}

#[derive(Default)]
struct Head<'a> {
    names: Vec<Name>,
    /// `struct`, `namespace` or the like.
    tag: Option<&'a str>,
    /// The index of the first token after the names.
    end: usize,
}

struct Name {
    /// The indexes of its tokens, with qualifiers and arguments, as in `std::vector<int>`.
    tokens: Range<usize>,
    is_primitive: bool,
    is_capitals: bool,
}

pub fn mask_macros(code: Code<'_>, closer: &str, mask: &mut Mask) -> Opens {
    let code = without_statement_macros(code, mask);
    let head = Head::read(code);
    let next = code.get(head.end);
    let is_tag_body = closer == "{" && head.tag.is_some() && matches!(next, "" | ":");
    let mut names: Vec<_> = head.names.iter().collect();
    let surplus = names.len().saturating_sub(if is_tag_body { 1 } else { head.names_needed(code, closer) });

    // Sort the likeliest macros first. Those are names in capitals, though a last name in capitals may be a
    // constant's.
    let last = names.last().map(|name| name.tokens.start);
    names.retain(|name| !name.is_primitive && (name.is_capitals || !is_tag_body));
    let after_primitive = head.names.iter().rev().nth(1).is_some_and(|name| name.is_primitive);
    names.sort_by_key(|name| match (name.is_capitals, Some(name.tokens.start) == last) {
        (true, false) => 0,
        (true, true) if !after_primitive => 1,
        (_, false) => 2,
        (_, true) => 3,
    });
    for name in names.iter().take(surplus) {
        let bytes = code.bytes(name.tokens.clone());
        if Some(name.tokens.start) == last && next == "=" {
            mask.blank(bytes)
        } else {
            mask.comment_out(bytes)
        }
    }

    if is_tag_body {
        return if head.tag == Some("enum") { Opens::Enumerators } else { Opens::Declarations };
    }
    if matches!(next, "(" | "operator") {
        return if mask_after_parameters(code, head.end, mask) { Opens::Statements } else { Opens::Values };
    }
    match code.get(0) {
        // This brace opens a body: after a constructor's `: a{1}`, or after parameters declared in K&R style.
        "" | "," => Opens::Statements,
        "extern" if head.names.is_empty() => Opens::Declarations,
        _ => Opens::Values,
    }
}

/// Masks a leading macro that has no `;`, such as `Q_OBJECT`, if a blank line or a `#define` sets it apart
/// from the declaration below.
fn without_statement_macros<'a>(mut code: Code<'a>, mask: &mut Mask) -> Code<'a> {
    while is_capitals(code.get(0)) {
        let end = if code.get(1) == "(" { code.after_group(1) } else { 1 };
        let Some(next) = code.tokens.get(end).filter(|_| is_word(code.get(end))) else { break };
        let gap = &code.text[code.tokens[end - 1].end..next.start];
        let mut whole_lines =
            gap.split_inclusive('\n').skip(1).filter(|line| line.ends_with('\n')).map(str::trim);
        if !whole_lines.any(|line| line.is_empty() || line.starts_with("#define")) {
            break;
        }
        mask.blank(code.bytes(0..end));
        code = code.part(end..code.tokens.len());
    }
    code
}

impl<'a> Head<'a> {
    fn read(code: Code<'a>) -> Self {
        let mut head = Self::default();
        loop {
            let at = head.end;
            head.end = match (code.get(at), code.get(at + 1)) {
                ("[", "[") => code.after_group(at),
                ("template", "<") | ("__attribute__" | "__declspec" | "alignas" | "explicit", "(") => {
                    code.after_group(at + 1)
                }
                (tag @ ("class" | "struct" | "union" | "enum" | "namespace"), _) => {
                    head.tag.get_or_insert(tag);
                    at + 1
                }
                (token, _) if is_specifier(token) => at + 1,
                (token, _) if is_word(token) && token != "operator" && !takes_no_type(token) => {
                    head.push_name(code)
                }
                _ => return head,
            };
        }
    }

    /// Returns the index after the name.
    fn push_name(&mut self, code: Code<'_>) -> usize {
        let (start, word) = (self.end, code.get(self.end));
        let mut end = start + 1;
        if code.get(end) == "(" && (is_capitals(word) || word == "decltype") {
            let after = code.after_group(end);
            let next = code.get(after);
            let is_function =
                next.is_empty() || is_trailer(next) || matches!(next, ":" | "=" | "-" | "," | "(");
            if !is_function || self.names.len() > 1 {
                end = after;
            }
        }
        let is_primitive = is_primitive(word);
        loop {
            end = match (code.get(end), code.get(end + 1)) {
                ("<", _) => code.after_group(end),
                // The class is part of the operator's name.
                ("::", "operator") => return end + 1,
                ("::", "~" | "template") => end + 3,
                ("::", _) if !is_primitive => end + 2,
                _ => break,
            }
            .min(code.tokens.len());
        }
        if !(is_primitive && self.names.last().is_some_and(|name| name.is_primitive)) {
            let is_capitals = is_capitals(word) && !matches!(code.get(start + 1), "::" | "<");
            self.names.push(Name { tokens: start..end, is_primitive, is_capitals });
        }
        end
    }

    fn names_needed(&self, code: Code<'_>, closer: &str) -> usize {
        match (code.get(self.end), code.get(self.end + 1)) {
            ("", _) if closer == "}" => 0,
            (keyword, _) if takes_no_type(keyword) => 0,
            // A conversion such as `operator bool` has no type in front.
            ("operator", what) => {
                usize::from(!is_word(what) || matches!(what, "new" | "delete" | "co_await"))
            }
            // The name is yet to come, as in `int (*name)(void)`.
            ("(", "*") => 1,
            ("(", _) if code.get(code.after_group(self.end)) == "(" => 1,
            // A destructor, and a constructor.
            ("(", _) if self.end > 1 && code.get(self.end - 2) == "~" => 1,
            ("(", _) if (self.end..code.tokens.len()).any(|at| code.get(at) == ":") => 1,
            _ => 2,
        }
    }
}

/// Masks the likes of `LOCKED(mutex)` in `f() const LOCKED(mutex)`. Returns false if an `=` follows and not a
/// body.
fn mask_after_parameters(code: Code<'_>, from: usize, mask: &mut Mask) -> bool {
    let mut at = (from..code.tokens.len()).find(|&at| code.get(at) == "(").unwrap_or(code.tokens.len());
    loop {
        at = match code.get(at) {
            "(" | "[" => code.after_group(at),
            word if is_capitals(word) => {
                let end = if code.get(at + 1) == "(" { code.after_group(at + 1) } else { at + 1 };
                let next = code.get(end);
                if matches!(next, "" | "=" | ":" | "-") || is_capitals(next) || is_trailer(next) {
                    mask.comment_out(code.bytes(at..end));
                }
                end
            }
            word if is_trailer(word) => at + 1,
            other => return other != "=",
        };
    }
}

fn is_capitals(word: &str) -> bool {
    is_word(word) && word.len() > 1 && !word.contains(char::is_lowercase) && word.is_ascii()
}

fn is_primitive(word: &str) -> bool {
    matches!(
        word,
        "void"
            | "bool"
            | "char"
            | "short"
            | "int"
            | "long"
            | "float"
            | "double"
            | "signed"
            | "unsigned"
            | "auto"
    )
}

fn is_specifier(token: &str) -> bool {
    const SPECIFIERS: &str = "* & ~ :: const constexpr consteval constinit static extern inline __inline __inline__ \
        volatile restrict virtual explicit friend typedef typename mutable final template thread_local _Noreturn";
    token.starts_with('"') || SPECIFIERS.split(' ').any(|specifier| specifier == token)
}

fn is_trailer(word: &str) -> bool {
    matches!(word, "const" | "volatile" | "&" | "noexcept" | "throw" | "override" | "final")
}

fn takes_no_type(word: &str) -> bool {
    matches!(word, "using" | "concept" | "requires" | "static_assert" | "public" | "protected" | "private")
}
