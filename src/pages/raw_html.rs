//! Gets the text of raw HTML, for search and for a page's Markdown. Takes the pieces of HTML in a chapter, and
//! returns what a reader sees of them.

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};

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
    hiding: Option<(Vec<u8>, usize)>,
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
        let html = std::mem::take(&mut self.waiting);
        let mut emitter = DefaultEmitter::default();
        emitter.naively_switch_states(true);
        for token in Tokenizer::new_with_emitter(&html, emitter).flatten() {
            match token {
                Token::StartTag(tag) => {
                    self.open(&tag);
                    self.part_words(&tag.name, true, text);
                }
                Token::EndTag(tag) => {
                    self.close(&tag.name);
                    self.part_words(&tag.name, false, text);
                }
                Token::String(data) if !self.is_hiding() => {
                    text.push_str(&String::from_utf8_lossy(&data).replace(['\n', '\t'], " "));
                }
                _ => {}
            }
        }
    }

    fn open(&mut self, StartTag { name, attributes, self_closing, .. }: &StartTag<()>) {
        let hides = is_among(name, HIDING)
            || attributes.contains_key(b"hidden".as_slice())
            || self.keeps_rows && name.as_slice() == b"svg";
        match &mut self.hiding {
            _ if *self_closing || is_among(name, VOID) => {}
            // The end tags of `rt` and `rp` may be left out, so these never nest.
            Some((open, _)) if is_among(open, &["rp", "rt"]) && hides => *open = name.to_vec(),
            Some((open, count)) => *count += usize::from(open == name.as_slice()),
            None => self.hiding = hides.then(|| (name.to_vec(), 1)),
        }
    }

    fn close(&mut self, name: &[u8]) {
        let Some((open, count)) = &mut self.hiding else { return };
        *count -= usize::from(open == name || name == b"ruby" && is_among(open, &["rp", "rt"]));
        self.hiding.take_if(|(_, count)| *count == 0);
    }

    fn part_words(&self, name: &[u8], is_start: bool, text: &mut String) {
        match name {
            _ if self.is_hiding() || is_among(name, INLINE) => {}
            b"td" | b"th" if self.keeps_rows => text.push_str(if is_start { "\t" } else { "" }),
            b"dt" if self.keeps_rows && !is_start => text.push_str(": "),
            b"dd" if self.keeps_rows && is_start => {}
            _ => text.push_str(if text.ends_with('\n') { "" } else { "\n" }),
        }
    }
}

fn is_among(name: &[u8], names: &[&str]) -> bool {
    names.iter().any(|other| other.as_bytes() == name)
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
