//! Renders an excerpt's rows: its numbered lines, gaps and folds.

use kaisetsu_calc::trace::Viewer;

use super::Body;
use super::trace::write_values;
use crate::base::text::Lines;
use crate::pages::render::code;
use crate::pages::render::html::{Escaped, attribute, push, put};
use crate::sources::excerpt::{Change, Excerpt, Fold, Line, Row};
use crate::sources::highlight::Highlights;

pub fn write_code<'a>(html: &mut String, body: &Body<'a>, excerpt: &'a Excerpt, trace: Option<&Viewer>) {
    let last = excerpt.quotes().filter_map(|quote| Some(quote.lines.extent()?.last)).max();
    let frame = format!("tabindex=\"0\" data-digits=\"{}\"", code::digits(last.unwrap_or(1)));
    let noted = [false, true]
        .map(|side| excerpt.notes.iter().filter(|it| it.is_on_removed == side).map(|it| it.lines).collect());
    let colours = [false, true]
        .map(|side| excerpt.side(side))
        .map(|quote| body.context.shared.highlighter.source(&quote.source, quote.language));
    let mut writer = Writer { html, body, excerpt, trace, noted, colours };
    let is_fold = |row: &Row| matches!(row, Row::Fold(_));
    if !excerpt.rows.iter().any(is_fold) {
        put!(writer.html, "<pre {frame}><code>");
        excerpt.rows.iter().for_each(|row| writer.row(row));
        return writer.html.push_str("</code></pre>\n");
    }
    // A `details` may not stand inside a `pre`, so the lines between two folds get a `pre` of their own.
    put!(writer.html, "<div class=\"folded\" {frame}>");
    for rows in excerpt.rows.chunk_by(|a, b| !is_fold(a) && !is_fold(b)) {
        let (open, close) = if is_fold(&rows[0]) { ("", "") } else { ("<pre><code>", "</code></pre>") };
        writer.html.push_str(open);
        rows.iter().for_each(|row| writer.row(row));
        writer.html.push_str(close);
    }
    writer.html.push_str("</div>\n");
}

struct Writer<'a, 'b> {
    html: &'b mut String,
    body: &'b Body<'a>,
    excerpt: &'a Excerpt,
    trace: Option<&'b Viewer>,
    /// The lines that have a note: on the new side, and on the old one.
    noted: [Lines; 2],
    colours: [&'b Highlights; 2],
}

impl Writer<'_, '_> {
    fn row(&mut self, row: &Row) {
        match row {
            Row::Line(line) => self.line(line),
            Row::Fold(fold) => self.fold(fold),
            Row::Gap => {
                let label = attribute("aria-label", self.body.context.word("excerpt.gap"));
                put!(self.html, "<span class=\"gap\" role=\"separator\"{label}></span>");
            }
        }
    }

    fn fold(&mut self, Fold { lines, next_symbol, opens }: &Fold) {
        let key = if lines.len() == 1 { "excerpt.unchanged_line" } else { "excerpt.unchanged_lines" };
        let mut label =
            Escaped(&self.body.context.word(key).replace("{count}", &lines.len().to_string())).to_string();
        if let Some(name) = next_symbol {
            put!(
                label,
                "<span class=\"fold-next\"> · <span class=\"fold-symbol\">{}</span></span>",
                Escaped(name)
            );
        }
        let language = self.body.interface_language();
        if !opens {
            return put!(self.html, "<div class=\"fold-gap\"{language}>{label}</div>");
        }
        put!(self.html, "<details><summary{language}>{label}</summary><pre><code>");
        lines.iter().for_each(|line| self.line(line));
        self.html.push_str("</code></pre></details>");
    }

    fn line(&mut self, line: &Line) {
        let element = match line.change {
            None => "span",
            Some(Change::Added) => "ins",
            Some(Change::Removed) => "del",
        };
        let class = match (line.is_marked, self.noted[usize::from(line.is_removed())].contains(line.number)) {
            (true, true) => " class=\"marked noted\"",
            (true, false) => " class=\"marked\"",
            (false, true) => " class=\"noted\"",
            (false, false) => "",
        };
        let beside = self.trace.filter(|_| !line.is_removed()).map(|it| it.beside(line.number, false));
        let is_skipped = beside.as_ref().is_some_and(|it| it.state == "skipped");
        let (html, quote) = (&mut *self.html, self.excerpt.side(line.is_removed()));
        push!(html, "<", element, " data-line=\"", itoa::Buffer::new().format(line.number), "\"");
        push!(html, if is_skipped { " data-skipped" } else { "" }, class, ">");

        let (text, colours) =
            (quote.source.text.line(line.number), self.colours[usize::from(line.is_removed())]);
        let mut written = line.indent;
        for word in &line.words {
            code::write_line(html, &text[..word.start], colours, line.number, written);
            html.push_str("<mark>");
            code::write_line(html, &text[..word.end], colours, line.number, word.start);
            html.push_str("</mark>");
            written = word.end;
        }
        code::write_line(html, text, colours, line.number, written);
        push!(html, "\n</", element, ">");
        beside.iter().for_each(|it| write_values(html, line.number, it));
    }
}
