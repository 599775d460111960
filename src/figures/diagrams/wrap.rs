//! Takes a label, and returns it with line breaks: at spaces, in long runs of Japanese or Chinese, and in very
//! long words.

use crate::base::text::pattern;

/// The least width of a line that has wide characters, which count twice.
const WIDE_LINE: usize = 26;
/// A Japanese line must not start with a character of `NEVER_FIRST`, nor end with one of `NEVER_LAST`.
const NEVER_FIRST: &str = "、。，．・：；？！ー」』）】〕ぁぃぅぇぉっゃゅょァィゥェォッャュョヶ々),.:;?!";
const NEVER_LAST: &str = "「『（【〔(";

#[derive(Clone, Copy, PartialEq)]
enum WritingSystem {
    Hiragana,
    Katakana,
    Kanji,
    /// A wide mark of punctuation.
    Mark,
    Narrow,
}

pub fn wrapped(text: &str, characters: usize) -> String {
    // No name in code is this long, but a key or a URL may be.
    let text = pattern!(r"[!-~]{64,}").replace_all(text, |found: &regex::Captures| {
        let length = found[0].len().div_ceil(found[0].len().div_ceil(48));
        found[0].as_bytes().chunks(length).map(String::from_utf8_lossy).collect::<Vec<_>>().join("\n")
    });
    text.split('\n').flat_map(|line| lines(line, characters)).collect::<Vec<_>>().join("\n")
}

/// Splits a line into lines of about equal length, between words where that is near enough.
fn lines(line: &str, characters: usize) -> Vec<String> {
    let letters: Vec<char> = line.chars().collect();
    let width = |letter: &char| if script(*letter) == WritingSystem::Narrow { 1 } else { 2 };
    let (mut lines, mut rest) = (Vec::new(), &letters[..]);
    let mut left: usize = letters.iter().map(width).sum();
    let most = characters.max(if left > letters.len() { WIDE_LINE } else { 1 });
    while left > most {
        let wanted = left.div_ceil(left.div_ceil(most));
        let widths = rest.iter().scan(0, |used, letter| {
            *used += width(letter);
            Some(*used)
        });
        let breaks = (1..rest.len()).zip(widths).filter_map(|(at, used)| {
            Some((price(rest[at - 1], rest[at])? + used.abs_diff(wanted), at, used))
        });
        let Some((_, at, used)) = breaks.take(most).min() else { break };
        lines.push(String::from_iter(&rest[..at]).trim().to_owned());
        (rest, left) = (&rest[at..], left - used);
    }
    lines.push(String::from_iter(rest).trim().to_owned());
    lines
}

/// The cost of a break between two letters, in columns away from the wanted width. `None` if it is forbidden.
/// Japanese has no spaces, but a word mostly ends where hiragana does, and seldom within a run of one script.
fn price(before: char, after: char) -> Option<usize> {
    use WritingSystem::*;
    Some(match (script(before), script(after)) {
        _ if NEVER_FIRST.contains(after) || NEVER_LAST.contains(before) => return None,
        _ if before == ' ' => 0,
        (Narrow, Narrow) => return None,
        _ if NEVER_LAST.contains(after) => 0,
        (Mark, _) => 0,
        (Hiragana, Hiragana) | (Kanji, Kanji) => 12,
        (Hiragana, _) => 1,
        (Katakana, Katakana) => 24,
        (_, Hiragana) | (Narrow, Kanji) => 14,
        _ => 5,
    })
}

fn script(letter: char) -> WritingSystem {
    match letter {
        '\u{3040}'..='\u{309f}' => WritingSystem::Hiragana,
        '・'
        | '\u{3000}'..='\u{3004}'
        | '\u{3008}'..='\u{303f}'
        | '\u{ff00}'..='\u{ff0f}'
        | '\u{ff1a}'..='\u{ff20}' => WritingSystem::Mark,
        '\u{30a0}'..='\u{30ff}' => WritingSystem::Katakana,
        '\u{2e80}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' | '\u{ff00}'..='\u{ff60}' => WritingSystem::Kanji,
        _ => WritingSystem::Narrow,
    }
}
