//! A chapter's Markdown in; the id that mdBook gives each heading and term out.

use std::collections::HashMap;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use crate::parse::{Ids, slug};

/// By offset, in order. They may be empty, and may repeat, as mdBook makes its own without a look at the author's.
/// The text is parsed anew because our mends, maths and `{calc}` spans all change a heading's words.
pub fn published_ids(markdown: &str, options: Options) -> Vec<(usize, String)> {
    let (mut found, mut made) = (Vec::new(), Ids::default());
    let mut footnotes = HashMap::new();
    let mut open: Option<(usize, String)> = None;
    let (mut images, mut follows_footnote) = (0_usize, false);
    for (event, span) in Parser::new_ext(markdown, options - Options::ENABLE_MATH).into_offset_iter() {
        let mut write = |text: &str| open.iter_mut().for_each(|(_, words)| words.push_str(text));
        match &event {
            Event::Start(Tag::Image { .. }) => images += 1,
            Event::End(TagEnd::Image) => images -= 1,
            _ if images > 0 => {}
            Event::Text(text) | Event::Code(text) => write(text),
            Event::SoftBreak => write(" "),
            Event::FootnoteReference(label) => {
                let next = footnotes.len() + 1;
                write(if follows_footnote { " " } else { "" });
                write(&footnotes.entry(label.clone()).or_insert(next).to_string());
            }
            Event::Start(Tag::Heading { id: Some(id), .. }) => found.push((span.start, id.to_string())),
            Event::Start(Tag::Heading { .. } | Tag::DefinitionListTitle) => {
                open = Some((span.start, String::new()))
            }
            Event::End(TagEnd::Heading(_) | TagEnd::DefinitionListTitle) => {
                found.extend(open.take().map(|(start, words)| (start, made.unique(&slug(&words)))));
            }
            _ => {}
        }
        follows_footnote = matches!(event, Event::FootnoteReference(_));
    }
    found
}
