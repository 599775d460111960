//! An excerpt in; a `<figure>` of its caption, numbered lines and notes out.

use super::Body;
use crate::calculators::Trace;
use crate::excerpt::{Excerpt, Line, Note, Quote, Row};
use crate::render::html::{Escaped, attribute, put};
use crate::render::{code, unread, urls};
use crate::text::Lines;
use crate::text::diff::Change;

pub fn html(body: &Body, index: usize) -> String {
    let excerpt = &body.page.excerpts[index];
    let (id, file, lines) = (body.links.excerpt_id(index), &excerpt.quote.source.path, &excerpt.quote.lines);
    let mut html = String::with_capacity(512 + excerpt.rows.len() * 160);
    html.push_str(&unread::html(excerpt));
    put!(
        html,
        "<figure class=\"excerpt\" data-file=\"{}\" data-lines=\"{lines}\" id=\"{id}\"",
        Escaped(file)
    );
    for (name, is_set) in [
        (" data-notes", !excerpt.notes.is_empty()),
        (" data-diff", excerpt.before.is_some()),
        (" data-stale", excerpt.is_stale),
    ] {
        html.push_str(if is_set { name } else { "" });
    }
    let trace = body.page.calculators.trace(index);
    match trace {
        Some(_) if body.links.is_print() => html.push_str(" data-trace"),
        Some(trace) => html.push_str(&attribute("data-trace", &trace.definition)),
        None => {}
    }
    html.push('>');
    write_caption(&mut html, body, excerpt);
    write_code(&mut html, body, excerpt, trace);
    write_notes(&mut html, body, excerpt);
    html.push_str("</figure>\n");
    html
}

fn write_caption(html: &mut String, body: &Body, excerpt: &Excerpt) {
    html.push_str("<figcaption>");
    if let Some(title) = &excerpt.title {
        put!(html, "<span class=\"excerpt-title\">{}</span> ", Escaped(title));
    }
    put!(html, "<span class=\"excerpt-origin\"{}>", body.interface_language());
    if let Some(before) = &excerpt.before {
        write_origin(html, body, before);
        html.push_str(" → ");
    }
    write_origin(html, body, &excerpt.quote);
    html.push_str("</span>");
    if excerpt.is_stale {
        let (language, text) = (body.interface_language(), Escaped(body.book.word("excerpt.stale")));
        put!(html, " <strong class=\"excerpt-stale\"{language}>{text}</strong>");
    }
    html.push_str("</figcaption>\n");
}

pub fn write_origin(html: &mut String, body: &Body, quote: &Quote) {
    put!(html, "{}", Escaped(&quote.source.path));
    if !quote.lines.ranges().is_empty() {
        put!(html, " · {}", urls::lines_label(quote.lines.ranges()));
    }
    if let Some(url) = body.links.whole_source(&quote.source, &quote.lines) {
        put!(html, " · <a href=\"{}\">{}</a>", Escaped(&url), Escaped(body.book.word("excerpt.view_source")));
    }
}

fn write_code(html: &mut String, body: &Body, excerpt: &Excerpt, trace: Option<&Trace>) {
    let (after, before) = (&excerpt.quote, excerpt.before.as_ref().unwrap_or(&excerpt.quote));
    let last = [after, before].iter().filter_map(|quote| Some(quote.lines.extent()?.last)).max();
    let highlighter = &body.book.shared.highlighter;
    let [after, before] =
        [after, before].map(|it| (&it.source.text, highlighter.source(&it.source, it.language)));
    let noted: Lines = excerpt.notes.iter().map(|note| note.lines).collect();

    put!(html, "<pre tabindex=\"0\" data-digits=\"{}\"><code>", code::digits(last.unwrap_or(1)));
    for row in &excerpt.rows {
        let Row::Line(line) = row else {
            let label = attribute("aria-label", body.book.word("excerpt.gap"));
            put!(html, "<span class=\"gap\" role=\"separator\"{label}></span>");
            continue;
        };
        let (element, (text, highlights)) = match line.change {
            None => ("span", after),
            Some(Change::Added) => ("ins", after),
            Some(Change::Removed) => ("del", before),
        };
        let class = match (line.is_marked, is_current(line) && noted.contains(line.number)) {
            (true, true) => " class=\"marked noted\"",
            (true, false) => " class=\"marked\"",
            (false, true) => " class=\"noted\"",
            (false, false) => "",
        };
        let trace = trace.filter(|_| is_current(line));
        let is_skipped = trace.is_some_and(|trace| trace.values.skipped.contains(&line.number));
        put!(
            html,
            "<{element} data-line=\"{}\"{}{class}>",
            line.number,
            if is_skipped { " data-skipped" } else { "" }
        );
        code::write_line(html, text.line(line.number), highlights, line.number, line.indent);
        html.extend(["\n</", element, ">"]);
        trace.into_iter().for_each(|trace| write_values(html, trace, line.number));
    }
    html.push_str("</code></pre>\n");
}

/// Outside the line's own element, whose text stays the code alone. Of several lines that did not run, the first says so.
fn write_values(html: &mut String, trace: &Trace, line: usize) {
    let Trace { values, skipped_label, .. } = trace;
    if let Some(text) = values.texts.get(&line) {
        put!(html, "<span data-value-of=\"{line}\">{}</span>", Escaped(text));
    } else if values.skipped.contains(&line) && !values.skipped.contains(&(line - 1)) {
        put!(html, "<span data-value-of=\"{line}\" class=\"trace-note\">{}</span>", Escaped(skipped_label));
    }
}

/// In the order of their lines. `data-above` holds a line break for each row of code since the note before:
/// the stylesheet turns those into the space that puts a note beside its line, with no script or `style`.
fn write_notes(html: &mut String, body: &Body, excerpt: &Excerpt) {
    if excerpt.notes.is_empty() {
        return;
    }
    let mut notes: Vec<&Note> = excerpt.notes.iter().collect();
    notes.sort_by_key(|note| note.lines.first);
    html.push_str("<ol class=\"notes\">\n");
    let mut rows = excerpt.rows.iter().peekable();
    for note in notes {
        put!(html, "<li data-range=\"{}\" data-above=\"", note.lines);
        let is_above =
            |row: &&Row| !matches!(row, Row::Line(it) if is_current(it) && it.number >= note.lines.first);
        while rows.next_if(is_above).is_some() {
            html.push('\n');
        }
        let label = urls::lines_label(&[note.lines]);
        let content = body.html(&body.page.chapter.notes[note.content]);
        put!(html, "\"><div class=\"note\"><span class=\"note-lines\">{label}</span> {content}</div></li>\n");
    }
    html.push_str("</ol>");
}

fn is_current(line: &Line) -> bool {
    line.change != Some(Change::Removed)
}
