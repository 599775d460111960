//! The site for programs to read. Takes its editions, and returns each chapter's page as Markdown, and `llms.txt`,
//! which lists those.

mod code;
mod events;
mod writer;

use pulldown_cmark::{Event, HeadingLevel, Options, Tag};
use rayon::prelude::*;

use super::body::Body;
use super::context::EditionContext;
use super::urls::{self, NOT_FOUND};
use crate::base::site_path;
use crate::pages::output::{OutputFile, generated};
use crate::pages::resolve::Chapter;
use events::{Events, markdown_path};

const LIST: &str = "llms.txt";

pub fn files(editions: &[EditionContext]) -> Vec<OutputFile> {
    let shared = editions[0].shared;
    let page = |context, chapter: &Chapter| {
        let here = EditionContext::here(context, &chapter.path);
        let events = writer::chapter(&Body::new(context, chapter, &here, None));
        // The crate parses each block again to check its escapes, which is slow.
        let markdown = shared.cache.remember(("markdown", &events), || text(events.clone()));
        generated(markdown_path(&here.path), markdown, &chapter.parsed.name)
    };
    let mut files = vec![generated(LIST, text(list(editions)), "the list for programs")];
    for context in editions {
        let chapters = context.edition.chapters.par_iter().filter(|chapter| chapter.path != NOT_FOUND);
        files.par_extend(chapters.map(|chapter| page(context, chapter)));
    }
    files.retain(|file| !shared.authors_paths.has(&file.path));
    files
}

/// In the form that llmstxt.org describes: a title, a quoted summary, and lists of links under headings.
fn list<'a>(editions: &'a [EditionContext]) -> Events<'a> {
    let (settings, mut events) = (&editions[0].shared.site.settings, Events::default());
    events.heading(HeadingLevel::H1, settings.title.get(&settings.language));
    let description = settings.description.get(&settings.language);
    if !description.is_empty() {
        // The crate would start a quote with an empty line, and readers of this file expect just one.
        let quote = format!("> {}", description.replace('\n', " "));
        events.within(Tag::Paragraph, |events| events.0.push(Event::InlineHtml(quote.into())));
    }
    for context in editions {
        let chapters = context.edition.chapters.iter().filter(|it| !it.is_fallback && it.path != NOT_FOUND);
        let name = if editions.len() > 1 { "language.name" } else { "nav.contents" };
        events.heading(HeadingLevel::H2, context.word(name));
        events.list(chapters, |events, chapter| {
            let path = markdown_path(&context.path(&chapter.path));
            let url = urls::absolute(settings, &path).unwrap_or_else(|| site_path::url(LIST, &path));
            events.link(Some(url), Event::Text(chapter.title.as_str().into()));
            let summary = chapter.parsed.front.description.as_ref().or(chapter.parsed.front.summary.as_ref());
            summary.into_iter().for_each(|summary| events.text(format!(": {}", summary.replace('\n', " "))));
        });
    }
    events
}

fn text(mut events: Events) -> String {
    events.tighten_lone_items();
    let read_with = Options::ENABLE_TABLES
        | Options::ENABLE_FOOTNOTES
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_TASKLISTS
        | Options::ENABLE_GFM;
    let style = pulldown_cmark_to_cmark::Options {
        code_block_token_count: 3,
        list_token: '-',
        increment_ordered_list_bullets: true,
        ..Default::default()
    };
    let mut text = String::new();
    // This fails only on events that are not nested properly, and what was written up to there is still of use.
    let _ = pulldown_cmark_to_cmark::cmark_with_options(events.0, &mut text, read_with, style);
    text + "\n"
}
