//! Parses Markdown with two fixes for Chinese, Japanese and Korean: emphasis beside punctuation, and wrapped
//! lines. Takes Markdown, and returns pulldown-cmark's events.
//!
//! Text without those scripts comes out exactly as pulldown-cmark gives it.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, CowStr, Event, Options, Parser, Tag, TagEnd};

pub type Spanned = (Event<'static>, Range<usize>);

/// A noncharacter, which CommonMark takes for a letter.
const LETTER_PAD: char = '\u{fdd0}';
/// A sign from Duployan shorthand, which CommonMark takes for punctuation and no chapter is likely to have.
const PUNCTUATION_PAD: char = '\u{1bc9f}';

pub fn events(markdown: &str, options: Options) -> Vec<Spanned> {
    if markdown.is_ascii() {
        return parse(markdown, options).collect();
    }
    let mut events = parse_with_cjk_emphasis(markdown, options);
    join_wrapped_lines(&mut events);
    events
}

fn parse(markdown: &str, options: Options) -> impl Iterator<Item = Spanned> {
    Parser::new_ext(markdown, options).into_offset_iter().map(|(event, span)| (event.into_static(), span))
}

/// Makes `は**「A」**を` bold. In CommonMark, a `**` between a letter and punctuation can only open or only
/// close, which assumes spaces between words. So we parse a copy in which invisible pads make both sides
/// alike, and then remove the pads.
///
/// Pairing the leftover `**` afterwards would not do: in `は**「A」**と**「B」**を`, the parser pairs the middle
/// two.
fn parse_with_cjk_emphasis(markdown: &str, options: Options) -> Vec<Spanned> {
    let pads = pads(markdown);
    if pads.is_empty() || markdown.contains([LETTER_PAD, PUNCTUATION_PAD]) {
        return parse(markdown, options).collect();
    }
    let mut padded = String::new();
    // For each pad: where it ends in the copy, and where it stands in the original.
    let mut shifts = vec![(0, 0)];
    for (at, pad) in pads {
        padded.push_str(&markdown[shifts[shifts.len() - 1].1..at]);
        padded.push(pad);
        shifts.push((padded.len(), at));
    }
    padded.push_str(&markdown[shifts[shifts.len() - 1].1..]);
    let original = |at: usize| {
        let (copy, original) = shifts[shifts.partition_point(|(copy, _)| *copy <= at) - 1];
        original + at - copy
    };
    parse(&padded, options)
        .map(|(event, span)| (without_pads(event), original(span.start)..original(span.end)))
        .collect()
}

fn pads(markdown: &str) -> Vec<(usize, char)> {
    let mut pads = Vec::new();
    let mut end = 0;
    while let Some(found) = markdown[end..].find(['*', '~', '\\']) {
        let start = end + found;
        let sign = char::from(markdown.as_bytes()[start]);
        if sign == '\\' {
            end = markdown.ceil_char_boundary(start + 2);
            continue;
        }
        end = markdown.len() - markdown[start..].trim_start_matches(sign).len();
        let (Some(before), Some(after)) =
            (markdown[..start].chars().next_back(), markdown[end..].chars().next())
        else {
            continue;
        };
        let is_lopsided = before.is_alphanumeric() != after.is_alphanumeric();
        if !is_lopsided || before.is_whitespace() || after.is_whitespace() || &markdown[start..end] == "~" {
            continue;
        }
        let ((letter, by_letter), (other, by_other)) = if before.is_alphanumeric() {
            ((before, start), (after, end))
        } else {
            ((after, end), (before, start))
        };
        if is_cjk(other) {
            pads.push((by_other, LETTER_PAD));
        } else if is_cjk(letter) || is_hangul(letter) {
            pads.push((by_letter, PUNCTUATION_PAD));
        }
    }
    pads
}

fn without_pads(mut event: Event<'static>) -> Event<'static> {
    let texts: Vec<&mut CowStr> = match &mut event {
        Event::Text(text)
        | Event::Code(text)
        | Event::Html(text)
        | Event::InlineHtml(text)
        | Event::InlineMath(text)
        | Event::DisplayMath(text)
        | Event::FootnoteReference(text)
        | Event::Start(Tag::FootnoteDefinition(text) | Tag::CodeBlock(CodeBlockKind::Fenced(text))) => {
            vec![text]
        }
        Event::Start(Tag::Link { dest_url, title, .. } | Tag::Image { dest_url, title, .. }) => {
            vec![dest_url, title]
        }
        Event::Start(Tag::Heading { id, classes, attrs, .. }) => {
            let attributes = attrs.iter_mut().flat_map(|(key, value)| std::iter::once(key).chain(value));
            id.iter_mut().chain(classes).chain(attributes).collect()
        }
        _ => Vec::new(),
    };
    for text in texts {
        *text = text.replace([LETTER_PAD, PUNCTUATION_PAD], "").into();
    }
    event
}

/// Drops a line break inside Japanese or Chinese text, where a browser would show it as a space.
/// Between such text and a Latin word it follows the habit of the rest of the chapter.
fn join_wrapped_lines(events: &mut [Spanned]) {
    let mut breaks = Vec::new();
    let mut open_break = None;
    let (mut last, mut saw_space, mut spaced_minus_tight) = (None, false, 0_isize);
    let mut in_code_block = false;
    for (index, (event, _)) in events.iter().enumerate() {
        match event {
            Event::Text(text) | Event::Code(text) | Event::InlineMath(text) if !in_code_block => {
                for character in text.chars() {
                    if character == ' ' {
                        saw_space = true;
                        continue;
                    }
                    match (last, open_break.take()) {
                        (Some(last), Some(index)) => breaks.push((index, last, character)),
                        (Some(last), None) if mixes_scripts(last, character) => {
                            spaced_minus_tight += if saw_space { 1 } else { -1 }
                        }
                        _ => {}
                    }
                    (last, saw_space) = (Some(character), false);
                }
            }
            Event::SoftBreak => open_break = Some(index),
            Event::Start(Tag::CodeBlock(_)) | Event::End(TagEnd::CodeBlock) => in_code_block = !in_code_block,
            Event::Start(Tag::Emphasis | Tag::Strong | Tag::Strikethrough | Tag::Link { .. })
            | Event::End(TagEnd::Emphasis | TagEnd::Strong | TagEnd::Strikethrough | TagEnd::Link)
            | Event::InlineHtml(_)
            | Event::FootnoteReference(_) => {}
            _ => (last, open_break) = (None, None),
        }
    }
    let is_cjk_punctuation = |character: char| is_cjk(character) && !character.is_alphanumeric();
    for (index, before, after) in breaks {
        let is_tight = match (is_cjk(before), is_cjk(after)) {
            (true, true) => true,
            (false, false) => false,
            _ => is_cjk_punctuation(before) || is_cjk_punctuation(after) || spaced_minus_tight < 0,
        };
        if is_tight && !is_hangul(before) && !is_hangul(after) {
            events[index].0 = Event::Text("".into());
        }
    }
}

fn mixes_scripts(a: char, b: char) -> bool {
    a.is_alphanumeric() && b.is_alphanumeric() && is_cjk(a) != is_cjk(b)
}

/// Han, kana, their punctuation and the full-width forms: scripts written without spaces.
fn is_cjk(character: char) -> bool {
    matches!(character, '\u{2e80}'..='\u{312f}' | '\u{3190}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' | '\u{fe30}'..='\u{fe4f}'
        | '\u{ff00}'..='\u{ff9f}' | '\u{ffe0}'..='\u{ffe6}' | '\u{20000}'..='\u{3ffff}')
}

fn is_hangul(character: char) -> bool {
    matches!(character, '\u{1100}'..='\u{11ff}' | '\u{3130}'..='\u{318f}' | '\u{ac00}'..='\u{d7af}')
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::base::seeded::seeded;

    fn html(markdown: &str) -> String {
        let mut html = String::new();
        let events = events(markdown, Options::ENABLE_STRIKETHROUGH);
        pulldown_cmark::html::push_html(&mut html, events.into_iter().map(|(event, _)| event));
        html.trim().trim_start_matches("<p>").trim_end_matches("</p>").replace("strong", "b")
    }

    #[test]
    fn emphasis_works_beside_punctuation() {
        assert_eq!(html("は**「A」**と**「B」**を"), "は<b>「A」</b>と<b>「B」</b>を");
        assert_eq!(
            html("は**`dt`**を、~~「旧」~~と*(注)*で"),
            "は<b><code>dt</code></b>を、<del>「旧」</del>と<em>(注)</em>で"
        );
        assert_eq!(html("**_x_**は**[y](z)**へ"), "<b><em>x</em></b>は<b><a href=\"z\">y</a></b>へ");
        assert_eq!(html("**중요(필수)**입니다"), "<b>중요(필수)</b>입니다");
    }

    #[test]
    fn code_escapes_and_urls_keep_their_asterisks() {
        assert_eq!(html("`は**「x」**を` は\\*「y」\\*を"), "<code>は**「x」**を</code> は*「y」*を");
        assert_eq!(html("[a](/ \"は*「\")"), "<a href=\"/\" title=\"は*「\">a</a>");
    }

    #[test]
    fn a_wrapped_line_gains_a_space_only_between_spaced_words() {
        assert_eq!(html("速度は\n**毎秒**。\nRust\nand 한\n글"), "速度は<b>毎秒</b>。Rust\nand 한\n글");
        assert_eq!(html("これは\nRustで書く"), "これはRustで書く");
        assert_eq!(html("これは\nRust で書く"), "これは\nRust で書く");
    }

    proptest! {
        #![proptest_config(seeded(1024))]

        #[test]
        fn other_scripts_are_left_alone(markdown in "[aé“*~_`\\\\ \n.()\\[\\]]{0,24}") {
            let options = Options::ENABLE_STRIKETHROUGH;
            prop_assert_eq!(events(&markdown, options), parse(&markdown, options).collect::<Vec<_>>());
        }

        #[test]
        fn no_pad_leaks_and_spans_stay_in_the_original(markdown in "[は「a*~`\\\\ \n#{}<>()\\[\\]]{0,24}") {
            for (event, span) in events(&markdown, Options::all()) {
                prop_assert!(markdown.get(span).is_some());
                let shown = format!("{event:?}");
                prop_assert!(!shown.contains("fdd0") && !shown.contains(PUNCTUATION_PAD));
            }
        }
    }
}
