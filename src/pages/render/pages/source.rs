//! Renders a source page: the whole file, with an outline of its symbols and a margin that leads back to the
//! sections that explain it.

use std::collections::BTreeSet;

use super::layout::Layout;
use super::mentions::{Explanation, Mentions, OfSource};
use super::{outline, source_index};
use crate::base::site_path;
use crate::pages::output::OutputFile;
use crate::pages::render::code;
use crate::pages::render::context::EditionContext;
use crate::pages::render::html::{Escaped, attribute, push, put};
use crate::pages::render::theme::html;
use crate::pages::render::urls::{self, Here};
use crate::sources::files::Source;
use crate::sources::symbols::Symbol;

/// Lines in a block that the browser may skip while it is off screen. `source.css` has the same number.
const BLOCK: usize = 100;

pub fn page(
    editions: &[EditionContext],
    context: &EditionContext,
    source: &Source,
    mentions: &Mentions,
) -> OutputFile {
    let path = urls::source_page(&source.address());
    let mut layout = Layout::new(editions, context, &path, &source.path);
    let symbols = source.symbols(context.shared.cache).unwrap_or_default();
    let symbols: Vec<_> = symbols.iter().filter(|symbol| !symbol.is_local).collect();
    let mentions = mentions.of(source);
    let listing = listing(context, &layout.here, source, mentions, &symbols);
    layout.set("source", source_index::facts(context, &layout.here, source, mentions));
    layout.set("outline", html(&outline::of_source(&symbols)));
    layout.set("listing", html(&listing));
    layout.finish("source.html", &source.text.name, 0)
}

fn listing(
    context: &EditionContext,
    here: &Here,
    source: &Source,
    mentions: &OfSource,
    symbols: &[&Symbol],
) -> String {
    let (text, highlights) = (&source.text, context.shared.highlighter.source_page(source));
    let explained = mentions.explained();
    let mut explanations = mentions.explanations.iter().peekable();
    let mut anchors = anchors(mentions, symbols).into_iter().peekable();

    let mut html = String::with_capacity(text.body.len() * 3 + text.line_count() * 48);
    put!(html, "<div class=\"listing\" data-digits=\"{}\">", code::digits(text.line_count()));
    for first in (1..=text.line_count()).step_by(BLOCK) {
        html.push_str("<div class=\"block\">");
        for number in first..=text.line_count().min(first + BLOCK - 1) {
            let starts_here = |it: &&Explanation| it.lines.first == number;
            let has_margin = explanations.peek().is_some_and(starts_here);
            if has_margin {
                html.push_str(if number == first { "" } else { "</code></pre>" });
                html.push_str("<ul class=\"margin\">");
                while let Some(explanation) = explanations.next_if(starts_here) {
                    write_explanation(&mut html, context, here, explanation);
                }
                html.push_str("</ul>");
            }
            html.push_str(if has_margin || number == first { "<pre><code>" } else { "" });

            let class = if explained.contains(number) { " class=\"noted\"" } else { "" };
            let mut digits = itoa::Buffer::new();
            let digits = digits.format(number);
            push!(html, "<span data-line=\"", digits, "\" id=\"L", digits, "\"", class, ">");
            while let Some((_, id)) = anchors.next_if(|(line, _)| *line == number) {
                put!(html, "<span id=\"{id}\"></span>");
            }
            code::write_line(&mut html, text.line(number), highlights, number, 0);
            html.push_str("\n</span>");
        }
        html.push_str("</code></pre></div>");
    }
    html + "</div>"
}

/// An id, at its first line, for each range that a link names, so that the link works without script.
fn anchors(mentions: &OfSource, symbols: &[&Symbol]) -> BTreeSet<(usize, String)> {
    let of_symbols = symbols.iter().map(|symbol| std::slice::from_ref(&symbol.lines));
    let all = mentions.linked.iter().map(Vec::as_slice).chain(of_symbols);
    let of_several_lines = all.filter(|ranges| ranges.iter().map(|range| range.count()).sum::<usize>() > 1);
    of_several_lines.map(|ranges| (ranges[0].first, urls::lines_fragment(ranges))).collect()
}

fn write_explanation(html: &mut String, context: &EditionContext, here: &Here, explanation: &Explanation) {
    let chapter = &context.edition.chapters[explanation.chapter];
    let heading = explanation.heading.map(|index| &chapter.parsed.headings[index]);
    let fragment = heading.map(|heading| format!("#{}", site_path::encode(&heading.id)));
    let url = context.url(here, &chapter.path) + &fragment.unwrap_or_default();
    let language = attribute("lang", context.foreign_language(chapter).unwrap_or_default());
    let (lines, title) =
        (explanation.lines, Escaped(heading.map_or(&chapter.title, |heading| &heading.text)));
    put!(html, "<li data-range=\"{lines}\"{language}><a href=\"{}\">{title}</a> ", Escaped(&url));
    put!(html, "<small>{}", urls::lines_label(&[lines]));
    if heading.is_some() {
        put!(html, " · {}", Escaped(&chapter.title));
    }
    html.push_str("</small></li>");
}
