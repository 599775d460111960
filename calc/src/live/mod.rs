//! The calculators of a page while someone reads it. This keeps what each field holds, and says what to show after
//! each edit.
//!
//! `calc/wasm` exports it to the script in `static/js/calc`, which only moves text between it and the page.

mod figure;

use alloc::rc::Rc;

pub use figure::Figure;

use crate::embedded;
use crate::formula::{Budget, Code};
use crate::included::VALUES;
use crate::model::{Calculator, EngineFinder};
use crate::prelude::*;
use crate::span::Span;

pub struct Page {
    find: EngineFinder,
    code: Option<Rc<dyn Code>>,
    /// By index on the page. A fence that shows nothing leaves a gap.
    figures: Vec<Option<Figure>>,
    spans: Vec<Span>,
}

impl Page {
    /// Only the engines that `find` knows can run, and only they end up in the wasm.
    pub fn new(find: EngineFinder, code: Option<Rc<dyn Code>>) -> Self {
        Self { find, code, figures: Vec::new(), spans: Vec::new() }
    }

    /// Takes the decoded `data-definition` of a figure. False if it cannot be read.
    pub fn add_figure(&mut self, index: usize, definition: &[u8]) -> bool {
        self.figures.resize_with(self.figures.len().max(index + 1), || None);
        let unpack = |mut read: Calculator| {
            read.engine.unpack(self.find).map(|()| Figure::new(read, self.code.clone()))
        };
        self.figures[index] = embedded::read(definition).and_then(unpack);
        self.figures[index].is_some()
    }

    /// Takes a decoded `data-calc-span`. False if it cannot be read.
    pub fn add_span(&mut self, definition: &[u8]) -> bool {
        let Some(mut span) = embedded::read::<Span>(definition) else { return false };
        let mut carried = span.references.iter_mut().filter_map(|reference| reference.what_if.as_mut());
        let is_known = carried.all(|(calculator, _)| VALUES && calculator.engine.unpack(self.find).is_some());
        self.spans.extend(is_known.then_some(span));
        is_known
    }

    pub fn figure(&mut self, index: usize) -> &mut Figure {
        self.figures[index].as_mut().expect("the script names only figures that it added")
    }

    /// What the span added at `index` now says. Nothing while it waits for the author's code.
    pub fn span_text(&self, index: usize) -> Option<String> {
        let values = |figure: &Option<Figure>| figure.as_ref().map(Figure::named_values).unwrap_or_default();
        let budget = Budget::new(self.code.clone());
        let text = self.spans[index].text(&self.figures.iter().map(values).collect::<Vec<_>>(), &budget);
        (!budget.is_waiting()).then_some(text)
    }
}
