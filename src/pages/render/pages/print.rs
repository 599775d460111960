//! Renders a print page: all the listed chapters of an edition, or one part of them if it is very long.

use rayon::prelude::*;

use super::article;
use super::contents::Contents;
use super::layout::{Calculators, Layout};
use crate::pages::output::OutputFile;
use crate::pages::render::context::EditionContext;
use crate::pages::render::print_parts::PrintPart;
use crate::pages::render::theme::{html, record};

pub fn page(editions: &[EditionContext], contents: &Contents, part: &PrintPart) -> OutputFile {
    let context = contents.context;
    let mut layout = Layout::new(editions, context, &part.path, context.word("nav.print"));
    layout.is_indexable = false;
    layout.calculators = Calculators::Still;
    let article =
        |index| article::chapter(context, &context.edition.chapters[index], &layout.here, Some(index));
    let (chapters, sizes): (Vec<_>, Vec<_>) = part.chapters.clone().into_par_iter().map(article).unzip();
    let describe = |other: &PrintPart| {
        let title = |index: usize| context.edition.chapters[index].title.as_str();
        record([
            ("url", context.url(&layout.here, &other.path).into()),
            ("is_current", std::ptr::eq(other, part).into()),
            ("first", title(other.chapters.start).into()),
            ("last", title(other.chapters.end - 1).into()),
        ])
    };
    let parts: Vec<_> =
        context.print_parts.iter().filter(|_| context.print_parts.len() > 1).map(describe).collect();
    let list = contents.for_print(&layout.here);
    layout.set("parts", parts);
    layout.set("chapters", chapters);
    // On paper, the contents belong before the first part alone.
    layout.set("all_contents", if part.chapters.start == 0 { list.clone() } else { html("") });
    layout.set("contents", list);
    layout.finish("print.html", "the print page", sizes.into_iter().sum())
}
