//! Renders a listing as one block of its typed lines, excerpts and hidden lines.
//!
//! With an excerpt in it, the block is a `figure.excerpt` whose caption names each file. A hidden line is a
//! `<span class="boring" hidden>`. It has no `data-line`, which is for the lines that a reader sees.

use super::{Body, caption};
use crate::base::text::Lines;
use crate::chapters::parse::{Insertion, Listing};
use crate::pages::render::html::{Escaped, attribute, put};
use crate::pages::render::{code, unread};
use crate::sources::excerpt::{Excerpt, Quote, indentation};
use crate::sources::highlight::Highlights;

pub fn html(body: &Body, listing: &Listing) -> String {
    let html = listing.insertions.iter().map(|it| unread::html(&body.chapter.excerpts[it.excerpt])).collect();
    let mut writer = Writer { body, listing, html, shown_rows: 0 };
    let is_figure = writer.open_figure();
    writer.open_code();
    match listing.lone_insertion() {
        Some(insertion) => writer.excerpt_rows(insertion, "", writer.common_indentation().len()),
        None => writer.all_rows(),
    }
    writer.html + if is_figure { "</code></pre></figure>\n" } else { "</code></pre>\n" }
}

/// The mark for changed code that reached the page as plain text. That has no caption, so the mark is a
/// paragraph.
pub fn stale_mark(body: &Body, excerpt: &Excerpt) -> String {
    if !excerpt.is_stale {
        return String::new();
    }
    let (path, text) = (Escaped(&excerpt.quote.source.path), Escaped(body.context.word("excerpt.stale")));
    format!(
        "{}<p class=\"excerpt-stale\" data-stale{}><code>{path}</code>: {text}</p>\n",
        unread::html(excerpt),
        body.interface_language()
    )
}

struct Writer<'a, 'b> {
    body: &'b Body<'a>,
    listing: &'b Listing,
    html: String,
    /// How many visible rows were written. A fence's marks, such as `{2}`, count only those.
    shown_rows: usize,
}

impl<'a> Writer<'a, '_> {
    fn excerpt(&self, insertion: &Insertion) -> &'a Excerpt {
        &self.body.chapter.excerpts[insertion.excerpt]
    }

    fn shown(&self, insertion: &Insertion) -> Lines {
        self.listing.shown(insertion, &self.excerpt(insertion).quote)
    }

    /// The indentation to strip. An excerpt loses it only if it is alone in its block, so that it lines up
    /// with any typed lines.
    fn common_indentation(&self) -> &'a str {
        let Some(insertion) = self.listing.lone_insertion() else { return "" };
        let (text, shown) = (&self.excerpt(insertion).quote.source.text, self.shown(insertion));
        let filled = shown.numbers().map(|number| text.line(number)).find(|line| !line.trim().is_empty());
        filled.and_then(|line| line.get(..indentation(text, &shown))).unwrap_or_default()
    }

    /// The attributes by which styles, scripts and links know an excerpt.
    fn hooks(&self, insertion: &Insertion) -> String {
        let (file, lines) = (Escaped(&self.excerpt(insertion).quote.source.path), self.shown(insertion));
        format!(
            " data-file=\"{file}\" data-lines=\"{lines}\" id=\"{}\"",
            self.body.links.excerpt_id(insertion.excerpt)
        )
    }

    fn open_figure(&mut self) -> bool {
        let (body, listing) = (self.body, self.listing);
        let title = listing.fence.title.as_deref().map(Escaped);
        if listing.insertions.is_empty() {
            let Some(title) = title else { return false };
            put!(self.html, "<figure class=\"fence\"><figcaption>{title}</figcaption>");
            return true;
        }
        let excerpts: Vec<_> = listing.insertions.iter().map(|insertion| self.excerpt(insertion)).collect();
        let stale = excerpts.iter().find(|excerpt| excerpt.is_stale);
        let hooks = listing.lone_insertion().map(|insertion| self.hooks(insertion)).unwrap_or_default();
        let state = if stale.is_some() { " data-stale" } else { "" };
        put!(self.html, "<figure class=\"excerpt\"{hooks}{state}><figcaption>");
        if let Some(title) = title {
            put!(self.html, "<span class=\"excerpt-title\">{title}</span> ");
        }
        for quote in self.origins() {
            put!(self.html, "<span class=\"excerpt-origin\"{}>", body.interface_language());
            caption::write_origin(&mut self.html, body, &quote);
            self.html.push_str("</span> ");
        }
        if let Some(excerpt) = stale {
            let key = if excerpt.quote.lines.count() == 0 { "listing.incomplete" } else { "excerpt.stale" };
            let (language, text) = (body.interface_language(), Escaped(body.context.word(key)));
            put!(self.html, "<strong class=\"excerpt-stale\"{language}>{text}</strong>");
        }
        self.html.push_str("</figcaption>\n");
        true
    }

    /// What the caption names: one quote for each file, with all the lines that are shown of it.
    fn origins(&self) -> Vec<Quote> {
        let mut origins: Vec<Quote> = Vec::new();
        for insertion in &self.listing.insertions {
            let (quote, lines) = (&self.excerpt(insertion).quote, self.shown(insertion));
            match origins.iter_mut().find(|origin| origin.source.path == quote.source.path) {
                Some(origin) => origin.lines = Lines::union([&origin.lines, &lines]),
                None => origins.push(Quote { lines, ..quote.clone() }),
            }
        }
        origins
    }

    fn open_code(&mut self) {
        let listing = self.listing;
        self.html.push_str("<pre tabindex=\"0\"");
        let last_line = |insertion: &Insertion| {
            let quote = &self.excerpt(insertion).quote;
            let last = quote.lines.extent().map_or(1, |extent| extent.last);
            if insertion.brings_whole_file { quote.source.text.line_count() } else { last }
        };
        if let Some(last) = listing.insertions.iter().map(last_line).max() {
            put!(self.html, " data-digits=\"{}\"", code::digits(last));
        }
        for (name, value) in &listing.attributes {
            put!(self.html, " {name}=\"{}\"", Escaped(value));
        }
        let word = &listing.fence.word;
        let language = (!word.is_empty()).then(|| format!("language-{word}"));
        let classes: Vec<_> = language.iter().chain(&listing.classes).map(String::as_str).collect();
        let indent = attribute("data-indent", self.common_indentation());
        put!(self.html, "{indent}><code{}>", attribute("class", &classes.join(" ")));
    }

    fn all_rows(&mut self) {
        let listing = self.listing;
        let colours = self.body.context.shared.highlighter.fence(&listing.fence);
        let has_rows = listing.has_rows || !listing.insertions.is_empty();
        for (number, text, insertions) in listing.typed_lines() {
            if let [insertion] = insertions
                && text.trim().is_empty()
            {
                let hooks = self.hooks(insertion);
                put!(self.html, "<span{hooks}>");
                self.excerpt_rows(insertion, &text[..insertion.column], 0);
                self.html.push_str("</span>");
                continue;
            }
            let (start, end) = match (listing.hidden.contains(number), has_rows) {
                (true, true) => ("<span class=\"row boring\" hidden>", "</span>"),
                (true, false) => ("<span class=\"boring\" hidden>", "</span>"),
                _ => match (self.next_row_is_marked(), has_rows) {
                    (true, true) => ("<span class=\"row marked\">", "</span>"),
                    (true, false) => ("<mark>", "</mark>"),
                    (false, true) => ("<span class=\"row\">", "</span>"),
                    (false, false) => ("", ""),
                },
            };
            self.html.push_str(start);
            self.typed_line(number, text, insertions, &colours);
            self.html.extend(["\n", end]);
        }
    }

    fn next_row_is_marked(&mut self) -> bool {
        self.shown_rows += 1;
        self.listing.fence.marked.contains(self.shown_rows)
    }

    /// An excerpt in the middle of a line is part of that line, and shows no numbers.
    fn typed_line(&mut self, number: usize, text: &str, insertions: &[Insertion], colours: &Highlights) {
        if insertions.is_empty() {
            return code::write_line(&mut self.html, text, colours, number, 0);
        }
        let mut done = 0;
        for insertion in insertions {
            let (quote, hooks) = (&self.excerpt(insertion).quote, self.hooks(insertion));
            let colours = self.body.context.shared.highlighter.source(&quote.source, quote.language);
            put!(self.html, "{}<span{hooks}>", Escaped(&text[done..insertion.column]));
            for (index, line) in quote.lines.numbers().enumerate() {
                self.html.push_str(if index > 0 { "\n" } else { "" });
                code::write_line(&mut self.html, quote.source.text.line(line), colours, line, 0);
            }
            self.html.push_str("</span>");
            done = insertion.column;
        }
        put!(self.html, "{}", Escaped(&text[done..]));
    }

    /// Each row starts with the `margin`, and each shown one loses `dedent` bytes.
    fn excerpt_rows(&mut self, insertion: &Insertion, margin: &str, dedent: usize) {
        let (quote, shown) = (&self.excerpt(insertion).quote, self.shown(insertion));
        let (text, regions) = (&quote.source.text, quote.source.regions(true));
        let colours = self.body.context.shared.highlighter.source(&quote.source, quote.language);
        let mut last_shown = None;
        for number in insertion.published(quote) {
            let line = text.line(number);
            let mut from = 0;
            if shown.contains(number) {
                let is_skipped = |it| quote.lines.contains(it) || !regions.is_marker(it);
                let has_skipped =
                    last_shown.replace(number).is_some_and(|last| (last + 1..number).any(is_skipped));
                if has_skipped && self.listing.lone_insertion().is_some() {
                    let label = attribute("aria-label", self.body.context.word("excerpt.gap"));
                    put!(self.html, "<span class=\"gap\" role=\"separator\"{label}></span>");
                }
                let class = if self.next_row_is_marked() { " class=\"marked\"" } else { "" };
                put!(self.html, "<span data-line=\"{number}\"{class}>");
                from = if line.trim_ascii().is_empty() { line.len() } else { dedent };
                self.html.push_str(if from < line.len() { margin } else { "" });
            } else {
                put!(self.html, "<span class=\"row boring\" data-number=\"{number}\" hidden>{margin}");
                if let Some(sign) = self.listing.hiding.as_ref().and_then(|hiding| hiding.sign(line)) {
                    self.html.push_str(&line[..sign.start]);
                    from = sign.end;
                }
            }
            code::write_line(&mut self.html, line, colours, number, from);
            self.html.push_str("\n</span>");
        }
    }
}
