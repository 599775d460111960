//! Turns a `LoadedChapter` into a `ParsedChapter`, with the title and references from its front matter and opening.

use pulldown_cmark::{Event, Tag};

use super::front_matter::{FrontMatter, front_matter};
use super::markdown::Reader;
use super::{Dialect, Node, ParsedChapter, raw_html};
use crate::base::diagnostic::{Report, Severity};
use crate::base::text::{Passage, Written};
use crate::chapters::load::{LoadedChapter, Settings};

pub fn parse_chapter(
    loaded: &LoadedChapter,
    settings: &Settings,
    dialect: &dyn Dialect,
    report: &Report,
) -> ParsedChapter {
    let text = &loaded.text;
    let front =
        if dialect.is_lenient() { front_matter_or_text(text, report) } else { front_matter(text, report) };
    let mut reader = Reader::new(settings, dialect, report);
    let markdown = text.slice(front.end..text.as_str().len());
    let events = reader.events(&markdown);
    let first_heading = events.iter().find(|(event, _)| matches!(event, Event::Start(Tag::Heading { .. })));
    let first_heading = first_heading.map_or(0, |(_, span)| span.start);
    let mut body = reader.nodes(&mut events.into_iter(), &markdown, None);
    let refer = |Written { value, place }: &Written<String>| {
        let label = value.rsplit_once('#').map_or(&**value, |(_, name)| name);
        (label.to_owned(), reader.link(format!("symbol:{value}"), place.clone()))
    };
    let references = front.references.iter().map(refer).collect();

    let options = reader.options;
    let mut chapter = reader.finish();
    for request in
        chapter.excerpts.iter_mut().flat_map(|block| block.before.iter_mut().chain([&mut block.quote]))
    {
        request.at = request.at.take().or_else(|| front.at.clone());
    }
    if let Some(index) = body.iter().position(|node| matches!(node, Node::Heading(0)))
        && (index == 0 || raw_html::is_invisible(&markdown.as_str()[..first_heading]))
        && (chapter.headings[0].level == 1 || front.title.is_none() && dialect.is_lenient())
    {
        chapter.opening = Some(0);
        body.remove(index);
    }
    let opening_text = chapter.opening.map(|index| chapter.headings[index].text.clone());
    let title =
        loaded.title.clone().or(front.title.clone()).or(opening_text).filter(|it| !it.trim().is_empty());
    let (path, name, bytes) = (loaded.path.clone(), loaded.name.clone(), markdown.as_str().len());
    let mut chapter = ParsedChapter { path, name, bytes, title, front, references, body, ..chapter };
    dialect.finish(&mut chapter, markdown.as_str(), options);
    chapter
}

/// Front matter that cannot be read stays in the chapter as text.
fn front_matter_or_text(text: &Passage, report: &Report) -> FrontMatter {
    let own = Report::default();
    let front = front_matter(text, &own);
    let is_readable = !own.has(Severity::Error);
    own.into_sorted().into_iter().for_each(|problem| report.add(problem.into_warning()));
    if is_readable { front } else { FrontMatter::default() }
}
