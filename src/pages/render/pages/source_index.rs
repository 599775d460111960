//! Renders the index of source pages, which says how much of each file is explained.

use tera::Value;

use super::contents::Contents;
use super::layout::Layout;
use super::mentions::{Mentions, OfSource};
use crate::pages::output::OutputFile;
use crate::pages::render::context::EditionContext;
use crate::pages::render::theme::record;
use crate::pages::render::urls::{self, Here};
use crate::sources::files::Source;

pub fn page(editions: &[EditionContext], contents: &Contents, mentions: &Mentions) -> OutputFile {
    let context = contents.context;
    let mut layout = Layout::new(editions, context, &context.sources_path, context.word("source.all"));
    let sources = context.shared.site.published_sources.values();
    let sources: Vec<_> =
        sources.map(|source| facts(context, &layout.here, source, mentions.of(source))).collect();
    layout.set("sources", sources);
    layout.set("contents", contents.sidebar(&layout.here, None));
    layout.finish("sources.html", "the index of sources", 0)
}

/// What templates know of a source.
pub fn facts(context: &EditionContext, here: &Here, source: &Source, mentions: &OfSource) -> Value {
    let (explained, lines) = (mentions.explained().count(), source.text.line_count());
    let repository = context.shared.site.settings.repository.as_ref();
    record([
        ("path", source.path.as_str().into()),
        ("url", context.url(here, &urls::source_page(&source.address())).into()),
        (
            "repository_url",
            repository.and_then(|it| it.file_url(&source.text.name, source.id().commit, None)).into(),
        ),
        ("revision", source.commit.as_ref().map(|it| format!("{} ({})", it.subject, it.short_hash())).into()),
        ("lines", lines.into()),
        ("explained", explained.into()),
        ("percent", percent(explained, lines).into()),
    ])
}

/// 0 only for none, and 100 only for all.
fn percent(part: usize, whole: usize) -> usize {
    match part {
        0 => 0,
        _ if part == whole => 100,
        _ => ((part * 100 + whole / 2) / whole).clamp(1, 99),
    }
}
