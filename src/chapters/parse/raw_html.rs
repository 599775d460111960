//! Reads the raw HTML in a chapter. Takes its text, and returns the attributes that hold a URL or an id.

use std::ops::Range;

use crate::base::text::html::{self, Token};

pub struct Attribute {
    pub role: Role,
    pub value: String,
    /// The value with its quotes.
    pub span: Range<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Url,
    /// Several URLs, each with its size: `a.png 1x, b.png 2x`.
    SourceSet,
    Id,
}

pub fn attributes(html: &str) -> Vec<Attribute> {
    let mut found = Vec::new();
    for token in html::tokens(html) {
        let Token::Start(tag) = token else { continue };
        for html::Attribute { name, value, name_end } in tag.attributes {
            if let Some(role) = role_of(&tag.name, &name).filter(|_| !value.is_empty())
                && let Some(span) = value_after(html, name_end)
            {
                found.push(Attribute { role, value, span });
            }
        }
    }
    found
}

/// The URLs of a `srcset`, each with the words after it. As in HTML's own rules, a URL ends at a space, so it may
/// hold commas.
pub fn source_set(mut value: &str) -> Vec<(&str, &str)> {
    let mut sources = Vec::new();
    loop {
        value = value.trim_start_matches(|it: char| it == ',' || it.is_ascii_whitespace());
        if value.is_empty() {
            return sources;
        }
        let (url, rest) = value.split_once(|it: char| it.is_ascii_whitespace()).unwrap_or((value, ""));
        let (size, rest) =
            if url.ends_with(',') { ("", rest) } else { rest.split_once(',').unwrap_or((rest, "")) };
        sources.push((url.trim_end_matches(','), size.trim()));
        value = rest;
    }
}

/// Whether the HTML has nothing but comments and empty anchors.
pub fn is_invisible(html: &str) -> bool {
    html::tokens(html).iter().all(|token| match token {
        Token::Start(tag) => matches!(&*tag.name, "a" | "span"),
        Token::Text(text) => text.trim_ascii().is_empty(),
        Token::End(..) => true,
    })
}

fn role_of(tag: &str, attribute: &str) -> Option<Role> {
    match (tag, attribute) {
        // Not the `href` of every tag: that of an SVG's `<use href="#part">` must stay a bare fragment.
        ("a" | "area" | "link" | "image", "href" | "xlink:href") => Some(Role::Url),
        (_, "src" | "poster") | ("object", "data") => Some(Role::Url),
        (_, "srcset" | "imagesrcset") => Some(Role::SourceSet),
        (_, "id") | ("a", "name") => Some(Role::Id),
        _ => None,
    }
}

/// The tokenizer's own span for a value leaves out the quotes, and is off beside a character reference.
fn value_after(html: &str, name_end: usize) -> Option<Range<usize>> {
    let value = html.get(name_end..)?.trim_start().strip_prefix('=')?.trim_start();
    let length = match value.chars().next()? {
        quote @ ('"' | '\'') => value[1..].find(quote)? + 2,
        _ => value.find(|character: char| character.is_ascii_whitespace() || character == '>')?,
    };
    let start = html.len() - value.len();
    Some(start..start + length)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_values_in_any_quoting_but_not_in_comments_or_scripts() {
        let html =
            "<!-- <a href=no> --><A HREF = 'a&amp;b' id=速度>\n<script src=\"s.js\">'<img src=no>'</script>";
        let found: Vec<_> =
            attributes(html).into_iter().map(|found| (found.value, &html[found.span])).collect();
        assert_eq!(
            found,
            [("a&b".into(), "'a&amp;b'"), ("速度".into(), "速度"), ("s.js".into(), "\"s.js\"")]
        );
    }
}
