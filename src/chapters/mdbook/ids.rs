//! Keeps a book's links to headings working. Takes a chapter's Markdown, and returns the ids that mdBook
//! gives its headings and terms, in today's version and in 0.4.

use std::collections::{HashMap, HashSet};

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use crate::chapters::parse::{Ids, Node, ParsedChapter, dashed, slug};

/// Each id with the offset of its heading, in order. One may be empty, or repeat an id that the author wrote,
/// since mdBook does not check. We parse the text again because our own parsing changes a heading's words, as
/// with maths and `{calc}` spans.
pub fn published_ids(markdown: &str, options: Options) -> Vec<(usize, String)> {
    ids_by(slug, markdown, options)
}

/// Gives a heading the ids that mdBook 0.4 made for it too, so that old links to it still work. That version
/// lower-cased ASCII alone, and by default it left `--` as typed, where today's makes a dash and drops it.
pub fn add_older_ids(chapter: &mut ParsedChapter, markdown: &str, options: Options) {
    if chapter.headings.iter().all(|heading| heading.text.is_ascii()) {
        return;
    }
    let today: HashMap<_, _> = published_ids(markdown, options).into_iter().collect();
    let positions: HashMap<_, _> =
        chapter.headings.iter().enumerate().map(|(index, heading)| (heading.id.clone(), index)).collect();
    let mut taken: HashSet<_> = chapter.ids.iter().cloned().collect();
    let older_slug = |text: &str| dashed(&text.to_ascii_lowercase());
    for options in [options - Options::ENABLE_SMART_PUNCTUATION, options] {
        // 0.4 had no definition lists. Their terms would shift the numbers that repeated headings get.
        for (offset, id) in ids_by(older_slug, markdown, options - Options::ENABLE_DEFINITION_LIST) {
            if let Some(&index) = today.get(&offset).and_then(|id| positions.get(id))
                && !id.is_empty()
                && taken.insert(id.clone())
            {
                let anchor = [Node::html("<span id="), Node::RawId(id.clone()), Node::html("></span>")];
                chapter.headings[index].content.splice(0..0, anchor);
                chapter.ids.push(id);
            }
        }
    }
    chapter.ids.sort_unstable();
}

fn ids_by(slug: fn(&str) -> String, markdown: &str, options: Options) -> Vec<(usize, String)> {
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
