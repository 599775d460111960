//! Writes an excerpt's `<figcaption>`, which says where its code is from.

use super::Body;
use crate::pages::render::html::{Escaped, put};
use crate::pages::render::urls;
use crate::sources::excerpt::{Excerpt, FileStatus, Quote};

pub fn write_caption(html: &mut String, body: &Body, excerpt: &Excerpt) {
    let language = body.interface_language();
    html.push_str("<figcaption>");
    if let Some(title) = &excerpt.title {
        put!(html, "<span class=\"excerpt-title\">{}</span> ", Escaped(title));
    }
    put!(html, "<span class=\"excerpt-origin\"{language}>");
    match (&excerpt.before, excerpt.status) {
        (Some(before), Some(status)) => write_change(html, body, [before, &excerpt.quote], status),
        (Some(before), None) => {
            write_origin(html, body, before);
            html.push_str(" → ");
            write_origin(html, body, &excerpt.quote);
        }
        (None, _) => write_origin(html, body, &excerpt.quote),
    }
    html.push_str("</span>");
    if let Some(status) = excerpt.status.filter(|status| *status != FileStatus::Edited) {
        let word = body.context.word(status_names(status).1);
        put!(html, " <span class=\"excerpt-status\"{language}>{}</span>", Escaped(word));
    }
    if excerpt.is_stale {
        put!(
            html,
            " <strong class=\"excerpt-stale\"{language}>{}</strong>",
            Escaped(body.context.word("excerpt.stale"))
        );
    }
    html.push_str("</figcaption>\n");
}

pub fn write_origin(html: &mut String, body: &Body, quote: &Quote) {
    put!(html, "{}", Escaped(&quote.source.path));
    if !quote.lines.ranges().is_empty() {
        put!(html, " · {}", urls::lines_label(quote.lines.ranges()));
    }
    if let Some(revision) = revision(quote) {
        put!(html, " · <bdi>{}</bdi>", Escaped(revision));
    }
    write_link(html, body, body.links.whole_source(&quote.source, &quote.lines));
}

/// The caption of a whole file in a diff of a commit or of folders: its name and revisions, with no line
/// numbers.
fn write_change(html: &mut String, body: &Body, sides @ [before, after]: [&Quote; 2], status: FileStatus) {
    let shown = match status {
        FileStatus::Added => &sides[1..],
        FileStatus::Deleted => &sides[..1],
        _ if before.source.path == after.source.path => &sides[1..],
        _ => &sides[..],
    };
    let paths: Vec<_> = shown.iter().map(|side| &*side.source.path).collect();
    put!(html, "{}", Escaped(&paths.join(" → ")));
    let revisions: Vec<_> = sides.into_iter().filter_map(revision).collect();
    if !revisions.is_empty() {
        put!(html, " · <bdi>{}</bdi>", Escaped(&revisions.join(" → ")));
    }
    write_link(
        html,
        body,
        shown.last().and_then(|side| body.links.whole_source(&side.source, &Default::default())),
    );
}

/// The value of `data-status`, and the key of its word.
pub fn status_names(status: FileStatus) -> (&'static str, &'static str) {
    match status {
        FileStatus::Added => ("added", "excerpt.added"),
        FileStatus::Deleted => ("deleted", "excerpt.deleted"),
        FileStatus::Renamed => ("renamed", "excerpt.renamed"),
        FileStatus::Edited => ("edited", ""),
    }
}

/// The revision to show: the whole subject for `:/start`, a short hash for a long one, or else what was
/// written.
fn revision(quote: &Quote) -> Option<&str> {
    let (written, commit) = (quote.at.as_ref()?, quote.source.commit.as_ref()?);
    Some(match written {
        _ if written.starts_with(":/") => &commit.subject,
        _ if written.starts_with(commit.short_hash()) => commit.short_hash(),
        _ => written,
    })
}

fn write_link(html: &mut String, body: &Body, url: Option<String>) {
    if let Some(url) = url {
        put!(
            html,
            " · <a href=\"{}\">{}</a>",
            Escaped(&url),
            Escaped(body.context.word("excerpt.view_source"))
        );
    }
}
