//! Fences. `RawFence` is any fence as it was written, and `ordinary_fence` reads the language, title and
//! marks of one that is plain code.

use super::foreign::language_span;
use super::line_numbers::parse_ranges;
use super::options::{FenceOption, parse_options};
use super::{Fence, Listing};
use crate::base::diagnostic::{Diagnostic, Report, Severity, line_too_long, nearest, shorten};
use crate::base::limits::overlong_line;
use crate::base::text::{LineRange, Passage, Place};
use crate::sources::excerpt::ExcerptBlock;
use crate::sources::highlight::Language;

pub struct RawFence {
    /// The whole first line.
    pub place: Place,
    /// What follows the opening backticks, exactly as written.
    pub info: Passage,
    pub body: Passage,
}

pub enum Block {
    Code(Fence),
    /// With the excerpts that its insertions name.
    Listing(Box<Listing>, Vec<ExcerptBlock>),
}

impl RawFence {
    /// The first word, which is a language or one of ours: `rust` for `rust,ignore`, and `js` for `js{1,3}`.
    pub fn word(&self) -> &str {
        let info = self.info.as_str();
        let end =
            info.find(|character: char| character.is_whitespace() || matches!(character, ',' | '{' | '='));
        match end {
            Some(end) if info[end..].starts_with('=') => "",
            _ => &info[..end.unwrap_or(info.len())],
        }
    }

    /// The language, also where the line was written for another generator.
    pub fn language_word(&self) -> &str {
        &self.info.as_str()[language_span(self.info.as_str(), self.word())]
    }

    /// Whether it says `markdown live`: the page shows its text, and then what that text gives.
    pub fn is_live_example(&self) -> bool {
        let says_live = |option: &FenceOption| option.key.is_none() && option.value.value == "live";
        matches!(self.word(), "markdown" | "md") && self.options().is_ok_and(|all| all.iter().any(says_live))
    }

    /// Without `tab`, which any kind of fence may have.
    pub fn options(&self) -> Result<Vec<FenceOption>, Diagnostic> {
        Ok(self.all_options()?.into_iter().filter(|option| !option.has_key("tab")).collect())
    }

    pub fn all_options(&self) -> Result<Vec<FenceOption>, Diagnostic> {
        parse_options(&self.info.slice(self.word().len()..self.info.as_str().len()))
    }
}

pub fn ordinary_fence(raw: &RawFence, report: &Report) -> Fence {
    let span = language_span(raw.info.as_str(), raw.word());
    let word = &raw.info.as_str()[span.clone()];
    // A word in braces may be a class or a directive, and no language at all.
    let severity = if raw.word().is_empty() { Severity::Notice } else { Severity::Warning };
    let language = language(word, &raw.info.place(span), severity, report);
    let code = raw.body.as_str().to_owned();
    let line_count = code.lines().count();
    let mut fence = Fence { word: word.into(), language, title: None, marked: Default::default(), code };
    let mut marked = Vec::new();
    // Other tools put words of their own here, which are no mistake; so a line that we cannot read only warns.
    let warn = |problem: Diagnostic| report.add(problem.into_warning());
    for option in raw.options().map_err(warn).unwrap_or_default() {
        let text = &option.value.value;
        match option.key {
            Some(key) if key.value.eq_ignore_ascii_case("title") => fence.title = Some(option.value.value),
            None if is_line_list(text) => {
                marked.extend(marks(&option.value.place, line_count).map_err(warn).unwrap_or_default())
            }
            _ => {}
        }
    }
    fence.marked = marked.into_iter().collect();
    if language != Language::default()
        && let Some(long) = overlong_line(&fence.code)
    {
        report.add(line_too_long().at(&raw.body.place(long..long + 1)));
    }
    fence
}

/// Plain text, with a message, for a word that no grammar answers to.
pub fn language(word: &str, place: &Place, severity: Severity, report: &Report) -> Language {
    if word.is_empty() {
        return Language::default();
    }
    Language::named(word).unwrap_or_else(|| {
        let hint = match near_language(word) {
            Some(known) => format!("did you mean `{known}`? Write `text` for no highlighting"),
            None => "write `text` for no highlighting".into(),
        };
        let message = format!("unknown language `{}`, shown as plain text", shorten(word));
        report.add(Diagnostic::new(severity, "language-unknown", message).at(place).hint(hint));
        Language::default()
    })
}

fn near_language(word: &str) -> Option<&'static str> {
    let words = [&["excerpt", "excerpt-diff", "excerpt-tree", "calc"], &Language::words()[..]].concat();
    // Suggest no short names: nearly any short word is one typo away from some file extension.
    let words: Vec<_> = words.into_iter().filter(|known| known.len() > 3).collect();
    words.chunks(100).find_map(|words| nearest(word, words.iter().copied()))
}

fn is_line_list(text: &str) -> bool {
    let inside = text.strip_prefix('{').and_then(|rest| rest.strip_suffix('}'));
    inside.is_some_and(|list| list.trim_start().starts_with(char::is_numeric))
}

fn marks(braces: &Place, line_count: usize) -> Result<Vec<LineRange>, Diagnostic> {
    let ranges = parse_ranges(&braces.text.place(braces.span.start + 1..braces.span.end - 1))?;
    ranges.iter().map(|range| range.within(line_count, "this block")).collect()
}
