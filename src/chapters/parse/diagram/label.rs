//! Cleans up a label. Takes it as Mermaid writes it, and returns the text to draw, with its line breaks.

use regex::{Captures, Regex};

use crate::base::text::html::{self, Token};
use crate::base::text::pattern;

/// Without its quotes, tags for bold and the like, and icons. Any other tag stays, as text.
pub fn plain(written: &str) -> String {
    let written = written.trim();
    let text = between(written, '"').unwrap_or(written);
    let text = match between(text, '`') {
        Some(markdown) => without_emphasis(markdown).into(),
        None => pattern!(r"\B\*\*(\w[^*]*)\*\*\B").replace_all(text, "$1"),
    };
    let text = pattern!(r"(?i-u:</?br[ ]*/?>)|\\n").replace_all(&text, "\n");
    let text =
        tag().replace_all(&text, |found: &Captures| if is_known(found) { "" } else { &found[0] }.to_owned());
    let text = pattern!(r"\bfa[bklrs]?:fa-[\w-]+").replace_all(&text, "");
    // A browser knows this entity without its semicolon too.
    let text = pattern!(r"&nbsp\b;?").replace_all(&text, "&nbsp;");
    // Mermaid writes an entity as `#quot;` or `#35;`, and passes HTML's own on to the browser.
    let text = pattern!(r"(?:&#?|#)(\w+);").replace_all(&text, |found: &Captures| {
        let is_number = found[0].starts_with("&#") || found[1].bytes().all(|byte| byte.is_ascii_digit());
        let entity = format!("&{}{};", if is_number { "#" } else { "" }, &found[1]);
        Some(decoded(&entity)).filter(|text| !text.ends_with(';') || text == ";").unwrap_or(found[0].into())
    });
    let is_drawn = |letter: &char| !letter.is_control() && !matches!(letter, '\u{fffe}' | '\u{ffff}');
    let lines = text.lines().map(|line| line.trim().replace('\t', " ").chars().filter(is_drawn).collect());
    lines.collect::<Vec<String>>().join("\n").trim().into()
}

pub fn without_emphasis(markdown: &str) -> String {
    let strong = pattern!(r"\B\*\*([^\s*](?:[^*]*[^\s*])?)\*\*\B").replace_all(markdown, "$1");
    pattern!(r"\B\*([^\s*](?:[^*]*[^\s*])?)\*\B|\b_([^\s_](?:[^_]*[^\s_])?)_\b")
        .replace_all(&strong, "$1$2")
        .into()
}

/// Stands for `<` while the parser reads. It is all letters, so it may stand wherever a word may.
pub const HIDDEN_ANGLE: &str = "\u{1438}lt\u{1433}";

/// The parser drops what looks like a tag that it does not know, such as the `<T>` of `Vec<T>`. This hides those.
pub fn with_other_tags_hidden(statements: &str) -> String {
    let escape = |found: &Captures| match is_known(found) || found[0].starts_with("<<") {
        true => found[0].to_owned(),
        false => found[0].replacen('<', HIDDEN_ANGLE, 1),
    };
    tag().replace_all(statements, escape).replace("#lt;", HIDDEN_ANGLE)
}

/// The start of a tag, and its rest if that is on the same line. `<<interface>>` is found too.
fn tag() -> &'static Regex {
    pattern!(r"<+[/!?]?([A-Za-z]\w*)((?:[ /][^<>\n]*)?>)?")
}

fn is_known(tag: &Captures) -> bool {
    const KNOWN: &str = "a b big br center code div em font i img p small span strong tt u";
    // `Box<B>` and `Vec<Span>` are far likelier to be types than tags, and `a <b and c> d` has no attributes.
    let is_capitals = tag[1].len() > 1 && !tag[1].contains(char::is_lowercase);
    let name = if is_capitals || &tag[1] == "Br" { tag[1].to_lowercase() } else { tag[1].to_owned() };
    let is_whole = tag
        .get(2)
        .map(|it| it.as_str())
        .is_some_and(|it| it.contains('=') || !it.contains(char::is_alphanumeric));
    is_whole && !tag[0].starts_with("<<") && KNOWN.split(' ').any(|known| known == name)
}

fn between(text: &str, mark: char) -> Option<&str> {
    text.strip_prefix(mark)?.strip_suffix(mark)
}

fn decoded(entity: &str) -> String {
    let text = |token| if let Token::Text(text) = token { Some(text) } else { None };
    html::tokens(entity).into_iter().filter_map(text).collect()
}
