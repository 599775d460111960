//! Renders a chapter's page, with the contents beside it and links to the previous and next chapters.

use super::contents::{Contents, Current};
use super::layout::{Calculators, Layout};
use super::{article, outline};
use crate::pages::output::OutputFile;
use crate::pages::render::context::EditionContext;
use crate::pages::render::theme::record;
use crate::pages::render::urls::NOT_FOUND;

pub fn page(editions: &[EditionContext], contents: &Contents, index: usize) -> OutputFile {
    let context = contents.context;
    let chapter = &context.edition.chapters[index];
    let mut layout = Layout::new(editions, context, &chapter.path, &chapter.title);
    layout.description =
        chapter.parsed.front.description.as_deref().or(chapter.parsed.front.summary.as_deref());
    layout.is_indexable = chapter.path != NOT_FOUND;
    if chapter.calculators.has_figure() {
        layout.calculators = Calculators::Live;
    }

    let (article, size) = article::chapter(context, chapter, &layout.here, None);
    layout.set("chapter", article);
    let outline = outline::of_chapter(context, chapter);
    layout
        .set("contents", contents.sidebar(&layout.here, Some(Current { chapter: index, outline: &outline })));

    for (name, neighbour) in [("previous", index.checked_sub(1)), ("next", Some(index + 1))] {
        let neighbour = neighbour.and_then(|index| context.edition.chapters.get(index));
        let link = neighbour.filter(|other| chapter.is_listed && other.is_listed).map(|other| {
            record([
                ("title", other.title.as_str().into()),
                ("number", other.number.as_deref().into()),
                ("language", context.foreign_language(other).into()),
                ("url", context.url(&layout.here, &other.path).into()),
            ])
        });
        layout.set(name, link);
    }
    layout.set("edit_url", context.shared.site.settings.edit_link(&chapter.parsed.name));
    layout.finish("chapter.html", &chapter.parsed.name, size)
}
