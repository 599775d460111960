//! Takes a chapter, and returns what its page shows as Markdown events: with its excerpts, notes and numbers filled
//! in, and without its comments and hidden lines.

use pulldown_cmark::{Event, HeadingLevel, LinkType, Tag, TagEnd};

use super::code;
use super::events::{Events, heading_of, link_to, markdown_path};
use crate::base::site_path;
use crate::chapters::parse::{DiagramBlock, Fence, Heading, Node};
use crate::pages::raw_html::RawHtml;
use crate::pages::render::body::Body;
use crate::pages::render::urls;
use crate::pages::resolve::{Branch, Target};
use crate::sources::excerpt::Excerpt;

pub fn chapter<'a>(body: &Body<'a>) -> Events<'a> {
    let (chapter, mut events) = (body.chapter, Events::default());
    let (parsed, mut writer) = (&*chapter.parsed, Writer { body, raw: RawHtml::keeping_rows() });
    match parsed.opening {
        Some(index) => writer.heading(&mut events, &parsed.headings[index]),
        None if parsed.has_title_in_body => {}
        None => events.heading(HeadingLevel::H1, &chapter.title),
    }
    parsed.front.summary.iter().for_each(|summary| events.paragraph(summary.as_str()));
    writer.nodes(&mut events, &parsed.body);
    for (footnote, number) in parsed.footnotes.iter().zip(1..) {
        let definition = Tag::FootnoteDefinition(usize::to_string(&number).into());
        events.within(definition, |events| writer.nodes(events, &footnote.content));
    }
    events
}

struct Writer<'a, 'b> {
    body: &'b Body<'a>,
    raw: RawHtml,
}

impl<'a> Writer<'a, '_> {
    fn nodes(&mut self, events: &mut Events<'a>, nodes: &'a [Node]) {
        // How each link and alert that is open will end. A link to nowhere is plain text.
        let mut ends: Vec<Option<TagEnd>> = Vec::new();
        let mut start = None;
        for node in nodes {
            match node {
                Node::Markdown(Event::Html(html) | Event::InlineHtml(html)) => self.raw.push(html),
                Node::RawUrl(_) | Node::RawSourceSet(_) | Node::RawId(_) => self.raw.push("\"\""),
                Node::Markdown(Event::Start(Tag::HtmlBlock)) => self.inline_html(events),
                Node::Markdown(Event::End(TagEnd::HtmlBlock)) => events.blocks_of(&self.html_text()),
                _ => {
                    self.inline_html(events);
                    match node {
                        Node::Markdown(event @ (Event::Start(_) | Event::End(_))) => {
                            events.0.push(event.clone())
                        }
                        Node::LinkStart { link, title } => {
                            start = Some(self.url(*link).map(|url| link_to(url, title)))
                        }
                        Node::AlertStart(kind) => start = Some(Some(Tag::BlockQuote(Some(*kind)))),
                        Node::LinkEnd | Node::AlertEnd => {
                            events.0.extend(ends.pop().flatten().map(Event::End))
                        }
                        _ if self.raw.is_hiding() => {}
                        leaf => self.leaf(events, leaf),
                    }
                }
            }
            if let Some(tag) = start.take() {
                ends.push(tag.as_ref().map(Tag::to_end));
                events.0.extend(tag.map(Event::Start));
            }
        }
        self.inline_html(events);
    }

    fn html_text(&mut self) -> String {
        let mut text = String::new();
        self.raw.drain_text(&mut text);
        text
    }

    fn inline_html(&mut self, events: &mut Events<'a>) {
        let text = self.html_text();
        events.0.extend((!text.is_empty()).then(|| Event::Text(text.replace(['\n', '\t'], " ").into())));
    }

    fn leaf(&mut self, events: &mut Events<'a>, node: &'a Node) {
        let (chapter, links) = (self.body.chapter, &self.body.links);
        let parsed = &*chapter.parsed;
        match node {
            Node::Markdown(Event::Text(text)) => events.text(&**text),
            Node::Markdown(event) => events.0.push(event.clone()),
            Node::Math { written, .. } => events.0.push(Event::clone(written)),
            Node::Heading(index) => self.heading(events, &parsed.headings[*index]),
            Node::Image { link, title, alt } => {
                let (dest_url, title) = (links.url(*link).unwrap_or_default().into(), title.as_str().into());
                let image = Tag::Image { link_type: LinkType::Inline, dest_url, title, id: "".into() };
                events.within(image, |events| events.text(alt.as_str()));
            }
            Node::FootnoteReference { footnote, .. } => {
                events.0.push(Event::FootnoteReference((footnote + 1).to_string().into()));
            }
            Node::Mention(index) => {
                let url = chapter.tour.mentions[*index].target().and_then(|target| self.url_of(target));
                events.link(url, Event::Code(chapter.mention_text(*index).into()));
            }
            Node::CalcSpan(index) => events.text(chapter.calculators.span_text(*index)),
            Node::Calculator(index) => {
                self.raw.push(&chapter.calculators.figure_html(*index, "", false, &|_, _| None));
                events.blocks_of(&self.html_text());
            }
            Node::Fence(block) => fence(events, block, &block.code),
            Node::Listing(it) => fence(events, &it.fence, &code::of_listing(it, &chapter.excerpts)),
            Node::Excerpt(index) => self.excerpt(events, &chapter.excerpts[*index]),
            Node::Diagram(index) => self.diagram(events, *index),
            Node::Tree(index) => {
                events.title(parsed.trees[*index].title.as_deref());
                self.branches(events, &chapter.tour.trees[*index]);
            }
            Node::TabStart { label, .. } => events.title(Some(label)),
            _ => {}
        }
    }

    fn heading(&mut self, events: &mut Events<'a>, heading: &'a Heading) {
        let level = usize::from(heading.level).try_into().unwrap_or(HeadingLevel::H6);
        events.within(heading_of(level), |events| self.nodes(events, &heading.content));
    }

    fn excerpt(&mut self, events: &mut Events<'a>, excerpt: &'a Excerpt) {
        events.title(excerpt.title.as_deref());
        events.within(Tag::Paragraph, |events| {
            let quote = &excerpt.quote;
            let url = self.body.links.whole_source(&quote.source, &quote.lines);
            events.link(url, Event::Code(quote.source.path.as_str().into()));
            let has_lines = excerpt.status.is_none() && quote.lines.count() > 0;
            let lines = has_lines.then(|| urls::lines_label(quote.lines.ranges()));
            let stale = excerpt.is_stale.then(|| self.body.context.word("excerpt.stale").to_owned());
            [lines, quote.at.clone(), stale]
                .into_iter()
                .flatten()
                .for_each(|it| events.text(format!(" · {it}")));
        });
        if let Some(reason) = excerpt.unshown {
            events.paragraph(self.body.context.word(reason.word()));
        } else {
            let (language, code) = code::of_excerpt(excerpt);
            events.code(language, &code);
        }
        events.list(&excerpt.notes, |events, note| {
            let line = excerpt.side(note.is_on_removed).source.text.line(note.lines.first).trim();
            self.labelled(events, Event::Code(line.into()), &[note.content]);
        });
    }

    /// Writes `label: note`, inside the note's first paragraph if it has one.
    fn labelled(&mut self, events: &mut Events<'a>, label: Event<'a>, notes: &[usize]) {
        let start = events.0.len();
        notes.iter().for_each(|&note| self.nodes(events, &self.body.chapter.parsed.notes[note]));
        let colon = (events.0.len() > start).then(|| Event::Text(": ".into()));
        let at = start + usize::from(events.0.get(start) == Some(&Event::Start(Tag::Paragraph)));
        events.0.splice(at..at, [label].into_iter().chain(colon));
    }

    fn branches(&mut self, events: &mut Events<'a>, branches: &'a [Branch]) {
        events.list(branches, |events, branch| {
            let name = format!("{}{}", branch.name, if branch.is_folder { "/" } else { "" });
            self.labelled(events, Event::Code(name.into()), &branch.notes);
            self.branches(events, &branch.children);
        });
    }

    fn diagram(&self, events: &mut Events<'a>, index: usize) {
        let DiagramBlock { diagram, source, .. } = &self.body.chapter.parsed.diagrams[index];
        let Ok(drawing) = &self.body.chapter.tour.diagrams[index] else {
            return fence(events, source, &source.code);
        };
        events.title(source.title.as_deref().or(diagram.title.as_deref()));
        diagram.description.iter().for_each(|description| events.paragraph(description.as_str()));
        events.list(&drawing.sentences, |events, sentence| events.text(sentence.as_str()));
    }

    fn url(&self, link: usize) -> Option<String> {
        self.url_of(&self.body.chapter.links[link])
    }

    /// A link to a chapter leads to its Markdown.
    fn url_of(&self, target: &Target) -> Option<String> {
        let (url, context) = (self.body.links.url_of(target)?, self.body.context);
        let Target::Internal { path, .. } = target else { return Some(url) };
        let is_chapter =
            path.strip_prefix(&context.edition.prefix).and_then(|it| context.chapter(it)).is_some();
        let (page, rest) = site_path::split_url(&url);
        Some(if is_chapter && !page.is_empty() { markdown_path(page) + rest } else { url })
    }
}

fn fence<'a>(events: &mut Events<'a>, block: &'a Fence, code: &str) {
    events.title(block.title.as_deref());
    events.code(block.word.as_str(), code);
}
