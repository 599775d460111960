//! Gets the text of raw HTML for search. Takes the pieces of HTML in a chapter, and returns what a reader
//! sees of them.

use html5gum::{DefaultEmitter, Token, Tokenizer};

/// Elements whose content is not part of the running text.
const HIDING: &[&str] = &["rp", "rt", "script", "style", "template"];

/// Elements that may stand inside a word.
const INLINE: &[&str] = &[
    "a", "abbr", "b", "cite", "code", "del", "dfn", "em", "i", "ins", "kbd", "mark", "q", "rp", "rt", "ruby",
    "s", "samp", "small", "span", "strong", "sub", "sup", "time", "u", "var", "wbr",
];

#[derive(Default)]
pub struct RawHtml {
    /// A piece may end in the middle of a tag, so pieces wait here until Markdown resumes.
    waiting: String,
    is_hiding: bool,
}

impl RawHtml {
    pub fn push(&mut self, html: &str) {
        self.waiting.push_str(html);
    }

    /// Whether the HTML so far has left one of the `HIDING` elements open.
    pub fn is_hiding(&self) -> bool {
        self.is_hiding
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
                Token::StartTag(tag) => self.pass_tag(&tag.name, true, text),
                Token::EndTag(tag) => self.pass_tag(&tag.name, false, text),
                Token::String(data) if !self.is_hiding => {
                    text.push_str(&String::from_utf8_lossy(&data).replace('\n', " "));
                }
                _ => {}
            }
        }
    }

    fn pass_tag(&mut self, name: &[u8], is_start: bool, text: &mut String) {
        let is_among = |names: &[&str]| names.iter().any(|other| other.as_bytes() == name);
        if is_among(HIDING) {
            self.is_hiding = is_start;
        } else if name == b"ruby" {
            // The end tags of `rt` and `rp` may be left out.
            self.is_hiding = false;
        }
        if !is_among(INLINE) && !text.ends_with('\n') {
            text.push('\n');
        }
    }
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
    }
}
