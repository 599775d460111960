//! Shapes the arrows. Takes the bends of each, and returns a smooth line that ends on the outlines of its two
//! boxes.

use mermaid_rs_renderer::render::arrowhead_inset;
use mermaid_rs_renderer::{EdgeDecoration, EdgeLayout, Layout, NodeShape};

use super::groups::Groups;

pub type Point = (f32, f32);

#[derive(Clone, Copy)]
struct Outline {
    centre: Point,
    half: Point,
    shape: NodeShape,
    is_group: bool,
}

/// The ends and bends of each edge.
pub fn attach(layout: &mut Layout, groups: &Groups) -> Option<Vec<Vec<Point>>> {
    let Layout { nodes, subgraphs, edges, kind, .. } = layout;
    let outline = |id: &str| {
        let group = groups.0.iter().position(|group| group.id == id).map(|index| &subgraphs[index]);
        let group = group.map(|it| ([it.x, it.y, it.width, it.height], NodeShape::Rectangle));
        let ([x, y, width, height], shape) =
            group.or(nodes.get(id).map(|it| ([it.x, it.y, it.width, it.height], it.shape)))?;
        let half = (width / 2.0, height / 2.0);
        Some(Outline { centre: (x + half.0, y + half.1), half, shape, is_group: group.is_some() })
    };
    let route = |edge: &mut EdgeLayout| {
        let finish = end_on(&mut edge.points, outline(&edge.to)?)?;
        edge.points.reverse();
        let start = end_on(&mut edge.points, outline(&edge.from)?)?;
        edge.points.reverse();
        // The label may lie on the part of the arrow that was cut off inside a group. Then move it to the
        // middle.
        let is_cut_off = |at: &Point| {
            [&edge.from, &edge.to].into_iter().filter_map(|id| outline(id)).any(|it| it.holds(*at))
        };
        if edge.label_anchor.as_ref().is_some_and(is_cut_off) {
            edge.label_anchor = Some(between(start.point, finish.point));
        }
        edge.start_label_anchor = edge.start_label.as_ref().map(|label| start.beside(label.width));
        edge.end_label_anchor = edge.end_label.as_ref().map(|label| finish.beside(label.width));
        let inset = |has_head, head| if has_head { arrowhead_inset(*kind, head) } else { 0.0 };
        let last = edge.points.len() - 1;
        edge.points[0] = start.back_by(inset(edge.arrow_start, edge.arrow_start_kind));
        edge.points[last] = finish.back_by(inset(edge.arrow_end, edge.arrow_end_kind));
        let route = edge.points.clone();

        // From here on the points only tell the crate where to put the signs at the ends, and how to turn them.
        let [near, far] = [edge.start_decoration, edge.end_decoration].map(sign_inset);
        let turn = if near == CROWS_FOOT { -1.0 } else { 1.0 };
        let ends =
            [start.back_by(near), start.back_by(near + turn), finish.back_by(far + 1.0), finish.back_by(far)];
        edge.points =
            ends[..2].iter().copied().chain(edge.label_anchor).chain(ends[2..].iter().copied()).collect();
        Some(route)
    };
    edges.iter_mut().map(route).collect()
}

const CROWS_FOOT: f32 = 11.0;

/// How far from its box the middle of a sign must be, so that the box does not hide it.
fn sign_inset(sign: Option<EdgeDecoration>) -> f32 {
    match sign {
        None | Some(EdgeDecoration::Diamond | EdgeDecoration::DiamondFilled) => 0.0,
        Some(EdgeDecoration::Circle | EdgeDecoration::Cross) => 6.0,
        Some(_) => CROWS_FOOT,
    }
}

/// Where an arrow meets an outline.
struct End {
    point: Point,
    /// A step of length 1 from there back along the arrow.
    back: Point,
}

impl End {
    fn back_by(&self, length: f32) -> Point {
        (self.point.0 + self.back.0 * length, self.point.1 + self.back.1 * length)
    }

    /// The place for a number such as `0..*`.
    fn beside(&self, width: f32) -> Point {
        let (across, down) = (self.back.0.abs(), self.back.1.abs());
        let ((x, y), aside) = (self.back_by(18.0 + across * width / 2.0), 13.0 + down * width / 2.0);
        (x + down * aside, y - self.back.0 * self.back.1.signum() * aside)
    }
}

/// Replaces the last point, and any before it that are inside the outline, by one that is on it.
fn end_on(points: &mut Vec<Point>, outline: Outline) -> Option<End> {
    let mut inside = points.pop()?;
    // A bend on the very outline would leave the arrowhead no direction.
    let widened = Outline { half: (outline.half.0 + 3.0, outline.half.1 + 3.0), ..outline };
    while points.len() > 1
        && let Some(point) = points.pop_if(|point| widened.holds(*point))
    {
        inside = if outline.holds(point) { point } else { inside };
    }
    let before = *points.last()?;
    let (mut inside, mut outside) = (if outline.is_group { inside } else { outline.centre }, before);
    for _ in 0..16 {
        let middle = between(inside, outside);
        *if outline.holds(middle) { &mut inside } else { &mut outside } = middle;
    }
    points.push(outside);
    let length = (before.0 - outside.0).hypot(before.1 - outside.1).max(f32::EPSILON);
    Some(End { point: outside, back: ((before.0 - outside.0) / length, (before.1 - outside.1) / length) })
}

impl Outline {
    fn holds(self, point: Point) -> bool {
        let (x, y) =
            ((point.0 - self.centre.0).abs() / self.half.0, (point.1 - self.centre.1).abs() / self.half.1);
        match self.shape {
            NodeShape::Diamond => x + y <= 1.0,
            NodeShape::Circle | NodeShape::DoubleCircle => x * x + y * y <= 1.0,
            NodeShape::Hexagon => y <= 1.0 && x + y / 2.0 <= 1.0,
            _ => x.max(y) <= 1.0,
        }
    }
}

/// Curves from the middle of each straight piece to the middle of the next.
pub fn smooth(points: &[Point]) -> String {
    let text = |(x, y): Point| format!("{x:.1} {y:.1}");
    let [first, second, ..] = points else { return String::new() };
    let bends: String = points[1..]
        .windows(2)
        .map(|it| format!("Q{} {}", text(it[0]), text(between(it[0], it[1]))))
        .collect();
    format!("M{}L{}{bends}L{}", text(*first), text(between(*first, *second)), text(points[points.len() - 1]))
}

/// Whether a straight line passes through a frame, which is a left, a top, a width and a height.
pub fn crosses([from, to]: [Point; 2], [x, y, width, height]: [f32; 4]) -> bool {
    // The part of the line, from 0 to 1, that lies between two sides.
    let part = |from: f32, to: f32, near: f32, far: f32| {
        let [a, b] = [near, far].map(|side| (side - from) / (to - from));
        (a.min(b), a.max(b))
    };
    let (across, down) = (part(from.0, to.0, x, x + width), part(from.1, to.1, y, y + height));
    across.0.max(down.0).max(0.0) < across.1.min(down.1).min(1.0)
}

fn between(a: Point, b: Point) -> Point {
    (a.0.midpoint(b.0), a.1.midpoint(b.1))
}
