//! Gets the text of raw HTML, for search and for a page's Markdown. Takes the pieces of HTML in a chapter, and
//! returns what a reader sees of them.

use crate::base::text::html::{self, Tag, Token};

/// Elements whose content is not part of the running text.
const HIDING: &[&str] = &["rp", "rt", "script", "style", "template"];

/// Elements that may stand inside a word.
const INLINE: &[&str] = &[
    "a", "abbr", "b", "bdi", "cite", "code", "del", "dfn", "em", "i", "ins", "kbd", "mark", "output", "q",
    "rp", "rt", "ruby", "s", "samp", "small", "span", "strong", "sub", "sup", "time", "u", "var", "wbr",
];

/// Elements without an end tag.
const VOID: &[&str] =
    &["area", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track", "wbr"];

#[derive(Default)]
pub struct RawHtml {
    /// A piece may end in the middle of a tag, so pieces wait here until Markdown resumes.
    waiting: String,
    /// The name of the element that hides what follows, and how many of that name are open.
    hiding: Option<(String, usize)>,
    keeps_rows: bool,
}

impl RawHtml {
    /// Gives each row of a table one line, with a tab before each cell, and writes `term: meaning`. Leaves out SVG,
    /// whose labels mean nothing without their places.
    pub fn keeping_rows() -> Self {
        Self { keeps_rows: true, ..Self::default() }
    }

    pub fn push(&mut self, html: &str) {
        self.waiting.push_str(html);
    }

    /// Whether the HTML so far has left a hidden element open.
    pub fn is_hiding(&self) -> bool {
        self.hiding.is_some()
    }

    pub fn drain_text(&mut self, text: &mut String) {
        if self.waiting.is_empty() {
            return;
        }
        for token in html::tokens(&std::mem::take(&mut self.waiting)) {
            match token {
                Token::Start(tag) => {
                    self.open(&tag);
                    self.part_words(&tag.name, true, text);
                }
                Token::End(name, _) => {
                    self.close(&name);
                    self.part_words(&name, false, text);
                }
                Token::Text(_) if self.is_hiding() => {}
                Token::Text(shown) => text.push_str(&shown.replace(['\n', '\t'], " ")),
            }
        }
    }

    fn open(&mut self, tag: &Tag) {
        let name = tag.name.as_str();
        let hides = HIDING.contains(&name) || tag.get("hidden").is_some() || self.keeps_rows && name == "svg";
        match &mut self.hiding {
            _ if tag.is_self_closing || VOID.contains(&name) => {}
            // The end tags of `rt` and `rp` may be left out, so these never nest.
            Some((open, _)) if is_reading(open) && hides => *open = name.into(),
            Some((open, count)) => *count += usize::from(open == name),
            None => self.hiding = hides.then(|| (name.into(), 1)),
        }
    }

    fn close(&mut self, name: &str) {
        let Some((open, count)) = &mut self.hiding else { return };
        *count -= usize::from(open == name || name == "ruby" && is_reading(open));
        self.hiding.take_if(|(_, count)| *count == 0);
    }

    fn part_words(&self, name: &str, is_start: bool, text: &mut String) {
        match name {
            _ if self.is_hiding() || INLINE.contains(&name) => {}
            "td" | "th" if self.keeps_rows => text.push_str(if is_start { "\t" } else { "" }),
            "dt" if self.keeps_rows && !is_start => text.push_str(": "),
            "dd" if self.keeps_rows && is_start => {}
            _ => text.push_str(if text.ends_with('\n') { "" } else { "\n" }),
        }
    }
}

/// The parts of a ruby that spell out how its word is read.
fn is_reading(name: &str) -> bool {
    matches!(name, "rp" | "rt")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn text_of(pieces: &[&str]) -> String {
        let (mut raw, mut text) = (RawHtml::default(), String::new());
        pieces.iter().for_each(|piece| raw.push(piece));
        raw.drain_text(&mut text);
        text
    }

    #[test]
    fn blocks_part_words_and_inline_tags_do_not() {
        let pieces = ["<td>un<a href=", "\"\"", ">cut</a></td><td>a &amp;\nb</td>"];
        assert_eq!(text_of(&pieces), "\nuncut\na & b\n");
    }

    #[test]
    fn scripts_comments_and_readings_are_left_out() {
        let html =
            "<script>if (a<b) c</script><!-- d --><ruby>解<rt>かい</rt></ruby><ruby>説<rt>せつ</ruby>!";
        assert_eq!(text_of(&[html]), "\n解説!");
        assert_eq!(text_of(&["<div hidden><div>a</div>b</div>c<input hidden>d"]), "\nc\nd");
    }
}
