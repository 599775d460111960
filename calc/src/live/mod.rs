//! The calculators of a page in a browser. What the reader does in; what to show out.
//!
//! `calc/wasm` exports this to the script, which only moves text between it and the page.

mod figure;
mod slider;

pub use figure::Figure;
pub(crate) use slider::Slider;

use crate::authored::Span;

#[derive(Default)]
pub struct Page {
    /// By index on the page. A fence that shows nothing leaves a gap.
    figures: Vec<Option<Figure>>,
    spans: Vec<Span>,
}

impl Page {
    /// Takes the decoded `data-definition` of a figure. False if it cannot be read.
    pub fn add_figure(&mut self, index: usize, definition: &[u8]) -> bool {
        self.figures.resize_with(self.figures.len().max(index + 1), || None);
        self.figures[index] = postcard::from_bytes(definition).ok().map(Figure::new);
        self.figures[index].is_some()
    }

    /// Takes a decoded `data-calc-span`. False if it cannot be read.
    pub fn add_span(&mut self, definition: &[u8]) -> bool {
        postcard::from_bytes(definition).map(|span| self.spans.push(span)).is_ok()
    }

    pub fn figure(&mut self, index: usize) -> &mut Figure {
        self.figures[index].as_mut().expect("the script names only figures that it added")
    }

    /// What the span added at `index` now says.
    pub fn span_text(&self, index: usize) -> String {
        let values = |figure: &Option<Figure>| figure.as_ref().map(Figure::named_values).unwrap_or_default();
        self.spans[index].text(&self.figures.iter().map(values).collect::<Vec<_>>())
    }
}
