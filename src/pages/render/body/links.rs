//! Takes a chapter's ids and link targets, and returns the ids and URLs to write in its HTML. On the print
//! page every chapter's ids gain a prefix, and links between chapters stay among the print pages.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use pulldown_cmark_escape::escape_href;

use crate::base::site_path;
use crate::base::text::{LineRange, Lines};
use crate::pages::render::context::EditionContext;
use crate::pages::render::urls::{self, Here};
use crate::pages::resolve::{Chapter, Target};
use crate::sources::files::{Source, SourceId};

pub struct Links<'a> {
    context: &'a EditionContext<'a>,
    chapter: &'a Chapter,
    here: &'a Here<'a>,
    print_index: Option<usize>,
    /// For each line of a source that the chapter shows, the first excerpt that does.
    shown: OnceCell<BTreeMap<(SourceId<'a>, usize), usize>>,
}

/// The id of a whole chapter on the print page.
pub fn print_id(index: usize) -> String {
    format!("p{}", index + 1)
}

impl<'a> Links<'a> {
    pub fn new(
        context: &'a EditionContext<'a>,
        chapter: &'a Chapter,
        here: &'a Here<'a>,
        print_index: Option<usize>,
    ) -> Self {
        Self { context, chapter, here, print_index, shown: OnceCell::new() }
    }

    pub fn is_print(&self) -> bool {
        self.print_index.is_some()
    }

    pub fn id(&self, id: &str) -> String {
        match self.print_index {
            Some(index) if !id.is_empty() => format!("{}-{id}", print_id(index)),
            _ => id.into(),
        }
    }

    /// Such as `excerpt.1`. No id that is made from a heading has a dot, so it cannot collide with one.
    pub fn excerpt_id(&self, index: usize) -> String {
        self.id(&format!("excerpt.{}", index + 1))
    }

    pub fn to_id(&self, id: &str) -> String {
        format!("#{}", site_path::encode(&self.id(id)))
    }

    /// `None` for a symbol that no page shows.
    pub fn url(&self, link: usize) -> Option<String> {
        self.url_of(&self.chapter.links[link])
    }

    pub fn url_of(&self, target: &Target) -> Option<String> {
        match target {
            Target::Verbatim(url) => Some(encoded(url)),
            Target::Internal { path, query, fragment } => {
                Some(self.internal(path, query, fragment.as_deref()))
            }
            Target::Source { source, lines } => self.definition(source, *lines),
        }
    }

    /// Where "View source" leads.
    pub fn whole_source(&self, source: &Source, lines: &Lines) -> Option<String> {
        (!source.is_stand_in).then_some(())?;
        self.source_page(source, lines.ranges()).or_else(|| self.repository(source, lines.extent()))
    }

    pub fn definition(&self, source: &Source, lines: LineRange) -> Option<String> {
        self.source_page(source, &[lines])
            .or_else(|| self.excerpt_showing(source, lines))
            .or_else(|| self.repository(source, Some(lines)))
    }

    fn internal(&self, path: &str, query: &str, fragment: Option<&str>) -> String {
        let fragment = fragment.map(site_path::encode);
        let parsed =
            path.strip_prefix(&self.context.edition.prefix).and_then(|path| self.context.chapter(path));
        if let Some((index, _)) = parsed.filter(|(_, chapter)| self.is_print() && chapter.is_listed) {
            let inner = fragment.filter(|it| !it.is_empty() && it != "top").map(|it| format!("-{it}"));
            return format!(
                "{}#{}{}",
                self.context.print_url(self.here, index),
                print_id(index),
                inner.unwrap_or_default()
            );
        }
        match fragment {
            Some(fragment) if path == self.here.path && query.is_empty() => format!("#{fragment}"),
            Some(fragment) => format!("{}{query}#{fragment}", self.here.url(path)),
            None => self.here.url(path) + query,
        }
    }

    fn source_page(&self, source: &Source, ranges: &[LineRange]) -> Option<String> {
        self.context.shared.site.published_sources.get(&source.address())?;
        Some(with_lines(self.context.url(self.here, &urls::source_page(&source.address())), ranges))
    }

    fn excerpt_showing(&self, source: &Source, lines: LineRange) -> Option<String> {
        let shown = self.shown.get_or_init(|| {
            let quotes = self.chapter.excerpts.iter().map(|excerpt| &excerpt.quote).enumerate().rev();
            quotes
                .flat_map(|(index, quote)| {
                    quote.lines.numbers().map(move |line| ((quote.source.id(), line), index))
                })
                .collect()
        });
        let (_, index) = shown.range((source.id(), lines.first)..=(source.id(), lines.last)).next()?;
        Some(format!("#{}", self.excerpt_id(*index)))
    }

    fn repository(&self, source: &Source, lines: Option<LineRange>) -> Option<String> {
        self.context.shared.site.settings.repository.as_ref()?.file_url(
            &source.text.name,
            source.id().commit,
            lines,
        )
    }
}

fn with_lines(url: String, ranges: &[LineRange]) -> String {
    if ranges.is_empty() { url } else { format!("{url}#{}", urls::lines_fragment(ranges)) }
}

/// Percent-encodes as CommonMark does. `&` and `'` bypass `escape_href`, which would turn them into entities,
/// because the caller escapes for HTML.
fn encoded(url: &str) -> String {
    let mut encoded = String::new();
    for part in url.split_inclusive(['&', '\'']) {
        let text = part.trim_end_matches(['&', '\'']);
        let _ = escape_href(&mut encoded, text);
        encoded.push_str(&part[text.len()..]);
    }
    encoded
}
