//! Renders diagrams, file trees, mentions and tabs.

use super::{Body, fence};
use crate::chapters::parse::DiagramBlock;
use crate::figures::diagrams::{Drawing, Piece};
use crate::pages::render::html::{Escaped, attribute, put};
use crate::pages::resolve::{Branch, Mention};

pub fn tab_start(label: &str, is_first: bool) -> String {
    let (group, label) = (if is_first { "<div class=\"tabs\" data-tabs>\n" } else { "" }, Escaped(label));
    format!("{group}<div class=\"tab\" data-tab=\"{label}\"><p class=\"tab-label\">{label}</p>\n")
}

pub fn tab_end(is_last: bool) -> &'static str {
    if is_last { "</div>\n</div>\n" } else { "</div>\n" }
}

pub fn mention(body: &Body, index: usize) -> String {
    let code = format!("<code>{}</code>", Escaped(body.chapter.mention_text(index)));
    match &body.chapter.tour.mentions[index] {
        Mention::Linked(target) => linked(body.links.url_of(target), &code),
        Mention::Unlinked => code,
        Mention::Unknown => format!("[{code}]"),
    }
}

fn linked(url: Option<String>, html: &str) -> String {
    url.map_or_else(|| html.into(), |url| format!("<a href=\"{}\">{html}</a>", Escaped(&url)))
}

pub fn tree(body: &Body, index: usize) -> String {
    let mut html = String::from("<figure class=\"tree\">");
    write_caption(&mut html, body.chapter.parsed.trees[index].title.as_deref());
    write_branches(&mut html, body, &body.chapter.tour.trees[index]);
    html + "</figure>\n"
}

fn write_branches(html: &mut String, body: &Body, branches: &[Branch]) {
    html.push_str("<ul>\n");
    for branch in branches {
        let (class, slash) = if branch.is_folder { (" class=\"tree-folder\"", "/") } else { ("", "") };
        let name = format!("<code>{}{slash}</code>", Escaped(&branch.name));
        let name = linked(branch.link.as_ref().and_then(|target| body.links.url_of(target)), &name);
        put!(html, "<li{class}><div class=\"tree-row\"><span class=\"tree-name\">{name}</span>");
        let notes: Vec<_> =
            branch.notes.iter().map(|&note| body.html(&body.chapter.parsed.notes[note])).collect();
        if notes.iter().any(|note| !note.is_empty()) {
            put!(html, " <div class=\"tree-note\">{}</div>", notes.join(" "));
        }
        html.push_str("</div>");
        if !branch.children.is_empty() {
            write_branches(html, body, &branch.children);
        }
        html.push_str("</li>\n");
    }
    html.push_str("</ul>");
}

pub fn diagram(body: &Body, index: usize) -> String {
    let block = &body.chapter.parsed.diagrams[index];
    let drawing = match &body.chapter.tour.diagrams[index] {
        Ok(drawing) => drawing,
        // Readers do not see the reason. The preview shows it.
        Err(reason) => {
            let source = fence::html(&block.source, &Default::default());
            return format!("{source}<template{}></template>\n", attribute("data-undrawn", reason));
        }
    };
    let (diagram, language) = (&block.diagram, body.interface_language());
    let title = block.source.title.as_deref().or(diagram.title.as_deref());
    let name = diagram.name.as_deref().or(title).unwrap_or(body.context.word("diagram.name"));
    let mut html = String::from("<figure class=\"diagram\">");
    write_caption(&mut html, title);
    html.push_str("<div class=\"diagram-view\" tabindex=\"0\">");
    write_svg(&mut html, body, block, drawing, name);
    let summary = Escaped(body.context.word("diagram.as_text"));
    put!(html, "</div>\n<details class=\"diagram-text\"><summary{language}>{summary}</summary>\n");
    if let Some(description) = &diagram.description {
        put!(html, "<p>{}</p>\n", Escaped(description));
    }
    html.push_str("<ul dir=\"ltr\">\n");
    drawing.sentences.iter().for_each(|sentence| put!(html, "<li>{}</li>\n", Escaped(sentence)));
    html + "</ul></details></figure>\n"
}

/// The SVG's `font-size` is a tenth of its width, so it is always `10em` wide. The stylesheet can then limit
/// how far it shrinks without a `style` attribute, which a strict Content-Security-Policy forbids.
fn write_svg(html: &mut String, body: &Body, block: &DiagramBlock, drawing: &Drawing, name: &str) {
    let urls: Vec<_> = block.links.iter().map(|&link| body.links.url(link)).collect();
    // What is inside an image is hidden from a screen reader, and links must not be.
    let role = if urls.iter().any(Option::is_some) { "group" } else { "img" };
    let [left, top, width, height] = drawing.view;
    put!(
        html,
        "<svg role=\"{role}\" aria-label=\"{}\" viewBox=\"{left} {top} {width} {height}\"",
        Escaped(name)
    );
    put!(html, " width=\"{width}\" height=\"{height}\" font-size=\"{}\">", width.unsigned_abs().div_ceil(10));
    html.push_str("<g fill=\"none\" stroke-width=\"1.3\" font-size=\"14\" text-anchor=\"middle\">");
    for Piece { markup, link } in &drawing.pieces {
        let Some((click, Some(url))) = link.map(|click| (&block.diagram.clicks[click], &urls[click])) else {
            html.push_str(markup);
            continue;
        };
        put!(html, "<a{}>", attribute("href", url));
        if !click.tooltip.is_empty() {
            put!(html, "<title>{}</title>", Escaped(&click.tooltip));
        }
        put!(html, "{markup}</a>");
    }
    html.push_str("</g></svg>");
}

fn write_caption(html: &mut String, title: Option<&str>) {
    title.into_iter().for_each(|title| put!(html, "<figcaption>{}</figcaption>\n", Escaped(title)));
}
