//! Parses an excerpt's notes. Takes the events of its Markdown list. Returns, for each item, the text of the
//! lines that it explains and its own events.

use pulldown_cmark::{Event, Tag, TagEnd};

use super::cjk::Spanned;
use super::options::occurrence;
use crate::base::diagnostic::{Diagnostic, Report, odd_space};
use crate::base::text::Passage;
use crate::sources::excerpt::Needle;

const RANGE_SIGNS: [&str; 5] = ["...", "..", "…", "〜", "～"];

pub struct WrittenNote {
    pub from: Needle,
    pub to: Option<Needle>,
    /// The note's Markdown. Its text is always in a paragraph, even in a tight list.
    pub events: Vec<Spanned>,
}

pub fn split_notes(events: Vec<Spanned>, body: &Passage, report: &Report) -> Vec<WrittenNote> {
    let mut notes = Vec::new();
    let mut item = Vec::new();
    let mut depth = 0;
    for (event, span) in events {
        depth -= usize::from(matches!(event, Event::End(_)));
        let level = depth;
        depth += usize::from(matches!(event, Event::Start(_)));
        match (level, &event) {
            (0, Event::Start(Tag::List(_)) | Event::End(_)) | (1, Event::Start(Tag::Item)) => {}
            (0, _) => {
                let place = body.place(span);
                let problem = malformed("the body of an excerpt is a list of notes");
                report.add(problem.at(&place).detail(odd_space(&place)));
                break;
            }
            (1, _) => notes.extend(report.keep(note(std::mem::take(&mut item), body).ok_or_else(|| {
                malformed("a note starts with a code span: text from the line that it explains")
                    .at(&body.place(span))
            }))),
            _ => item.push((event, span)),
        }
    }
    notes
}

fn note(mut events: Vec<Spanned>, body: &Passage) -> Option<WrittenNote> {
    let whole = events.first()?.1.clone();
    if !matches!(events[0].0, Event::Start(Tag::Paragraph)) {
        let end = events.iter().position(|(event, _)| starts_block(event)).unwrap_or(events.len());
        events.insert(end, (Event::End(TagEnd::Paragraph), whole.clone()));
        events.insert(0, (Event::Start(Tag::Paragraph), whole));
    }
    let (from, mut rest) = take_needle(&mut events, body)?;
    let mut to = None;
    if RANGE_SIGNS.contains(&rest.trim())
        && let Some((needle, after)) = take_needle(&mut events, body)
    {
        (to, rest) = (Some(needle), after);
    }
    let rest = rest.trim_start().trim_start_matches([':', '：']).trim_start();
    events.insert(1, (Event::Text(rest.to_owned().into()), 0..0));
    Some(WrittenNote { from, to, events })
}

/// Removes the code span that opens the paragraph, with the text after it.
fn take_needle(events: &mut Vec<Spanned>, body: &Passage) -> Option<(Needle, String)> {
    let (Event::Code(text), span) = events.get(1)? else { return None };
    let mut needle = Needle { text: text.to_string(), occurrence: None, place: body.place(span.clone()) };
    let texts: Vec<_> = events[2..]
        .iter()
        .map_while(|(event, _)| if let Event::Text(text) = event { Some(&**text) } else { None })
        .collect();
    let (mut rest, taken) = (texts.concat(), texts.len());
    events.drain(1..2 + taken);
    if let Some((number, length)) = occurrence(&rest) {
        needle.occurrence = Some(number);
        rest.drain(..length);
    }
    Some((needle, rest))
}

fn starts_block(event: &Event) -> bool {
    use Tag::{Emphasis, Image, Link, Strikethrough, Strong};
    let is_inline =
        matches!(event, Event::Start(Emphasis | Strong | Strikethrough | Link { .. } | Image { .. }));
    matches!(event, Event::Start(_) | Event::Rule) && !is_inline
}

fn malformed(message: &str) -> Diagnostic {
    Diagnostic::error("note-invalid", message).hint("write each note like this: - `hp -=`: Takes damage.")
}
