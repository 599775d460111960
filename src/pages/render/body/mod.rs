//! Renders a chapter's body. Takes its nodes, and returns HTML. Plain Markdown goes through pulldown-cmark's
//! own writer, and everything else reaches that writer as finished HTML.

mod caption;
mod chapter;
mod excerpt;
mod fence;
mod links;
mod listing;
mod rows;
mod table;
mod tour;
mod trace;

use pulldown_cmark::{BlockQuoteKind, CowStr, Event};

use super::html::{Escaped, attribute, put};
use crate::chapters::parse::{Heading, Node};
pub use chapter::Body;
pub use links::print_id;
use table::Table;

impl Body<'_> {
    pub fn html(&self, nodes: &[Node]) -> String {
        let mut table = Table::new(self.context.word("text.table"));
        let mut open_links = Vec::new();
        let events = nodes.iter().map(|node| match node {
            Node::Markdown(Event::TaskListMarker(is_done)) => raw(self.task_marker(*is_done)),
            Node::Markdown(event) => table.html(event).map_or_else(|| borrowed(event), raw),
            Node::Heading(index) => raw(self.heading(&self.chapter.parsed.headings[*index])),
            Node::LinkStart { link, title } => {
                let url = self.links.url(*link);
                open_links.push(url.is_some());
                let start =
                    |url: String| format!("<a href=\"{}\"{}>", Escaped(&url), attribute("title", title));
                raw(url.map(start).unwrap_or_default())
            }
            Node::LinkEnd => raw(if open_links.pop() == Some(false) { "" } else { "</a>" }),
            Node::Image { link, title, alt } => {
                let (url, title) = (self.links.url(*link).unwrap_or_default(), attribute("title", title));
                raw(format!("<img src=\"{}\" alt=\"{}\"{title}>", Escaped(&url), Escaped(alt)))
            }
            Node::RawUrl(link) => raw(format!("\"{}\"", Escaped(&self.links.url(*link).unwrap_or_default()))),
            Node::RawSourceSet(sources) => {
                let source = |(link, size): &(_, String)| {
                    format!("{} {size}", self.links.url(*link).unwrap_or_default())
                };
                let sources: Vec<_> = sources.iter().map(|it| source(it).trim_end().to_owned()).collect();
                raw(format!("\"{}\"", Escaped(&sources.join(", "))))
            }
            Node::RawId(id) => raw(format!("\"{}\"", Escaped(&self.links.id(id)))),
            Node::AlertStart(kind) => raw(self.alert_start(*kind)),
            Node::AlertEnd => raw("</div>\n"),
            Node::FootnoteReference { footnote, occurrence } => {
                raw(self.footnote_mark(*footnote, *occurrence))
            }
            Node::Fence(block) => raw(fence::html(block, &self.context.shared.highlighter.fence(block))),
            Node::Excerpt(index) => raw(excerpt::html(self, *index)),
            Node::Listing(block) => raw(listing::html(self, block)),
            Node::Pasted { excerpt, .. } => raw(listing::stale_mark(self, &self.chapter.excerpts[*excerpt])),
            Node::Calculator(index) => raw(self.calculator(*index)),
            Node::CalcSpan(index) => raw(self.chapter.calculators.span_html(*index)),
            Node::Diagram(index) => raw(tour::diagram(self, *index)),
            Node::Tree(index) => raw(tour::tree(self, *index)),
            Node::Mention(index) => raw(tour::mention(self, *index)),
            Node::TabStart { label, is_first } => raw(tour::tab_start(label, *is_first)),
            Node::TabEnd { is_last } => raw(tour::tab_end(*is_last)),
            Node::Math { mathml, .. } => raw(mathml.as_str()),
        });
        let mut html = String::new();
        pulldown_cmark::html::push_html(&mut html, events);
        html
    }

    /// The list of footnotes, each with a way back to every place that refers to it.
    pub fn footnotes(&self) -> String {
        let mut html = String::new();
        for footnote in &self.chapter.parsed.footnotes {
            put!(
                html,
                "<li id=\"{}\">{}",
                Escaped(&self.links.id(&footnote.id)),
                self.html(&footnote.content)
            );
            for id in &footnote.reference_ids {
                let (url, label) = (self.links.to_id(id), Escaped(self.context.word("text.back")));
                put!(html, " <a class=\"footnote-back\" href=\"{}\" aria-label=\"{label}\"", Escaped(&url));
                put!(html, "{}></a>", self.interface_language());
            }
            html.push_str("</li>\n");
        }
        html
    }

    pub fn heading(&self, heading: &Heading) -> String {
        let level = heading.level;
        let mut html = format!("<h{level}{}", attribute("id", &self.links.id(&heading.id)));
        html.push_str(&attribute("class", &heading.classes.join(" ")));
        for (name, value) in &heading.attributes {
            put!(html, " {}=\"{}\"", Escaped(name), Escaped(value));
        }
        put!(html, ">{}", self.html(&heading.content));
        if level > 1 && !heading.id.is_empty() && !self.links.is_print() {
            let (url, label) = (self.links.to_id(&heading.id), Escaped(self.context.word("text.anchor")));
            put!(html, "<a class=\"anchor\" href=\"{}\" aria-label=\"{label}\"", Escaped(&url));
            put!(html, "{}></a>", self.interface_language());
        }
        put!(html, "</h{level}>\n");
        html
    }

    fn footnote_mark(&self, index: usize, occurrence: usize) -> String {
        let footnote = &self.chapter.parsed.footnotes[index];
        let (id, url) = (self.links.id(&footnote.reference_ids[occurrence]), self.links.to_id(&footnote.id));
        let (id, url, number) = (Escaped(&id), Escaped(&url), index + 1);
        format!("<sup class=\"footnote-reference\"><a id=\"{id}\" href=\"{url}\">{number}</a></sup>")
    }

    fn task_marker(&self, is_done: bool) -> String {
        let (state, key) = if is_done { (" checked", "text.done") } else { ("", "text.to_do") };
        format!(
            "<input type=\"checkbox\" disabled{state} aria-label=\"{}\">\n",
            Escaped(self.context.word(key))
        )
    }

    fn alert_start(&self, kind: BlockQuoteKind) -> String {
        let key = match kind {
            BlockQuoteKind::Note => "alert.note",
            BlockQuoteKind::Tip => "alert.tip",
            BlockQuoteKind::Important => "alert.important",
            BlockQuoteKind::Warning => "alert.warning",
            BlockQuoteKind::Caution => "alert.caution",
        };
        let (class, title) = (key.replace('.', "-"), Escaped(self.context.word(key)));
        let language = self.interface_language();
        format!(
            "<div class=\"alert {class}\" role=\"note\">\n<p class=\"alert-title\"{language}>{title}</p>\n"
        )
    }

    fn calculator(&self, index: usize) -> String {
        let id_prefix = self.links.id(&format!("_c{}-", index + 1));
        let source_url = |source: &_, lines| self.links.definition(source, lines);
        let mark = match self.chapter.changed_figures.iter().find(|(changed, _)| *changed == index) {
            None => String::new(),
            Some((_, Some(change))) => super::unread::panel(change),
            Some((_, None)) => {
                let (language, text) =
                    (self.interface_language(), Escaped(self.context.word("excerpt.stale")));
                format!("<p class=\"figure-stale\" role=\"note\"{language}>{text}</p>\n")
            }
        };
        mark + &self.chapter.calculators.figure_html(index, &id_prefix, !self.links.is_print(), &source_url)
    }
}

fn raw<'a>(html: impl Into<CowStr<'a>>) -> Event<'a> {
    Event::Html(html.into())
}

/// Cloning an event would copy its text.
fn borrowed<'a>(event: &'a Event<'static>) -> Event<'a> {
    match event {
        Event::Text(text) => Event::Text(CowStr::Borrowed(text)),
        other => other.clone(),
    }
}
