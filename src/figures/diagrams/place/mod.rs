//! Lays out a diagram. Takes its graph, and returns a place for each part, in the form that the crate paints.
//!
//! The crate's own layout takes seconds for twenty arrows and runs labels over boxes, and it puts a
//! sequence's notes in the wrong frames. So boxes and arrows are placed by `dugong`, a port of the layout
//! that Mermaid itself uses, and a sequence is set row by row. The crate still measures the text.

mod detours;
mod groups;
mod layered;
mod lines;
mod rows;
mod shapes;

use mermaid_rs_renderer::layout::TextBlock;
use mermaid_rs_renderer::{DiagramKind, EdgeLayout, Graph, Layout, LayoutConfig, Theme, compute_layout};

use super::Refusal;
use super::restate::Restated;

/// The crate measures all text as if it were this high.
const MEASURED_SIZE: f32 = 16.0;
/// Our text is 14 pixels high. Scaling to 15 leaves room for a font that is wider than the crate's table
/// says.
const WIDTH_SCALE: f32 = 15.0 / MEASURED_SIZE;

pub struct Placed {
    pub layout: Layout,
    /// The left, top, width and height of what is to be seen.
    pub view: [f32; 4],
    /// For each edge, a smooth path to draw in place of the crate's straight lines.
    pub curves: Vec<String>,
    pub captions: Vec<Caption>,
}

/// Text to paint last of all. The crate would paint it first, and then run lines through it.
pub struct Caption {
    pub centre: (f32, f32),
    pub lines: Vec<String>,
    pub ground: Ground,
}

/// What stands behind a caption.
#[derive(Clone, Copy, PartialEq)]
pub enum Ground {
    Nothing,
    /// A margin around each letter, which hides a line that passes there.
    Margin,
    /// For the number of a message.
    Ring,
}

pub struct Style {
    pub theme: Theme,
    pub config: LayoutConfig,
}

pub fn place(restated: &Restated, style: &Style) -> Result<Placed, Refusal> {
    match restated.graph.kind {
        DiagramKind::Sequence => Ok(rows::place(restated, style)),
        _ => layered::place(restated, style),
    }
}

impl Style {
    /// The text, wrapped at about that many characters.
    fn measure(&self, text: &str, characters: usize) -> TextBlock {
        let mut graph = Graph::new();
        graph.ensure_node("n", Some(text.into()), None);
        let config = LayoutConfig { max_label_width_chars: characters, ..self.config.clone() };
        let block = compute_layout(&graph, &self.theme, &config).nodes.remove("n").map(|node| node.label);
        let TextBlock { lines, width, .. } =
            block.unwrap_or(TextBlock { lines: Vec::new(), width: 0.0, height: 0.0 });
        let height = lines.len() as f32 * self.theme.font_size * self.config.label_line_height;
        TextBlock { lines, width: width * WIDTH_SCALE, height }
    }

    /// An edge of the graph, with its labels measured and its style looked up, but with no place yet.
    fn edge(&self, graph: &Graph, index: usize, characters: usize) -> EdgeLayout {
        let edge = graph.edges[index].clone();
        let [label, start_label, end_label] = [edge.label, edge.start_label, edge.end_label]
            .map(|label| Some(self.measure(&label?, characters)));
        let mut override_style =
            graph.edge_styles.get(&index).or(graph.edge_style_default.as_ref()).cloned().unwrap_or_default();
        if edge.style != mermaid_rs_renderer::EdgeStyle::Thick {
            override_style.stroke_width.get_or_insert(1.3);
        }
        EdgeLayout {
            from: edge.from,
            to: edge.to,
            label,
            start_label,
            end_label,
            label_anchor: None,
            start_label_anchor: None,
            end_label_anchor: None,
            points: Vec::new(),
            directed: edge.directed,
            arrow_start: edge.arrow_start,
            arrow_end: edge.arrow_end,
            arrow_start_kind: edge.arrow_start_kind,
            arrow_end_kind: edge.arrow_end_kind,
            start_decoration: edge.start_decoration,
            end_decoration: edge.end_decoration,
            style: edge.style,
            override_style,
        }
    }
}
