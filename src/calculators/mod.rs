//! The builder's side of calculators. A chapter's `calc` fences and `{calc}` spans in; computed figures out.

use std::sync::Arc;

use crate::diagnostic::Report;
use crate::load::{Settings, Words};
use crate::parse::Chapter;
use crate::source::{Source, Sources};
use crate::text::{LineRange, Place};

pub struct Context<'a> {
    pub settings: &'a Settings,
    pub sources: &'a Sources<'a>,
    /// The language of the page, which a fallback chapter does not share.
    pub language: &'a str,
    pub words: &'a Words,
    pub report: &'a Report,
}

/// All the calculators and spans of one page.
#[derive(Debug, Default)]
pub struct PageCalculators {}

/// Reports every problem. A page with one is never rendered.
pub fn resolve(_chapter: &Chapter, _context: &Context) -> PageCalculators {
    PageCalculators::default()
}

impl PageCalculators {
    /// The HTML of the chapter's fence at `index`. Every id in it starts with `id_prefix`.
    /// Unless `is_live`, it is a still figure that needs no script, for the print page.
    pub fn figure_html(
        &self,
        _index: usize,
        _id_prefix: &str,
        _is_live: bool,
        _source_url: &dyn Fn(&Source, LineRange) -> Option<String>,
    ) -> String {
        String::new()
    }

    pub fn span_html(&self, _index: usize) -> String {
        String::new()
    }

    /// The span's number as plain text, for search.
    pub fn span_text(&self, _index: usize) -> &str {
        ""
    }

    /// The lines that the fence at `index` takes values from.
    pub fn constants(&self, _index: usize) -> Vec<(Arc<Source>, LineRange)> {
        Vec::new()
    }

    /// For each fence and span, its place and its values and formulas without their words,
    /// so that a translation can be compared with its original.
    pub fn substance(&self) -> Vec<(Place, String)> {
        Vec::new()
    }
}
