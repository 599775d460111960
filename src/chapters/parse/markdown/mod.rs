//! Parses a chapter's Markdown. Takes its text, and returns its nodes and its tables of links, excerpts and
//! the like.

mod fences;

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, LinkType, Options, Tag, TagEnd};

use super::anchors::Anchors;
use super::cjk::Spanned;
use super::fence::RawFence;
use super::raw_html::{self, Role};
use super::{Dialect, Heading, Node, ParsedChapter, math, math_spans, mentions};
use crate::base::diagnostic::{Diagnostic, Report, nested_too_deep};
use crate::base::limits;
use crate::base::text::{Passage, Place, Written, pattern};
use crate::chapters::load::{Settings, has_right_to_left};

type Events = std::vec::IntoIter<Spanned>;

pub struct Reader<'a> {
    chapter: ParsedChapter,
    anchors: Anchors,
    is_in_note: bool,
    is_in_example: bool,
    has_right_to_left: bool,
    pub options: Options,
    dialect: &'a dyn Dialect,
    report: &'a Report,
}

impl<'a> Reader<'a> {
    pub fn new(settings: &Settings, dialect: &'a dyn Dialect, report: &'a Report) -> Self {
        let mut options = Options::ENABLE_TABLES
            | Options::ENABLE_FOOTNOTES
            | Options::ENABLE_STRIKETHROUGH
            | Options::ENABLE_TASKLISTS
            | Options::ENABLE_HEADING_ATTRIBUTES
            | Options::ENABLE_GFM
            | dialect.extensions();
        options.set(Options::ENABLE_MATH, settings.math);
        options.set(Options::ENABLE_SMART_PUNCTUATION, settings.smart_punctuation);
        let (chapter, anchors) = Default::default();
        Self {
            chapter,
            anchors,
            is_in_note: false,
            is_in_example: false,
            has_right_to_left: false,
            options,
            dialect,
            report,
        }
    }

    /// Returns the chapter with its tables filled in. The caller adds the rest, such as its body and title.
    pub fn finish(mut self) -> ParsedChapter {
        self.anchors.finish(&mut self.chapter, self.report);
        self.chapter
    }

    /// Parses a text into events. Ids that the author chose are reserved first, so that no generated id takes
    /// one, even from further down.
    pub fn events(&mut self, text: &Passage) -> Vec<Spanned> {
        let mut events = math_spans::events(text.as_str(), self.options, self.dialect.math_notations());
        if !self.is_in_fence() {
            self.has_right_to_left = !text.as_str().is_ascii() && has_right_to_left(text.as_str());
            self.anchors.reserve(self.dialect.published_ids(text.as_str(), self.options));
        }
        self.report_lost_cells(&events, text);
        let mut depth = 0;
        for (event, span) in &mut events {
            if let Event::Start(Tag::Heading { id: Some(id), .. }) = event
                && self.reserved_id(span.start).is_none()
            {
                *id = self.anchors.chosen_id(id, &text.place(span.clone()), self.report).into();
            }
            depth = depth_after(depth, event);
            if depth > limits::NESTING {
                self.report.add(nested_too_deep().at(&text.place(span.clone())));
                return Vec::new();
            }
        }
        events
    }

    /// Markdown drops the cells that a row has beyond its table's columns, and a bar starts a cell even inside maths
    /// or code.
    fn report_lost_cells(&self, events: &[Spanned], text: &Passage) {
        for pair in events.windows(2) {
            let [(Event::End(TagEnd::TableCell), cell), (Event::End(TagEnd::TableRow), row)] = pair else {
                continue;
            };
            let lost = text.as_str().get(cell.end..row.end).unwrap_or_default();
            if !lost.trim_matches(|it: char| it == '|' || it.is_whitespace()).is_empty() {
                let message = "this row has more cells than its table has columns, so its end is left out";
                let problem =
                    Diagnostic::warning("table-cell-lost", message).at(&text.place(cell.end..row.end));
                let problem = problem.hint(r"a bar starts a cell even inside maths or code: write `\|` in code, and `\vert` in maths");
                self.report.add(if self.dialect.is_lenient() { problem.into_notice() } else { problem });
            }
        }
    }

    pub fn nodes(&mut self, events: &mut Events, text: &Passage, until: Option<TagEnd>) -> Vec<Node> {
        let mut nodes = Vec::new();
        while let Some((event, span)) = events.next() {
            match event {
                Event::End(end) if Some(end) == until => break,
                Event::Start(Tag::HtmlBlock) => {
                    let html = verbatim(events, text, &span);
                    nodes.push(Node::Markdown(event));
                    self.raw_html(&html, &mut nodes);
                    nodes.push(Node::Markdown(Event::End(TagEnd::HtmlBlock)));
                }
                Event::Start(Tag::DefinitionListTitle) => {
                    let term = self.nodes(events, text, Some(TagEnd::DefinitionListTitle));
                    let id = self.id_at(span.start, &self.plain_text(&term));
                    nodes.extend([Node::html("<dt id="), Node::RawId(id), Node::html(">")]);
                    nodes.extend(term.into_iter().chain([Node::html("</dt>\n")]));
                }
                Event::InlineHtml(html) => self.raw_html(&Passage::at(&text.place(span), &html), &mut nodes),
                Event::Start(Tag::CodeBlock(kind)) => {
                    self.push_fence(&raw_fence(&kind, span, events, text), &mut nodes)
                }
                Event::Code(code)
                    if let Some(name) =
                        mentions::take(&code, &span, text, &mut nodes, events.as_mut_slice()) =>
                {
                    nodes.push(Node::Mention(self.chapter.mentions.len()));
                    self.chapter.mentions.push(name);
                }
                Event::Start(tag) => nodes.extend(self.start(tag, span, events, text)),
                other => nodes.extend(self.leaf(other, span, text)),
            }
        }
        nodes.shrink_to_fit();
        nodes
    }

    fn start(
        &mut self,
        tag: Tag<'static>,
        span: Range<usize>,
        events: &mut Events,
        text: &Passage,
    ) -> Option<Node> {
        Some(match tag {
            Tag::Heading { level, id, classes, attrs } => {
                let content = self.nodes(events, text, Some(TagEnd::Heading(level)));
                let words = self.plain_text(&content).trim().to_owned();
                let attribute = |(key, value): (_, Option<_>)| {
                    (String::from(key), value.map(String::from).unwrap_or_default())
                };
                let id = id.map_or_else(|| self.id_at(span.start, &words), String::from);
                self.chapter.headings.push(Heading {
                    level: level as u8,
                    id,
                    classes: classes.into_iter().map(String::from).collect(),
                    attributes: attrs.into_iter().map(attribute).collect(),
                    text: words,
                    content,
                });
                Node::Heading(self.chapter.headings.len() - 1)
            }
            Tag::Link { link_type, dest_url, title, .. } => {
                let scheme = if link_type == LinkType::Email { "mailto:" } else { "" };
                let link = self.link(format!("{scheme}{dest_url}"), text.place(span));
                Node::LinkStart { link, title: title.into() }
            }
            Tag::Image { dest_url, title, .. } => {
                let alt = alt_text(events);
                Node::Image { link: self.link(dest_url.into(), text.place(span)), title: title.into(), alt }
            }
            Tag::BlockQuote(Some(kind)) => Node::AlertStart(kind),
            Tag::FootnoteDefinition(label) => {
                let content = self.nodes(events, text, Some(TagEnd::FootnoteDefinition));
                self.anchors.define_footnote(&label, content, text.place(span), self.report);
                return None;
            }
            other => Node::Markdown(Event::Start(other)),
        })
    }

    fn id_at(&mut self, offset: usize, words: &str) -> String {
        self.reserved_id(offset).unwrap_or_else(|| self.anchors.id_for(words))
    }

    fn is_in_fence(&self) -> bool {
        self.is_in_note || self.is_in_example
    }

    /// The id reserved for the heading at `offset`. Inside a fence there is none: its offsets are not the
    /// chapter's.
    fn reserved_id(&mut self, offset: usize) -> Option<String> {
        if self.is_in_fence() { None } else { self.anchors.take_reserved(offset) }
    }

    fn leaf(&mut self, event: Event<'static>, span: Range<usize>, text: &Passage) -> Option<Node> {
        Some(match event {
            Event::Text(words) if self.has_right_to_left => {
                let before = text.as_str()[..span.start].trim_end_matches(['*', '_']);
                Node::Markdown(Event::Text(with_signs_in_front(&words, before).into()))
            }
            Event::End(TagEnd::Link) => Node::LinkEnd,
            Event::End(TagEnd::BlockQuote(Some(_))) => Node::AlertEnd,
            Event::FootnoteReference(label) => self.anchors.refer_to_footnote(&label),
            Event::InlineMath(ref latex) | Event::DisplayMath(ref latex) => {
                let is_block = matches!(event, Event::DisplayMath(_));
                match math::to_mathml(latex, is_block, &text.place(span.clone())) {
                    Err(problem) if self.dialect.is_lenient() => {
                        self.report.add(problem.into_warning());
                        Node::Markdown(Event::Code(text.as_str()[span].to_owned().into()))
                    }
                    // These dollar signs may never have been meant as maths, so they must not stop a build.
                    Err(problem) if is_block && !math_spans::is_plainly_math(text.as_str(), &span) => {
                        self.report.add(problem.into_notice());
                        Node::Markdown(Event::Text(text.as_str()[span].to_owned().into()))
                    }
                    converted => {
                        let mathml = self.report.keep(converted)?;
                        let mathml = math::with_styles_moved(&mathml, &mut self.chapter.math_rules);
                        Node::Math { mathml, written: Box::new(event) }
                    }
                }
            }
            Event::Code(code) if code.starts_with("{calc}") => {
                let start = span.start + text.as_str()[span.clone()].find('}').map_or(0, |brace| brace + 1);
                let formula = Passage::at(&text.place(start..span.end), &code["{calc}".len()..]);
                self.chapter.calc_spans.push(formula);
                Node::CalcSpan(self.chapter.calc_spans.len() - 1)
            }
            Event::Code(code) if code.trim_start_matches('\\').starts_with("{calc}") => {
                Node::Markdown(Event::Code(code[1..].to_owned().into()))
            }
            other => Node::Markdown(other),
        })
    }

    pub fn link(&mut self, value: String, place: Place) -> usize {
        self.chapter.links.push(Written { value, place });
        self.chapter.links.len() - 1
    }

    fn raw_html(&mut self, html: &Passage, nodes: &mut Vec<Node>) {
        let piece = |span: Range<usize>| Node::html(&html.as_str()[span]);
        let mut done = 0;
        for attribute in raw_html::attributes(html.as_str()) {
            nodes.push(piece(done..attribute.span.start));
            done = attribute.span.end;
            nodes.push(match attribute.role {
                Role::Url => Node::RawUrl(self.link(attribute.value, html.place(attribute.span))),
                Role::SourceSet => {
                    let place = html.place(attribute.span);
                    let link =
                        |(url, size): (&str, &str)| (self.link(url.into(), place.clone()), size.into());
                    Node::RawSourceSet(raw_html::source_set(&attribute.value).into_iter().map(link).collect())
                }
                Role::Id => Node::RawId(self.anchors.note_raw_id(attribute.value)),
            });
        }
        nodes.push(piece(done..html.as_str().len()));
    }

    fn plain_text(&self, nodes: &[Node]) -> String {
        let mut text = String::new();
        for node in nodes {
            text += match node {
                Node::Markdown(event) => text_of(event),
                Node::Mention(index) => &self.chapter.mentions[*index].value,
                _ => "",
            };
        }
        text
    }
}

/// The block of code that has just started.
fn raw_fence(kind: &CodeBlockKind, span: Range<usize>, events: &mut Events, text: &Passage) -> RawFence {
    let line = text.as_str()[span.clone()].lines().next().unwrap_or_default().trim_end();
    let info = match kind {
        CodeBlockKind::Fenced(_) => line.trim_start().trim_start_matches(['`', '~']).trim_start(),
        CodeBlockKind::Indented => "",
    };
    let end = span.start + line.len();
    let body = verbatim(events, text, &span);
    RawFence { place: text.place(span.start..end), info: text.slice(end - info.len()..end), body }
}

/// The text of the code or HTML block that has just started.
fn verbatim(events: &mut Events, text: &Passage, block: &Range<usize>) -> Passage {
    let mut body = text.slice(block.start..block.start);
    while let Some((Event::Text(line) | Event::Html(line), span)) = events.next() {
        body.push_read(text, span, &line);
    }
    body
}

/// Among Hebrew or Arabic words, `-12.5` would read `12.5-`. Unicode's invisible isolates keep it in order. A hyphen
/// that joins a number to the word `before` it is no sign.
fn with_signs_in_front(words: &str, before: &str) -> String {
    let isolated = |found: &regex::Captures| {
        let is_joined =
            found[1].is_empty() && before.ends_with(|it: char| !it.is_whitespace() && !"|([".contains(it));
        if is_joined { found[0].into() } else { format!("{}\u{2066}{}\u{2069}", &found[1], &found[2]) }
    };
    pattern!(r"(^|[\s(])([-−+]\d+(?:[.,]\d+)*%?)").replace_all(words, isolated).into()
}

fn depth_after(depth: usize, event: &Event) -> usize {
    depth + usize::from(matches!(event, Event::Start(_))) - usize::from(matches!(event, Event::End(_)))
}

fn alt_text(events: &mut Events) -> String {
    let (mut alt, mut depth) = (String::new(), 1);
    while depth > 0
        && let Some((event, _)) = events.next()
    {
        depth = depth_after(depth, &event);
        alt.push_str(text_of(&event));
    }
    alt
}

fn text_of<'a>(event: &'a Event) -> &'a str {
    match event {
        Event::Text(text) | Event::Code(text) | Event::InlineMath(text) => text,
        Event::SoftBreak | Event::HardBreak => " ",
        _ => "",
    }
}
