//! Reroutes two kinds of arrow that the layout draws badly: one from a box to itself, and one that would run
//! behind the box next to its own. Takes the layout, and changes the bends of those arrows.

use mermaid_rs_renderer::layout::TextBlock;
use mermaid_rs_renderer::{EdgeLayout, Layout, NodeLayout};

use super::lines::{Point, crosses};

/// How far a loop stands out from its box, and half its breadth.
const LOOP: Point = (26.0, 14.0);
/// What the layout must keep free for a loop, beside its own gap and the label.
pub const LOOP_ROOM: f32 = 12.0;

/// A loop is too small for labels along it, and all the loops of a box are drawn in one place. So the first gets
/// all their labels, one below the other.
pub fn gather_loop_labels(edges: &mut [EdgeLayout]) {
    for index in 0..edges.len() {
        let edge = &mut edges[index];
        if edge.from != edge.to {
            continue;
        }
        let (id, labels) =
            (edge.from.clone(), [edge.start_label.take(), edge.label.take(), edge.end_label.take()]);
        let Some(first) = edges.iter_mut().find(|it| it.from == id && it.to == id) else { continue };
        first.label =
            first.label.take().into_iter().chain(labels.into_iter().flatten()).reduce(|above, below| {
                TextBlock {
                    width: above.width.max(below.width),
                    height: above.height + below.height,
                    lines: [above.lines, below.lines].concat(),
                }
            });
    }
}

/// `is_sideways` means that the layers are columns and not rows.
pub fn reroute(Layout { nodes, edges, .. }: &mut Layout, is_sideways: bool) {
    // Below, `x` runs along a layer and `y` from one layer to the next.
    let turn = |(x, y): Point| if is_sideways { (y, x) } else { (x, y) };
    let centre = |node: &NodeLayout| turn((node.x + node.width / 2.0, node.y + node.height / 2.0));
    let half = |node: &NodeLayout| turn((node.width / 2.0, node.height / 2.0));
    for edge in edges {
        if let Some(node) = nodes.get(&edge.from).filter(|_| edge.from == edge.to) {
            let (x, y) = centre(node);
            let tip = x + half(node).0 + LOOP.0;
            edge.points = [(x, y), (tip, y - LOOP.1), (tip, y + LOOP.1), (x, y)].map(turn).into();
            let beside = |size: Point| turn((tip + 5.0 + turn(size).0 / 2.0, y));
            edge.label_anchor = edge.label.as_ref().map(|label| beside((label.width, label.height)));
            continue;
        }
        // Each end in turn stands first.
        for id in [&edge.from, &edge.to] {
            if let (Some(node), &[end, bend, _, ..]) = (nodes.get(id), &edge.points[..]) {
                let ((x, y), (next_x, next_y)) = (centre(node), turn(bend));
                let is_in_the_way = |it: &&NodeLayout| {
                    it.id != *id && crosses([end, bend], [it.x, it.y, it.width, it.height])
                };
                let depth = nodes.values().filter(is_in_the_way).map(|it| half(it).1).reduce(f32::max);
                if let Some(depth) = depth.map(|depth| depth.max(half(node).1) + 14.0) {
                    let aside = (next_x - x).clamp(-half(node).0 / 2.0, half(node).0 / 2.0);
                    edge.points.insert(1, turn((x + aside, y + depth.copysign(next_y - y))));
                }
            }
            edge.points.reverse();
        }
    }
}
