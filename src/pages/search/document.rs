//! Gets the text to search. Takes a chapter, and returns its plain text, cut into sections at the headings.

use pulldown_cmark::{Event, TagEnd};
use serde::Serialize;

use super::definition::Definition;
use crate::base::site_path;
use crate::chapters::parse::{DiagramBlock, Listing, Node};
use crate::pages::raw_html::RawHtml;
use crate::pages::resolve::Chapter;
use crate::sources::excerpt::{Change, Excerpt, Row};
use crate::sources::highlight::ESCAPE;

#[derive(Serialize)]
pub struct Document<'a> {
    /// Relative to the edition's folder.
    url: String,
    pub title: &'a str,
    pub sections: Vec<Section<'a>>,
}

#[derive(Default, Serialize)]
pub struct Section<'a> {
    /// Empty at the top of the page.
    id: &'a str,
    pub heading: &'a str,
    /// A line for each paragraph, cell or note.
    pub prose: String,
    pub code: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub definitions: Vec<Definition>,
    #[serde(skip)]
    code_lines: usize,
}

impl<'a> Document<'a> {
    pub fn of(chapter: &'a Chapter) -> Self {
        let parsed = &*chapter.parsed;
        let opening = parsed.opening.map(|index| parsed.headings[index].text.as_str());
        let top = Section {
            heading: opening.filter(|text| *text != chapter.title).unwrap_or_default(),
            prose: parsed.front.summary.clone().unwrap_or_default(),
            ..Section::default()
        };
        let mut reader = Reader { chapter, finished: Vec::new(), section: top, raw: RawHtml::default() };
        reader.end_line();
        reader.read(&parsed.body);
        for footnote in &parsed.footnotes {
            reader.start_section(&footnote.id, "");
            reader.read(&footnote.content);
        }
        reader.finished.push(reader.section);
        Self { url: site_path::encode(&chapter.path), title: &chapter.title, sections: reader.finished }
    }
}

struct Reader<'a> {
    chapter: &'a Chapter,
    finished: Vec<Section<'a>>,
    section: Section<'a>,
    raw: RawHtml,
}

impl<'a> Reader<'a> {
    fn read(&mut self, nodes: &'a [Node]) {
        for node in nodes {
            match node {
                Node::Markdown(Event::Html(html) | Event::InlineHtml(html)) => self.raw.push(html),
                Node::RawUrl(_) | Node::RawSourceSet(_) | Node::RawId(_) => self.raw.push("\"\""),
                _ => {
                    self.raw.drain_text(&mut self.section.prose);
                    self.read_parsed(node);
                }
            }
        }
        self.raw.drain_text(&mut self.section.prose);
    }

    fn read_parsed(&mut self, node: &'a Node) {
        let chapter = self.chapter;
        match node {
            Node::Markdown(Event::Text(text) | Event::Code(text)) => self.write(text),
            Node::Markdown(Event::SoftBreak) => self.write(" "),
            Node::Math { .. } => self.write("…"),
            Node::Markdown(Event::Start(tag)) if !is_inline(tag.to_end()) => self.end_line(),
            Node::Markdown(Event::End(tag)) if !is_inline(*tag) => self.end_line(),
            Node::Markdown(Event::HardBreak) => self.end_line(),
            Node::Image { alt, .. } => self.write(alt),
            Node::CalcSpan(index) => self.write(chapter.calculators.span_text(*index)),
            Node::Heading(index) => {
                let heading = &chapter.parsed.headings[*index];
                self.start_section(&heading.id, &heading.text);
            }
            Node::Fence(fence) => {
                self.write_line(fence.title.as_deref());
                self.write_code(fence.code.lines());
            }
            Node::Mention(index) => self.write(chapter.mention_text(*index)),
            Node::TabStart { label, .. } => self.write_line(Some(label)),
            Node::Diagram(index) => self.read_diagram(*index),
            Node::Tree(index) => {
                self.write_line(chapter.parsed.trees[*index].title.as_deref());
                for entry in &chapter.parsed.trees[*index].entries {
                    self.write_code([entry.path.value.as_str()]);
                    self.read(&chapter.parsed.notes[entry.note]);
                    self.end_line();
                }
            }
            Node::Listing(listing) => self.read_listing(listing),
            Node::Excerpt(index) => self.read_excerpt(&chapter.excerpts[*index]),
            _ => {}
        }
    }

    fn read_diagram(&mut self, index: usize) {
        let DiagramBlock { diagram, source, .. } = &self.chapter.parsed.diagrams[index];
        let Ok(drawing) = &self.chapter.tour.diagrams[index] else {
            return self.write_code(source.code.lines());
        };
        let words = [&source.title, &diagram.title, &diagram.description].into_iter().flatten();
        words.chain(&drawing.sentences).for_each(|line| self.write_line(Some(line)));
    }

    /// Hidden lines are left out: a reader could not see what had matched.
    fn read_listing(&mut self, listing: &Listing) {
        self.write_line(listing.fence.title.as_deref());
        for (number, text, insertions) in listing.typed_lines() {
            self.write_code((!listing.hidden.contains(number)).then_some(text));
            for insertion in insertions {
                let quote = &self.chapter.excerpts[insertion.excerpt].quote;
                self.write_code([quote.source.path.as_str()]);
                self.write_code(
                    listing.shown(insertion, quote).numbers().map(|line| quote.source.text.line(line)),
                );
            }
        }
    }

    fn read_excerpt(&mut self, excerpt: &'a Excerpt) {
        self.write_line(excerpt.title.as_deref());
        self.write_code([excerpt.quote.source.path.as_str()]);
        self.write_code(excerpt.rows.iter().filter_map(|row| match row {
            Row::Line(line) => {
                let before = excerpt.before.as_ref().filter(|_| line.change == Some(Change::Removed));
                Some(before.unwrap_or(&excerpt.quote).source.text.line(line.number))
            }
            Row::Gap | Row::Fold(_) => None,
        }));
        for note in &excerpt.notes {
            self.read(&self.chapter.parsed.notes[note.content]);
            self.end_line();
        }
    }

    fn start_section(&mut self, id: &'a str, heading: &'a str) {
        let next = Section { id, heading, ..Section::default() };
        self.finished.push(std::mem::replace(&mut self.section, next));
    }

    fn write(&mut self, text: &str) {
        if !self.raw.is_hiding() {
            self.section.prose.push_str(text);
        }
    }

    fn write_line(&mut self, text: Option<&str>) {
        self.end_line();
        self.write(text.unwrap_or_default());
        self.end_line();
    }

    fn end_line(&mut self) {
        let prose = &mut self.section.prose;
        if !prose.is_empty() && !prose.ends_with('\n') {
            prose.push('\n');
        }
    }

    fn write_code<'b>(&mut self, lines: impl IntoIterator<Item = &'b str>) {
        let section = &mut self.section;
        for line in lines.into_iter().filter(|line| !line.trim_ascii().is_empty()) {
            let plain = line.contains(ESCAPE).then(|| anstream::adapter::strip_str(line).to_string());
            let line = plain.as_deref().unwrap_or(line);
            section.definitions.extend(Definition::on(line, section.code_lines));
            section.code.extend([line.trim_ascii(), "\n"]);
            section.code_lines += 1;
        }
    }
}

fn is_inline(tag: TagEnd) -> bool {
    matches!(tag, TagEnd::Emphasis | TagEnd::Strong | TagEnd::Strikethrough | TagEnd::Link)
}
