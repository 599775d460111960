//! An edition's listed chapters in; one page of them all out.

use rayon::prelude::*;

use super::article;
use super::contents::Contents;
use super::layout::{Calculators, Layout};
use crate::output::OutputFile;
use crate::render::context::EditionContext;

pub fn page(editions: &[EditionContext], contents: &Contents) -> OutputFile {
    let context = contents.context;
    let mut layout = Layout::new(editions, context, &context.print_path, context.word("nav.print"));
    layout.is_indexable = false;
    layout.calculators = Calculators::Still;
    let listed = context.edition.chapters.par_iter().enumerate().filter(|(_, chapter)| chapter.is_listed);
    let (chapters, sizes): (Vec<_>, Vec<_>) =
        listed.map(|(index, chapter)| article::chapter(context, chapter, &layout.here, Some(index))).unzip();
    layout.set("chapters", chapters);
    layout.set("all_contents", contents.for_print());
    layout.set("contents", contents.for_print());
    layout.finish("print.html", "the print page", sizes.into_iter().sum())
}
