//! The builder's side of calculators. A chapter's `calc` fences and `{calc}` spans in; computed figures out.
//!
//! ```text
//! fence → entry (TOML) → authored: inputs, plot, table, constant → bind → Calculator
//! span or claim → prose → page → bind → Span
//! ```

mod authored;
mod bind;
mod constant;
mod entry;
mod fence;
mod fields;
mod prose;
mod reader;
mod shared_file;
mod substance;
mod wording;

use std::fmt;
use std::sync::Arc;

use kaisetsu_calc::model::{Calculator, SourceLink};
use kaisetsu_calc::render::{self, Placement};

pub use authored::inputs::{conflict, refusal};
pub use fence::find_built_in;
pub use wording::ENGLISH;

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
#[derive(Default)]
pub struct PageCalculators {
    fences: Vec<fence::Fence>,
    numbers: Vec<prose::Number>,
    span_substance: Vec<(Place, String)>,
    /// The interface's words for calculators, if there is a fence.
    words: Words,
}

/// Reports every problem. A page with one is never rendered.
pub fn resolve(chapter: &Chapter, context: &Context) -> PageCalculators {
    let reader = &reader::Reader::new(chapter, context);
    let fences: Vec<_> = chapter.calculators.iter().map(|block| fence::read(reader, block)).collect();
    let page = &prose::Page::new(reader, &fences);
    for (index, fence) in fences.iter().enumerate() {
        for claim in fence.bodies.iter().flat_map(|body| body.list("claims")) {
            prose::check_claim(reader, page, claim, index);
        }
    }
    let spans = chapter.calc_spans.iter();
    PageCalculators {
        numbers: spans.clone().map(|span| prose::span(reader, page, span).unwrap_or_default()).collect(),
        span_substance: spans
            .map(|span| (span.whole_place(), substance::of_formula(span.as_str())))
            .collect(),
        words: if fences.is_empty() { Words::default() } else { context.words.clone() },
        fences,
    }
}

impl PageCalculators {
    /// Whether the page shows a calculator, and so needs their styles, script and wasm.
    pub fn has_figure(&self) -> bool {
        self.figure_count() > 0
    }

    /// Fences that only hold values or claims show nothing, and do not count.
    pub fn figure_count(&self) -> usize {
        self.fences.iter().filter(|fence| fence.figure.as_ref().is_some_and(fence::Figure::is_shown)).count()
    }

    /// The HTML of the chapter's fence at `index`. Every id in it starts with `id_prefix`.
    /// Unless `is_live`, it is a still figure that needs no script, for the print page.
    pub fn figure_html(
        &self,
        index: usize,
        id_prefix: &str,
        is_live: bool,
        source_url: &dyn Fn(&Source, LineRange) -> Option<String>,
    ) -> String {
        let fence = &self.fences[index];
        let Some(figure) = fence.figure.as_ref().filter(|figure| figure.is_shown()) else {
            return String::new();
        };
        let mut calculator = Calculator::clone(&figure.calculator);
        for constant::Origin { input, source, lines } in &fence.origins {
            if let Some(slot) = *input {
                let label = format!("{} · L{}", source.path, lines.first);
                calculator.inputs[slot].source = Some(SourceLink { label, url: source_url(source, *lines) });
            }
        }
        render::figure(
            &calculator,
            &figure.results,
            &Placement { index, id_prefix, is_live, words: &self.words.0 },
        )
    }

    pub fn span_html(&self, index: usize) -> String {
        render::span(&self.numbers[index].text, self.numbers[index].live.as_ref())
    }

    /// The span's number as plain text, for search.
    pub fn span_text(&self, index: usize) -> &str {
        &self.numbers[index].text
    }

    /// The lines that the fence at `index` takes values from.
    pub fn constants(&self, index: usize) -> Vec<(Arc<Source>, LineRange)> {
        self.fences[index].origins.iter().map(|origin| (Arc::clone(&origin.source), origin.lines)).collect()
    }

    /// For each fence and span, its place and its values and formulas without their words,
    /// so that a translation can be compared with its original.
    pub fn substance(&self) -> Vec<(Place, String)> {
        let fences = self.fences.iter().map(|fence| (fence.place.clone(), fence.substance.clone()));
        fences.chain(self.span_substance.iter().cloned()).collect()
    }
}

impl fmt::Debug for PageCalculators {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.substance()).finish()
    }
}
