//! The theme's CSS files in, with any that the site replaced; one stylesheet for each folder out.

use std::borrow::Cow;

use crate::base::site_path;
use crate::chapters::load::Theme;
use crate::chapters::parse::Node;
use crate::pages::resolve::Chapter;
use crate::sources::excerpt::{Excerpt, Row};

/// These style things that most chapters lack. Such a chapter gets a shorter stylesheet without them.
pub const SELDOM_USED: [&str; 6] = [
    "css/diagrams.css",
    "css/diffs.css",
    "css/source.css",
    "css/tabs.css",
    "css/trees.css",
    "css/unread.css",
];

/// Whether a chapter has anything that [`SELDOM_USED`] styles.
pub fn needs_all(chapter: &Chapter) -> bool {
    let parsed = &chapter.parsed;
    let footnotes = parsed.footnotes.iter().flat_map(|footnote| &footnote.content);
    let mut nodes = parsed.body.iter().chain(parsed.notes.iter().flatten()).chain(footnotes);
    let shows_changes = |it: &Excerpt| {
        it.before.is_some()
            || it.status.is_some()
            || it.unshown.is_some()
            || !it.unread.is_empty()
            || it.rows.iter().any(|row| matches!(row, Row::Fold(_)))
    };
    chapter.excerpts.iter().any(shows_changes)
        || !chapter.changed_figures.is_empty()
        || nodes.any(|node| matches!(node, Node::Diagram(_) | Node::Tree(_) | Node::TabStart { .. }))
}

/// The files directly in `folder`, in path order, but for those in `left_out`. A site's own copy is always taken,
/// just as it was written, since it may hold any rule.
pub fn of_folder(theme: &Theme, folder: &str, left_out: &[&str]) -> Vec<u8> {
    let mut sheet = Vec::new();
    let is_part = |path: &str| site_path::folder(path) == folder && path.ends_with(".css");
    for (path, bytes) in theme.assets.iter().filter(|(path, _)| is_part(path)) {
        match bytes {
            Cow::Borrowed(_) if left_out.contains(&path.as_str()) => continue,
            Cow::Borrowed(built_in) => sheet.extend(squeezed(&String::from_utf8_lossy(built_in)).bytes()),
            // In the middle of a stylesheet, a byte order mark would spoil the rule after it.
            Cow::Owned(own) => sheet.extend(own.strip_prefix("\u{feff}".as_bytes()).unwrap_or(own)),
        }
        sheet.push(b'\n');
    }
    sheet
}

/// One of our own files without its comments and layout. This is no parser: it relies on our files having one
/// declaration a line, and no `/*` in a string. `tests/browser/weight.spec.js` checks that a browser reads the
/// same rules from the result.
fn squeezed(css: &str) -> String {
    let code: String = css.split("*/").map(|part| part.split("/*").next().unwrap_or_default()).collect();
    let mut short = String::with_capacity(code.len());
    for line in code.lines().map(str::trim).filter(|line| !line.is_empty()) {
        if !short.is_empty() && !short.ends_with(['{', '}', ';', ',']) {
            short.push(' ');
        }
        match (line.strip_suffix(" {"), line.split_once(": ")) {
            (Some(selector), _) => short.extend([selector, "{"]),
            // In `--if-dark: ;` the space is the value.
            (_, Some((name, value))) if value != ";" && !name.contains(['"', '\'']) => {
                short.extend([name, ":", value]);
            }
            _ if line == "}" && short.ends_with(';') && !short.ends_with(" ;") => {
                short.replace_range(short.len() - 1.., line);
            }
            _ => short.push_str(line),
        }
    }
    short
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn squeezing_keeps_the_spaces_that_mean_something() {
        let css = "/* A. */\r\n.a :is(b),\n.c {\n  --off: ;\n  content: \"a:  b\"; /* B. */\n  margin:\n    0\n    1px;\n}\n";
        assert_eq!(squeezed(css), ".a :is(b),.c{--off: ;content:\"a:  b\";margin: 0 1px}");
    }
}
