//! Renders an excerpt as a `<figure>` of its caption, numbered lines and notes.

use std::collections::BTreeMap;

use super::Body;
use super::caption::{status_names, write_caption};
use super::rows::write_code;
use super::trace::write_dock;
use crate::pages::render::html::{Escaped, attribute, put};
use crate::pages::render::{unread, urls};
use crate::sources::excerpt::{Excerpt, FileStatus, Note, Row};
use crate::sources::files::Unshown;

pub fn html(body: &Body, index: usize) -> String {
    let excerpt = &body.chapter.excerpts[index];
    let file = &excerpt.side(excerpt.status == Some(FileStatus::Deleted)).source.path;
    let (id, lines) = (body.links.excerpt_id(index), &excerpt.quote.lines);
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
        (" data-continues", excerpt.continues),
    ] {
        html.push_str(if is_set { name } else { "" });
    }
    html.push_str(&attribute("data-at", excerpt.quote.at.as_deref().unwrap_or_default()));
    html.push_str(&attribute("data-status", excerpt.status.map_or("", |status| status_names(status).0)));
    let trace = body.chapter.calculators.trace(index);
    match trace {
        Some(_) if body.links.is_print() => html.push_str(" data-trace"),
        Some(trace) => html.push_str(&attribute("data-trace", &trace.definition)),
        None => {}
    }
    html.push('>');
    let viewer = trace.map(|trace| trace.viewer());
    write_caption(&mut html, body, excerpt);
    match excerpt.unshown {
        Some(reason) => write_unshown(&mut html, body, reason),
        None => write_code(&mut html, body, excerpt, viewer.as_ref()),
    }
    viewer.iter().for_each(|viewer| write_dock(&mut html, body, viewer));
    write_notes(&mut html, body, excerpt);
    html.push_str("</figure>\n");
    html
}

fn write_unshown(html: &mut String, body: &Body, reason: Unshown) {
    put!(
        html,
        "<p class=\"excerpt-unshown\"{}>{}</p>\n",
        body.interface_language(),
        Escaped(body.context.word(reason.word()))
    );
}

/// Writes the notes in the order of their lines. `data-above` holds a line break for each row of code since
/// the note before. The stylesheet turns those into the space that puts a note beside its line, with no
/// script or `style`.
fn write_notes(html: &mut String, body: &Body, excerpt: &Excerpt) {
    if excerpt.notes.is_empty() {
        return;
    }
    let row_of_line = |(index, row): (usize, &Row)| {
        if let Row::Line(it) = row { Some(((it.is_removed(), it.number), index)) } else { None }
    };
    let rows: BTreeMap<_, _> = excerpt.rows.iter().enumerate().filter_map(row_of_line).collect();
    let row_of =
        |note: &Note| rows.range((note.is_on_removed, note.lines.first)..).next().map_or(0, |(_, row)| *row);
    let mut notes: Vec<_> = excerpt.notes.iter().map(|note| (row_of(note), note)).collect();
    notes.sort_by_key(|(row, _)| *row);
    html.push_str("<ol class=\"notes\">\n");
    let mut passed = 0;
    for (row, note) in notes {
        let side = if note.is_on_removed { " data-removed" } else { "" };
        put!(html, "<li data-range=\"{}\"{side} data-above=\"{}", note.lines, "\n".repeat(row - passed));
        passed = row;
        let label =
            format!("{}{}", if note.is_on_removed { "−" } else { "" }, urls::lines_label(&[note.lines]));
        let content = body.html(&body.chapter.parsed.notes[note.content]);
        put!(html, "\"><div class=\"note\"><span class=\"note-lines\">{label}</span> {content}</div></li>\n");
    }
    html.push_str("</ol>");
}
