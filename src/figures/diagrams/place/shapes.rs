//! Takes a box at the size that the layout crate gave it, and enlarges it until its text stays inside its
//! outline.

use mermaid_rs_renderer::{NodeLayout, NodeShape};

use super::Style;

/// Between the end of a line of text and a slanted or round side.
const CLEARANCE: f32 = 6.0;

pub fn fit(node: &mut NodeLayout, style: &Style) {
    let lines = &node.label.lines;
    let line_height = style.theme.font_size * style.config.label_line_height;
    let text_height = lines.len() as f32 * line_height;
    // The width at which every line fits. `share` is how much of that width the shape has at a distance from its middle.
    let width = |share: &dyn Fn(f32) -> f32| {
        let needed = |(index, line): (usize, &String)| {
            let outer_edge =
                ((index as f32 + 0.5) * line_height - text_height / 2.0).abs() + line_height / 2.0;
            (style.measure(line, usize::from(u8::MAX)).width + 2.0 * CLEARANCE) / share(outer_edge)
        };
        lines.iter().enumerate().map(needed).fold(0.0, f32::max)
    };
    match node.shape {
        _ if node.label.lines.concat().is_empty() => {}
        NodeShape::Diamond => {
            let height = 2.0 * text_height + 36.0;
            (node.width, node.height) = (width(&|edge| 1.0 - 2.0 * edge / height).max(height), height);
        }
        // The crate's point takes 22% of the width, and the text stays in the middle.
        NodeShape::Asymmetric => node.width = width(&|edge| 1.0 - 0.88 * edge / node.height.max(text_height)),
        NodeShape::Stadium => node.width = node.width.max(width(&|_| 1.0) + node.height),
        // The lid and the bottom would run through the label.
        NodeShape::Cylinder => node.height += 24.0,
        _ => {}
    }
}

/// The crate makes a class without members as high as one with them, and leaves wide characters too little room.
pub fn fit_class(node: &mut NodeLayout, style: &Style) {
    let (count, Style { theme, config }) = (node.label.lines.len(), style);
    let (line_height, padding) =
        if count > 4 { (config.class_label_line_height(), 24.0) } else { (config.label_line_height, 16.0) };
    node.width = node.label.width + 2.0 * config.node_padding_x;
    node.height = count as f32 * theme.font_size * line_height + padding;
}
