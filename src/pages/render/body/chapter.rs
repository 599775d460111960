//! The chapter that is being rendered, and where its links lead from this page.

use super::links::Links;
use crate::pages::render::context::EditionContext;
use crate::pages::render::html::attribute;
use crate::pages::render::urls::Here;
use crate::pages::resolve::Chapter;

pub struct Body<'a> {
    pub context: &'a EditionContext<'a>,
    pub chapter: &'a Chapter,
    pub links: Links<'a>,
}

impl<'a> Body<'a> {
    /// `print_index` is the chapter's index when it is one of many on the print page.
    pub fn new(
        context: &'a EditionContext<'a>,
        chapter: &'a Chapter,
        here: &'a Here<'a>,
        print_index: Option<usize>,
    ) -> Self {
        Self { context, chapter, links: Links::new(context, chapter, here, print_index) }
    }

    /// The `lang` attribute for the interface's words inside an untranslated chapter.
    pub(super) fn interface_language(&self) -> String {
        attribute("lang", if self.chapter.is_fallback { &self.context.edition.language } else { "" })
    }
}
