//! Builds Markdown as the parser's events, which a crate then spells out with all the escapes that they need.

use std::hash::{Hash, Hasher};

use pulldown_cmark::{Alignment, CodeBlockKind, CowStr, Event, HeadingLevel, LinkType, Tag, TagEnd};

#[derive(Clone, Default)]
pub struct Events<'a>(pub Vec<Event<'a>>);

/// For the cache. The parser's events have no hash of their own.
impl Hash for Events<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        for event in &self.0 {
            std::mem::discriminant(event).hash(state);
            match event {
                Event::Text(text) | Event::Code(text) => text.hash(state),
                // It is the end of the innermost tag that is open.
                Event::End(_) => {}
                // The commonest tags hold no data, and so need no formatting.
                Event::Start(
                    tag @ (Tag::Paragraph | Tag::Item | Tag::Emphasis | Tag::Strong | Tag::TableCell),
                ) => {
                    std::mem::discriminant(tag).hash(state);
                }
                other => format!("{other:?}").hash(state),
            }
        }
    }
}

/// `x/a.md` for the page `x/a.html`.
pub fn markdown_path(page: &str) -> String {
    format!("{}.md", page.strip_suffix(".html").unwrap_or(page))
}

pub fn link_to<'a>(url: String, title: &'a str) -> Tag<'a> {
    Tag::Link { link_type: LinkType::Inline, dest_url: url.into(), title: title.into(), id: "".into() }
}

pub fn heading_of<'a>(level: HeadingLevel) -> Tag<'a> {
    Tag::Heading { level, id: None, classes: Vec::new(), attrs: Vec::new() }
}

impl<'a> Events<'a> {
    pub fn within(&mut self, tag: Tag<'a>, content: impl FnOnce(&mut Self)) {
        let end = tag.to_end();
        self.0.push(Event::Start(tag));
        content(self);
        self.0.push(Event::End(end));
    }

    pub fn text(&mut self, text: impl Into<CowStr<'a>>) {
        self.0.push(Event::Text(text.into()));
    }

    pub fn paragraph(&mut self, text: impl Into<CowStr<'a>>) {
        self.within(Tag::Paragraph, |events| events.text(text));
    }

    pub fn title(&mut self, title: Option<&'a str>) {
        if let Some(title) = title {
            self.within(Tag::Paragraph, |events| events.within(Tag::Strong, |events| events.text(title)));
        }
    }

    pub fn heading(&mut self, level: HeadingLevel, text: &'a str) {
        self.within(heading_of(level), |events| events.text(text));
    }

    pub fn link(&mut self, url: Option<String>, content: Event<'a>) {
        match url {
            Some(url) => self.within(link_to(url, ""), |events| events.0.push(content)),
            None => self.0.push(content),
        }
    }

    pub fn code(&mut self, language: impl Into<CowStr<'a>>, code: &str) {
        let plain = anstream::adapter::strip_str(code).to_string();
        self.within(Tag::CodeBlock(CodeBlockKind::Fenced(language.into())), |events| events.text(plain));
    }

    pub fn list<T>(&mut self, items: impl IntoIterator<Item = T>, mut write: impl FnMut(&mut Self, T)) {
        let mut items = items.into_iter().peekable();
        if items.peek().is_some() {
            self.within(Tag::List(None), |events| {
                items.for_each(|item| events.within(Tag::Item, |events| write(events, item)));
            });
        }
    }

    /// Takes the paragraph out of each list whose only item is one. Markdown has no plain way to write that.
    pub fn tighten_lone_items(&mut self) {
        for start in (2..self.0.len()).rev() {
            let [Event::Start(Tag::List(_)), Event::Start(Tag::Item), Event::Start(Tag::Paragraph), ..] =
                self.0[start - 2..]
            else {
                continue;
            };
            let end = (start..self.0.len())
                .find(|&at| self.0[at] == Event::End(TagEnd::Paragraph))
                .unwrap_or(start);
            if let [_, Event::End(TagEnd::Item), Event::End(TagEnd::List(_)), ..] = self.0[end..] {
                self.0.remove(end);
                self.0.remove(start);
            }
        }
    }

    /// Writes what `RawHtml::keeping_rows` gave: a paragraph for each line, or a table for lines with tabs.
    pub fn blocks_of(&mut self, text: &str) {
        let lines: Vec<_> = text.lines().filter(|line| !line.trim().is_empty()).collect();
        for lines in lines.chunk_by(|a, b| a.contains('\t') && b.contains('\t')) {
            let columns = lines.iter().map(|line| line.matches('\t').count()).max().unwrap_or(0);
            if columns == 0 {
                self.paragraph(lines[0].trim().to_owned());
                continue;
            }
            self.within(Tag::Table(vec![Alignment::None; columns]), |events| {
                for (index, line) in lines.iter().enumerate() {
                    let cells = line.split('\t').skip(1).chain(std::iter::repeat("")).take(columns);
                    events.within(if index == 0 { Tag::TableHead } else { Tag::TableRow }, |events| {
                        cells.for_each(|cell| {
                            events.within(Tag::TableCell, |events| events.text(cell.trim().to_owned()))
                        });
                    });
                }
            });
        }
    }
}
