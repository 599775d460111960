//! Has the crate paint a diagram. Takes its graph, and returns the drawing.

use mermaid_rs_renderer::{DiagramKind, LayoutConfig, Theme, render_svg};

use super::place::{Style, place};
use super::restate::Restated;
use super::{Drawing, Refusal, describe, svg};
use crate::base::limits;

pub fn paint(restated: Restated) -> Result<Drawing, Refusal> {
    let graph = &restated.graph;
    let boxes = graph.nodes.len() + graph.subgraphs.len();
    for (count, unit, limit) in
        [(boxes, "boxes", limits::DIAGRAM_BOXES), (graph.edges.len(), "arrows", limits::DIAGRAM_ARROWS)]
    {
        if count > limit {
            return Err(Refusal::too_large(count, unit, limit));
        }
    }
    let style = style(graph.kind);
    let placed = place(&restated, &style)?;
    let painted = render_svg(&placed.layout, &style.theme, &style.config);
    let (drawing, drawn_text) = svg::rewrite(&painted, &placed).ok_or_else(Refusal::no_layout)?;
    // A picture that lacks some of the author's words would be wrong in silence.
    if let Some(lost) = describe::labels(graph).find(|label| !drawn_text.contains(&svg::squeezed(label))) {
        let reason = format!("the picture would leave out `{}`", crate::base::diagnostic::shorten(lost));
        return Err(Refusal::new(None, reason, "word that label differently"));
    }
    Ok(Drawing { sentences: describe::sentences(&restated), ..drawing })
}

pub fn style(kind: DiagramKind) -> Style {
    Style { theme: theme(kind), config: config() }
}

/// A theme whose colours are names such as `role-box`. `svg::rewrite` turns those into classes, which
/// `static/css/diagrams.css` colours.
fn theme(kind: DiagramKind) -> Theme {
    let role = |name: &str| format!("{}{name}", svg::ROLE_PREFIX);
    Theme {
        // No machine has this font, so the crate measures by its own table, and the bytes are the same everywhere.
        font_family: "kaisetsu-no-such-font".into(),
        // The crate sets the text of a state diagram at 85%.
        font_size: if kind == DiagramKind::State { 16.0 } else { 14.0 },
        primary_color: role("box"),
        secondary_color: role("box"),
        tertiary_color: role("paper"),
        primary_text_color: role("ink"),
        text_color: role("ink"),
        primary_border_color: role("edge"),
        line_color: role("line"),
        edge_label_background: role("paper"),
        cluster_background: role("group"),
        cluster_border: role("rule"),
        background: role("paper"),
        sequence_actor_fill: role("box"),
        sequence_actor_border: role("edge"),
        sequence_actor_line: role("line"),
        sequence_note_fill: role("note"),
        sequence_note_border: role("rule"),
        sequence_activation_fill: role("box"),
        sequence_activation_border: role("edge"),
        ..Theme::modern()
    }
}

/// Tighter than Mermaid's, since a column of text is narrow.
fn config() -> LayoutConfig {
    LayoutConfig {
        fast_text_metrics: true,
        node_padding_x: 18.0,
        node_padding_y: 10.0,
        label_line_height: 1.35,
        ..LayoutConfig::default()
    }
}
