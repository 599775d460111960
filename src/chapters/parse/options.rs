//! Splits a fence's first line. Takes `game.html from="a b"@2 {1,3}`, and returns a `FenceOption` for each
//! word.

use crate::base::diagnostic::{Diagnostic, did_you_mean, shorten};
use crate::base::text::{Passage, Written};

/// One word on a fence's first line: `frame-distance`, `fps=60` or `title="A B"@2`.
#[derive(Clone, Debug)]
pub struct FenceOption {
    pub key: Option<Written<String>>,
    /// Without its quotes.
    pub value: Written<String>,
    pub is_quoted: bool,
    /// From `@2` after a quoted value.
    pub occurrence: Option<usize>,
}

impl FenceOption {
    pub fn has_key(&self, name: &str) -> bool {
        self.key.as_ref().is_some_and(|key| key.value.eq_ignore_ascii_case(name))
    }
}

pub fn parse_options(line: &Passage) -> Result<Vec<FenceOption>, Diagnostic> {
    let mut scanner = Scanner { line, at: 0 };
    let mut options = Vec::new();
    loop {
        scanner.skip_while(char::is_whitespace);
        if scanner.rest().is_empty() {
            return Ok(options);
        }
        options.push(scanner.option()?);
    }
}

pub fn unknown_option(key: &Written<String>, known: &[&str]) -> Diagnostic {
    Diagnostic::error("option-unknown", format!("unknown option `{}`", shorten(&key.value)))
        .at(&key.place)
        .hint(did_you_mean(&key.value, known.iter().copied()))
}

/// Reads `@2` at the start of `text`: the number, and the bytes that it takes.
pub fn occurrence(text: &str) -> Option<(usize, usize)> {
    let digits = text.strip_prefix(['@', '＠'])?;
    let length = digits.find(|character: char| !character.is_numeric()).unwrap_or(digits.len());
    Some((super::line_numbers::number(&digits[..length])?, text.len() - digits.len() + length))
}

struct Scanner<'a> {
    line: &'a Passage,
    at: usize,
}

impl<'a> Scanner<'a> {
    fn rest(&self) -> &'a str {
        &self.line.as_str()[self.at..]
    }

    fn skip_while(&mut self, keep_going: impl Fn(char) -> bool) {
        self.at += self.rest().find(|character| !keep_going(character)).unwrap_or(self.rest().len());
    }

    fn since(&self, start: usize) -> Written<String> {
        Written { value: self.line.as_str()[start..self.at].into(), place: self.line.place(start..self.at) }
    }

    fn option(&mut self) -> Result<FenceOption, Diagnostic> {
        let key = self.key();
        let start = self.at;
        match self.rest().chars().next() {
            Some(quote @ ('"' | '\'')) => return self.quoted(key, quote),
            Some('“' | '”' | '＂') => {
                let message = "this is a typographic quotation mark";
                return Err(self.problem(start, message, "use the straight one: \""));
            }
            Some('{') => self.at += self.rest().find('}').map_or(self.rest().len(), |end| end + 1),
            _ => self.skip_while(|character| !character.is_whitespace()),
        }
        Ok(FenceOption { key, value: self.since(start), is_quoted: false, occurrence: None })
    }

    fn key(&mut self) -> Option<Written<String>> {
        let start = self.at;
        self.skip_while(|character| character.is_alphanumeric() || matches!(character, '_' | '-'));
        let key = self.since(start);
        match self.rest().chars().next() {
            Some(sign @ ('=' | '＝')) if self.at > start => self.at += sign.len_utf8(),
            _ => self.at = start,
        }
        (self.at > start).then_some(key)
    }

    fn quoted(&mut self, key: Option<Written<String>>, quote: char) -> Result<FenceOption, Diagnostic> {
        let start = self.at;
        let mut value = String::new();
        let mut characters = self.rest().char_indices().skip(1).peekable();
        let end = loop {
            match characters.next() {
                None => {
                    let hint = format!("end the text with {quote}; write one inside it as \\{quote}");
                    return Err(self.problem(start, "this quotation mark is never closed", &hint));
                }
                Some((at, character)) if character == quote => break start + at,
                Some((_, '\\')) => {
                    let escaped = characters.next_if(|(_, next)| [quote, '\\'].contains(next));
                    value.push(escaped.map_or('\\', |(_, next)| next));
                }
                Some((_, character)) => value.push(character),
            }
        };
        let occurrence = occurrence(&self.line.as_str()[end + 1..]);
        self.at = end + 1 + occurrence.map_or(0, |(_, length)| length);
        if self.rest().starts_with(|next: char| !next.is_whitespace()) {
            let hint = format!("put a space between options, and write {quote} inside a text as \\{quote}");
            return Err(self.problem(self.at, "text follows the closing quotation mark", &hint));
        }
        let value = Written { value, place: self.line.place(start + 1..end) };
        Ok(FenceOption { key, value, is_quoted: true, occurrence: occurrence.map(|(number, _)| number) })
    }

    fn problem(&self, at: usize, message: &str, hint: &str) -> Diagnostic {
        Diagnostic::error("option-invalid", message).at(&self.line.place(at..at + 1)).hint(hint)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::base::seeded::seeded;
    use crate::base::text::Text;

    fn read(line: &str) -> Result<Vec<(String, String, Option<usize>)>, Diagnostic> {
        let options = parse_options(&Passage::whole(&Text::new("a.md", line)))?;
        let key = |option: &FenceOption| option.key.as_ref().map(|key| key.value.clone()).unwrap_or_default();
        Ok(options
            .iter()
            .map(|option| (key(option), option.value.value.clone(), option.occurrence))
            .collect())
    }

    #[test]
    fn reads_words_keys_quotes_and_occurrences() {
        let expected = [
            ("", "敵 AI.js", None),
            ("from", r#"a "b" \d"#, Some(2)),
            ("n", "3", None),
            ("", "{1, 3}", None),
        ];
        let expected =
            expected.map(|(key, value, occurrence)| (key.to_owned(), value.to_owned(), occurrence));
        assert_eq!(read(r#""敵 AI.js"　from="a \"b\" \d"@２	n＝3 {1, 3}"#).unwrap(), expected);
    }

    #[test]
    fn an_open_quote_is_pointed_at() {
        assert_eq!(read("a from=\"x").unwrap_err().place().unwrap().to_string(), "a.md:1:8");
    }

    proptest! {
        #![proptest_config(seeded(512))]

        #[test]
        fn any_text_survives_quoting(text in "[^\r\n]{0,12}") {
            let quoted = text.replace('\\', "\\\\").replace('"', "\\\"");
            prop_assert_eq!(read(&format!("k=\"{quoted}\"")).unwrap(), [("k".to_owned(), text, None)]);
        }

        #[test]
        fn any_line_is_read_or_refused_with_a_place(line in r#"[a=＝"'“\\@＠2２{} 　速]{0,14}"#) {
            prop_assert!(read(&line).map_or_else(|problem| problem.place().is_some(), |read| read.len() <= line.len()));
        }
    }
}
