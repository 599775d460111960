//! Paths inside a site, as strings with `/` on every system, and the URLs between them.

use std::borrow::Cow;
use std::path::Path;

use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};
use unicode_normalization::UnicodeNormalization;

/// What cannot stand as it is in a URL's path or fragment.
const ESCAPED: &AsciiSet = &CONTROLS
    .add(b' ')
    .add(b'"')
    .add(b'#')
    .add(b'%')
    .add(b'<')
    .add(b'>')
    .add(b'?')
    .add(b'[')
    .add(b'\\')
    .add(b']')
    .add(b'^')
    .add(b'`')
    .add(b'{')
    .add(b'|')
    .add(b'}');

/// `a/b` for `a/b/c.md`, and the empty string at the top.
pub fn folder(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

/// `a` and `a/b` for `a/b/c.md`.
pub fn folders_of(path: &str) -> impl DoubleEndedIterator<Item = &str> {
    path.match_indices('/').map(|(end, _)| &path[..end])
}

pub fn file_name(path: &str) -> &str {
    path.rsplit_once('/').map_or(path, |(_, name)| name)
}

/// Turns an operating system's path into a site path, relative to the folder `top`.
pub fn relative_name(path: &Path, top: &Path) -> String {
    let parts: Vec<_> =
        path.strip_prefix(top).unwrap_or(path).iter().map(|part| part.to_string_lossy()).collect();
    parts.join("/")
}

/// `relative` as seen from `folder`, with `.` and `..` worked out. Leading `..` stay.
pub fn join(folder: &str, relative: &str) -> String {
    let mut parts: Vec<&str> = Vec::new();
    for part in folder.split('/').chain(relative.split(['/', '\\'])) {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|last| *last != "..") => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

/// Whether a joined path has left its root.
pub fn leaves_root(path: &str) -> bool {
    path == ".." || path.starts_with("../")
}

/// The NFC spelling of a path. macOS may store a name decomposed, such as `が` as `か` and a voicing mark.
pub fn composed(path: &str) -> String {
    if path.is_ascii() { path.into() } else { path.nfc().collect() }
}

/// A key that is equal for paths which a case-insensitive file system takes for one.
pub fn folded(path: &str) -> String {
    composed(path).to_lowercase()
}

/// Splits `a.md?x#y` into `a.md` and `?x#y`.
pub fn split_url(url: &str) -> (&str, &str) {
    url.split_at(url.find(['?', '#']).unwrap_or(url.len()))
}

pub fn decode(url: &str) -> String {
    percent_decode_str(url).decode_utf8_lossy().into_owned()
}

pub fn encode(path_or_fragment: &str) -> String {
    Cow::from(utf8_percent_encode(path_or_fragment, ESCAPED)).into_owned()
}

/// The relative URL that leads from the page at `from` to the file at `to`.
pub fn url(from: &str, to: &str) -> String {
    // A colon in the first segment would be read as a scheme.
    const WITH_COLON: &AsciiSet = &ESCAPED.add(b':');
    Cow::from(utf8_percent_encode(&between(from, to), WITH_COLON)).into_owned()
}

/// The relative path from the folder of the file `from` to the file `to`.
pub fn between(from: &str, to: &str) -> String {
    let (mut from, mut to) = (from, to);
    while let (Some((a, from_rest)), Some((b, to_rest))) = (from.split_once('/'), to.split_once('/')) {
        if a != b {
            break;
        }
        (from, to) = (from_rest, to_rest);
    }
    "../".repeat(from.matches('/').count()) + to
}

/// Where a chapter is published: `a.md` at `a.html`, `README.md` and `index.md` at `index.html`.
pub fn page_of(chapter: &str) -> String {
    let name = file_name(chapter);
    let stem = name.rsplit_once('.').filter(|(stem, _)| !stem.is_empty()).map_or(name, |(stem, _)| stem);
    let is_index = stem.eq_ignore_ascii_case("readme") || stem.eq_ignore_ascii_case("index");
    format!("{}{}.html", &chapter[..chapter.len() - name.len()], if is_index { "index" } else { stem })
}

/// Where a source page is published, below its language's folder. That is `source/PATH.html`, except for
/// names that some hosts would not serve: `.ci/run` becomes `dot.ci/run.html`, and `game.html` becomes
/// `game.html-source.html`.
pub fn source_page(source: &str) -> String {
    let path = format!("source/{source}").replace("/.", "/dot.");
    let lower = source.to_lowercase();
    let ending = if lower.ends_with(".html") || lower.ends_with(".htm") { "-source.html" } else { ".html" };
    path + ending
}

/// The URL from the page at `from` to the file at `to`, which is right on every host.
///
/// Some hosts serve `ja/index.html` at `/ja`, where `a.html` would mean `/a.html`. So the links of a folder's
/// index go by way of the site's top: `../ja/a.html` is right from both addresses.
pub fn page_url(from: &str, to: &str) -> String {
    match from.matches('/').count() {
        depth if depth > 0 && file_name(from) == "index.html" => "../".repeat(depth) + &encode(to),
        _ => url(from, to),
    }
}

/// The output path that a redirect is written at: `/old/#top` is `old/index.html#top`.
pub fn redirected(from: &str) -> String {
    let (path, fragment) = from.split_at(from.find('#').unwrap_or(from.len()));
    join(path, if path.ends_with('/') { "index.html" } else { "" }) + fragment
}

/// Whether the file's name, or that of a folder on the way to it, starts with a dot.
pub fn is_hidden(path: &str) -> bool {
    path.split('/').any(|name| name.starts_with('.'))
}

pub fn is_markdown(path: &str) -> bool {
    path.rsplit_once('.').is_some_and(|(_, extension)| extension.eq_ignore_ascii_case("md"))
}

pub fn is_notebook(path: &str) -> bool {
    path.rsplit_once('.').is_some_and(|(_, extension)| extension.eq_ignore_ascii_case("ipynb"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn urls_are_relative_and_encoded() {
        assert_eq!(url("ja/x/a.html", "ja/b.html"), "../b.html");
        assert_eq!(url("x/a.html", "source/敵 #1.html"), "../source/%E6%95%B5%20%231.html");
        assert_eq!(url("a.html", "c:d.html"), "c%3Ad.html");
    }

    #[test]
    fn joining_keeps_an_escape_visible() {
        assert_eq!(join("a/b", "./../c\\d.md"), "a/c/d.md");
        assert!(leaves_root(&join("a", "../../x")));
    }

    #[test]
    fn a_redirect_from_a_folder_is_its_index() {
        assert_eq!(["/old/#a//b", "./x.html"].map(redirected), ["old/index.html#a//b", "x.html"]);
    }

    #[test]
    fn readme_is_the_index_in_any_case() {
        assert_eq!(page_of("x/Readme.MD"), "x/index.html");
        assert_eq!(page_of("v1.2.md"), "v1.2.html");
    }
}
