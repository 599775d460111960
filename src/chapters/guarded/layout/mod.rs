//! Finds the prose, the fences and the directives of a document. Takes its text, and returns its `Layout`.

mod lines;
mod markdown;
mod rst;

use std::sync::Arc;

pub use lines::{Directive, Fence, Kind, Layout, split_margin};

use crate::base::text::Text;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Syntax {
    Markdown,
    Mdx,
    Rst,
}

impl Syntax {
    /// `None` for a file that is no document.
    pub fn of(name: &str) -> Option<Self> {
        match name.rsplit_once('.')?.1.to_lowercase().as_str() {
            "md" | "markdown" | "mdown" | "mkd" | "qmd" => Some(Self::Markdown),
            "mdx" => Some(Self::Mdx),
            "rst" | "rest" | "txt" | "inc" => Some(Self::Rst),
            _ => None,
        }
    }
}

pub fn layout(text: &Arc<Text>) -> Layout {
    let kinds = vec![Kind::Blank; text.line_count()];
    let mut layout = Layout { text: text.clone(), kinds, fences: Vec::new(), directives: Vec::new() };
    match Syntax::of(&text.name) {
        Some(Syntax::Rst) => rst::scan(&mut layout, 1..text.line_count() + 1),
        syntax => markdown::scan(&mut layout, syntax != Some(Syntax::Mdx)),
    }
    layout
}
