//! Cleans up a label. Takes it as Mermaid writes it, and returns the text to draw, with its line breaks.

use html5gum::{Token, Tokenizer};

use crate::base::text::pattern;

/// Without its quotes, tags for bold and the like, and icons. Any other tag stays, as text.
pub fn plain(written: &str) -> String {
    let written = written.trim();
    let text = between(written, '"').unwrap_or(written);
    let text = match between(text, '`') {
        Some(markdown) => pattern!(r"\*\*|__|\B[*]\b|\b[*]\B|\b_|_\b").replace_all(markdown, ""),
        None => pattern!(r"\B\*\*(\w[^*]*)\*\*\B").replace_all(text, "$1"),
    };
    let text = pattern!(r"(?i-u:</?br[ ]*/?>)|\\n").replace_all(&text, "\n");
    let dropped = pattern!(
        r"</?(?:a|b|i|u|em|strong|code|tt|small|big|span|font|center|div|p)(?: [^<>]*)?>|\bfa[bklrs]?:fa-[\w-]+"
    );
    let text = dropped.replace_all(&text, "");
    // A browser knows this entity without its semicolon too.
    let text = pattern!(r"&nbsp\b;?").replace_all(&text, "&nbsp;");
    // Mermaid writes an entity as `#quot;` or `#35;`, and passes HTML's own on to the browser.
    let text = pattern!(r"(?:&#?|#)(\w+);").replace_all(&text, |found: &regex::Captures| {
        let is_number = found[0].starts_with("&#") || found[1].bytes().all(|byte| byte.is_ascii_digit());
        let entity = format!("&{}{};", if is_number { "#" } else { "" }, &found[1]);
        Some(decoded(&entity)).filter(|text| !text.ends_with(';') || text == ";").unwrap_or(found[0].into())
    });
    let is_drawn = |letter: &char| !letter.is_control() && !matches!(letter, '\u{fffe}' | '\u{ffff}');
    let lines = text.lines().map(|line| line.trim().replace('\t', " ").chars().filter(is_drawn).collect());
    lines.collect::<Vec<String>>().join("\n").trim().into()
}

fn between(text: &str, mark: char) -> Option<&str> {
    text.strip_prefix(mark)?.strip_suffix(mark)
}

fn decoded(entity: &str) -> String {
    let text =
        |token| if let Token::String(text) = token { String::from_utf8(text.to_vec()).ok() } else { None };
    Tokenizer::new(entity).flatten().filter_map(text).collect()
}
